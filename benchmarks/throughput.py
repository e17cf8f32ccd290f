"""Time storing, reading and starting up, each against well-known libraries doing similar work.

Run: python benchmarks/throughput.py
"""

import gc
import io
import random
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import chess
import chess.pgn
from eventsourcing import persistence, sqlite
from eventsourcing.domain import DomainEvent
from measuring import compile_bytecode, match_between, show, side_by_side

from ginnykub.analysis.simulation import play_game
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import Log
from ginnykub.game.game import GameState
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.export import as_record

GAMES = 5000


class Happened(DomainEvent):  # type: ignore[misc]
    type: str
    payload: dict[str, object]


def storing(games: list[GameState], folder: Path) -> None:
    """Time the storing of games, against the eventsourcing library on SQLite.

    Both sides start from event objects, and end with them committed to a new file.
    """
    theirs = [
        [
            Happened(
                game_id,
                seq,
                Happened.create_timestamp(),
                e.type,
                e.model_dump(exclude_defaults=True),
            )
            for seq, e in enumerate(game.events, 1)
        ]
        for game, game_id in ((game, uuid.uuid4()) for game in games)
    ]

    def store_ours() -> None:
        log = Log(folder / uuid.uuid4().hex)
        list(log.store_all(prepare_to_store(GameState.from_events(game.events)) for game in games))

    def store_theirs() -> None:
        transcoder = persistence.JSONTranscoder()
        transcoder.register(persistence.DatetimeAsISO())
        datastore = sqlite.SQLiteDatastore(str(folder / uuid.uuid4().hex))
        recorder = sqlite.SQLiteAggregateRecorder(datastore)
        recorder.create_table()
        store = persistence.EventStore(persistence.Mapper(transcoder), recorder)
        for events in theirs:
            store.put(events)
        datastore.close()

    count = sum(map(len, theirs))
    prepared = list(map(prepare_to_store, games))
    ours, baseline, hashed = side_by_side(
        store_ours, store_theirs, lambda: list(Log(folder / uuid.uuid4().hex).store_all(prepared))
    )
    show("Storing, against eventsourcing on SQLite", count / ours, count / baseline, "events/s")
    show("  with ours already encoded and hashed", count / hashed, count / baseline, "events/s")


def random_pgn(moves: int) -> str:
    chooser, games = random.Random(1), []
    while moves > 0:
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 80:
            board.push(chooser.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
        moves -= board.ply()
    return "\n\n".join(games)


def replay_pgn(text: str) -> int:
    stream, moves = io.StringIO(text), 0
    while game := chess.pgn.read_game(stream):
        board = game.board()
        for move in game.mainline_moves():
            board.push(move)
        moves += board.ply()
    return moves


def reading(games: list[GameState]) -> None:
    """Time the reading and auditing of games, against python-chess replaying as many moves.

    The records give every rack, so the audit searches each swap for a play that was possible.
    """
    text = "\n".join(map(as_record, games)).encode()
    turns = sum(len(game.record.turns) for game in games)
    pgn = random_pgn(turns)

    def audit() -> None:
        if any(game.audit.findings for game in games_in(read_bytes(text, "records"))):
            raise SystemExit("a generated game has findings")

    ours, baseline = side_by_side(audit, lambda: replay_pgn(pgn))
    show(
        "Reading and auditing, against python-chess",
        turns / ours,
        replay_pgn(pgn) / baseline,
        "turns/s",
    )


def starting(game: GameState, folder: Path) -> None:
    """Time `replay` as a process, against a process that only imports its main libraries."""
    compile_bytecode()
    log = Log(folder / "one.duckdb")
    log.store([prepare_to_store(game)])
    replay = [sys.executable, "-m", "ginnykub", "replay", "last", "--db", str(log.path)]
    imports = [sys.executable, "-c", "import duckdb, pydantic, typer"]
    ours, baseline = side_by_side(
        lambda: subprocess.check_output(replay), lambda: subprocess.check_output(imports), rounds=21
    )
    show("replay as a process, against bare imports", ours, baseline, "s")


if __name__ == "__main__":
    match = match_between("greedy", "greedy", seed=1)
    played = [GameState.from_events(play_game(match, number).events) for number in range(GAMES)]
    gc.freeze()  # Otherwise both sides would pay for the garbage collector scanning the samples.
    with tempfile.TemporaryDirectory() as scratch:
        storing(played, Path(scratch))
        reading(played[:1000])
        starting(played[0], Path(scratch))
