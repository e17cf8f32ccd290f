"""Collecting the headers and turns of a game as they are read, from a text or a sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, TypeVar

from ginnykub.errors import RecordError
from ginnykub.game.adjustments import ADJUSTING, read_adjustments
from ginnykub.game.event_codec import turn_event
from ginnykub.game.events import Event
from ginnykub.game.game import GameState
from ginnykub.game.record import (
    MARKS,
    NOT_YET,
    Action,
    Adjustment,
    Ending,
    Heading,
    LastRack,
    Record,
    Turn,
    mark_note,
    one_line,
    require_score,
)
from ginnykub.records import limits
from ginnykub.records.dates import has_date_with_no_year, read_date
from ginnykub.records.formats.typed_notation import (
    read_last_rack,
    read_number,
    read_plays,
    read_rules,
)
from ginnykub.records.names import (
    is_misspelling,
    leading_names,
    name_key,
    read_players,
    seat_of,
    validate_players,
)
from ginnykub.records.sizes import require_record_fits
from ginnykub.records.source import ParsedGame, Source
from ginnykub.records.text_encoding import encoding_notice
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import HouseRules
from ginnykub.rules.plays import Play, squares_of
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import Tiles, all_tiles
from ginnykub.rules.turns import set_up

T = TypeVar("T")
U = TypeVar("U")
HEADER_KEYS = (
    "game",
    "players",
    "board",
    "rules",
    "setup",
    "box",
    "left",
    "ended",
    "final",
    *ADJUSTING,
)
_MARK_NOTES = {mark_note(mark): mark for mark in MARKS}


class SourceLine(NamedTuple):
    """A line of a file, as it is quoted in an error message."""

    number: int
    text: str


class GameBuilder:
    """A game that is being read. Add its headers and turns, and then call `finish`."""

    def __init__(self, source: Source) -> None:
        self.source, self.earlier_problems = source, len(source.problems)
        self.known: dict[
            str, list[tuple[SourceLine, str]]
        ] = {}  # the headers in `HEADER_KEYS`, by key
        self.adjustment_lines: list[
            tuple[SourceLine, str, str]
        ] = []  # `Penalty:` and `Bonus:` lines
        self.others: list[tuple[str, str]] = []  # all other headers, such as `Date:`
        self.players: tuple[str, ...] = ()
        self.players_fixed = False
        self.turns: list[Turn] = []
        self.lines: list[SourceLine] = []
        self.notes: list[str] = []
        self.last_number = 0
        self.has_gap = False  # whether a gap in the turn numbers has been reported
        self.notices: list[str] = []  # messages about what was left out or assumed
        self.left: dict[int, LastRack] = {}
        self.final: dict[int, int] = {}

    def add_header(self, line: SourceLine, key: str, value: str) -> None:
        """Add a header line, or raise `RecordError` if it repeats one that is allowed once."""
        word, value = key.casefold(), one_line(value)
        if word == "note":
            self.add_note(value)
        elif word in ADJUSTING:
            self.adjustment_lines.append((line, word, value))
        elif word not in HEADER_KEYS:
            self.others.append((one_line(key), value))
        elif word in self.known and word not in ("left", "final", "setup"):
            raise RecordError(f"This game has two '{key}:' lines. Start each game with 'Game:'.")
        else:
            self.known.setdefault(word, []).append((line, value))
            if word == "players":
                self.players = read_players(value)
                self.players_fixed = True

    def add_title(self, line: SourceLine, title: str) -> None:
        """Make a title the game's name, or a `Title:` header if it has a name already."""
        if title:
            self.add_header(line, "Title" if "game" in self.known else "Game", title)

    def has_date(self) -> bool:
        return any(key.casefold() == "date" for key, _ in self.others)

    def add_note(self, text: str) -> None:
        """Add a note to the latest turn, or to the game if it has no turns yet.

        The notes `[inferred]` and `[uncertain]` set the turn's mark instead.
        """
        if not (text := one_line(text)):
            return
        mark = _MARK_NOTES.get(text.casefold())
        if self.turns and mark and not self.turns[-1].mark:
            self.turns[-1] = self.turns[-1]._replace(mark=mark)
        elif self.turns:
            self.turns[-1] = self.turns[-1]._replace(notes=(*self.turns[-1].notes, text))
        else:
            self.notes.append(text)

    def seat(self, name: str) -> int:
        """Return a player's seat. With no `Players:` header, a new name takes the next one."""
        if not self.players_fixed and name_key(name) not in map(name_key, self.players):
            self.players += (one_line(name),)
        return seat_of(name, self.players)

    def check_turn_number(self, number: int) -> None:
        """Check the number written before the next turn.

        A number lower than the last raises `RecordError`. The first gap only gets a notice, because
        turns are counted in the order in which they come.
        """
        last, self.last_number, due = self.last_number, number, len(self.turns) + 1
        if number < last:
            raise RecordError(
                f"Turn {number} comes after turn {last}. Put the turns in order, or renumber them."
            )
        if number != due and not self.has_gap:
            text = f"It is numbered {number}; turns are counted as they come. Is one missing?"
            self.notices.append(f"Turn {due}: {text}")
            self.has_gap = True

    def add_turn(
        self, line: SourceLine, seat: int, rack: Tiles, action: Action, claimed: int | None
    ) -> None:
        if len(self.turns) == limits.TURNS:
            self.source.add_problem(*line, f"A game has at most {limits.TURNS} turns.")
            self.source.stop("reading stopped there.")
        self.turns.append(require_score(Turn._make((seat, action, rack, claimed, (), ""))))
        self.lines.append(line)

    def finish(self, first: SourceLine) -> ParsedGame | None:
        """Return the game, or None if it has problems, which are then added to the source."""
        heading, ending = self._heading(), self.ending()
        adjustments = self._adjustments()
        self._check_spellings()
        if len(self.source.problems) > self.earlier_problems:
            return None
        record = Record(
            heading._replace(players=self.players), tuple(self.turns), ending, adjustments
        )
        if self._says_not_yet() and not ending and record.has_a_turn_without_tiles:
            record = record._replace(under_way=True)
        try:
            validate_players(self.players)
            require_record_fits(record)
            _require_all_totals(record)
        except RecordError as error:
            self.source.add_problem(*first, error)
            return None
        self._check_date(heading)
        if notice := encoding_notice(record, self.source):
            self.notices.append(notice)
        game = _ReadGame(record)
        for number, text in game.audit.ambiguities:
            line = self.lines[number - 1] if number else self.known["setup"][0][0]
            self.source.add_problem(*line, text)
        return None if game.audit.ambiguities else ParsedGame(game, tuple(self.notices))

    def _check_date(self, heading: Heading) -> None:
        text = heading.header("date")
        if not text and has_date_with_no_year(heading.name):
            self.notices.append(
                f"The date in {heading.name!r} has no year, so the game counts as undated. "
                "Write it as in 2026-12-18."
            )
        elif text and not read_date(text):
            self.notices.append(
                f"The date {text!r} cannot be read as one day, so the game counts as undated. "
                "Write it as in 2026-12-18."
            )

    def _check_spellings(self) -> None:
        """Report a name that has only one turn and resembles another, unless `Players:` has it."""
        if self.players_fixed or len(self.turns) < 3 * len(self.players):
            return
        seats = [turn.seat for turn in self.turns]
        for seat, name in enumerate(self.players):
            others = [other for other in self.players if other != name]
            if seats.count(seat) == 1 and (close := get_close_matches(name, others, 1, 0.75)):
                why = (
                    f"{name!r} has only this turn. Did you mean {close[0]}? If not, add 'Players:'."
                )
                self.source.add_problem(*self.lines[seats.index(seat)], why)

    def _read_header(self, key: str, read: Callable[[str], T], otherwise: U) -> T | U:
        """Return the parsed value of a header, or `otherwise` if it is missing or invalid."""
        if key not in self.known:
            return otherwise
        try:
            return read("; ".join(value for _, value in self.known[key]))
        except RecordError as error:
            self.source.add_problem(*self.known[key][0][0], error)
            return otherwise

    def _heading(self) -> Heading:
        board, rules = STANDARD, HouseRules()
        if "board" not in self.known or "rules" not in self.known:
            board, rules = self.source.options.defaults()
        board = self._read_header("board", self.source.options.board_named, board)
        rules = self._read_header("rules", read_rules, rules)
        setup = self._read_header("setup", lambda text: read_setup(text, board), ())
        name, others = self._read_header("game", str, ""), tuple(self.others)
        box = self._read_header("box", self._read_box, None)
        return Heading(self.players, board, rules, name, others, setup, box, tuple(self.notes))

    def _adjustments(self) -> tuple[Adjustment, ...]:
        adjustments: list[Adjustment] = []
        for line, key, text in self.adjustment_lines:
            try:
                adjustments += read_adjustment_line(key, text, self.players)
            except RecordError as error:
                self.source.add_problem(*line, error)
        return tuple(adjustments)

    def _read_box(self, text: str) -> int:
        box, most = read_number(text, "number of tiles"), len(all_tiles(len(self.players)))
        if not 0 <= box <= most:
            raise RecordError(f"The box holds from 0 to {most} tiles, not {box}.")
        return box

    def ending(self) -> Ending | None:
        self.left |= self._read_header(
            "left", lambda text: dict(self._values_by_seat(text, read_last_rack)), {}
        )
        self.final |= self._read_header(
            "final", lambda text: dict(self._values_by_seat(text, read_number)), {}
        )
        agreed = not self._says_not_yet() and self._read_header("ended", read_agreed, False)
        if not (self.left or self.final or agreed):
            return None
        seats = range(len(self.players))
        return Ending(tuple(map(self.left.get, seats)), tuple(map(self.final.get, seats)), agreed)

    def _says_not_yet(self) -> bool:
        return self._read_header("ended", str.casefold, "").strip(".") == NOT_YET

    def _values_by_seat(self, text: str, read: Callable[[str], T]) -> Iterator[tuple[int, T]]:
        """Yield each seat and its parsed value from a list such as `North 2C 3D; South -`.

        A comma may replace a semicolon.
        """
        seen: set[int] = set()
        while text := text.strip(" ;,"):
            seat, rest = self._named_at_start(text, seen)
            end = next(
                separator.start()
                for separator in re.finditer(r";|(,)\s*|$", rest)
                if not separator[1] or any(leading_names(rest[separator.end() :], self.players))
            )
            if seat in seen:
                raise RecordError(f"{self.players[seat]} is listed twice. Keep one.")
            seen.add(seat)
            if (value := rest[:end].strip(" :=,")) != "?":
                yield seat, read(value)
            text = rest[end:]

    def _named_at_start(self, text: str, seen: set[int]) -> tuple[int, str]:
        """Return the seat that a text starts with, and the rest of the text.

        If both `North` and `North 2` fit, take the one that leaves a value and is not listed yet.
        """
        if named := list(leading_names(text, self.players)):
            return min(named, key=lambda pair: (not pair[1].strip(), pair[0] in seen))
        name = text.split()[0].rstrip(":")
        has_had_a_round = len(self.turns) > len(self.players) > 1
        if has_had_a_round or (self.turns and any(is_misspelling(name, p) for p in self.players)):
            return seat_of(name, self.players), text[len(name) :]  # too late for a new player
        return self.seat(name), text[len(name) :]


