"""The ways in which people lay out a table of scores, one in each file.

A layout is a function that yields the proposals which could apply to a table, and decides
nothing. To add one, write its file and list it in `LAYOUTS`.

A proposal has rank 1 if the table merely fits the layout, 2 if the headings or the names support
it too, and 3 if the table can hardly be anything else.
"""

from ginnykub.records.paper.layouts import (
    cross_table,
    name_pairs,
    player_columns,
    player_rows,
    row_per_player,
    standings,
)

LAYOUTS = (
    player_columns.propose,
    name_pairs.propose,
    row_per_player.propose,
    player_rows.propose,
    cross_table.propose,
    standings.propose,
)
