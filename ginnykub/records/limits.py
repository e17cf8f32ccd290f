"""Limits on what is read. All are far above real use, and give a quick refusal."""

FILE_BYTES = 32 * 2**20  # event files and backups are streamed, and have no such limit
WORKBOOK_BYTES = 64 * 2**20  # unpacked
WORKBOOK_TAGS = 4 * 10**6  # of XML; a cell with a value has about four
SHEET_ROWS = 500_000
SHEET_COLUMNS = 2_100
SHEET_CELLS = 10**6  # rows times columns, over all the sheets of a workbook
PADDING = 200_000  # empty cells that a sheet may have beyond ten for each one that is filled
REPEATED_CELLS = 100_000  # filled cells of an ODS file that are stored only as a count
PREVIEW_COLUMNS = 60  # of a table for whose columns a refusal proposes roles
CSV_DELIMITERS = 20_000  # in a line; a spreadsheet may write 16,384 empty cells
LINE = 10_000  # characters
NOTES = 5 * LINE  # characters in the notes of one turn
HEADING = 4 * LINE  # characters in a game's headers and its own notes
GAME_TEXT = 4 * 10**6  # characters in all the notes of a game
TURNS = 2_000  # in a game
EVENTS = 50_000  # in a game
PLAYS = 12  # in a turn
TILES = 40  # in a play or on a rack
NAME = 100  # characters
EVENT_LINE = 2**20  # characters, which is enough for any event within the limits above
PROBLEMS = 100  # reported for one file

# Release 1.0.0 stored games beyond the limits above, and its backups must still be read.
OLD_EVENT_LINE = 2**28  # bytes
EVENTS_READ = 2 * 10**6
