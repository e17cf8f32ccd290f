"""A game, as users of the library see it."""

import datetime
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ginnykub.api.arguments import checked, require_type
from ginnykub.app import (
    Amendment,
    Answers,
    App,
    GameView,
    Position,
    SearchSettings,
    Snapshot,
    Upload,
    change_for_line,
    login_name,
    requests,
)

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from ginnykub.app import Bot, DisputeSummary, Reconstruction, Review, ScoreSheet, View


class Game:
    """A game as it stood when it was read. Get one from `read_record` or from an `Archive`.

    A method that changes a stored game returns it as it then stands, and leaves this object as it
    was. It raises `MovedOnError` if the game has been added to since this object was read.
    """

    def __init__(
        self,
        _app: App,
        _snapshot: Snapshot,
        _changes: Sequence[str] = (),
        _bots: "Sequence[Bot | str]" = (),
    ) -> None:
        self._app, self._snapshot = _app, _snapshot
        self._changes, self._bots = tuple(_changes), _bots

    @property
    def id(self) -> str:
        return self._snapshot.id

    @property
    def name(self) -> str:
        return self._view.name

    @property
    def date(self) -> datetime.date | None:
        """None if the game has no `Date:`, or one that is not clearly one day."""
        return self._view.date

    @property
    def players(self) -> tuple[str, ...]:
        return self._view.players

    @property
    def receipt(self) -> str:
        return self._snapshot.receipt

    @property
    def to_move(self) -> str | None:
        """The player whose turn is next; None once the game has ended."""
        seat = self._view.to_move
        return None if seat is None else self.players[seat]

    @property
    def changes(self) -> tuple[str, ...]:
        """In words, what the call that returned this object did to the game."""
        return self._changes

    @checked
    def position(self, turn: int | None = None) -> Position:
        """The board after a turn (0: the deal), or after the last."""
        return self._app.positions.after_turn(self._snapshot, turn)

    @checked
    def audit(self, turn: int | None = None) -> "ScoreSheet":
        """Scores, findings and the result. With `turn`, only that turn and its findings."""
        return self._app.games.audit(self._snapshot, turn)

    def disputes(self) -> "list[DisputeSummary]":
        """Each claim, with its decision if it has one."""
        return self._app.games.disputes(self._snapshot)

    @checked
    def analyze(
        self,
        *,
        seed: int = 0,
        effort: Literal["quick", "normal", "deep"] = "normal",
        turn: int | None = None,
        tries: Sequence[str] = (),
    ) -> "Review":
        """Grade every decision, on all cores; or only one `turn`, with any `tries` beside it."""
        typed = [tries] if isinstance(tries, str) else tries
        for each in typed:
            require_type("each of tries", each, (str,), "text in record notation")
        return self._app.analysis.review(
            self._snapshot, SearchSettings(seed, effort), turn, tries=typed
        )

    def reconstruct(self, tiles: str | PathLike[str], *, budget: float = 1) -> "Reconstruction":
        """Work out the `?` turns from a file of the final board. Nothing is stored."""
        jobs = self._app.reconstruction
        return jobs.reconstruct(self._snapshot, Path(tiles), budget=budget).result

    def figures(self, review: "Review | None" = None) -> "dict[str, Figure]":
        """Plotly figures by name: race, turns, sources and, with a review, chances and luck."""
        return self._app.reports.figures(self._snapshot, review)

    def report(self, review: "Review | None" = None) -> str:
        """The HTML of the game report."""
        return self._app.reports.game_page(self._snapshot, review)

    def export(self, format: Literal["text", "csv", "jsonl"] = "text") -> str:
        """The game as a record, a score sheet or an event file."""
        return self._app.files.export(self._snapshot, format)

    @checked
    def record(self, line: str, *, by: str | None = None) -> "Game":
        """Add a line to a table game: a turn, or any other line that the `record` prompt takes."""
        return self._change(change_for_line(line, self._view), by)

    @checked
    def amend(
        self,
        turn: int | None = None,
        *,
        play: str | None = None,
        rack: str | None = None,
        score: int | Literal["none"] | None = None,
        player: str | None = None,
        insert: str | None = None,
        withdraw: bool = False,
        shift: bool = False,
        left: str | None = None,
        final: str | None = None,
        agreed: bool = False,
        board: str | None = None,
        rules: str | None = None,
        name: str | None = None,
        date: datetime.date | str | None = None,
        headers: Mapping[str, str] | None = None,
        rename: Mapping[str, str] | None = None,
        penalty: str | None = None,
        bonus: str | None = None,
        edited: "Game | None" = None,
        by: str | None = None,
        why: str = "",
        dry_run: bool = False,
        keep_total: bool = False,
    ) -> "Game":
        """Correct a table game: one turn, or its headers and end, or all that `edited` changes.

        A `dry_run` stores nothing, and returns the same game with the `changes` it would make.
        Where a last rack is worked out from the written total, that total changes with a corrected
        score. With `keep_total` it stays, and the rack's value is worked out again.
        """
        require_type("edited", edited, (Game, type(None)), "a Game, as from read_record")
        amendment = Amendment(
            turn=turn,
            play=play,
            rack=rack,
            score=score,
            player=player,
            insert=insert,
            withdraw=withdraw,
            shift=shift,
            keep_total=keep_total,
            left=left,
            final=final,
            agreed=agreed,
            board=board,
            rules=rules,
            name=name,
            date=None if date is None else str(date),
            headers=tuple((str(key), str(text)) for key, text in (headers or {}).items()),
            rename=tuple((str(old), str(new)) for old, new in (rename or {}).items()),
            penalty=penalty,
            bonus=bonus,
            edited=edited._snapshot if edited else None,
        )
        return self._change(amendment.change(), by, why, dry_run)

    @checked
    def note(self, text: str, turn: int | None = None, *, by: str | None = None) -> "Game":
        """Add a note to a turn, or to the whole game."""
        return self._change(requests.AddNote(text, turn), by)

    @checked
    def undo(self, *, by: str | None = None, why: str = "") -> "Game":
        """Take back all that the latest call or command did."""
        return self._change(requests.Undo(), by, why)

    @checked
    def redo(self, *, by: str | None = None, why: str = "") -> "Game":
        """Bring back what was last undone."""
        return self._change(requests.Redo(), by, why)

    @checked
    def void(self, *, by: str | None = None, why: str = "") -> "Game":
        """Take the game out of the league and the usual lists, until that is undone."""
        return self._change(requests.Void(), by, why)

    @checked
    def dispute(self, turn: int, claim: str, *, by: str | None = None) -> "Game":
        """Record a claim about a turn."""
        return self._change(requests.OpenDispute(turn, claim), by)

    @checked
    def resolve(
        self,
        decision: str = "",
        *,
        score: int | None = None,
        dispute: int | None = None,
        by: str | None = None,
        stands: bool = False,
        turn: int | None = None,
        by_rules: bool = False,
    ) -> "Game":
        """Record the table's decision, with what the turn is to count if that changes.

        A turn that `stands` counts its written score. Named by `turn`, it needs no open dispute.
        One decided `by_rules` counts whatever the rules give it, also after a later correction.
        """
        change = requests.ResolveDispute(decision, score, dispute, turn, stands, by_rules)
        return self._change(change, by)

    def view(self) -> "View":
        """In a dealt game, the rack and position of the person whose turn it is."""
        return self._app.playing.view_to_move(self._snapshot, self._view.to_move or 0)

    @checked
    def play(self, action: str | None = None, *, bots: "Sequence[Bot | str]" = ()) -> "Game":
        """In a dealt game, take the turn that is due, then let the bots move.

        The action is in record notation, or `swap all`; `end` stops the game by agreement. With
        none, only the bots move. A game read from the archive needs its own `bots` given again.
        """
        game, own_bots = self, bots or self._bots
        if action is not None:
            is_end = action.strip().casefold() == "end"
            if not is_end:
                self._app.playing.check_bots(self._snapshot, own_bots)
            turn = requests.PlayTurn(self._view.to_move or 0, action)
            game = self._change(requests.AgreeToStop() if is_end else turn, None)
            if game.to_move is None:
                return game
        changes = list(game.changes) if action is not None else []
        after = self._app.playing.move_bots(
            game._snapshot,
            own_bots,
            lambda turn: changes.append(f"Turn {turn.number}: {turn.text}"),
        )
        return Game(self._app, after, changes, own_bots)

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.name!r}>"

    @cached_property
    def _view(self) -> GameView:
        return self._app.games.view(self._snapshot)

    def _change(
        self, change: requests.Change, by: str | None, why: str = "", dry_run: bool = False
    ) -> "Game":
        current = self._app.games.open_stored(self.id) if self._snapshot.stored else self._snapshot
        proposal = self._app.propose(
            current, change, by=by or login_name(), why=why, receipt=self.receipt
        )
        after = self._snapshot if dry_run else self._app.commit(proposal).game
        return Game(self._app, after, proposal.changes.lines(), self._bots)


