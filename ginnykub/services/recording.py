"""A game at a real table, taken down line by line."""

from ginnykub.archive.log import Log
from ginnykub.errors import GinnykubError, RecordError
from ginnykub.game import corrections
from ginnykub.game.event_codec import ending_fields, turn_event
from ginnykub.game.events import Event, GameEnded
from ginnykub.game.game import Game
from ginnykub.game.record import Heading
from ginnykub.records.files import only_game, read_bytes
from ginnykub.records.names import leading_names
from ginnykub.records.text_record import HEADER, is_turn
from ginnykub.records.typed_lines import read_ending, read_one_turn
from ginnykub.records.typed_notation import read_number
from ginnykub.services.amending import Amendment, events_for


def is_header(line: str) -> bool:
    return bool(HEADER.fullmatch(line)) and not is_turn(line)


def heading_from_lines(lines: list[str]) -> Heading:
    return only_game(read_bytes("\n".join(lines).encode(errors="replace"), "Headers"), "").heading


class Recording:
    """`proposed` shows what a line would do, and `keep` stores that."""

    def __init__(self, log: Log, game: Game, scorer: str) -> None:
        if game.is_dealt:
            raise GinnykubError(f"The program deals this game. Use 'ginnykub play {game.id}'.")
        self.log, self.game, self.scorer = log, game, scorer

    @classmethod
    def start(cls, log: Log, heading: Heading, scorer: str) -> "Recording":
        log.begin(game := Game.begun_now(heading))
        return cls(log, game, scorer)

    @property
    def due(self) -> int:
        turns = self.game.record.turns
        return (turns[-1].seat + 1) % len(self.game.heading.players) if turns else 0

    def proposed(self, line: str) -> Game:
        return corrections.applied(self.game, self._events(line.strip()))

    def keep(self, game: Game) -> None:
        if game.receipt != self.game.receipt:
            self.log.append(self.game, game)
            self.game = game

    def _events(self, line: str) -> list[Event]:
        game, signature = self.game, corrections.signed(self.scorer)
        heading, turns, ending = game.record
        word, _, rest = line.replace(":", " :", 1).partition(" ")
        word, rest = word.casefold(), rest.strip().removeprefix(":").strip()
        if is_turn(line) and any(leading_names(line, heading.players)):
            word = ""  # a player who is called Note or Left
        if word == "undo":
            return corrections.undo(game, signature)
        if word == "note":
            return corrections.note(game, len(turns) or None, rest, signature)
        if word == "rack":
            number, _, tiles = rest.partition(" ")
            change = Amendment(read_number(number, "turn number"), rack=tiles)
            return events_for(game, change, signature)
        if word in ("left", "final", "ended"):
            new = read_ending(ending, heading.players, **{word: rest})
            if not new:
                raise RecordError("Name the players, as in 'Left: North 2C 3D; South -'.")
            if not ending:
                return [GameEnded(**ending_fields(new))]
            return corrections.amend_to(game, game.record._replace(ending=new), signature)
        if ending or game.audit.judge.halted:
            why = "has ended" if ending else "has a play that cannot lie on the board"
            raise RecordError(f"The game {why}. Type 'undo' to take that back.")
        return [turn_event(read_one_turn(line, heading.players, self.due))]
