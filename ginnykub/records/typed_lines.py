"""One line of a record at a time, as it is typed into a game that is under way."""

from ginnykub.errors import RecordError
from ginnykub.game.record import Ending, Turn, require_score
from ginnykub.records.draft import Draft, Line
from ginnykub.records.names import leading_names
from ginnykub.records.source import Source
from ginnykub.records.text_record import NUMBERED, player_of
from ginnykub.records.typed_notation import ACTION_START, read_turn


def read_one_turn(text: str, players: tuple[str, ...], due: int, number: int) -> Turn:
    """Turn `number`. With no name, it is the turn of the seat that is `due`."""
    text, seat = text.strip(), due
    if (numbered := NUMBERED.match(text)) and not any(leading_names(text, players)):
        if (typed := int(numbered[1])) != number:
            problem = f"This would be turn {number}, not turn {typed}."
            code = "turn-is-recorded" if typed < number else "turn-skipped"
            raise RecordError(problem, code, typed=typed, number=number)
        text = text[numbered.end() :]
    if any(leading_names(text, players)) or (
        (start := ACTION_START.search(text)) and start.start()
    ):
        seat, text = player_of(text, _draft(players))
    rack, action, claimed = read_turn(text)
    return require_score(Turn(seat, action, rack, claimed))


def read_ending(
    ending: Ending | None, players: tuple[str, ...], **lines: str | None
) -> Ending | None:
    """`ending` with the given `left`, `final` or `ended` lines added to it."""
    draft = _draft(players)
    if ending:
        draft.left = {seat: rack for seat, rack in enumerate(ending.left) if rack is not None}
        draft.final = {seat: total for seat, total in enumerate(ending.final) if total is not None}
        lines["ended"] = lines.get("ended") or ("agreed" if ending.agreed else None)
    for key, value in lines.items():
        if value is not None:
            draft.header(Line(0, ""), key, value)
    read = draft.ending()
    draft.source.raise_problems()
    return read


def _draft(players: tuple[str, ...]) -> Draft:
    draft = Draft(Source("The end"))
    draft.players, draft.players_fixed = players, True
    return draft
