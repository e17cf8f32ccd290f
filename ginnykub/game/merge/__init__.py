"""Merging two copies of one game that were changed independently.

"Ours" is the copy that receives the changes, and "theirs" is the other one. A subject is anything
that can change on its own, such as a turn, a note or a header. A merge has these steps:

`ancestry` finds where the copies diverged. `replay` and `history` list what each event changed, and
`turn_matching` pairs the turns of the two copies. `subjects` groups the changes by subject, and
`versions` and `comparing` choose a version of each. `repeating` adds their changes to our copy as
new events, and `clashes` describes the conflicts. `merging` runs all of these in order.
"""
