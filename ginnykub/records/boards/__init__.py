"""Reading board layouts, and reading the tiles on a board from a grid or a list of plays."""
