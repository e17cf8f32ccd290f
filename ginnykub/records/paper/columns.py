"""Classifying the columns of a table by their cells, in the ways that all the layouts share."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import Literal

from ginnykub.records.names import name_key
from ginnykub.records.paper import values
from ginnykub.records.paper.arithmetic import MIN_TOTAL, is_counter
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.table import Guess, SheetRow, Table

_SAMPLE = 80  # rows on which a column's arithmetic is tested
_TOO_LARGE_FOR_A_RESULT = 1200  # a number this large is a rating or an id
_LARGEST_COUNT = 8  # the largest likely count of wins, places or tiles


@dataclass(eq=False)
class Column:
    """One column of a table, with the facts from which its role is guessed."""

    index: int
    heading: str
    cells: list[str]  # all the non-empty cells
    sample: list[str]  # the first cells, blank ones too, without labelled rows such as totals

    @cached_property
    def numbers(self) -> list[int | None]:
        return list(map(values.score_in, self.sample))

    @cached_property
    def filled_down(self) -> list[str]:
        """Return the sample with each blank cell replaced by the one above, as if merged."""
        return list(accumulate(self.sample, lambda above, cell: cell or above, initial=""))[1:]

    @cached_property
    def sizes(self) -> list[int]:
        """Return the absolute values of the non-zero numbers, or [0] if there are none.

        They come from the sample, or from further down if the sample has none.
        """
        later = map(values.whole_number, self.cells[:_SAMPLE])
        return [abs(n) for n in self.numbers if n] or [abs(n) for n in later if n] or [0]

    @cached_property
    def median_size(self) -> float:
        return median(self.sizes)

    @cached_property
    def name_keys(self) -> set[str]:
        return set(map(name_key, self.cells))

    @cached_property
    def kind(self) -> Literal["empty", "date", "counter", "number", "text"]:
        cells, heading = self.cells[: 4 * _SAMPLE], self.heading
        if not cells:
            return "empty"
        dates = sum(values.is_date(cell) or values.is_day_without_year(cell) for cell in cells)
        has_figures, scores = any(map(values.is_numeric, cells)), sum(map(values.is_score, cells))
        is_serial = values.are_serial_days(cells) and (not self.index or suggests(heading, "date"))
        if dates > len(cells) / 2 or is_serial:
            return "date"
        counts = list(map(values.number_in, cells))
        is_labelled = suggests(heading, "round", "game")
        is_counted = counts.count(None) <= len(cells) / 2 or scores
        has_own_label = is_only(heading, "player", "winner", "score")
        if is_counted and is_counter(counts, is_labelled) and not has_own_label:
            return "counter"
        whole = sum(values.whole_number(cell) is not None for cell in cells)
        if is_only(heading, "date") and whole <= len(cells) / 2:
            return "date"
        # In a season, most of a player's cells may say that they were away.
        may_be_away = self.index and heading and not suggests(heading, "note", "statistic", "venue")
        has_scores = has_figures and (scores >= len(cells) / 2 or may_be_away)
        return "number" if has_scores or (heading and scores == len(cells)) else "text"

    @property
    def word(self) -> str:
        """Return the word by which the user can name this column in an answer."""
        words = name_key(self.heading).replace(",", " ").split()
        return "-".join(words) or f"column-{self.index + 1}"

    @property
    def as_player(self) -> Guess:
        return Guess("player", "it is a player's scores", f"with-{self.word}")

    def as_other(self, role: str, why: str = "it is not a player's scores") -> Guess:
        """Return a guess of a minor role, such as `skip`, for the answer `without-COLUMN`."""
        return Guess(role, why, f"without-{self.word}")

    @property
    def is_sparse(self) -> bool:
        return sum(map(bool, self.numbers)) <= len(self.numbers) / 3

    def why_no_scores(self, usual: float) -> str:
        """Return why these numbers cannot be scores, given the `usual` score, or "" if they can."""
        figures = [cell for cell in self.sample if values.is_numeric(cell)]
        if sum(values.whole_number(cell) is None for cell in figures) > len(figures) / 2:
            return "it has fractions"
        if min(self.sizes) >= _TOO_LARGE_FOR_A_RESULT and self.median_size > 1.6 * usual:
            return "its numbers are too large to be scores"
        if usual >= MIN_TOTAL and 0 < max(self.sizes) <= _LARGEST_COUNT:
            return "its numbers are too small to be results"
        return ""

    @property
    def has_rating_size(self) -> bool:
        """Return whether the first numbers are too large for results. Later ones may be sums."""
        return median(self.sizes[:3]) >= _TOO_LARGE_FOR_A_RESULT

    def is_odd_size(self, usual: float) -> bool:
        """Return whether the numbers are far larger or smaller than the `usual` score."""
        only_rises = self.sizes[:-1] == sorted(self.sizes[:-1]) and len({*self.sizes}) > 2
        if len(self.sizes) >= 5 and only_rises and max(self.sizes) > _LARGEST_COUNT:
            return False  # they are running totals
        if usual >= MIN_TOTAL:
            lucky = 900 if len(self.sizes) < 3 else 0  # a player may win a game or two by far
            return max(self.sizes) < MIN_TOTAL or min(self.sizes) > max(lucky, 1.6 * usual)
        return max(self.sizes) <= _LARGEST_COUNT < usual or min(self.sizes) >= 2 * MIN_TOTAL


def columns_of(table: Table) -> list[Column]:
    rows = [row for row in table.rows if not row.is_remark]
    first = rows[:_SAMPLE]
    plain = [row for row in first if not values.is_text(row.cells[0])]
    sample: list[SheetRow] = plain if len(plain) > len(first) / 2 else first
    return [
        Column(
            at, heading, [r.cells[at] for r in rows if r.cells[at]], [r.cells[at] for r in sample]
        )
        for at, heading in enumerate(table.headings)
    ]


def of_kind(columns: Iterable[Column], *kinds: str) -> list[Column]:
    return [column for column in columns if column.kind in kinds]


def usual_size(columns: list[Column]) -> float:
    """Return the typical score in a table, judging by the columns likeliest to hold scores."""
    possible = [
        c
        for c in columns
        if max(c.sizes) > _LARGEST_COUNT and c.median_size < _TOO_LARGE_FOR_A_RESULT
    ]
    unlabelled = [column for column in possible if not suggests(column.heading)]
    likeliest = unlabelled if len(unlabelled) >= 2 else possible or columns
    return median(column.median_size for column in likeliest) if likeliest else 0


def with_other_roles(
    columns: list[Column], given: Mapping[Column, list[Guess]]
) -> list[list[Guess]]:
    """Return the guesses for every column, adding dates, counters and text to those `given`."""
    guesses = dict(given)
    names = {name_key(c.heading) for c, g in given.items() if g[0].role == "player"}
    names = names.union(*(c.name_keys for c, g in given.items() if g[0].role == "name"))
    last = max((c.index for c, g in given.items() if g[0].role in ("player", "score")), default=0)
    taken = {g[0].role for g in given.values()}
    for column in columns:
        if column.kind == "empty" and (alike := _guesses_of_same_adjustment(column, given)):
            guesses[column] = alike
        elif column not in guesses:
            guess = _other_role(column, names, column.index > last)
            if guess.role in taken & {"date", "game", "round", "winner"}:
                guess = (
                    Guess("skip", "it is only a counter")
                    if column.kind == "counter"
                    else Guess("text")
                )
            guesses[column] = [guess]
            if guess.role in ("game", "round") and _may_count_something_else(column, columns):
                key = Guess(guess.role, f"it numbers the {guess.role}s", f"with-{column.word}")
                skip = column.as_other("skip", "it does not separate the games")
                guesses[column] = [skip, key]
            else:
                taken.add(guess.role)
    return [guesses[column] for column in columns]


def _guesses_of_same_adjustment(empty: Column, given: Mapping[Column, list[Guess]]) -> list[Guess]:
    """Return the guesses for another player's bonuses or penalties, if `empty` is headed so too.

    The roles may be remembered for a later sheet, in which the column is not empty.
    """
    for first, *others in given.values():
        if first.role in ("bonus", "penalty") and suggests(empty.heading, first.role):
            return [first, *(guess for guess in others if guess.role != "player")]
    return []


def _other_role(column: Column, names: set[str], is_after_scores: bool) -> Guess:
    heading = column.heading
    if column.kind == "empty":
        return Guess("skip", "it is empty" if heading and not suggests(heading) else "")
    if column.kind == "date":
        return Guess("date")
    if column.kind == "number":
        return Guess("skip", "the scores are in another column")
    if column.kind == "counter":
        is_tally = suggests(heading, "statistic") or not names.isdisjoint(name_key(heading).split())
        if is_tally or (is_after_scores and not is_only(heading, "game", "round")):
            return Guess("skip", "it is only a counter")
        is_game = is_only(heading, "game") or _changes_seldom(column.filled_down)
        return Guess("game" if is_game and not is_only(heading, "round") else "round")
    if is_only(heading, "game"):
        return Guess("game")
    if suggests(heading, "winner") or heading.casefold() == "won":
        return Guess("winner")
    return Guess("note" if is_only(heading, "note") else "text")


def _may_count_something_else(column: Column, columns: list[Column]) -> bool:
    """Return whether a counter under an unknown heading might not number the games or rounds.

    It could be a group, a table or a tally. Such a column splits the rows into games, so it is
    trusted only if it counts without a mistake and no column of rounds runs on past it.
    """
    if column.kind != "counter" or not column.heading or suggests(column.heading, "game", "round"):
        return False
    labelled = [c for c in of_kind(columns, "counter") if is_only(c.heading, "round")]
    if any(numbers == sorted(set(numbers)) for numbers in map(_counts_in, labelled)):
        return True
    counts = _counts_in(column)
    runs = [len(list(run)) for _, run in groupby(counts)]
    steps = [(earlier, later) for earlier, later in pairwise(counts) if earlier != later]
    if min(runs, default=1) > 1:
        return not all(later == earlier + 1 or later == 1 < earlier for earlier, later in steps)
    return max(runs, default=1) > 1 or any(b < a < 3 for a, b in steps)


def _counts_in(column: Column) -> list[int]:
    return [number for number in map(values.number_in, column.sample) if number is not None]


def _changes_seldom(cells: list[str]) -> bool:
    """Return whether the numbers stay the same or blank for several rows, like a game's number."""
    numbers = list(map(values.number_in, cells))
    changes = sum(later not in (earlier, None) for earlier, later in pairwise(numbers))
    return len(set(numbers)) <= len(numbers) / 2 and changes < len(numbers) / 2


