"""Limits on what is read. All are far above real use, and give a quick refusal."""

FILE_BYTES = 32 * 2**20  # event files and backups are streamed, and have no such limit
WORKBOOK_BYTES = 64 * 2**20  # unpacked
SHEET_ROWS = 500_000
SHEET_COLUMNS = 100
LINE = 10_000  # characters
EVENT_LINE = 2**20
TURNS = 2_000  # in a game
EVENTS = 50_000  # in a game
PLAYS = 12  # in a turn
TILES = 40  # in a play or on a rack
NAME = 100  # characters
PROBLEMS = 100  # reported for one file
