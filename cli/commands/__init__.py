"""The commands, whose docstrings are their help texts.

`ginnykub --help` imports every module here, and must not wait for the library to load. So these
modules, and those that they import, write `ginnykub.app.Name`, which is loaded on first use.
"""

# The commands under each heading of the help. Each is located by "module:name", where the name is
# that of a function, or of a Typer object for a group of subcommands.
JOBS = {
    "Everyday commands": {
        "demo": "demo:demo",
        "rules": "rules:rules",
        "score": "position:score",
        "advise": "position:advise",
        "serve": "serve:serve",
        "play": "play:play",
        "record": "record:record",
        "import": "importing:import_files",
        "games": "replay:games",
        "replay": "replay:replay",
        "audit": "audit:audit",
        "analyze": "analyze:analyze",
        "stats": "report:stats",
        "help": "help:show_help",
    },
    "Settle and correct": {
        "reconstruct": "reconstruct:reconstruct",
        "dispute": "dispute:dispute",
        "amend": "correct:amend",
        "undo": "correct:undo",
        "redo": "correct:redo",
        "void": "correct:void",
        "note": "correct:note",
        "log": "correct:log",
    },
    "Study and practise": {
        "insights": "insights:insights",
        "quiz": "quiz:quiz",
        "report": "report:report",
        "moves": "position:moves",
        "fork": "play:fork",
        "simulate": "analyze:simulate",
    },
    "Boards and the archive": {
        "board": "board:board",
        "export": "export:export",
        "backup": "archive:backup",
        "verify": "archive:verify",
        "sql": "archive:sql",
        "alias": "archive:alias",
        "rebuild": "archive:rebuild",
    },
}

# Other words that people try, and the command that each of them runs.
ALIASES = {"league": "stats", "review": "analyze"}