def local_app(db: Path | None = None) -> App:
    """The caller is a program on this machine, which may name its files and run its own bots."""
    advice = "To read the sheet differently, give columns= and rows=."
    return App(db, use_files=True, load_bots=True, how_to_override=advice)


def reading(
    read_as: Sequence[str], encoding: str | None, columns: Sequence[str], rows: str | None
) -> Answers:
    """Collect the arguments that say how to read a file. Roles may be one text with commas."""
    given = columns.split(",") if isinstance(columns, str) and columns else columns
    for role in given:
        require_type("Each of columns", role, (str,), "text")
    words = [read_as] if isinstance(read_as, str) else read_as
    roles = tuple(role.strip().casefold() for role in given)
    return Answers(words, encoding, columns=roles, rows=(rows or "").strip().casefold())


@checked
def read_record(
    path: str | PathLike[str],
    *,
    read_as: Sequence[str] = (),
    encoding: str | None = None,
    columns: Sequence[str] = (),
    rows: str | None = None,
) -> Game:
    """Return the one game in a file, without storing it.

    `read_as` answers an `UnclearError`. For a table of scores, `columns` gives the role of each
    column, and `rows` says what the rows are.
    """
    app, answers = local_app(), reading(read_as, encoding, columns, rows)
    return Game(app, app.reading_as(answers).games.read(Path(path)))


@checked
def parse_record(
    text: str, *, read_as: Sequence[str] = (), columns: Sequence[str] = (), rows: str | None = None
) -> Game:
    """Return the one game in a text, without storing it. The options are those of `read_record`."""
    app, answers = local_app(), reading(read_as, None, columns, rows)
    upload = Upload("record", text.encode(errors="replace"))
    return Game(app, app.reading_as(answers).games.read(upload))