class _ReadGame(GameState):
    """A game that was just read, which makes the events for its turns only when they are needed.

    An audit needs only the turns themselves, so this saves building the events and folding them.
    """

    def __init__(self, record: Record) -> None:
        self._rows, self._without_turns = None, GameState.from_record(record._replace(turns=()))
        rest, count = self._without_turns.folded, len(record.turns)
        self.folded = rest._replace(
            record=rest.record._replace(turns=record.turns, under_way=record.under_way),
            keys=tuple(range(2, count + 2)),
            in_force=tuple(range(1, count + len(rest.in_force) + 1)),
        )

    @cached_property
    def events(self) -> Sequence[Event]:  # type: ignore[override]
        start, *ending = self._without_turns.events
        turns = [turn_event(turn, live=self.record.under_way) for turn in self.record.turns]
        return [start, *turns, *ending]


def read_setup(text: str, board: Board) -> tuple[Play, ...]:
    """Return the plays of a `Setup:` line.

    They are not judged by the rules, but a tile off the board or on a different tile raises
    `RecordError`.
    """
    plays = read_plays(text, limits.BOARD_PLAYS) if text.strip() else ()
    position = BoardPosition(board, HouseRules())
    for play in plays:
        for square, tile in zip(squares_of(play, position.tiles), play.tiles, strict=True):
            there = position.tiles.get(square)
            if square not in board.colours or (
                there and not (tile.could_be(there) or not there.suit)
            ):
                why = f"{there} is there" if there else "it is off the board"
                raise RecordError(f"The set-up cannot put {tile} at {square_name(square)}: {why}.")
        position = set_up(position, [play])
    return plays


