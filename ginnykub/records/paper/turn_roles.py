"""Finding the roles that each line of a game could have: a turn, racks, a total and so on."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ginnykub.records.paper.applying import numbers_of, tile_racks
from ginnykub.records.paper.arithmetic import (
    MIN_TOTAL,
    MOST_IN_A_RACK,
    Numbers,
    is_near,
    racks_explain_totals,
    statistic_of,
)
from ginnykub.records.paper.choosing import Chooser
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.table import RowRole, ScoreLine
from ginnykub.records.paper.values import is_formula_error, is_numeric, why_no_score

SHORTEST_GAME = 4  # rounds


class Option(NamedTuple):
    """A role that a line could have."""

    role: RowRole
    word: str = ""  # the answer that chooses this role
    is_unlikely: bool = False  # if set, the role is taken only if it makes a total add up


TURN, RACKS = Option("turn", "last-turn"), Option("racks", "racks")
TOTAL, SKIP = Option("total", "total"), Option("skip", "leave-out")


class GameLines:
    """The lines of one game, which are classified in order while the turns so far are added up.

    `columns` has each player's scores so far, and `sums` their sums. `has_ended` means that the
    last turn has passed, and `total` is the latest written total.
    """

    def __init__(
        self, lines: Sequence[ScoreLine], players: Sequence[str], chooser: Chooser
    ) -> None:
        self.lines, self.players, self.chooser = lines, players, chooser
        self.numbers = [numbers_of(line, players) for line in lines]
        self.columns: list[list[int]] = [[] for _ in players]
        self.sums = [0] * len(players)
        self.rounds = self.last_number = 0
        self.has_ended = False
        self.total: Numbers | None = None

    def add_round(self, at: int, is_running: bool = False) -> None:
        for seat, number in enumerate(self.numbers[at]):
            if number is not None:
                score = max(number - self.sums[seat], 0) if is_running else number
                self.columns[seat].append(score)
                self.sums[seat] += score
        self.rounds += 1
        self.last_number = self.lines[at].number or self.last_number

    def is_plain(self, at: int) -> bool:
        """Return whether the line `at` exists, has no label, and has only scores and blanks."""
        return at < len(self.lines) and not (self.lines[at].label or self._non_scores(at))

    def _non_scores(self, at: int) -> list[str]:
        """Return the players' cells in a line that are neither blank nor a score."""
        cells, pairs = self.lines[at].cells, zip(self.players, self.numbers[at], strict=True)
        return [cells[name] for name, number in pairs if number is None and cells.get(name)]

    def plain_run(self, start: int) -> list[int]:
        """Return the indexes of the consecutive lines from `start` that have only scores."""
        return list(takewhile(self.is_plain, range(start, len(self.lines))))

    def options(self, at: int) -> list[Option]:
        """Return the roles that the line `at` could have, or [] if it starts the next game.

        Call it once for each line in order, because it adds the turns to the sums.
        """
        line, numbers = self.lines[at], self.numbers[at]
        if suggests(line.label, "penalty", "bonus"):
            self._require_scores(at)
            return [Option("penalty" if suggests(line.label, "penalty") else "bonus")]
        if self._non_scores(at):
            return self._options_for_text(at)
        if self._is_total(at):
            return self._options_for_total(at)
        if self._is_racks(at):
            self.has_ended = self.has_ended or bool(line.label) or max(n or 0 for n in numbers) <= 0
            return [RACKS]
        if self.has_ended:
            return self._options_under_turns(at)
        if line.label:
            return (
                self._options_among_turns(at)
                if self._more_turns_follow(at)
                else self._options_under_turns(at)
            )
        return self._options_for_unlabelled(at)

    def _require_scores(self, at: int) -> None:
        if cells := self._non_scores(at):
            self.chooser.refuse(self.lines[at].row, why_no_score(cells[0]))

    def _options_for_text(self, at: int) -> list[Option]:
        line = self.lines[at]
        if self.rounds and tile_racks(line, self.players):
            self.has_ended = True
            return [RACKS]
        has_figures = any(map(is_numeric, line.cells.values()))
        is_turn = not (line.label or self.has_ended) and (line.number is not None or has_figures)
        is_needed = has_figures and suggests(line.label, "total", "racks")
        is_faulty = is_turn or is_needed or any(map(is_formula_error, line.cells.values()))
        if not self.rounds or (is_faulty and not suggests(line.label, "statistic")):
            self._require_scores(at)
        return [SKIP]

    def _are_near_sums(self, numbers: Numbers) -> bool:
        pairs = [(n, scored) for n, scored in zip(numbers, self.sums, strict=True) if n is not None]
        is_large = 2 * sum(n for n, _ in pairs) > sum(self.sums)
        return is_large and all(is_near(n, scored) for n, scored in pairs)

    def _count_above_best_turn(self, numbers: Numbers) -> int:
        """Count the players whose number here is higher than their best turn so far."""
        pairs = zip(numbers, self.columns, strict=True)
        return sum((n or 0) > max(column, default=0) for n, column in pairs)

    def _is_total(self, at: int) -> bool:
        """Return whether a line is certainly a total, judging by its label or by its size."""
        line, numbers = self.lines[at], self.numbers[at]
        is_near_sums = self.rounds > 1 and self._are_near_sums(numbers)
        if suggests(line.label, "statistic") or (
            suggests(line.label, "racks") and not is_near_sums
        ):
            return False
        if suggests(line.label, "total", "score"):
            return True
        stands_out = (
            bool(line.label) or self.has_ended or (self.last_number and line.number is None)
        )
        if numbers == self.sums and self._count_above_best_turn(numbers):
            return (
                bool(stands_out)
                or (self.rounds > 2 and not self.is_plain(at + 1))
                or (sum(self.sums) >= MIN_TOTAL * len(numbers))
            )
        best_turns = sum(max(column, default=0) for column in self.columns)
        least = max(MIN_TOTAL * len(numbers), 1.5 * best_turns)
        is_large = sum(n or 0 for n in numbers) >= least and self.rounds >= SHORTEST_GAME
        is_high = self._count_above_best_turn(numbers) >= max(2, len(numbers) - 1)
        is_placed = bool(line.label) or self.has_ended
        return is_near_sums and is_high and (is_large or is_placed)

    def _options_for_total(self, at: int) -> list[Option]:
        line, numbers, earlier = self.lines[at], self.numbers[at], self.total
        if not self.rounds:  # it stands above the turns
            return [TOTAL]
        if not self.has_ended and self._is_subtotal(at):
            return [Option("skip", "subtotal")]
        self.has_ended, self.total = True, numbers
        if earlier is None or numbers == earlier:
            return [TOTAL]
        if not self._are_near_sums(numbers):
            return [SKIP]
        if is_only(line.label, "total", "score"):
            return [TOTAL]
        is_higher = any((now or 0) > (was or 0) for now, was in zip(numbers, earlier, strict=True))
        return [Option("total", "result", is_higher and earlier == self.sums), SKIP]

    def _is_subtotal(self, at: int) -> bool:
        """Return whether the game goes on after the total at `at`.

        It does if the total is carried forward, the rounds count on, or a later total includes it.
        """
        start = at + 1 + (at + 1 < len(self.lines) and self.numbers[at + 1] == self.numbers[at])
        if not self.is_plain(start):
            return False
        is_carried = start > at + 1 or self.lines[at].row.after_headings
        if is_carried or 0 < self.last_number < (self.lines[start].number or 0):
            return True
        own = [0] * len(self.sums)
        for numbers in self.numbers[start:]:
            both = [a + b for a, b in zip(self.sums, own, strict=True)]
            is_large = sum(n or 0 for n in numbers) > max(MIN_TOTAL, sum(both) / 2)
            if any(own) and is_large and all(map(is_near, numbers, both)):
                return not all(map(is_near, numbers, own))
            own = [total + (n or 0) for total, n in zip(own, numbers, strict=True)]
        return False

    def _is_racks(self, at: int) -> bool:
        line, numbers = self.lines[at], self.numbers[at]
        if not self.rounds or suggests(line.label, "statistic"):
            return False
        following = self.numbers[at + 1] if at + 1 < len(self.lines) else None
        is_last = not self.is_plain(at + 2)
        if (
            following
            and (any(numbers) or self.has_ended)
            and racks_explain_totals(self.sums, numbers, following)
        ):
            return self.rounds >= 2 and (is_last or min(self.sums) > MIN_TOTAL)
        is_negative = any((number or 0) < 0 for number in numbers)
        is_at_end = is_last or (following is not None and self._are_near_sums(following))
        return suggests(line.label, "racks") or (is_negative and is_at_end and not self.total)

    def _more_turns_follow(self, at: int) -> bool:
        """Return whether more turns of this game follow a labelled line."""
        later = next((n for n in range(at + 1, len(self.lines)) if self.is_plain(n)), None)
        if later is None or not self.rounds:
            return later is not None or not self.rounds
        if self.last_number and self.lines[later].number is not None:
            return self.last_number < (self.lines[later].number or 0)
        return not (suggests(self.lines[at].label, "statistic") or self._is_total(later))

    def _options_among_turns(self, at: int) -> list[Option]:
        line, turn = self.lines[at], Option("turn", "round")
        following = next((each.number for each in self.lines[at + 1 :] if each.number), 0)
        if not any(self.numbers[at]) or is_only(line.label, "venue", "about a player"):
            return [SKIP]
        if following and following != self.last_number + 2 and line.number is None:
            return [SKIP, turn]
        if not self.rounds and not following and self.is_plain(at + 1):
            return [SKIP, turn]
        self.add_round(at)
        return [turn]

    def _options_under_turns(self, at: int) -> list[Option]:
        line, numbers = self.lines[at], self.numbers[at]
        is_computed = suggests(line.label, "statistic") or statistic_of(numbers, self.columns)
        if self.is_plain(at) and len(self.plain_run(at)) >= 3 and not is_computed:
            return []
        if self.total and (self.total != self.sums or max(n or 0 for n in numbers) <= len(numbers)):
            return [SKIP]
        return [each._replace(is_unlikely=bool(is_computed)) for each in (RACKS, TURN)] + [SKIP]

    def _options_for_unlabelled(self, at: int) -> list[Option]:
        line, numbers = self.lines[at], self.numbers[at]
        sizes = [number or 0 for number in numbers]
        is_last = not self.is_plain(at + 1)
        is_unnumbered = bool(self.last_number) and line.number is None
        options = [TURN]
        if (
            not self.rounds
            and min(sizes) >= MIN_TOTAL
            and len(run := self.plain_run(1)) >= SHORTEST_GAME
        ):
            rest = [sum(self.numbers[n][seat] or 0 for n in run) for seat in range(len(sizes))]
            options += [TOTAL] * all(map(is_near, numbers, rest))
        elif is_last and self.rounds >= 3 and at + 1 == len(self.lines) and not line.running:
            pairs = zip(sizes, self.columns, strict=True)
            is_huge = any(
                n > max(MIN_TOTAL, 1.5 * max(c, default=0), 0.6 * sum(c)) for n, c in pairs
            )
            is_high = is_unnumbered or self._count_above_best_turn(numbers) == len(numbers)
            options += [TOTAL] * (is_huge or (is_high and self._are_near_sums(numbers)))
        if is_last and self.rounds >= 2 and len(options) == 1 and 0 < max(sizes) <= MOST_IN_A_RACK:
            remarks = sum(bool(each.extras) for each in self.lines[:at])
            has_rare_remark = line.extras and 2 * remarks < at and at + 1 == len(self.lines)
            if (is_unnumbered or has_rare_remark) and len(line.cells) == len(self.players):
                return [RACKS, TURN, SKIP]
        self.add_round(at)
        return options
