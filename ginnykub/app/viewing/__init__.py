"""Finding games, and looking at a game or a position without changing it."""
