"""The public `Game` class, and the functions that read a game from a file or a text."""

import datetime
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import ginnykub.app
from ginnykub.api.arguments import (
    Amount,
    Bots,
    Choice,
    FilePath,
    Flag,
    Headers,
    NewNames,
    Number,
    Readings,
    Rules,
    Score,
    Texts,
    Unchecked,
    checked,
    rules_text,
)
from ginnykub.app import (
    Amendment,
    Answers,
    App,
    DisputeSummary,
    GameView,
    Position,
    Review,
    ScoreSheet,
    SearchSettings,
    Snapshot,
    Upload,
    change_for_line,
    login_name,
    requests,
)

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Game:
    """A game as it stood when it was read.

    Get one from `read_record`, `parse_record` or an `Archive`. The object never changes: a method
    that changes a stored game returns a new `Game`, which you use for the next change. A table game
    is played with real tiles and recorded here. A dealt game is one whose tiles the program deals.
    Turns are numbered from 1.
    """

    def __init__(
        self,
        _app: App,
        _snapshot: Snapshot,
        _changes: Sequence[str] = (),
        _bots: "Sequence[ginnykub.app.Bot | str]" = (),
    ) -> None:
        self._app, self._snapshot = _app, _snapshot
        self._changes, self._bots = tuple(_changes), _bots

    @property
    def id(self) -> str:
        """The game's id, which `Archive.game` accepts once the game is stored."""
        return self._snapshot.id

    @property
    def name(self) -> str:
        """The game's name, for display."""
        return self._view.name

    @property
    def date(self) -> datetime.date | None:
        """The day in the game's `Date:` header, or None if that is missing or ambiguous."""
        return self._view.date

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return self._view.players

    @property
    def receipt(self) -> str:
        """The hash of the game's latest event, which identifies its whole history up to then."""
        return self._snapshot.receipt

    @property
    def to_move(self) -> str | None:
        """The name of the player whose turn is next, or None if the game has ended."""
        seat = self._view.to_move
        return None if seat is None else self.players[seat]

    @property
    def changes(self) -> tuple[str, ...]:
        """Sentences that describe what the call that returned this object did to the game."""
        return self._changes

    @checked
    def position(self, turn: Number | None = None) -> Position:
        """Return the board as it stood after a turn.

        Args:
            turn: The turn's number, or 0 for the board before the first turn. The default is the
                last turn.

        Returns:
            The position, on which you can list and score plays.

        Raises:
            NotFoundError: The game has no such turn.
            BadInputError: The board is not known there, because the tiles of a turn were not
                recorded.
        """
        return self._app.positions.after_turn(self._snapshot, turn)

    @checked
    def audit(self, turn: Number | None = None) -> ScoreSheet:
        """Check the game against the rules, and work out its scores and its result.

        A broken rule is reported as a finding, and does not raise an error.

        Args:
            turn: If given, only this turn and its findings are listed.

        Returns:
            The turns with their scores, the findings and the result.

        Raises:
            NotFoundError: The game has no such turn.
        """
        return self._app.games.audit(self._snapshot, turn)

    def disputes(self) -> list[DisputeSummary]:
        """List the game's disputes, whether they are open or resolved.

        Returns:
            Each claim, with the table's decision if there is one.
        """
        return self._app.games.disputes(self._snapshot)

    @checked
    def analyze(
        self,
        *,
        seed: Number = 0,
        effort: Choice[Literal["quick", "normal", "deep"]] = "normal",
        turn: Number | None = None,
        tries: Texts = (),
    ) -> Review:
        """Grade the players' decisions by searching for better turns.

        The search uses all cores. The review of a stored game is cached in its archive.

        Args:
            seed: The seed of the search. The same seed and effort give the same review.
            effort: How long to search at each turn.
            turn: If given, only this turn is reviewed. The players' figures are then None, unless
                every turn of the game is cached and there are no `tries`.
            tries: Other turns, in record notation, to evaluate beside the one that was played at
                `turn`.

        Returns:
            A grade for each turn that was reviewed, and a summary for each player.

        Raises:
            NotFoundError: The game has no such turn.
            RecordError: One of the `tries` cannot be read.
            IllegalTurnError: One of the `tries` breaks a rule, or needs a tile that is not known to
                be on the rack.
            BadInputError: The effort is unknown, or there are `tries` but no `turn`, or too little
                is known at that turn to evaluate them.
        """
        typed = [tries] if isinstance(tries, str) else tries
        return self._app.analysis.review(
            self._snapshot, SearchSettings(seed, effort), turn, tries=typed
        )

    @checked
    def reconstruct(
        self, tiles: FilePath, *, budget: Amount[float] = 1, remember: Texts = ()
    ) -> "ginnykub.app.Reconstruction":
        """Work out the turns of which only the score is known (`?`) from the final board.

        Nothing is stored. A sheet that does not fit the board is reported in the result, and does
        not raise an error.

        Args:
            tiles: The path of a file that shows the final board, as plays or as a grid of tiles.
            budget: How long the search may take, as a multiple of the usual limit. It must be above
                0 and at most 1000.
            remember: What the players remember, as one text or a list, such as `North laid the
                three queens`, `North laid QD QS QH` or `turn 9: H8 I8`. It is taken as true.

        Returns:
            The turns that were found, whether the written scores fit them, and what would explain
            any that do not.

        Raises:
            RecordError: The file is missing or cannot be read, or a recollection does not name
                exactly one group of tiles.
            BadInputError: The budget is out of range, the game was dealt by the program, or the
                final board is impossible or contradicts the recorded turns or a recollection.
        """
        return self._rebuilt(tiles, budget, remember).result

    @checked
    def choose_explanation(
        self,
        tiles: FilePath,
        number: Number,
        *,
        budget: Amount[float] = 1,
        remember: Texts = (),
        keep_total: Flag = False,
        by: str | None = None,
        why: str = "",
        dry_run: Flag = False,
    ) -> "Game":
        """Accept one of the explanations that `reconstruct` gives with the same arguments.

        Its wrong scores are corrected and its turns are stored, as one step that `undo` takes back.
        If the search was not `complete`, the game's history says that the choice is not proven.

        Args:
            tiles: The path of a file that shows the final board, as plays or as a grid of tiles.
            number: Which of the `explanations` to accept, counted from 1.
            budget: How long the search may take, as in `reconstruct`.
            remember: What the players remember, as in `reconstruct`.
            keep_total: Whether a written total stays when a score is corrected, as in `amend`.
            by: Who makes the change. The default is your login name.
            why: The reason, for the game's history.
            dry_run: Whether to only work out the `changes`, and store nothing.

        Returns:
            The corrected game, or with `dry_run` the game as it is. Its `changes` say what differs.

        Raises:
            RecordError: The file or a recollection cannot be read.
            BadInputError: There is no such explanation, the game is void or not stored, or
                `reconstruct` refuses these arguments.
            MovedOnError: The game has changed since it was read.
        """
        rebuilt = self._rebuilt(tiles, budget, remember)
        change = rebuilt.change(number, keep_total)
        return self._change(change, by, rebuilt.reason(number, why), dry_run)

    def figures(self, review: Review | None = None) -> "dict[str, Figure]":
        """Draw the charts of the game report.

        Args:
            review: A review of the whole game, from `analyze`. It adds the `chances` and `luck`
                charts.

        Returns:
            Plotly figures under the names `race`, `turns`, `sources`, `chances` and `luck`. A chart
            is left out if too little is known to draw it.

        Raises:
            BadInputError: The review is of a single turn, of another game, or of this game at
                another receipt.
        """
        return self._app.reports.figures(self._snapshot, review)

    def report(self, review: Review | None = None) -> str:
        """Render the game report.

        Args:
            review: A review of the whole game, from `analyze`, to show beside the turns.

        Returns:
            The HTML of a single page that works offline.

        Raises:
            BadInputError: The review is of a single turn, of another game, or of this game at
                another receipt.
        """
        return self._app.reports.game_page(self._snapshot, review)

    @checked
    def export(self, format: Choice[Literal["text", "csv", "jsonl"]] = "text") -> str:
        """Write the game out in one of the formats that can be imported again.

        Args:
            format: `text` for a record, `csv` for a score sheet, or `jsonl` for the events with
                their whole history.

        Returns:
            The content of the file.

        Raises:
            BadInputError: The format is unknown, or it is `jsonl` and this is a dealt game whose
                racks are still secret.
        """
        return self._app.files.export(self._snapshot, format)

    @checked
    def record(self, line: str, *, by: str | None = None) -> "Game":
        """Add a line to a stored table game.

        A turn that breaks a rule is stored, and has a finding in the audit.

        Args:
            line: A turn in record notation, such as `H8 across 5H 6H 7H = 50`, or any other line
                that changes the game at the prompt for recording, such as `Ended: agreed` or
                `undo`.
            by: Who makes the change, if the line is a correction, a note or a dispute. The default
                is your login name.

        Returns:
            The game after the change.

        Raises:
            RecordError: The line cannot be read, or it is a turn and the game cannot go on.
            NotFoundError: The line names a turn or a dispute that does not exist.
            BadInputError: The game is not stored or is void, or the line does not apply to it, such
                as a turn in a dealt game.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(change_for_line(line, self._view), by)

    @checked
    def amend(
        self,
        turn: Number | None = None,
        *,
        play: str | None = None,
        rack: str | None = None,
        score: Score[int | Literal["none"] | None] = None,
        player: str | None = None,
        insert: str | None = None,
        withdraw: Flag = False,
        shift: Flag = False,
        left: str | None = None,
        final: str | None = None,
        agreed: Flag = False,
        board: str | None = None,
        rules: Rules | None = None,
        name: str | None = None,
        date: Unchecked[datetime.date | str | None] = None,
        headers: Headers | None = None,
        rename: NewNames | None = None,
        penalty: str | None = None,
        bonus: str | None = None,
        edited: "Game | None" = None,
        by: str | None = None,
        why: str = "",
        dry_run: Flag = False,
        keep_total: bool = False,
    ) -> "Game":
        """Correct a stored game. Later turns are judged again, and the log keeps what was there.

        Give one kind of change in each call:

        - `turn` with any of `play`, `rack`, `score` and `player`
        - `turn` with `insert`, `withdraw` or `shift`
        - any of `left`, `final`, `agreed`, `board`, `rules`, `name`, `date`, `headers` and `rename`
        - one of `penalty`, `bonus` and `edited`

        Args:
            turn: The number of the turn to change, insert or withdraw.
            play: The turn's new action, in record notation.
            rack: The turn's rack or a part of it, or `-` if it is not known. With a plus sign, as
                in `+5H`, the tiles are added to those that are known.
            score: The turn's written score, or `"none"` to remove it.
            player: The name of the player who took the turn.
            insert: A missed turn in record notation, which becomes turn number `turn`.
            withdraw: Whether to take the turn out of the game.
            shift: Whether to credit the later turns to the players who were due to take them.
                Without `insert` or `withdraw`, this starts at `turn` itself.
            left: The last racks, as tiles or points, such as `North 2C 3D; South 23`.
            final: The final totals as they were written, such as `North 512; South 488`.
            agreed: Whether to record that the players agreed to stop.
            board: `standard`, the name of a saved board, or a layout with rows separated by `/`.
            rules: The house rules, as a list or separated by commas, or `none`.
            name: The game's new name.
            date: The day on which the game was played. An empty text removes it.
            headers: Headers to set, such as `{"Venue": "club"}`. An empty text removes a header.
            rename: New names by old name. A player who is given another player's name is joined
                with that player.
            penalty: A penalty to add, as the player, the points and any reason, such as `North 20
                too slow`.
            bonus: A bonus to add, in the same form as a penalty.
            edited: An edited copy of this game, such as an export that was changed and read again.
                The stored game is amended to match it.
            by: Who makes the change. The default is your login name.
            why: The reason for the change, which is kept in the log.
            dry_run: Whether to only report what would change, and store nothing.
            keep_total: Whether the player's written total stays when a turn is corrected. This
                matters when a last rack is worked out from that total. Normally the total changes
                with the score; with this it stays, and the rack's value is worked out again.

        Returns:
            The game after the change, with the effects in `changes`. After a dry run it is the
            unchanged game, with the effects that the change would have.

        Raises:
            NotFoundError: The game has no such turn.
            RecordError: A text cannot be read, or names an unknown player, board or house rule.
            BadInputError: The arguments are not exactly one kind of change, the date is ambiguous,
                the game is not stored or is void, or the change would alter the turns of a dealt
                game.
            MovedOnError: The stored game has changed since this object was read.
        """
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
            rules=rules_text(rules),
            name=name,
            date=None if date is None else str(date),
            headers=tuple((headers or {}).items()),
            rename=tuple((rename or {}).items()),
            penalty=penalty,
            bonus=bonus,
            edited=edited._snapshot if edited else None,
        )
        return self._change(amendment.change(), by, why, dry_run)

    @checked
    def note(self, text: str, turn: Number | None = None, *, by: str | None = None) -> "Game":
        """Add a note to a turn, or to the whole game.

        Args:
            text: The note.
            turn: The number of the turn that it is about. The default is the whole game.
            by: Who adds the note. The default is your login name.

        Returns:
            The game with the note.

        Raises:
            NotFoundError: The game has no such turn.
            RecordError: The text is too long.
            BadInputError: The text is empty, or the game is not stored or is void.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(requests.AddNote(text, turn), by)

    @checked
    def undo(self, *, by: str | None = None, why: str = "") -> "Game":
        """Take back everything that the latest call or command did to the game.

        Args:
            by: Who makes the change. The default is your login name.
            why: The reason for the change, which is kept in the log.

        Returns:
            The game after the change. Its log keeps both the step and the undo.

        Raises:
            BadInputError: There is nothing to undo, the latest step is a turn of a dealt game, or
                the game is not stored.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(requests.Undo(), by, why)

    @checked
    def redo(self, *, by: str | None = None, why: str = "") -> "Game":
        """Restore what was last undone.

        Args:
            by: Who makes the change. The default is your login name.
            why: The reason for the change, which is kept in the log.

        Returns:
            The game after the change.

        Raises:
            BadInputError: The latest step was not an undo, or the game is not stored.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(requests.Redo(), by, why)

    @checked
    def void(self, *, by: str | None = None, why: str = "") -> "Game":
        """Take the game out of the league and the usual lists. `undo` brings it back.

        Args:
            by: Who makes the change. The default is your login name.
            why: The reason for the change, which is kept in the log.

        Returns:
            The game, which is now void.

        Raises:
            BadInputError: The game is not stored, or is void already.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(requests.Void(), by, why)

    @checked
    def dispute(self, turn: Number, claim: str, *, by: str | None = None) -> "Game":
        """Open a dispute by recording a claim about a turn.

        Args:
            turn: The number of the disputed turn.
            claim: What is claimed about it.
            by: Who makes the claim. The default is your login name.

        Returns:
            The game with the open dispute.

        Raises:
            NotFoundError: The game has no such turn.
            BadInputError: The claim is empty, or the game is not stored or is void.
            MovedOnError: The stored game has changed since this object was read.
        """
        return self._change(requests.OpenDispute(turn, claim), by)

    @checked
    def resolve(
        self,
        decision: str = "",
        *,
        score: Score[int | None] = None,
        dispute: Number | None = None,
        by: str | None = None,
        stands: bool = False,
        turn: Number | None = None,
        by_rules: bool = False,
    ) -> "Game":
        """Record the table's decision on a dispute. A later decision replaces an earlier one.

        The decision applies to the only open dispute or, if none is open, to the latest one.
        `dispute` or `turn` chooses another. Give at most one of `score`, `stands` and `by_rules`.

        Args:
            decision: What the table decided, in words. It may be left out with `stands` or
                `by_rules`.
            score: The score that the turn is to count, if the decision changes it.
            dispute: The number of the dispute.
            by: Who records the decision. The default is your login name.
            stands: Whether the turn is to count the score that was written. With `turn`, this works
                even if nobody has disputed that turn.
            turn: The number of the disputed turn.
            by_rules: Whether the turn is to count whatever the rules give it, even after a later
                correction.

        Returns:
            The game with the decision.

        Raises:
            NotFoundError: The game has no such dispute or turn.
            BadInputError: Several disputes are open and none is chosen, the decision is empty, the
                arguments contradict each other, a play that is to stand has no written score, or
                the game is not stored or is void.
            MovedOnError: The stored game has changed since this object was read.
        """
        change = requests.ResolveDispute(decision, score, dispute, turn, stands, by_rules)
        return self._change(change, by)

    def view(self) -> "ginnykub.app.View":
        """Show a dealt game as the person whose turn it is may see it.

        Returns:
            The position, that person's rack and the totals, as a bot would get them.

        Raises:
            BadInputError: This is not a stored dealt game that is under way, or it is a bot's turn.
        """
        return self._app.playing.view_to_move(self._snapshot, self._view.to_move or 0)

    @checked
    def play(
        self, action: str | None = None, *, bots: Bots[Sequence["ginnykub.app.Bot | str"]] = ()
    ) -> "Game":
        """Take the next turn of a dealt game, and then let the bots move until a person is due.

        Each turn is stored as it is made, so if a bot fails, the turns before its own are kept.

        Args:
            action: The turn in record notation, or `swap all`, or `end` to stop the game by
                agreement. If it is left out, only the bots move.
            bots: Your own bots that play in this game. They must be given again for a game that was
                read from the archive, because a stored game never runs code by itself.

        Returns:
            The game after all those turns, which `changes` lists.

        Raises:
            IllegalTurnError: The action, or a bot's turn, breaks a rule.
            RecordError: The action cannot be read, or can be read in two ways.
            BadInputError: This is not a stored dealt game, or an action is given when the game is
                over or a bot is due, or one of your own bots is missing or fails.
            MovedOnError: An action is given, and the stored game has changed since this object was
                read.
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

    def _rebuilt(
        self, tiles: FilePath, budget: float, remember: Sequence[str]
    ) -> "ginnykub.app.Rebuilt":
        texts = [remember] if isinstance(remember, str) else remember
        jobs = self._app.reconstruction
        return jobs.reconstruct(self._snapshot, Path(tiles), budget=budget, remember=texts)

    def _change(
        self,
        change: requests.Change,
        by: str | None,
        why: str = "",
        dry_run: bool = False,
    ) -> "Game":
        current = self._app.games.open_stored(self.id) if self._snapshot.stored else self._snapshot
        proposal = self._app.propose(
            current, change, by=by or login_name(), why=why, receipt=self.receipt
        )
        after = self._snapshot if dry_run else self._app.commit(proposal).game
        return Game(self._app, after, proposal.changes.lines(), self._bots)


