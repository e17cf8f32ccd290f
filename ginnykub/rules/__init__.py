"""The referee: tiles, board, lines, plays and scoring. Pure and immutable."""
