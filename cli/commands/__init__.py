"""The commands. Each imports the library in its body, so that `--help` loads none of it."""

# For each job, its commands, each as "module:function". A Typer object there is a group.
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
        "rules": "audit:rules",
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
        "quiz": "quiz:quiz",
        "fork": "play:fork",
        "simulate": "analyze:simulate",
    },
    "Keep the archive": {
        "sql": "archive:sql",
        "alias": "archive:alias",
        "backup": "archive:backup",
        "rebuild": "archive:rebuild",
    },
}
