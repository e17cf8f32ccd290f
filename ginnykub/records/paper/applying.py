"""Making a game from a `Reading`. Every line has a role by now, so nothing is guessed or asked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ginnykub.errors import RecordError
from ginnykub.game.record import UNKNOWN, Adjustment, LastRack, adjustment_line
from ginnykub.records.formats.game_builder import HEADER_KEYS, GameBuilder, SourceLine
from ginnykub.records.formats.text_lines import HEADER, is_turn
from ginnykub.records.formats.turn_rows import add_header_or_report, start_builder
from ginnykub.records.formats.typed_notation import read_last_rack
from ginnykub.records.paper.labels import is_only
from ginnykub.records.paper.table import Reading, ScoreLine, SheetRow
from ginnykub.records.paper.values import is_date, means_zero, score_in
from ginnykub.records.source import Source
from ginnykub.rules.scoring import rack_value


@dataclass
class GameTally:
    """The scores, last racks, totals and adjustments that a reading gives, by seat."""

    sums: list[int]
    rounds: list[tuple[ScoreLine, dict[str, int | None]]] = field(default_factory=list)
    left: dict[int, LastRack] = field(default_factory=dict)
    final: dict[int, int] = field(default_factory=dict)  # written totals, before adjustments
    adjustments: list[Adjustment] = field(default_factory=list)
    exact_totals: int = 0  # the number of rows of totals that match the rows above them exactly

    def rack_value(self, seat: int) -> int:
        rack = self.left.get(seat, 0)
        return rack if isinstance(rack, int) else rack_value(rack)

    def adjustment_total(self, seat: int) -> int:
        return sum(each.points for each in self.adjustments if each.seat == seat)

    def result(self) -> list[int]:
        """Return each player's final total, after last racks and adjustments."""
        totals = []
        for seat, scored in enumerate(self.sums):
            total = scored - self.rack_value(seat)
            totals.append(
                self.adjustment_total(seat) + (total if self.left else self.final.get(seat, total))
            )
        return totals


def numbers_of(line: ScoreLine, players: Iterable[str]) -> list[int | None]:
    """Return each player's score on a line, with None for a cell that has no score."""
    return [score_in(line.cells.get(name, "")) for name in players]


def tile_racks(line: ScoreLine, players: Iterable[str]) -> dict[int, LastRack]:
    """Return the last racks by seat if a line gives them as tiles, or else an empty dict."""
    try:
        racks = [read_last_rack(line.cells.get(name) or "-") for name in players]
    except RecordError:
        return {}
    return (
        dict(enumerate(racks)) if any(isinstance(r, tuple) and rack_value(r) for r in racks) else {}
    )


def tally_of(reading: Reading) -> GameTally:
    """Add up a reading's lines according to their roles."""
    players = reading.players
    tally, seats = GameTally([0] * len(players)), {name: seat for seat, name in enumerate(players)}
    for line, role in zip(reading.lines, reading.roles, strict=True):
        numbers = numbers_of(line, players)
        if role not in ("total", "skip"):
            own = [(name, points) for name, points in line.adjustments if name in seats]
            tally.adjustments += [Adjustment(seats[name], points) for name, points in own]
        if role in ("turn", "running"):
            _add_round(tally, line, seats, role == "running")
        elif role in ("penalty", "bonus"):
            signed = [-abs(n or 0) if role == "penalty" else n or 0 for n in numbers]
            tally.adjustments += [Adjustment(seat, n) for seat, n in enumerate(signed) if n]
        elif role == "racks":
            _add_racks(tally, line, seats)
        elif role == "total":
            _add_total(tally, numbers)
        elif role == "result":
            tally.final = {seat: number or 0 for seat, number in enumerate(numbers)}
    return tally


def _add_round(tally: GameTally, line: ScoreLine, seats: dict[str, int], is_running: bool) -> None:
    scores = {name: score_in(cell) for name, cell in line.cells.items() if name in seats}
    for name, score in scores.items():
        if is_running and score is not None and not means_zero(line.cells[name]):
            scores[name] = score = score - tally.sums[seats[name]]
        tally.sums[seats[name]] += score or 0
    tally.rounds.append((line, scores))


def _add_racks(tally: GameTally, line: ScoreLine, seats: dict[str, int]) -> None:
    """Add a line of last racks to the tally.

    If the row has negative numbers, a positive one is a bonus when the row has a label, and a last
    turn otherwise.
    """
    numbers = numbers_of(line, seats)
    if tally.final == dict(enumerate(tally.sums)):  # that total did not include the racks
        tally.final = {}
    if None in numbers and (tiles := tile_racks(line, seats)):
        tally.left = tiles
        return
    has_minus = any((number or 0) < 0 for number in numbers)
    gains = {name: n for name, n in zip(seats, numbers, strict=True) if has_minus and n and n > 0}
    for (name, seat), number in zip(seats.items(), numbers, strict=True):
        if name in gains or not number:
            tally.left.setdefault(seat, 0)
        else:
            tally.left[seat] = abs(number)
    if line.label:
        tally.adjustments += [Adjustment(seats[name], n, "at the end") for name, n in gains.items()]
    elif gains:
        _add_round(tally, line._replace(cells={n: line.cells[n] for n in gains}), seats, False)
    if line.running and not gains:
        _add_total(tally, [line.running.get(name) for name in seats])


