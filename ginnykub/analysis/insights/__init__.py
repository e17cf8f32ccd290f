"""What a player's games say about them: their progress, habits, scoring and luck.

`player_games` reads one row for each player of each game. `progress`, `habits` and `scoring` work
out figures from those rows, `findings` words the most important, and `gathering` runs them all.
"""
