"""Reviews of games, practice positions, simulations between bots, and the league."""