def _add_total(tally: GameTally, numbers: list[int | None]) -> None:
    """Record a row of written totals, and count it if it matches the rows above.

    A written total includes the adjustments above it, but a record's `Final:` does not.
    """
    tally.final = {s: n - tally.adjustment_total(s) for s, n in enumerate(numbers) if n is not None}
    expected = {seat: scored - tally.rack_value(seat) for seat, scored in enumerate(tally.sums)}
    tally.exact_totals += tally.final.items() <= expected.items()


def builder_for(reading: Reading, above: list[SheetRow], source: Source) -> GameBuilder:
    """Return a builder that holds a reading's game. `above` has the titles and header lines."""
    tally, players = tally_of(reading), reading.players
    first = next(line for line in reading.lines if line.cells)
    start = reading.lines.index(first)
    titles = [*above, *(line.row for line in reading.lines[:start])]
    builder = start_builder([row[:2] for row in titles], first.game, source)
    place = first.row.place
    seats = [builder.seat(name) for name in players]
    if date := next((line.date for line in reading.lines if line.date), ""):
        builder.others = [(key, text) for key, text in builder.others if key.casefold() != "date"]
        add_header_or_report(builder, place, "Date", date)
    rounds = [line for line, _ in tally.rounds]
    shared = [x for x in first.extras if len(rounds) != 1 and all(x in r.extras for r in rounds)]
    for key, text in shared:
        _add_extra(builder, place, key, text)
    _add_turns(builder, tally, dict(zip(players, seats, strict=True)), shared)
    builder.left = {seats[seat]: rack for seat, rack in tally.left.items()}
    builder.final = {seats[seat]: total for seat, total in tally.final.items()}
    for adjustment in tally.adjustments:
        add_header_or_report(builder, place, *adjustment_line(adjustment, players).split(": ", 1))
    for line, role in zip(reading.lines[start:], reading.roles[start:], strict=True):
        if not line.cells:
            _add_remark(builder, line.row)
        elif role not in ("turn", "running", "skip"):
            for key, text in (extra for extra in line.extras if extra not in shared):
                builder.add_note(f"{key}: {text}" if key else text)
    builder.notices += _unused_adjustments(reading)
    return builder


def _unused_adjustments(reading: Reading) -> Iterator[str]:
    """Yield a notice for each adjustment of an absent player."""
    for line in reading.lines:
        for name, points in line.adjustments:
            if name not in reading.players:
                yield f"Left out {points:+} points in row {line.row.line}: {name} did not play."


def _add_turns(
    builder: GameBuilder, tally: GameTally, seats: dict[str, int], shared: list[tuple[str, str]]
) -> None:
    """Add a turn for each cell from the first score to the last. A blank one scores 0.

    Text beside a round becomes a note, unless it is in `shared`, which all the rounds have.
    """
    cells = [(line, *turn) for line, scores in tally.rounds for turn in scores.items()]
    filled = [index for index, (_, _, score) in enumerate(cells) if score is not None]
    cells = cells[filled[0] : filled[-1] + 1] if filled else []
    for index, (line, name, score) in enumerate(cells, 1):
        builder.add_turn(line.row.place, seats[name], (), UNKNOWN, score or 0)
        if index == len(cells) or cells[index][0] is not line:
            for key, text in (*line.extras, ("", line.label if index < len(cells) else "")):
                if (key, text) not in shared:
                    builder.add_note(f"{key}: {text}" if key else text)


def _add_extra(builder: GameBuilder, place: SourceLine, key: str, text: str) -> None:
    """Add text from beside a game's scores as a header if `key` can be one, or else as a note."""
    header = f"{key}: {text}"
    is_free = key.casefold() not in HEADER_KEYS or key.casefold() == "rules"
    if HEADER.fullmatch(header) and is_free and not is_only(key, "note") and not is_turn(header):
        add_header_or_report(builder, place, key, text)
    else:
        builder.add_note(header if key else text)


def _add_remark(builder: GameBuilder, row: SheetRow) -> None:
    """Add a row that has no scores as a header, as the game's date or as a note."""
    cells, place = [cell for cell in row.cells if cell], row.place
    if header := HEADER.fullmatch(" ".join(cells)):
        add_header_or_report(
            builder, place, header[1], ", ".join(cells).partition(":")[2].strip(", ")
        )
    elif is_date(cells[-1]) and not builder.has_date():
        add_header_or_report(builder, place, "Date", cells[-1])
    else:
        builder.add_note(" ".join(cells))
        builder.notices.append(
            f"Row {row.line} ({row.text[:60]}) has no scores, and is kept as a note."
        )
