"""Choosing between readings, with a notice for what is left out and a question for any doubt."""

import re
from collections.abc import Mapping, Sequence
from typing import NoReturn

from ginnykub.records.names import name_key
from ginnykub.records.paper.table import ColumnProposal, SheetRow, Table
from ginnykub.records.source import ColumnChoice, ReadingStopped, Source, TablePreview

_PREVIEW_ROWS = 6
_DECORATION = re.compile(r"\([^()]*\)|\W")


class Chooser:
    """The notices about one sheet, and the means to ask the user how to read it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.notices: dict[str, None] = {}  # used as an ordered set
        self.is_confirmed = False  # whether the user has said how to read the current table
        self.is_remembered = False  # whether its roles were confirmed for an earlier file
        self._names: dict[str, str] = {}  # the first name seen, by its letters and digits

    def notice(self, text: str) -> None:
        self.notices[text] = None

    def take_notices(self) -> list[str]:
        notices, self.notices = list(self.notices), {}
        return notices

    def notice_similar_names(self, names: Sequence[str]) -> None:
        """Add a notice if a name differs from an earlier one only by signs or a bracketed part."""
        for name in names:
            first = self._names.setdefault(_DECORATION.sub("", name_key(name)) or name, name)
            if name_key(first) != name_key(name):
                self.notice(f"{first!r} and {name!r} count as different players.")

    def leave_out(self, row: SheetRow, why: str) -> None:
        """Add a notice that a row was left out, with the reason."""
        self.notice(f"Left out row {row.line} ({row.text[:60]}): {why}.")

    def refuse(self, row: SheetRow, problem: object) -> NoReturn:
        """Report a problem with a row, and stop reading the file."""
        self.source.add_problem(row.line, row.text, problem)
        raise ReadingStopped

    def ask(self, row: SheetRow, question: str, choices: Mapping[str, str]) -> str:
        """Ask the user about a row, and return the key of `choices` that they pick.

        If `choices` is empty, the only possible answer is to give the roles of the columns.
        """
        return self.source.choose(row.line, question, choices)

    def confirm(self, row: SheetRow, question: str, choices: Mapping[str, str]) -> str:
        """Ask as `ask` does, and flag the table's roles to be remembered for later files."""
        answer = self.ask(row, question, choices)
        self.is_confirmed = True
        return answer

    def set_preview(self, table: Table, roles: Sequence[str], kind: str) -> None:
        """Attach a table's first rows and these proposed roles to any later question or error."""
        rows = [tuple(row.cells) for row in table.rows[: 3 * _PREVIEW_ROWS] if not row.is_remark]
        proposal = ColumnChoice(tuple(roles), kind)
        self.source.table = TablePreview(
            tuple(table.headings), tuple(rows[:_PREVIEW_ROWS]), proposal
        )

    def set_preview_kind(self, kind: str) -> None:
        """Change the kind of row that the preview proposes, unless that kind is `players`."""
        if (table := self.source.table) and table.proposal.rows != "players":
            self.source.table = table._replace(proposal=table.proposal._replace(rows=kind))

    def choose_proposal(self, proposals: Sequence[ColumnProposal]) -> ColumnProposal:
        """Return the only proposal if it is not in doubt, or else ask the user to pick one."""
        first = proposals[0]
        if len(proposals) == 1 and not first.doubt:
            return first
        by_word = {each.word: each for each in reversed(proposals) if each.word}
        choices = {each.word: by_word[each.word].meaning for each in proposals if each.word}
        question = first.doubt or "This table can be read in several ways."
        return by_word[self.confirm(first.table.header, question, choices)]

    def choose_roles(self, proposal: ColumnProposal) -> list[str]:
        """Return one role for each column, asking about the columns that have several guesses."""
        roles, table = [], proposal.table
        for index, (guess, *others) in enumerate(proposal.columns):
            title = table.title_of(index)
            if others:
                by_word = {each.word: each for each in (guess, *others)}
                choices = {word: each.why for word, each in by_word.items()}
                guess = by_word[self.confirm(table.header, f"What is the column {title}?", choices)]
            if guess.role == "skip" and guess.why:
                self.notice(f"Left out the column {title}: {guess.why}.")
            elif guess.role == "text" and guess.why:
                self.notice(f"The column {title} is kept as text, as {guess.why}.")
            elif guess.role in ("penalty", "bonus", "rack"):
                how = "added to" if guess.role == "bonus" else "taken from"
                self.notice(f"The column {title} is {how} the scores.")
            roles.append(guess.role)
        return roles


def scores_text(players: Sequence[str], numbers: Sequence[object]) -> str:
    """Return the names with their numbers, as in `North 364, South 363`, skipping any None."""
    pairs = zip(players, numbers, strict=True)
    return ", ".join(f"{name} {number}" for name, number in pairs if number is not None)
