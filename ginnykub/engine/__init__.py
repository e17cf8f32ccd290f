"""The compiled kernel, the search for the best turn, and the built-in bots."""