def read_adjustment_line(key: str, text: str, players: tuple[str, ...]) -> list[Adjustment]:
    """Return the adjustments on a `Penalty:` or `Bonus:` line, or raise `RecordError`."""
    seat, rest = next(leading_names(text, players), (None, ""))
    names = [name.replace(";", "\n") for name in players]  # `;` separates two adjustments
    escaped = text if seat is None else names[seat] + rest
    if not (found := read_adjustments(key, escaped, names)):
        example = "Bonus: {} +15" if key.casefold() == "bonus" else "Penalty: {} 20"
        shown = example.format(players[0] if players else "North")
        raise RecordError(f"Give a player, the points and any reason, as in '{shown}'.")
    return found


def _require_all_totals(record: Record) -> None:
    """Raise `RecordError` if a game with no turns lacks a total, which would count as 0."""
    final = record.ending.final if record.ending and not record.turns else ()
    if None in final and any(total is not None for total in final):
        name = record.heading.players[final.index(None)]
        raise RecordError(f"This game has no turns, and no total for {name}. Add it to 'Final:'.")


def read_agreed(text: str) -> bool:
    """Return True if the value of an `Ended:` line says "agreed", or else raise `RecordError`."""
    if text.casefold().strip(".") not in ("agreed", "by agreement"):
        raise RecordError(
            f"{text!r} is not a way to end a game. Write 'Ended: agreed', or leave it out."
        )
    return True
