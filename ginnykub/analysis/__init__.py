"""Reviews, endings, luck, bots and simulation."""
