"""Charts, drawings of the board, and HTML pages.

This package only displays the plain views and results that `app` passes to it. It judges no turn
and reads nothing from the archive.
"""
