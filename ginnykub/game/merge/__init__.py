"""Two copies of one game, each added to on its own, made into one."""
