"""Rebuilding a game from its final board and its scores.

Any three or more tiles in a row of a legal line are a legal line. So a position is a bit mask of
the final tiles, and whether a play is legal is a matter of shape alone (`shapes`). A turn stays in
one section, so turns are listed and cached for each section (`sections`). `search` goes through
the scores from both ends, and `orders` holds what it finds to the sizes of the racks.
"""
