"""What to type next after an error. The library says what is wrong, and names no command."""

from ginnykub.errors import GinnykubError

# By the error's code. A name in braces is one of the error's details.
ADVICE = {
    "no-games": "Try 'ginnykub demo' or 'ginnykub import'.",
    "no-game": "'ginnykub games' lists the stored games.",
    "not-stored": "Store it with 'ginnykub import', then use its id or 'last'.",
    "not-a-database": "Give --db the path of a database file.",
    "no-archive": "Check --db and GINNYKUB_DB.",
    "needs-rebuild": "Run 'ginnykub rebuild'.",
    "no-dispute": "See 'ginnykub dispute list --all', or use 'ginnykub dispute open'.",
    "several-disputes": "Choose one with --dispute.",
    "turn-withdrawn": "See 'ginnykub log {game}'.",
    "no-alias": "'ginnykub alias' lists them.",
    "board-exists": "Add --replace to overwrite it.",
    "rack-unknown": "Give it, as in --rack '5H 6H 7H QD *'.",
    "events-are-secret": "Finish it first, or use --format text.",
    "dealt-game": (
        "Use 'ginnykub fork' to try another line, or 'ginnykub dispute' to contest a score."
    ),
    "not-dealt": "Go on with 'ginnykub record {game}'.",
    "not-recorded": "Use 'ginnykub play {game}'.",
    "game-over": "See 'ginnykub analyze {game}'.",
    "bot-needed": "To run it, add --bot {bot}",
    "bot-failed": "'ginnykub simulate' shows the rack and the error.",
    "cannot-go-on": "Type 'undo' to take that back.",
    "one-kind-of-change": (
        "Use --turn N with --play, --rack, --score or --player; --turn N with --insert or "
        "--withdraw; --left, --final, --agreed, --board or --rules; or --from."
    ),
}


def explained(error: GinnykubError) -> str:
    advice = ADVICE.get(error.code)
    return f"{error} {advice.format(**error.details)}" if advice else str(error)
