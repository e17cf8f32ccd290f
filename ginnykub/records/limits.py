"""Size limits on what is read. They are far above real use, and make a huge input fail fast."""

FILE_BYTES = 32 * 2**20  # event files and backups are streamed, and have no such limit
WORKBOOK_BYTES = 64 * 2**20  # the size after unpacking
WORKBOOK_TAGS = 4 * 10**6  # XML tags; a cell with a value has about four
SHEET_ROWS = 500_000
SHEET_COLUMNS = 2_100
SHEET_CELLS = 10**6  # rows times columns, over all the sheets of a workbook
PADDING = 200_000  # empty cells that a sheet may have beyond ten for each one that is filled
REPEATED_CELLS = 100_000  # filled cells of an ODS file that are stored only as a count
PREVIEW_COLUMNS = 60  # the widest table for which an error message proposes column roles
CSV_DELIMITERS = 20_000  # delimiters in a line; a spreadsheet may write 16,384 empty cells
LINE = 10_000  # characters in a line
NOTES = 5 * LINE  # characters in the notes of one turn
HEADING = 4 * LINE  # characters in a game's headers and its own notes
GAME_TEXT = 4 * 10**6  # characters in all the notes of a game
TURNS = 2_000  # turns in a game
EVENTS = 50_000  # events in a game
PLAYS = 12  # plays in a turn
BOARD_PLAYS = 400  # plays in a set-up or a final board
TILES = 40  # tiles in a play or on a rack
NAME = 100  # characters in a player's name
EVENT_LINE = 2**20  # characters in a line of an event file; any event within the limits fits
PROBLEMS = 100  # problems reported for one file

# Release 1.0.0 stored games beyond the limits above, and its backups must still be read.
OLD_EVENT_LINE = 2**28  # bytes
EVENTS_READ = 2 * 10**6
