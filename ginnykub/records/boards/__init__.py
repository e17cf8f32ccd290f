"""Board layouts, and the tiles of a board as a grid or as plays."""
