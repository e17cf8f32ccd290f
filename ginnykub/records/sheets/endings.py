"""The rows under a game's last turn: last racks, totals, adjustments and statistics."""

from collections.abc import Sequence
from statistics import mean

from ginnykub.errors import RecordError
from ginnykub.game.record import Adjustment, LastRack
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.sheet import ScoreRow, Sheet, SheetGame, listed
from ginnykub.records.sheets.values import (
    is_broken,
    score_in,
    why_no_score,
)
from ginnykub.records.typed_notation import read_last_rack
from ginnykub.rules.scoring import rack_value

MOST_IN_A_RACK = 120
Numbers = Sequence[int | None]


def numbers_of(row: ScoreRow) -> list[int | None]:
    """A total may stand in the column of running totals."""
    numbers = list(map(score_in, row.cells))
    if row.running and not any(row.cells):
        return list(row.running)
    return numbers


def sums_of(game: SheetGame) -> list[int]:
    return [
        sum(scores[seat] or 0 for _, scores in game.rounds) for seat in range(len(game.players))
    ]


def is_near(total: int | None, scored: int) -> bool:
    """Whether it could be these scores less a last rack, give or take a slip in the adding."""
    return (
        total is not None and -0.25 * scored - 10 <= scored - total <= MOST_IN_A_RACK + 0.1 * scored
    )


def subtracts(racks: Numbers, totals: Numbers, sums: Sequence[int]) -> int:
    """For how many players the scores less the rack give the total."""
    rows = zip(racks, totals, sums, strict=True)
    return sum(total == scored - abs(rack or 0) for rack, total, scored in rows)


def statistic_of(row: ScoreRow, game: SheetGame) -> str:
    """What it is, if it is worked out from the turns."""
    numbers, sums = numbers_of(row), sums_of(game)
    columns = [
        [s[seat] or 0 for _, s in game.rounds if s[seat] is not None] or [0]
        for seat in range(len(sums))
    ]
    scoring = [[score for score in column if score] or [0] for column in columns]
    lead = max(sums) - sorted(sums)[-2]
    worked_out: dict[str, list[Sequence[float]]] = {
        "best turns": [[max(column) for column in columns]],
        "averages": [
            [mean(c) for c in columns],
            [mean(c) for c in scoring],
            [s / max(1, len(game.rounds)) for s in sums],
        ],
        "lowest scores": [[min(column) for column in scoring]],
        "numbers of turns": [[len(c) for c in columns], [len(c) for c in scoring]],
        "lead": [[lead if total == max(sums) else other for total in sums] for other in (0, -lead)],
    }
    for name, ways in worked_out.items():
        for way in ways:
            if all(
                abs((number or 0) - value) < 1 for number, value in zip(numbers, way, strict=True)
            ):
                return name
    return ""


