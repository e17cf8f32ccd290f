"""The one-page sheet about a disputed turn."""

from ginnykub.audit.case_file import CaseFile
from ginnykub.audit.describe import HistoryEntry
from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.reporting.board_note import STANDARD_BOARD_WARNING
from ginnykub.reporting.boards import Picture, picture_after
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.pages import render
from ginnykub.rules.squares import column_and_row, square_from

_LARGEST_WHOLE = 15  # the most squares across or down of a board that is printed whole
_WINDOW = 11  # the fewest squares across and down that are printed of a larger board


def dispute_sheet(game: DetailedGameView, case: CaseFile, links: LinkStyle = STANDALONE) -> str:
    """Return the HTML of a printable page with the evidence that `case` has on one turn."""
    return render(
        "dispute.html",
        links,
        case=case,
        board_warning=STANDARD_BOARD_WARNING,
        pictures=_pictures(game, case),
        stuck=game.turns[case.turn.turn - 1].stuck,
        history=_remaining_history(case),
    )


def _pictures(game: DetailedGameView, case: CaseFile) -> dict[str, Picture]:
    """Return the boards `before` and `after` the turn, or neither if the board is not known."""
    if case.before is None or case.after is None:
        return {}
    after = picture_after(game, case.turn.turn)
    after["part"] = _part_to_show(after)
    return {"before": {**after, "tiles": case.before, "highlights": {}}, "after": after}


def _part_to_show(picture: Picture) -> dict[str, list[int]] | None:
    """Return the first and last columns and rows to print, or None to print the whole board.

    A large board is cropped to the squares around the highlighted ones. The numbers count from 0.
    """
    sizes = {"columns": len(picture["colours"][0]), "rows": len(picture["colours"])}
    squares = [
        column_and_row(square_from(name)) for name in picture["highlights"] if name[1].isdigit()
    ]
    if max(sizes.values()) <= _LARGEST_WHOLE or not squares:
        return None
    part = {}
    for (axis, size), numbers in zip(sizes.items(), zip(*squares, strict=True), strict=True):
        length = min(size, max(_WINDOW, max(numbers) - min(numbers) + 5))
        first = max(0, min(size - length, (min(numbers) + max(numbers) - length) // 2))
        part[axis] = [first, first + length - 1]
    return part


def _remaining_history(case: CaseFile) -> list[HistoryEntry]:
    """Return the turn's history without the claims, replies and decisions that the sheet quotes."""
    decisions = [e for e in case.history if e.type == "dispute-resolved" and not e.undone]
    quoted = {reply.seq for reply in case.replies}
    no_decision_was_replaced = len(decisions) == sum(not each.open for each in case.disputes)
    if no_decision_was_replaced:
        quoted |= {entry.seq for entry in decisions}
    quoted |= {e.seq for e in case.history if e.type == "dispute-opened" and not e.undone}
    return [entry for entry in case.history if entry.seq not in quoted]
