"""The paragraphs that the full-screen replay shows beside the board."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from ginnykub.app import FAULTS, Finding, TurnReview, TurnView
from ginnykub.reporting.review_words import grade_with_loss

from .moment import Moment
from .output import counted, safe
from .turns import board_and_rules_text

_HELP = """\
Right, Left: the next turn, or the one before
Home, End: the start, the end
g: go to a turn by its number
m: the next mistake or inaccuracy in the review
f: the next finding, which is a wrong score or a broken rule
b: the better turn on the board
r: review the game
Up, Down: scroll this text
w, a, s, d: move a large board

In "H8 across (5H 6H) 7H", H8 is a square and 7H is the seven of hearts. The tiles in brackets \
were on the board already.

The grades are best, good, inaccuracy, mistake and blunder. A turn's loss is how many points of \
the final margin it is expected to cost."""


def help_words() -> list[Text]:
    return [_words("Keys", "bold"), *map(_words, _HELP.splitlines())]


def words_of(moment: Moment) -> list[Text]:
    """Return the paragraphs about a moment. An empty one is a blank line."""
    if moment.turn:
        return list(_turn(moment, moment.turn))
    return list(_end(moment) if moment.number else _start(moment))


def _start(moment: Moment) -> Iterator[Text]:
    game = moment.game
    yield _words(", ".join(game.players), "bold")
    if game.date:
        yield _words(game.date)
    yield _words(board_and_rules_text(game.board, game.rules))
    yield Text()
    findings = sum(len(turn.findings) for turn in game.turns) + len(game.end_findings)
    yield _words(f"The game has {counted(len(game.turns), 'turn')}.")
    yield Text()
    if not moment.has_board:
        yield _words("Only the scores were recorded, so there is no board to show or to review.")
    if findings:
        yield _words(f"The audit has {counted(findings, 'finding')}: press f to go there.")
    else:
        yield _words("The audit found no fault in what was recorded.")
    if moment.review:
        count = counted(len(moment.mistakes), "turn")
        advice = ": press m to go there" if moment.mistakes else ""
        yield Text()
        yield _words(
            f"The review ({moment.review.effort} effort) grades {count} as an inaccuracy or "
            f"worse{advice}."
        )


def _turn(moment: Moment, turn: TurnView) -> Iterator[Text]:
    verb = {"swap": "swaps", "pass": "passes"}.get(turn.kind, f"scores {turn.score}")
    yield _words(f"{turn.number}. {turn.player} {verb}", "bold")
    reviewed = moment.turn_review if turn.board_known else None
    if turn.kind != "unknown":
        yield _words(turn.action)
    # Whoever asks for the better turn wants the reason for it, so that then comes first.
    sections = [list(_working(moment, turn)), list(_findings(turn.findings)), list(_remarks(turn))]
    if reviewed:
        sections.insert(0 if moment.shows_better else len(sections), list(_why(moment, reviewed)))
        yield _grade(reviewed)
    for section in filter(None, sections):
        yield Text()
        yield from section


def _working(moment: Moment, turn: TurnView) -> Iterator[Text]:
    for line in turn.working:
        yield _words(f"{line.line}: {line.sum}")
        if line.bonuses:
            yield _words(line.bonuses, "dim")
    if moment.game.halted and turn.number == len(moment.game.turns):
        yield _words("This turn cannot lie on the board, so the replay stops here.")
    elif not moment.has_board:
        yield _words("The board is not known, so this score could not be checked.")
    elif not turn.board_known:
        yield _words(
            "The tiles of a turn were not recorded, so this is the last board that is known, and "
            "the score could not be checked."
        )
    if turn.number in moment.game.hinted:
        yield _words("The player took a hint before this turn.")


def _findings(findings: tuple[Finding, ...]) -> Iterator[Text]:
    for finding in findings:
        whose = f"{finding.player}: " if finding.player and finding.turn is None else ""
        yield Text.assemble(("Finding: ", "bold red"), safe(f"{whose}{finding.message}"))


def _remarks(turn: TurnView) -> Iterator[Text]:
    if turn.award is not None:
        yield _words(f"The table counts this turn as {turn.award}. The totals shown do not.")
    if turn.mark:
        yield _words(f"This turn is {turn.mark}: it was worked out from the final board.")
    yield from map(_words, turn.assumptions)
    yield from (_words(f"Note: {note}") for note in turn.notes)


def _grade(reviewed: TurnReview) -> Text:
    style = "bold red" if reviewed.grade in FAULTS else "bold"
    return _words(f"Grade: {grade_with_loss(reviewed)}", style)


def _why(moment: Moment, reviewed: TurnReview) -> Iterator[Text]:
    if better := moment.better:
        score = f" = {better.score}" if better.tiles else ""
        yield _words(f"Better: {better.play}{score}", "bold")
    if reviewed.reason:
        yield _words(reviewed.reason)


def _end(moment: Moment) -> Iterator[Text]:
    game = moment.game
    yield _words("The result" if game.is_over else "The game so far", "bold")
    yield _words(game.summary)
    yield Text()
    if game.is_result_alone:
        yield _words("Only the result of this game was recorded.")
    elif game.end and any(game.end.rack_values):
        costs = dict(zip(game.players, game.end.rack_values, strict=True))
        yield _words(f"The last racks have been taken off the totals: {_listed(costs)}.")
    if game.decided_totals not in (game.totals, game.table_totals):
        yield _words(f"With the table's decisions: {_listed(game.decided_totals)}.")
    if game.table_totals != game.totals or game.decided_totals != game.totals:
        yield _words(f"By the table's own count: {_listed(game.table_totals)}.")
    for each in game.adjustments:
        reason = f" ({each.reason})" if each.reason else ""
        yield _words(f"The table gave {each.player} {each.points:+d}{reason}.")
    if uncertain := [str(turn.number) for turn in game.turns if turn.mark == "uncertain"]:
        numbers = ", ".join(uncertain)
        yield _words(f"These turns are uncertain, and may have been different: {numbers}.")
    yield from _findings(game.end_findings)


def _listed(points: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {each}" for name, each in points.items())


def _words(text: object, style: str = "") -> Text:
    return Text(safe(text), style)
