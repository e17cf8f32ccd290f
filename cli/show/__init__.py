"""Functions that print the library's results in a terminal."""
