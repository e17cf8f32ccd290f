"""Turning a table's rows into `ScoreLine`s, once each column has its role."""

import re
from collections.abc import Iterator, Sequence

from ginnykub.records.names import name_key
from ginnykub.records.paper.choosing import Chooser
from ginnykub.records.paper.labels import is_only, suggests, without_score_words
from ginnykub.records.paper.table import ScoreLine, SheetRow, Table
from ginnykub.records.paper.values import (
    is_date,
    is_numeric,
    is_text,
    normalised_dates,
    number_in,
    score_in,
    whole_number,
    why_no_score,
)
from ginnykub.records.paper.winners import is_outcome_column, winners_in

_MISTYPED = re.compile(r"[+-]?[0-9]+[A-Za-z?][0-9]*|[OolI][0-9]+")  # as in `5O`
_PER_PLAYER_ROLES = ("total", "rack", "penalty", "bonus")
_MAY_HAVE_LABELS = ("date", "game", "round", "note", "text", "winner", "skip")
_LABEL_HINTS = ("total", "racks", "statistic", "penalty", "bonus", "score")


def owners_of(headings: Sequence[str], roles: Sequence[str]) -> dict[int, int]:
    """Map the index of each column of totals, racks, penalties or bonuses to that of its scores.

    The scores are those of the player whom its heading names. Failing that, columns with one for
    each player are matched in order, and any other goes with the nearest scores to its left.
    """
    scores = [at for at, role in enumerate(roles) if role in ("player", "score")]
    by_name = {name_key(headings[at]): at for at in scores if roles[at] == "player"}
    owners: dict[int, int] = {}
    if not scores:
        return {}
    for role in _PER_PLAYER_ROLES:
        columns = [at for at, each in enumerate(roles) if each == role]
        for place, at in enumerate(columns):
            nearest = max((each for each in scores if each < at), default=scores[0])
            usual = scores[place] if len(columns) == len(scores) else nearest
            words = name_key(headings[at]).split()
            owners[at] = next((by_name[word] for word in words if word in by_name), usual)
    return owners


def score_lines(
    table: Table, roles: Sequence[str], are_results: bool, chooser: Chooser
) -> list[ScoreLine]:
    """Return a table's rows as lines.

    If each row has one name, the rows of one round are joined, or of one game if `are_results`.
    """
    reader = _LineReader(table, roles, chooser)
    lines = list(reader.lines())
    if roles.count("name") != 1:
        return lines
    return _joined_by_game(lines, reader, chooser) if are_results else _joined_by_round(lines)


