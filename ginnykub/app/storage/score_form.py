"""Converts a score sheet that was typed into a form.

Every box has a known meaning, so nothing has to be guessed.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from ginnykub.app.changes.entries import checked_score
from ginnykub.archive.settings import RuleNames, board_and_rules
from ginnykub.errors import BadInputError
from ginnykub.game.record import UNKNOWN, Ending, Heading, Record, Turn, one_line
from ginnykub.records.names import validate_players
from ginnykub.records.sizes import require_record_fits

Boxes = Sequence[int | None]  # A row of the form, with None for each empty box.


@dataclass(frozen=True)
class ScoreForm:
    """The boxes of the form. A column with no name and no numbers is an unused seat."""

    players: Sequence[str]
    rounds: Sequence[Boxes] = ()
    left: Boxes = ()  # The value of each player's last rack.
    final: Boxes = ()
    date: datetime.date | None = None
    board: str | None = None
    rules: RuleNames | None = None


def record_of(form: ScoreForm) -> Record:
    """Return the game that a form describes, or raise `BadInputError` if it describes none."""
    columns = _used_columns(form)
    players = validate_players([one_line(form.players[column]) for column in columns])

    def by_seat(boxes: Boxes) -> list[int | None]:
        return [checked_score(boxes[column]) if boxes else None for column in columns]

    rounds = [by_seat(boxes) for boxes in form.rounds]
    left, final = by_seat(form.left), by_seat(form.final)
    turns = _turns(rounds)
    if not turns and None in final:
        raise BadInputError("Enter the scores of the turns, or a final total for every player.")
    for seat, name in enumerate(players):
        if all(boxes[seat] is None for boxes in (*rounds, left, final)):
            raise BadInputError(f"{name} has no scores. Enter them, or clear that name.")
    headers = (("Date", form.date.isoformat()),) if form.date else ()
    heading = Heading(players, *board_and_rules(form.board, form.rules), headers=headers)
    record = Record(heading, turns, _ending(left, final))
    require_record_fits(record)
    return record


def _used_columns(form: ScoreForm) -> list[int]:
    rows = [boxes for boxes in (*form.rounds, form.left, form.final) if boxes]
    if any(len(boxes) != len(form.players) for boxes in rows):
        raise BadInputError("Each row of scores needs one box for each player.")
    used = []
    for column, name in enumerate(form.players):
        if one_line(name):
            used.append(column)
        elif any(boxes[column] is not None for boxes in rows):
            raise BadInputError(
                f"Player {column + 1} has scores but no name. Enter the name, or clear the scores."
            )
    if len(used) < 2:
        raise BadInputError("Name at least two players.")
    return used


def _turns(rounds: Sequence[Boxes]) -> tuple[Turn, ...]:
    """Convert rounds of scores to turns whose tiles are not known.

    An empty round is left out. Any other empty box between two scores is a turn worth 0.
    """
    used = [boxes for boxes in rounds if _has_any(boxes)]
    boxes = [(seat, score) for scores in used for seat, score in enumerate(scores)]
    filled = [index for index, (_, score) in enumerate(boxes) if score is not None]
    played = boxes[filled[0] : filled[-1] + 1] if filled else []
    return tuple(Turn(seat, UNKNOWN, claimed=score or 0) for seat, score in played)


def _ending(left: Boxes, final: Boxes) -> Ending | None:
    """Return the ending that the boxes give, or None if they are all empty.

    If any last rack is entered, a player whose box is empty had no tiles left.
    """
    if _has_any(left):
        return Ending(tuple(abs(value or 0) for value in left), tuple(final))
    return Ending(tuple(left), tuple(final)) if _has_any(final) else None


def _has_any(boxes: Boxes) -> bool:
    return any(box is not None for box in boxes)