class EndingRows:
    """Reads them into a game, whose rounds are complete."""

    def __init__(self, rows: list[ScoreRow], game: SheetGame, sheet: Sheet) -> None:
        self.rows, self.game, self.sheet = rows, game, sheet
        self.adjusted = [0] * len(game.players)
        self.among_turns = [0] * len(game.players)  # the part of that which any total includes
        self.rewards = [0] * len(game.players)  # in the row of racks, and so in the totals
        self.racks_under_total = False

    def read(self) -> None:
        for row, _ in self.game.rounds:
            self.game.take_adjustments(row)
        for row in self.rows:
            if not _repeats_adjustments(row, self.game):
                self.game.take_adjustments(row)
        for seat, points, _ in self.game.adjustments:
            self.adjusted[seat] += points
        self.among_turns = self.adjusted[:]
        numeric = [row for row in self.rows if self._is_numeric(row)]
        rest = self._take_adjustments(numeric)
        totals = [row for row in rest if self._is_total(row)]
        final = self._final(totals)
        for row in rest:
            if row not in totals:
                self._take_other(row, final)
        if not final:
            return
        sums = sums_of(self.game)
        for row in totals:
            if row is not final and numbers_of(row) != sums:
                self.sheet.leave_out(row.source, f"the result is that of row {final.source.line}")
        if not (self.racks_under_total and numbers_of(final) == sums):
            above = numeric[: numeric.index(final)]
            self._take_final(final, is_adjusted=any(row not in rest for row in above))

    def _take_final(self, row: ScoreRow, is_adjusted: bool) -> None:
        """A record's `Final:` is from before any adjustment."""
        for seat, total in enumerate(numbers_of(row)):
            included = (
                self.rewards[seat] + (self.adjusted if is_adjusted else self.among_turns)[seat]
            )
            if total is not None:
                self.game.final[seat] = total - included
        if not suggests(row.label, "total", "score"):
            self.sheet.notice(f"Row {row.source.line} is taken as the totals.")

    def _is_numeric(self, row: ScoreRow) -> bool:
        """Any other row is dealt with here."""
        numbers = numbers_of(row)
        odd = [cell for cell, n in zip(row.cells, numbers, strict=True) if cell and n is None]
        if not odd:
            return any(number is not None for number in numbers)
        is_needed = suggests(row.label, "total", "racks", "penalty", "bonus")
        has_digits = any(cell[:1].isdigit() for cell in row.cells)
        is_faulty = any(map(is_broken, odd)) or (is_needed and has_digits)
        if racks := _tile_racks(row):
            self.game.left = racks
            self.racks_under_total = row is self.rows[-1] and len(self.rows) > 1
        elif is_faulty and not suggests(row.label, "statistic"):
            self.sheet.refuse(row.source, why_no_score(next(filter(is_broken, odd), odd[0])))
        else:
            self.sheet.leave_out(row.source, "it has no scores")
        return False

    def _take_adjustments(self, rows: list[ScoreRow]) -> list[ScoreRow]:
        """Returns the other rows."""
        for row in rows:
            if suggests(row.label, "penalty", "bonus"):
                for seat, points in enumerate(numbers_of(row)):
                    self._adjust(
                        seat, -abs(points or 0) if suggests(row.label, "penalty") else points
                    )
        return [row for row in rows if not suggests(row.label, "penalty", "bonus")]

    def _adjust(self, seat: int, points: int | None, reason: str = "") -> None:
        if points:
            self.game.adjustments.append(Adjustment(seat, points, reason))
            self.adjusted[seat] += points

    def _is_total(self, row: ScoreRow) -> bool:
        numbers, sums = numbers_of(row), sums_of(self.game)
        if suggests(row.label, "racks") and not all(map(is_near, numbers, sums)):
            return False
        if suggests(row.label, "total", "score") and not suggests(row.label, "statistic"):
            return True
        if numbers == sums or row is self.game.said_total:
            return True
        if (
            suggests(row.label, "racks", "statistic") and not suggests(row.label, "total")
        ) or statistic_of(row, self.game):
            return False
        pairs = [(n, scored) for n, scored in zip(numbers, sums, strict=True) if n is not None]
        near = [n for n, scored in pairs if is_near(n, scored) and n > scored / 2]
        return 2 * len(near) >= len(sums) and (
            len(near) == len(pairs) or max(near) > MOST_IN_A_RACK
        )

    def _final(self, totals: list[ScoreRow]) -> ScoreRow | None:
        """Of those near the scores, the last that follows from the one before it."""
        sums = sums_of(self.game)
        near = [
            row
            for row in totals
            if all(n is None or is_near(n, s) for n, s in zip(numbers_of(row), sums, strict=True))
        ]
        final = next(iter(near or totals), None)
        for row in near[1:]:
            if final and self._replaces(row, final):
                final = row
        return final

    def _replaces(self, row: ScoreRow, total: ScoreRow) -> bool:
        """It may be the total less the racks, or something else, such as last week's result."""
        numbers, before = numbers_of(row), [number or 0 for number in numbers_of(total)]
        if is_only(row.label, "total", "score") or self._follows(row, total):
            return True
        is_higher = any((now or 0) > was for now, was in zip(numbers, before, strict=True))
        if is_higher and before == sums_of(self.game) and not self.game.adjustments:
            return False
        choices = {
            "result": f"the result, {listed(self.game.players, numbers)}",
            "leave-out": f"no part of this game, which ends at {listed(self.game.players, before)}",
        }
        question = f"What is the row {row.source.text!r}, under the total?"
        return self.sheet.choose(row.source, question, choices) == "result"

    def _follows(self, row: ScoreRow, total: ScoreRow) -> bool:
        """Whether the rows between them make up the difference, for at least half the players."""
        numbers, before = numbers_of(row), [number or 0 for number in numbers_of(total)]
        adjusted = [was + points for was, points in zip(before, self.adjusted, strict=True)]
        between = self.rows[self.rows.index(total) + 1 : self.rows.index(row)]
        return numbers in (before, adjusted) or any(
            2 * subtracts(_rack_values(racks), numbers, sums) >= len(sums)
            for racks in between
            for sums in (before, adjusted)
        )

    def _take_other(self, row: ScoreRow, final: ScoreRow | None) -> None:
        game, numbers = self.game, numbers_of(row)
        sums = [
            scored + points for scored, points in zip(sums_of(game), self.adjusted, strict=True)
        ]
        totals = numbers_of(final) if final else [None] * len(sums)
        is_above = final is None or self.rows.index(row) < self.rows.index(final)
        is_added = totals == [scored + (n or 0) for scored, n in zip(sums, numbers, strict=True)]
        explains = subtracts(numbers, totals, sums)
        is_negative = any((n or 0) < 0 for n in numbers) and statistic_of(row, game) != "lead"
        is_statistic = statistic_of(row, game) or suggests(row.label, "statistic")
        if game.left and is_above and final and not is_statistic:
            problem = "This row is neither a turn nor the last racks, yet stands above the total."
            self.sheet.refuse(row.source, f"{problem} Label it Penalty or Bonus, or delete it.")
        elif game.left or (is_statistic and explains < len(sums) and not is_added):
            self.sheet.leave_out(row.source, "it is no turn")
        elif explains == len(sums) or suggests(row.label, "racks") or is_negative:
            self._take_racks(row, is_above)
        elif is_added and is_above:
            game.rounds.append((row, numbers))
            self.sheet.notice(f"Row {row.source.line} counts as a round, as the total includes it.")
        elif not is_above and (totals != sums or max(n or 0 for n in numbers) <= len(sums)):
            self.sheet.leave_out(row.source, "it stands under the total")
        else:
            self._take_doubtful(row, sums, is_above)

    def _take_doubtful(self, row: ScoreRow, sums: list[int], is_above: bool) -> None:
        def result(sign: int) -> str:
            pairs = zip(sums, numbers_of(row), strict=True)
            return listed(self.game.players, [scored + sign * (n or 0) for scored, n in pairs])

        choices = {
            "racks": f"the last racks, giving {result(-1)}",
            "last-turn": f"a round of turns, giving {result(1)}",
            "leave-out": f"neither, giving {result(0)}",
        }
        answer = self.sheet.choose(row.source, f"What is the row {row.source.text!r}?", choices)
        if answer == "racks":
            self._take_racks(row, is_above)
        elif answer == "last-turn":
            self.game.rounds.append((row, numbers_of(row)))
        else:
            self.sheet.leave_out(row.source, "it is no turn")

    def _take_racks(self, row: ScoreRow, is_above: bool) -> None:
        """Beside negative racks, a positive number is a reward, as for going out."""
        numbers = numbers_of(row)
        has_minus = any((number or 0) < 0 for number in numbers)
        for seat, number in enumerate(numbers):
            is_reward = (number or 0) > 0 and has_minus
            self.game.left[seat] = 0 if is_reward else abs(number or 0)
            if is_reward:
                self.game.adjustments.append(Adjustment(seat, number or 0, "at the end"))
                self.rewards[seat] = number or 0
        self.racks_under_total = not is_above
        if not suggests(row.label, "racks"):
            self.sheet.notice(f"Row {row.source.line} is taken as the last racks.")


def _repeats_adjustments(row: ScoreRow, game: SheetGame) -> bool:
    """As the total of a column of penalties does."""
    return sum(points for _, points in row.adjustments) == sum(a.points for a in game.adjustments)


def _rack_values(row: ScoreRow) -> Numbers:
    racks = _tile_racks(row).values()
    return [rack if isinstance(rack, int) else rack_value(rack) for rack in racks] or numbers_of(
        row
    )


def _tile_racks(row: ScoreRow) -> dict[int, LastRack]:
    try:
        racks = {seat: read_last_rack(cell or "-") for seat, cell in enumerate(row.cells)}
    except RecordError:
        return {}
    has_tiles = any(isinstance(rack, tuple) and rack_value(rack) for rack in racks.values())
    return racks if has_tiles else {}