class _LineReader:
    """A reader of a table's rows, which knows the columns that have each role."""

    def __init__(self, table: Table, roles: Sequence[str], chooser: Chooser) -> None:
        self.table, self.roles, self.chooser = table, roles, chooser
        self.columns: dict[str, list[int]] = {}
        for at, role in enumerate(roles):
            self.columns.setdefault(role, []).append(at)
        self.scores = self.columns.get("player") or self.columns["score"]
        self.owners = owners_of(table.headings, roles)
        names = self.columns.get("name", [])
        self.winners = [at for at in names if names[1:] and suggests(table.headings[at], "winner")]
        self.winners += self.columns.get("winner", []) or [
            at
            for at in (*self.columns.get("text", ()), *self.columns.get("skip", ()))
            if is_outcome_column(table.headings[at], [row.cells[at] for row in table.rows])
        ]
        self.spellings: dict[str, str] = {}
        self.players = [self._player_name(at) for at in self.columns.get("player", ())]
        sample = [row for row in table.rows[:200] if not row.is_remark]
        self.labelled = [at for at, role in enumerate(roles) if role in _MAY_HAVE_LABELS]
        self.text_columns = {
            at
            for at in self.labelled
            if 2 * sum(self._has_words(at, r) for r in sample) > len(sample)
            and not (roles[at] == "date" and any(is_date(row.cells[at]) for row in sample))
        }
        if len(names) == 1:  # a game's name may stand on only the first of its rows
            self.text_columns.update(self.columns.get("game", ()))

    def cell(self, row: SheetRow, role: str) -> str:
        return row.cells[self.columns[role][0]] if role in self.columns else ""

    def first_spelling(self, name: str) -> str:
        """Return a name as it was first spelt in this table."""
        return self.spellings.setdefault(name_key(name), name)

    def lines(self) -> Iterator[ScoreLine]:
        dates = normalised_dates([self.cell(row, "date") for row in self.table.rows])
        for row, date in zip(self.table.rows, dates, strict=True):
            if row.is_remark:
                for at in self.scores:
                    if _MISTYPED.fullmatch(row.cells[at]):
                        self.chooser.refuse(row, why_no_score(row.cells[at]))
                yield ScoreLine(row, {})
                continue
            line = self._line(row, date)
            if not any(line.cells.values()) and line.number is None:
                totals = {name: str(total) for name, total in line.running.items()}
                line = line._replace(
                    cells=line.cells | totals
                )  # a last total may be in those columns
            if any(line.cells.values()) or line.running or line.adjustments:
                yield line
            elif line.label or line.extras or line.date or (line.cells and not self.players):
                self.chooser.leave_out(row, "it has no score")

    def _player_name(self, at: int) -> str:
        """Return the name of the player whose scores are in the column `at`.

        With a pair of headings such as `North score` and `North total`, it is the part they share.
        """
        headings = self.table.headings
        totals = [headings[c] for c in self.columns.get("total", ()) if self.owners[c] == at]
        words = totals[0].casefold().split() if totals else []
        name = " ".join(word for word in headings[at].split() if word.casefold() in words)
        if totals and (not headings[at] or is_only(headings[at], "score")):
            name = totals[0]
        if not (name := name or without_score_words(headings[at])):
            self.chooser.refuse(self.table.header, f"Column {at + 1} has no player's name over it.")
        if name_key(name) in self.spellings:
            self.chooser.refuse(self.table.header, f"Two columns have the name {name!r}.")
        return self.first_spelling(name)

    def _line(self, row: SheetRow, date: str) -> ScoreLine:
        cells, headings = row.cells, self.table.headings
        labels = [at for at in self.labelled if cells[at] and self._is_label(at, row)]
        label = " ".join(cells[at] for at in labels)
        own = (
            row._replace(cells=["" if at in labels else c for at, c in enumerate(cells)])
            if labels
            else row
        )
        players = dict(zip(self.scores, self.players, strict=False))
        if not players:
            players, label = self._names(row, label)
        scores = {name: cells[at] for at, name in players.items()}
        running, adjustments = dict[str, int](), []
        for at, owner in self.owners.items():
            if not cells[at] or owner not in players:
                continue
            role, name, points = self.roles[at], players[owner], score_in(cells[at])
            if role == "total" and points is None:
                self.chooser.notice(f"Left out {cells[at]!r} in row {row.line}: it is not a total.")
            elif role == "total":
                running |= {} if whole_number(cells[at]) is None else {name: points or 0}
            elif points is None:
                self.chooser.refuse(row, why_no_score(cells[at]))
            elif role == "rack" and points and (score := score_in(scores[name] or "0")) is not None:
                scores[name] = str(score - abs(points))
            elif role != "rack" and points:
                adjustments.append((name, -abs(points) if role == "penalty" else points))
        game = self.cell(own, "game")
        if is_numeric(game):
            game = f"{headings[self.columns['game'][0]].capitalize() or 'Game'} {game}"
        extras = [
            ("" if self.roles[at] == "note" else headings[at], own.cells[at])
            for at in self.labelled
            if own.cells[at] and self.roles[at] in ("note", "text", "winner")
        ]
        winners = [winners_in(own.cells[at], headings[at], [*scores]) for at in self.winners]
        return ScoreLine(
            row=row,
            cells=scores,
            label=label,
            number=number_in(self.cell(own, "round")),
            game=game,
            date=date if self.cell(own, "date") else "",
            running=running,
            extras=tuple(extras),
            adjustments=tuple(adjustments),
            winners=tuple(name for names in winners for name in names),
        )

    def _names(self, row: SheetRow, label: str) -> tuple[dict[int, str], str]:
        """Return the player of each score column, and any label, as in `North total`.

        A row of totals is left out, and a missing or repeated name is refused.
        """
        players: dict[int, str] = {}
        for at, score in zip(self.columns["name"], self.scores, strict=True):
            name = row.cells[at]
            label_words = [
                word for word in name.split() if is_only(word, "total", "racks", "penalty", "bonus")
            ]
            rest = " ".join(word for word in name.split() if word not in label_words).strip(" :")
            if (
                label_words
                and name_key(rest) in self.spellings
                and name_key(name) not in self.spellings
            ):
                name, label = rest, label or " ".join(label_words)  # as in `North total`
            if (not name and label) or name_key(name) in ("total", "totals", "average"):
                self.chooser.leave_out(row, "it is not the score of a single player")
                return {}, ""
            if row.cells[score] and not name:
                problem = "The 'player' cell is empty. Fill it in, or delete the row."
                self.chooser.refuse(row, problem)
            has_others = any(row.cells[each] for each in self.scores)
            if name and has_others and not row.cells[score]:
                self.chooser.notice(f"Row {row.line} has no score for {name}.")
            if name and self.first_spelling(name) in players.values():
                self.chooser.refuse(row, _scored_twice_message(name))
            players |= {score: self.first_spelling(name)} if name else {}
        return players, label

    def _has_words(self, at: int, row: SheetRow) -> bool:
        cell = row.cells[at]
        is_counted = self.roles[at] in ("round", "game", "date") and any(map(str.isdigit, cell))
        return cell == "=" or (is_text(cell) and (not is_counted or suggests(cell, "total")))

    def _is_label(self, at: int, row: SheetRow) -> bool:
        """Return whether a cell labels its row as special, as `Total` does.

        In a column where most rows have words, only a known word is a label.
        """
        if not self._has_words(at, row):
            return False
        if at > self.scores[0] and self.roles[at] != "date":
            return is_only(row.cells[at], "total", "racks")
        is_plain_text = at in self.text_columns or self.roles[at] in ("note", "winner")
        return not is_plain_text or is_only(row.cells[at], *_LABEL_HINTS)


