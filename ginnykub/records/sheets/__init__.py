"""Score sheets. One with a `play` column is read by its column names; any other, by its arithmetic.

`blocks` finds the tables of a sheet, `player_columns` or `named_rows` the players' scores in each,
and `one_game` or `season` what each row is. `reading` takes a sheet through them.
"""
