"""Starts table games, and turns each line that a scorekeeper types into a change request."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ginnykub.app.access import GameRef, Jobs, Snapshot
from ginnykub.app.changes import requests
from ginnykub.app.changes.entries import require_seat, taps_of
from ginnykub.app.changes.events import require_recorded
from ginnykub.app.changes.proposals import commit, propose
from ginnykub.app.viewing.game_view import view_of
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.settings import RuleNames, board_and_rules, read_options
from ginnykub.audit.game_view import GameView
from ginnykub.errors import BadInputError, MovedOnError, RecordError
from ginnykub.game.corrections import require_not_void
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import id_for, seal
from ginnykub.game.own_rack_amendments import disagreeing_turns
from ginnykub.game.record import Heading, Record, one_line
from ginnykub.records.formats.game_breaks import listed_players
from ginnykub.records.formats.game_builder import GameBuilder, SourceLine, read_agreed
from ginnykub.records.formats.text_lines import (
    HEADER,
    KEYWORDS,
    NUMBERED,
    TextLine,
    header_key,
    is_turn,
)
from ginnykub.records.formats.typed_notation import read_number
from ginnykub.records.names import leading_names, read_players, validate_players
from ginnykub.records.sizes import require_record_fits
from ginnykub.records.source import ReadingStopped, Source

_MAY_HAVE_COMMENTS = ("players", "rules", "box", "setup")
_RETRIES = 8  # Up to four phones may add their racks at the same moment.


@dataclass(frozen=True)
class RacksAdded:
    """What one request added to a player's racks, and how much of them is now known."""

    added: int  # The number of turns that this request added tiles to.
    whole: int  # The number of the player's turns whose whole rack is now known.
    turns: int  # The number of turns that the player took.
    disagreeing: tuple[int, ...]  # The turns to which another phone gave a different rack.


class RecordingJobs(Jobs):
    """The jobs that start and resume the recording of a table game, and add players' racks."""

    def start(
        self,
        players: Sequence[str] | str | None,
        *,
        name: str = "",
        board: str | None = None,
        rules: RuleNames | None = None,
        headers: Sequence[str] = (),
        key: str = "",
    ) -> Snapshot:
        """Store a new table game that has no turns yet.

        `players` is a list of names or the text of a `Players:` line, or None if `headers` has that
        line. `headers` are further lines, such as `Venue: the lake`. Calls with the same random
        `key` and heading start only one game, so a request can safely be repeated.
        """
        given = Heading(_players(players), name=one_line(name))
        board, rules = board or None, None if rules == "" else rules
        if headers:
            heading = self._with_headers(given, board, rules, headers)
        else:
            layout, house = board_and_rules(board, rules)
            heading = given._replace(board=layout, rules=house)
        validate_players(heading.players)
        require_record_fits(Record(heading))
        game = GameState.begun_now(heading)
        if key:
            game_id = id_for(f"{key} {GameState.from_record(Record(heading)).id}")
            game = GameState(game.events, seal(game.events, game_id=game_id))
            self._log.store([prepare_to_store(game)])
            return self._access.open(game.id)
        self._log.begin(game)
        return Snapshot(game, stored=True)

    def resume(self, game: GameRef) -> GameView:
        """Return a view of a stored table game. Raise `BadInputError` if it is dealt or void."""
        found = self._access.game(self._access.open_stored(game))
        require_recorded(found)
        require_not_void(found)
        return view_of(found)

    def add_own_racks(self, game_id: str, change: requests.AddOwnRacks) -> RacksAdded:
        """Store the racks that a player kept during a game, signed with that player's name.

        This needs no receipt, since the racks are fitted to the game as it then is. Repeating the
        call stores nothing more.
        """
        for _ in range(_RETRIES):
            with suppress(MovedOnError):
                return self._add_own_racks(game_id, change)
        return self._add_own_racks(game_id, change)

    def _add_own_racks(self, game_id: str, change: requests.AddOwnRacks) -> RacksAdded:
        game = self._access.open_stored(game_id)
        before = self._access.game(game)
        require_seat(change.seat, len(before.heading.players))
        by = before.heading.players[change.seat]
        proposal = propose(self._access, game, change, by=by, why="", receipt=None)
        after = self._access.game(commit(self._access, proposal).game)
        own = [verdict for verdict in after.audit.verdicts if verdict.turn.seat == change.seat]
        whole = sum(verdict.rack_is_whole for verdict in own)
        disagreeing = disagreeing_turns(after, change.seat, taps_of(change.taps))
        return RacksAdded(len(after.events) - len(before.events), whole, len(own), disagreeing)

    def _with_headers(
        self, given: Heading, board: str | None, rules: RuleNames | None, lines: Sequence[str]
    ) -> Heading:
        """Read header lines that were piped in, for a game with the given players and name."""
        source = Source("Headers", read_options(self._access.reading, board, rules))
        builder = GameBuilder(source)
        builder.players, builder.players_fixed = given.players, bool(given.players)
        arguments = {"game": given.name, "players": given.players, "board": board, "rules": rules}
        with suppress(ReadingStopped):
            for number, text in enumerate(lines, 1):
                try:
                    _add_header(builder, SourceLine(number, text), arguments)
                except RecordError as error:
                    source.add_problem(number, text, error)
            parsed = builder.finish(SourceLine(0, ""))
        source.raise_problems()
        assert parsed
        for notice in parsed.notices:
            self._access.notify(f"{source.name}: {notice}")
        heading = parsed.game.heading
        return heading._replace(name=given.name or heading.name)