def local_app(db: Path | None = None) -> App:
    """Return an `App` for a program on this machine, which may name files and run its own bots."""
    advice = "To read the sheet differently, give columns= and rows=."
    return App(db, use_files=True, load_bots=True, how_to_override=advice)


def answers_from(
    read_as: Sequence[str], encoding: str | None, columns: Sequence[str], rows: str | None
) -> Answers:
    """Collect the arguments that say how to read a file.

    `columns` may also be one text with commas between the roles.
    """
    given = columns.split(",") if isinstance(columns, str) and columns else columns
    words = [read_as] if isinstance(read_as, str) else read_as or ()
    roles = tuple(role.strip().casefold() for role in given)
    return Answers(words, encoding, columns=roles, rows=(rows or "").strip().casefold())


@checked
def read_record(
    path: FilePath,
    *,
    read_as: Readings = (),
    encoding: str | None = None,
    columns: Texts = (),
    rows: str | None = None,
) -> Game:
    """Read the one game in a file, without storing it.

    Args:
        path: A text record, a score sheet (CSV, XLSX, XLS or ODS) or a file of events (JSON Lines).
        read_as: The readings to choose if the file has several, from the keys of an
            `UnclearError`'s `details["choices"]`.
        encoding: The code page of a text file, such as `cp1251`. By default it is detected.
        columns: The role of each column of a table of scores, such as `["date", "name", "score"]`.
            By default the roles are worked out.
        rows: What the rows of a table of scores are: `turns`, `totals`, `games` or `players`.

    Returns:
        The game. To change it, store it first with `Archive.add`.

    Raises:
        NotFoundError: The file does not exist. This error is also a `RecordError`.
        UnclearError: The file can be read in several ways.
        RecordError: The file cannot be read, or does not hold exactly one game.
        NewerFormatError: The file comes from a newer release.
    """
    app, answers = local_app(), answers_from(read_as, encoding, columns, rows)
    return Game(app, app.reading_as(answers).games.read(Path(path)))


@checked
def parse_record(
    text: str,
    *,
    read_as: Readings = (),
    columns: Texts = (),
    rows: str | None = None,
) -> Game:
    """Read the one game in a text, without storing it.

    Args:
        text: The content of a text record, a CSV score sheet or a file of events (JSON Lines).
        read_as: The readings to choose if the text has several, from the keys of an
            `UnclearError`'s `details["choices"]`.
        columns: The role of each column of a table of scores, such as `["date", "name", "score"]`.
            By default the roles are worked out.
        rows: What the rows of a table of scores are: `turns`, `totals`, `games` or `players`.

    Returns:
        The game. To change it, store it first with `Archive.add`.

    Raises:
        UnclearError: The text can be read in several ways.
        RecordError: The text cannot be read, or does not hold exactly one game.
        NewerFormatError: The text comes from a newer release.
    """
    app, answers = local_app(), answers_from(read_as, None, columns, rows)
    upload = Upload("record", text.encode(errors="replace"))
    return Game(app, app.reading_as(answers).games.read(upload))
