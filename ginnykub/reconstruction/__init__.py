"""Rebuilds a game from its final board and its written scores.

An *order* is a sequence of legal turns that ends on the final board, with one for each turn of the
sheet. The *best* orders are those in which the fewest written scores are wrong.

Any three or more adjacent tiles of a legal line are themselves a legal line. So a position is just
a bit mask of the final tiles, and whether a play is legal depends only on its shape (`shapes`). A
turn stays within one section, so turns are listed and scored for each section (`sections`).

`search` works through the scores from both ends of the game, a layer of positions at a time. A
small board's layers are plain Python (`plain_layers`). A large board's are `packed` into arrays for
the compiled `kernel`, which drops far more positions. `orders` checks what either finds against the
sizes of the racks. `solving` runs the searches that a sheet needs, and `rebuilding` is the entry
point.
"""