def _players(players: Sequence[str] | str | None) -> tuple[str, ...]:
    if isinstance(players, str | None):
        return read_players(players) if players else ()
    if not all(isinstance(player, str) for player in players):
        raise BadInputError("The players of a table game are given by their names.")
    return validate_players([one_line(player) for player in players])


def _add_header(builder: GameBuilder, line: SourceLine, arguments: Mapping[str, object]) -> None:
    if not (header := HEADER.fullmatch(line.text.strip())):
        raise RecordError("This is not a header. Write it as in 'Venue: the lake'.")
    key, value = header.groups()
    if arguments.get(key.casefold()):
        raise RecordError(f"'{key}' is given twice, here and when the game was started. Keep one.")
    if key.casefold() in _MAY_HAVE_COMMENTS:
        value = re.split(r" # (?!\d)", value)[0]
    builder.add_header(line, key, value)


def is_header(line: str, players: str | None = None, headers: Sequence[str] = ()) -> bool:
    """Return whether a line is a header, such as `Table: 3`, rather than a turn.

    `North: 35` is a turn if North is one of `players`, or is named as a player in the `headers`
    that were read so far.
    """
    if not HEADER.fullmatch(line) or is_turn(line):
        return False
    lines = [TextLine(0, text) for text in (f"Players: {players or ''}", *headers)]
    return header_key(line) in KEYWORDS or not any(leading_names(line, listed_players(lines)))


def change_for_line(line: str, game: GameView) -> requests.Change:
    """Return the change that a scorekeeper's line asks for.

    A line that begins with a word such as `undo`, `fix` or `note` is that command, and any other
    line is a turn.
    """
    line = line.strip()
    word, _, rest = line.replace(":", " :", 1).partition(" ")
    word, rest = word.casefold(), rest.strip().removeprefix(":").strip()
    if is_turn(line) and any(leading_names(line, game.players)):
        return requests.RecordTurn(line)  # This holds even for a player called Note or Left.
    match word:
        case "undo":
            return requests.Undo()
        case "redo":
            return requests.Redo()
        case "fix":
            return _fix(*_numbered(rest, "fix 3 K8 across 8H 9H = 35"), game)
        case "insert":
            return requests.InsertTurn(*_numbered(rest, "insert 3 South swap 2"))
        case "withdraw":
            return requests.WithdrawTurn(read_number(rest, "turn number"))
        case "shift":
            return requests.ShiftTurns(read_number(rest, "turn number"))
        case "dispute":
            number, claim = _numbered(rest, "dispute 3 Red does not count here.")
            return requests.OpenDispute(number, claim or "The turn is contested.")
        case "resolve":
            return _resolution(rest)
        case "note":
            return requests.AddNote(rest, game.next_turn - 1 or None)
        case "rack":
            number, tiles = _numbered(rest, "rack 4 9S 10S JS *")
            return requests.AmendTurn(number, rack=tiles)
        case "penalty" | "bonus":
            return requests.Adjust(word, rest)
        case "left":
            return requests.RecordEnding(left=rest)
        case "final":
            return requests.RecordEnding(final=rest)
        case "ended":
            return requests.RecordEnding(agreed=read_agreed(rest))
        case "end" if not rest:
            return requests.RecordEnding(agreed=True)
    return requests.RecordTurn(line)


def _numbered(text: str, example: str) -> tuple[int, str]:
    """Split a text into the turn number that it begins with and the rest."""
    if not (numbered := NUMBERED.match(text + " ")):
        raise RecordError(f"Give the turn's number first, as in '{example}'.")
    return int(numbered[1]), text[numbered.end() :]


def _fix(number: int, text: str, game: GameView) -> requests.AmendTurn:
    """Read the text of a `fix` line, which gives any of a player, an action and a written score."""
    seat, rest = next(leading_names(text, game.players), (None, text))
    player, rest = None if seat is None else game.players[seat], rest.strip(" :,")
    if re.fullmatch(r"=?\s*[+-]?\d+", rest):
        score = read_number(rest.lstrip("= "))
        return requests.AmendTurn(number, written_score=score, player=player)
    if not rest and not player:
        raise RecordError(f"Say what turn {number} should be: its play, its player or '= 35'.")
    return requests.AmendTurn(number, action=rest or None, player=player)


def _resolution(text: str) -> requests.ResolveDispute:
    """Read `[TURN] DECISION [= SCORE]`, `[TURN] stands[: REASON]` or `[TURN] by the rules`."""
    awarded = re.fullmatch(r"(.*?)\s*=\s*([+-]?\d+)", text)
    text, score = (awarded[1], read_number(awarded[2])) if awarded else (text, None)
    numbered = NUMBERED.match(text + " ")
    decision = text[numbered.end() :] if numbered else text
    turn = int(numbered[1]) if numbered else None
    stands = r"(?:it |(?:the )?(?:play|turn|score) )?stands(?: as written)?\s*(?:[.,:;!-]+(.*))?"
    if not awarded and (said := re.fullmatch(stands, decision.strip(), re.IGNORECASE)):
        return requests.ResolveDispute(f"It stands. {said[1] or ''}", turn=turn, stands=True)
    if not awarded and re.match(r"by the rules\s*($|[.,:;!-])", decision.strip(), re.IGNORECASE):
        return requests.ResolveDispute(decision, turn=turn, by_rules=True)
    return requests.ResolveDispute(decision or ("Agreed." if awarded else ""), score, turn=turn)
