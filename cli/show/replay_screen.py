"""Lays out one moment of a replay so that it exactly fills a screen of any size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from ginnykub.reporting.names import labels_for

from .board import JUST_LAID, NOT_PLAYED, rack_text
from .board_window import BoardWindow
from .moment import Moment
from .moment_words import help_words, words_of
from .output import console, counted, has_unicode, safe

_KEYS = "g go to", "m mistake", "f finding", "b better turn", "? help", "q quit"
_STAGE = 47  # The columns that the standard board needs, with three for each square.
_LEAST_TEXT, _AMPLE_TEXT = 31, 40  # The columns for the text beside the board.
_GAP = 2


@dataclass
class Screen:
    """How far the text and the board are scrolled. `lines` keeps both within their limits."""

    scroll: int = 0
    board: BoardWindow = field(default_factory=BoardWindow)
    shows_help: bool = False

    def lines(self, moment: Moment, status: str, width: int, height: int) -> list[Text]:
        """Return `height` lines of at most `width` columns, which end with the keys."""
        keys = _key_lines(width)
        foot = [*_wrapped([Text(safe(status), "bold cyan")], width), *keys]
        room = max(0, height - 1 - len(foot))
        square, stage_width = _widths(moment, width)
        stage = self._stage(moment, square, stage_width, room)
        text = self._text(moment, max(1, width - stage_width - _GAP), room)
        body = [
            Text.assemble(_fitted(left, stage_width), " " * _GAP, right)
            for left, right, _ in zip_longest(stage, text, range(room), fillvalue=Text())
        ]
        lines = [_title(moment, width), *body[:room], *foot]
        return [_fitted(line, width) for line in lines[-height:]]

    def _stage(self, moment: Moment, square: int, width: int, height: int) -> list[Text]:
        """Return the board, or else the list of turns, with the rack and the totals under it."""
        under = [*_wrapped([_rack(moment)], width), *_totals(moment, width)]
        if not moment.has_board:
            return [*_turn_list(moment, width, height - len(under)), *under]
        highlight = NOT_PLAYED if moment.shows_better else JUST_LAID
        under = [*_wrapped(_legend(moment, highlight), width), *under]
        board = self.board.draw(moment.diagram, highlight, square, width, height - len(under))
        return [*board, *under]

    def _text(self, moment: Moment, width: int, height: int) -> list[Text]:
        lines = _wrapped(help_words() if self.shows_help else words_of(moment), width)
        if len(lines) <= height:
            self.scroll = 0
            return lines
        room = max(1, height - 1)
        self.scroll = max(0, min(self.scroll, len(lines) - room))
        below = len(lines) - room - self.scroll
        more = f"Down arrow: {counted(below, 'more line')}" if below else "Up arrow: scroll back"
        return [*lines[self.scroll : self.scroll + room], Text(more, "yellow")]


def _widths(moment: Moment, width: int) -> tuple[int, int]:
    """Return the columns for each square of the board, and for the whole left of the screen."""
    columns = len(moment.diagram.rows()[0]) if moment.has_board else 0
    roomy = max(_STAGE, width - _GAP - _AMPLE_TEXT)
    square = next((each for each in (5, 4) if 2 + columns * each <= roomy), 3)
    most = max(width - _GAP - _LEAST_TEXT, width // 2)
    return square, min(most, max(_STAGE, 2 + columns * square))


def _title(moment: Moment, width: int) -> Text:
    game = moment.game
    if moment.number == moment.end:
        place = "The end" if game.is_over else "The game so far"
    else:
        place = f"Turn {moment.number} of {len(game.turns)}" if moment.number else "The start"
        if (box := game.replay(moment.number).box) is not None:
            place += f", {counted(box, 'tile')} in the box"
    name = _fitted(Text(f" {_one_line(game.name)}"), width - len(place) - 3)
    return Text.assemble(name, f"  {place} ", style="bold reverse")


def _key_lines(width: int) -> list[Text]:
    lines = [Text()]
    for entry in (f"{'←→' if has_unicode() else 'Arrows'} step", *_KEYS):
        key, meaning = entry.split(" ", 1)
        if lines[-1] and len(lines[-1]) + len(entry) > width:
            lines.append(Text())
        lines[-1].append(key, "bold reverse").append(f" {meaning}  ")
    return lines


def _legend(moment: Moment, highlight: str) -> list[Text]:
    laid = "not played" if moment.shows_better else "just laid"
    return [
        Text(safe("y, g: tile ×2, ×3   r, b: line ×2, ×3"), "dim"),
        Text.assemble(("s, c: start   *: joker   T: 10   ", "dim"), (laid, f"black {highlight}")),
    ]


def _rack(moment: Moment) -> Text:
    """Return the rack from which the turn was played, labelled with how much of it is known."""
    turn, reviewed = moment.turn, moment.turn_review
    if not turn:
        return Text()
    if moment.game.kind == "dealt" and not moment.game.finished:
        return Text("The racks are secret until the game is over.", "dim")
    label, rack = "Recorded rack", turn.sorted_rack
    if reviewed and reviewed.rack_known:
        label, rack = "Deduced rack" if reviewed.rack_deduced else "Rack", reviewed.rack
    elif reviewed and reviewed.rack:
        label, rack = "Partial rack", reviewed.rack
    if not rack:
        return Text("The rack was not recorded.", "dim")
    return Text.assemble((f"{label} ", "bold"), rack_text(rack, gap=""))


def _totals(moment: Moment, width: int) -> list[Text]:
    """Return the totals, two to a line. A name is shortened so that its number always shows."""
    totals, each = moment.totals, (width - len("Totals ")) // 2
    room = each - 2 - max(len(str(total)) for total in totals.values())
    labels = _labels(moment.game.players, room)
    parts = [_fitted(Text(f"{labels[name]} {total}"), each) for name, total in totals.items()]
    return [
        Text.assemble("       " if at else "Totals ", *parts[at : at + 2], style="bold")
        for at in range(0, len(parts), 2)
    ]


def _turn_list(moment: Moment, width: int, height: int) -> list[Text]:
    turns, room = moment.game.turns, max(0, height)
    first = max(0, min(moment.number - 1 - room // 2, len(turns) - room))
    name_width = max(1, min(20, width - 20))
    labels = _labels(moment.game.players, name_width)
    return [
        Text.assemble(
            f"{'>' if turn is moment.turn else ' '}{turn.number:3}. ",
            _fitted(Text(labels[turn.player]), name_width),
            f"{turn.score:5}",
            (" finding" if turn.findings else "", "red"),
            style="bold" if turn is moment.turn else "",
        )
        for turn in turns[first : first + room]
    ]


def _labels(names: Sequence[str], width: int) -> dict[str, str]:
    """Return distinct labels that fit in `width` columns, even if their letters are wide ones."""
    labels = {name: _one_line(name) for name in names}
    for letters in range(width, 2, -1):
        labels = {name: _one_line(label) for name, label in labels_for(names, letters).items()}
        if max(map(cell_len, labels.values())) <= width:
            break
    return labels


def _one_line(text: str) -> str:
    return " ".join(safe(text).split())


def _wrapped(paragraphs: Iterable[Text], width: int) -> list[Text]:
    return [line for each in paragraphs for line in each.wrap(console(), max(2, width))]


def _fitted(text: Text, width: int) -> Text:
    fitted = text.copy()
    fitted.rstrip_end(max(0, width))
    fitted.truncate(max(1, width), overflow="ellipsis" if has_unicode() else "crop", pad=True)
    return fitted