def _scored_twice_message(name: str) -> str:
    return f"{name!r} has two scores in one game. Give each player, and each game, its own name."


def _join(first: ScoreLine, line: ScoreLine) -> ScoreLine:
    return first._replace(
        cells=first.cells | line.cells,
        running=first.running | line.running,
        extras=(*first.extras, *(extra for extra in line.extras if extra not in first.extras)),
        adjustments=first.adjustments + line.adjustments,
        winners=first.winners + line.winners,
    )


def _joined_by_round(lines: list[ScoreLine]) -> list[ScoreLine]:
    """Join consecutive lines of one player each into rounds.

    A round ends when a player comes again, or the game, the date or the label changes.
    """
    joined: list[ScoreLine] = []
    for line in lines:
        last = joined[-1] if joined else line
        is_same_game = line.game in ("", last.game) and line.date in ("", last.date)
        is_restart = line.number is not None and line.number < (last.number or 0)
        is_apart = is_restart or line.row.after_gap or line.label != last.label
        if last.cells and line.cells.keys() - last.cells.keys() and is_same_game and not is_apart:
            joined[-1] = _join(last, line)
        else:
            joined.append(line)
    return joined


def _joined_by_game(
    lines: list[ScoreLine], reader: _LineReader, chooser: Chooser
) -> list[ScoreLine]:
    """Join the lines that have the same date, game and round into games, wherever they stand.

    Among those, another opponent, a gap or a player who comes again starts another game.
    """
    joined: list[ScoreLine] = []
    places: dict[object, int] = {}
    date, game, gaps, repeats = "", "", 0, []
    for line in lines:
        if not line.cells:
            joined.append(line)
            continue
        (name,) = line.cells
        gaps += line.row.after_gap and not line.game
        date, game = line.date or date, line.game or ("" if line.date not in ("", date) else game)
        opponent = reader.cell(line.row, "opponent")
        table = frozenset((name, reader.first_spelling(opponent))) if opponent else None
        key = (date, game, line.number, line.label, table, gaps)
        earlier = joined[places[key]] if key in places else None
        if earlier and name not in earlier.cells:
            joined[places[key]] = _join(earlier, line)
            continue
        if earlier:
            repeats.append((earlier.cells, name, len(joined)))
        places[key] = len(joined)
        joined.append(line._replace(date=date, game=game))
    for players, name, place in repeats:
        is_rematch = next(iter(players)) == name or joined[place].cells.keys() == players.keys()
        if len(players) < 2 or len(joined[place].cells) < 2 or not is_rematch:
            chooser.refuse(joined[place].row, _scored_twice_message(name))
    return joined
