"""Reading one line of a record at a time, as it is typed into a game that is under way."""

from collections.abc import Sequence

from ginnykub.errors import RecordError
from ginnykub.game.record import Ending, Turn, require_score
from ginnykub.records.formats.chat_lines import without_stamps
from ginnykub.records.formats.game_builder import GameBuilder, SourceLine
from ginnykub.records.formats.running_totals import missing_suit_error
from ginnykub.records.formats.text_lines import TextLine, may_be_chat, split_name, split_number
from ginnykub.records.formats.written_turns import read_written_turn
from ginnykub.records.names import seat_of
from ginnykub.records.source import Source


def read_one_turn(text: str, players: tuple[str, ...], due: int, before: Sequence[Turn]) -> Turn:
    """Parse the turn that follows those in `before`. If it names no player, its seat is `due`."""
    line, number = TextLine(0, text.strip()), len(before) + 1
    if may_be_chat(line.text) and split_name(line.text, players)[0] not in players:
        (line,) = without_stamps([line])
    typed, text = split_number(line.text, players)
    if typed is not None and typed != number:
        problem = f"This would be turn {number}, not turn {typed}."
        code = "turn-is-recorded" if typed < number else "turn-skipped"
        raise RecordError(problem, code, typed=typed, number=number)
    name, text = split_name(text, players)
    if not name and line.sender and seat_of(line.sender, players) != due:
        raise RecordError(f"{line.sender} sent this, but {players[due]} is due. Name the player.")
    seat = seat_of(name, players) if name else due
    written = read_written_turn(text)
    if written.may_lack_a_suit and written.total is None:
        raise missing_suit_error(written)
    if written.may_be_talk:
        raise RecordError(f"If this is a turn, put its remark in brackets: ({written.remark}).")
    notes = [written.remark] if written.remark else []
    total = sum(turn.claimed or 0 for turn in before if turn.seat == seat) + (written.claimed or 0)
    if written.total not in (None, total):
        raise RecordError(
            f"The total is {written.total}, but the written scores of {players[seat]} come to "
            f"{total}. Correct it, or leave the total out."
        )
    return require_score(Turn(seat, written.action, written.rack, written.claimed, tuple(notes)))


def read_ending(
    ending: Ending | None, players: tuple[str, ...], **lines: str | None
) -> Ending | None:
    """Return `ending` with the given `left`, `final` or `ended` lines added to it."""
    builder = GameBuilder(Source("The end"))
    builder.players, builder.players_fixed = players, True
    if ending:
        builder.left = {seat: rack for seat, rack in enumerate(ending.left) if rack is not None}
        builder.final = {
            seat: total for seat, total in enumerate(ending.final) if total is not None
        }
        lines["ended"] = lines.get("ended") or ("agreed" if ending.agreed else None)
    for key, value in lines.items():
        if value is not None:
            builder.add_header(SourceLine(0, ""), key, value)
    read = builder.ending()
    builder.source.raise_problems()
    return read
