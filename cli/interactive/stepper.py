"""What each key of the full-screen replay does."""

from dataclasses import replace

from ..show.moment import Moment
from ..show.replay_screen import Screen

_LONGEST_NUMBER = 5
_NOT_REVIEWED = "This game has no review yet. Press r to review it, which can take a minute."
_NO_REVIEW = "This game cannot be reviewed, because it has no turn whose tiles are known."


class Stepper:
    """The moment that a replay shows, how it is scrolled, and what to tell the user about it."""

    def __init__(self, moment: Moment) -> None:
        self.moment, self.screen = moment.at(0), Screen()
        self.typed: str | None = None  # the digits so far, while a turn's number is being typed
        self.notice = ""  # a message about the last key, such as why it did nothing

    @property
    def status(self) -> str:
        """Return the line above the keys, which is a question, an answer or a suggestion."""
        moment = self.moment
        if self.typed is not None:
            return f"Go to turn (0 to {moment.end - 1}), then press Enter: {self.typed}_"
        if self.notice:
            return self.notice
        if self.screen.shows_help:
            return "Press ? again to close the help."
        if moment.shows_better and moment.better:
            if moment.better.tiles:
                return (
                    "The board shows the better turn. The totals are as played. Press b to go back."
                )
            return "The better turn lays no tile, so the board is as it was. Press b to go back."
        if moment.better:
            return "Press b to see the better turn on the board, and why it is better."
        if moment.can_be_reviewed and not moment.review:
            return _NOT_REVIEWED
        return "" if moment.number else "Press the right arrow to begin."

    def go_to(self, number: int) -> None:
        self.moment, self.screen = self.moment.at(number), Screen()

    def step(self, turns: int) -> None:
        before = self.moment.number
        self.go_to(before + turns)
        if self.moment.number == before:
            self.notice = f"There is nothing {'after' if turns > 0 else 'before'} this."

    def scroll(self, lines: int) -> None:
        self.screen.scroll += lines

    def toggle_help(self) -> None:
        self.screen = Screen(board=self.screen.board, shows_help=not self.screen.shows_help)

    def next_mistake(self) -> None:
        if self.moment.review:
            none = "The review grades no turn as an inaccuracy or worse."
            self._go_to_next(self.moment.mistakes, "mistake", none)
        else:
            self._explain_no_review()

    def next_finding(self) -> None:
        none = "The audit found no fault in what was recorded."
        self._go_to_next(self.moment.findings, "finding", none)

    def toggle_better(self) -> None:
        if self.moment.better:
            self.moment = replace(self.moment, shows_better=not self.moment.shows_better)
            self.screen = Screen()
        elif self.moment.review:
            self.notice = "The review has no better turn here. Press m for the next mistake."
        else:
            self._explain_no_review()

    def needs_review(self) -> bool:
        """Return whether a review can be made. If not, leave a notice that says why."""
        if self.moment.review:
            self.notice = "This game has been reviewed already."
        elif not self.moment.can_be_reviewed:
            self.notice = _NO_REVIEW
        return self.moment.can_be_reviewed and not self.moment.review

    def type_number(self, digits: str) -> None:
        self.typed = ((self.typed or "") + digits)[:_LONGEST_NUMBER]

    def go_to_typed(self, digits: str) -> None:
        if int(digits) < self.moment.end:
            self.go_to(int(digits))
        else:
            self.notice = f"There is no turn {int(digits)}. The last is turn {self.moment.end - 1}."

    def _go_to_next(self, numbers: list[int], noun: str, none: str) -> None:
        if later := [number for number in numbers if number > self.moment.number]:
            self.go_to(later[0])
        elif numbers:
            self.go_to(numbers[0])
            which = "first" if len(numbers) > 1 else "only"
            self.notice = f"There is no later {noun}. This is the {which} one."
        else:
            self.notice = none

    def _explain_no_review(self) -> None:
        if self.moment.can_be_reviewed:
            self.notice = "That needs a review of the game. Press r to make one."
        else:
            self.notice = _NO_REVIEW