def adjustment_guesses(column: Column, scores: Column) -> list[Guess]:
    """Return the possible roles of a column that may hold penalties or bonuses for `scores`.

    Its heading or its emptiness must suggest that it does. Otherwise the list is empty.
    """
    player = column.as_player
    bonus = Guess("bonus", "it has points to add to the scores beside it", "bonus")
    penalty = Guess("penalty", "it has points to take from the scores beside it", "penalty")
    # A player who was often away also has a sparse column, but its numbers are whole results.
    is_occasional = column.is_sparse and column.median_size < MIN_TOTAL
    if suggests(column.heading, "penalty"):
        return [penalty] if is_occasional else [penalty, player]
    if suggests(column.heading, "bonus"):
        guesses = [bonus._replace(word="added")]
        if all((b or 0) <= (s or 0) for b, s in zip(column.numbers, scores.numbers, strict=True)):
            guesses.append(Guess("skip", "it is in the scores already", "included"))
        return guesses if is_occasional else [*guesses, player]
    filled = [number for number in column.numbers if number]
    is_mostly_blank = column.numbers.count(None) > len(column.numbers) / 2
    if (
        0 < len(filled) <= min(3, len(column.numbers) / 4)
        and is_mostly_blank
        and max(filled) < MIN_TOTAL
    ):
        return [column.as_other("skip", "it is nearly empty"), bonus, penalty, player]
    return []
