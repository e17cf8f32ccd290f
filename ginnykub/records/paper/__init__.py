"""Reading tables of scores in the many layouts in which people keep them.

    rows -> Table -> propose -> check -> choose -> Reading -> apply -> games

`finding` cuts a sheet into tables. Each file in `layouts` proposes roles for a table's columns,
and `turn_roles` and `result_games` do so for its rows. `arithmetic` and `winners` have the
checks, and `choosing` asks the user whenever more than one reading is left. `applying` then makes
the games without guessing anything. `reader` runs these steps.

A *row* is a row of the sheet. A *line* (`ScoreLine`) is one round or one result, made from one or
more rows. A *role* says what a column or a line holds.
"""
