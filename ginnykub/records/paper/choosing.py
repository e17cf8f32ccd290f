"""Choosing between readings. Whatever is left out gets a notice, and any doubt a question."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

from ginnykub.records.paper.table import ColumnProposal, SheetRow, Table
from ginnykub.records.source import ColumnChoice, ReadingStopped, Source, TablePreview

_PREVIEWED = 6  # rows


class Chooser:
    """Collects the notices of one sheet, and puts its questions to the user."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.notices: dict[str, None] = {}  # in order, and each once
        self.is_confirmed = False  # the user has said how the columns of this table are read

    def notice(self, text: str) -> None:
        self.notices[text] = None

    def take_notices(self) -> list[str]:
        notices, self.notices = list(self.notices), {}
        return notices

    def leave_out(self, row: SheetRow, why: str) -> None:
        self.notice(f"Left out row {row.line} ({row.text[:60]}): {why}.")

    def refuse(self, row: SheetRow, problem: object) -> NoReturn:
        self.source.add_problem(row.line, row.text, problem)
        raise ReadingStopped

    def ask(self, row: SheetRow, question: str, choices: Mapping[str, str]) -> str:
        """Return the word of the chosen reading. With no choices, only roles can be the answer."""
        return self.source.choose(row.line, question, choices)

    def confirm(self, row: SheetRow, question: str, choices: Mapping[str, str]) -> str:
        """Ask about the columns or the kind of row, which is worth remembering for other files."""
        answer = self.ask(row, question, choices)
        self.is_confirmed = True
        return answer

    def show(self, table: Table, roles: Sequence[str], kind: str) -> None:
        """Attach the first rows of this table and these roles to any later question or refusal."""
        rows = [tuple(row.cells) for row in table.rows[: 3 * _PREVIEWED] if not row.is_remark]
        proposal = ColumnChoice(tuple(roles), kind)
        self.source.table = TablePreview(tuple(table.headings), tuple(rows[:_PREVIEWED]), proposal)

    def propose_rows(self, kind: str) -> None:
        """Change the kind of row that is proposed for the table that is shown."""
        if (table := self.source.table) and table.proposal.rows != "players":
            self.source.table = table._replace(proposal=table.proposal._replace(rows=kind))

    def proposal(self, proposals: Sequence[ColumnProposal]) -> ColumnProposal:
        """Take the only proposal, or ask which is meant."""
        first = proposals[0]
        if len(proposals) == 1 and not first.doubt:
            return first
        by_word = {each.word: each for each in reversed(proposals) if each.word}
        choices = {each.word: by_word[each.word].meaning for each in proposals if each.word}
        question = first.doubt or "This table can be read in several ways."
        return by_word[self.confirm(first.table.header, question, choices)]

    def roles(self, proposal: ColumnProposal) -> list[str]:
        """Settle the role of each column, asking about those that have several guesses."""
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


def listed(players: Sequence[str], numbers: Sequence[object]) -> str:
    """Return text such as `North 364, South 363`."""
    pairs = zip(players, numbers, strict=True)
    return ", ".join(f"{name} {number}" for name, number in pairs if number is not None)
