"""The commands, whose docstrings are their help texts.

`ginnykub --help` imports every module here, and must not wait for the library to load. So these
modules, and those that they import, write `ginnykub.app.Name`, which is loaded on first use.
"""

# The commands under each heading of the help. Each is located by "module:name", where the name is
# that of a function, or of a Typer object for a group of subcommands.
JOBS = {
    "Play and record": {
        "demo": "demo:demo",
        "serve": "serve:serve",
        "play": "play:play",
        "record": "record:record",
        "import": "importing:import_files",
        "games": "replay:games",
        "replay": "replay:replay",
        "export": "export:export",
        "board": "board:board",
    },
    "Audit and settle": {
        "audit": "audit:audit",
        "reconstruct": "reconstruct:reconstruct",
        "score": "audit:score",
        "rules": "rules:rules",
        "dispute": "dispute:dispute",
        "amend": "correct:amend",
        "undo": "correct:undo",
        "redo": "correct:redo",
        "void": "correct:void",
        "note": "correct:note",
        "log": "correct:log",
        "verify": "archive:verify",
    },
    "Analyse and practise": {
        "analyze": "analyze:analyze",
        "moves": "analyze:moves",
        "report": "report:report",
        "stats": "report:stats",
        "insights": "insights:insights",
        "quiz": "quiz:quiz",
        "fork": "play:fork",
        "simulate": "analyze:simulate",
    },
    "Maintain the archive": {
        "sql": "archive:sql",
        "alias": "archive:alias",
        "backup": "archive:backup",
        "rebuild": "archive:rebuild",
    },
}
