"""Measure a club's evening: the cost of a save while 30 phones watch eight games, and with none.

Run: python benchmarks/evening.py [--rounds 5]
Turns are saved one after another, going round the tables, so whatever the server does for the
watchers delays the next save. Rounds with and without the watchers alternate.
"""

import argparse
import http.client
import json
import os
import socket
import statistics
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from measuring import CASES, seconds, show

from ginnykub.app import App
from ginnykub.game.game import GameState
from ginnykub.records.files import games_in, read_path
from ginnykub.rules.squares import square_name

sys.path.append(str(Path(__file__).parent.parent))  # The server is in the checkout's tests.
from tests.phones import Server

PHONES, TABLES = 30, 8
TURNS_PER_ROUND = 2  # at each table


def connect(port: int) -> http.client.HTTPConnection:
    return http.client.HTTPConnection("127.0.0.1", port, timeout=30)


class Table:
    """A scorekeeper who enters the turns of a game, one at a time."""

    def __init__(self, port: int, game: GameState) -> None:
        heading, first = game.heading, game.record.turns[0].seat
        players = heading.players[first:] + heading.players[:first]
        started = App().recording.start(
            players, board=heading.board.layout, rules=str(heading.rules)
        )
        self.id, self.receipt = started.id, started.receipt
        self._port, self._verdicts = port, iter(game.audit.verdicts)

    def save_a_turn(self) -> None:
        verdict = next(self._verdicts)
        tiles = [[square_name(square), tile.text] for square, tile in verdict.new.items()]
        entry = {"tiles": tiles} if tiles else {"kind": verdict.turn.action.kind}
        body = {"receipt": self.receipt, "by": "West", "change": {"do": "turn", "entry": entry}}
        with closing(connect(self._port)) as connection:
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/api/games/{self.id}/changes", json.dumps(body), headers)
            answer = json.load(connection.getresponse())
        if "game" not in answer:
            raise SystemExit(f"A turn was not saved: {answer}")
        self.receipt = answer["game"]["receipt"]


@contextmanager
def watched(port: int, tables: list[Table]) -> Iterator[None]:
    """Keep the phones' streams open during the block, and check that each gets the last turn."""
    shown, arrived = [b""] * PHONES, threading.Condition()
    followed = [tables[phone % TABLES] for phone in range(PHONES)]
    connections = [connect(port) for _ in followed]

    def watch(phone: int, stream: http.client.HTTPResponse) -> None:
        with suppress(OSError, http.client.HTTPException):
            for line in stream:
                if line.startswith(b"data: {"):
                    with arrived:
                        shown[phone] = line
                        arrived.notify()

    def wait_for_every_phone() -> None:
        def is_current() -> bool:
            pairs = zip(followed, shown, strict=True)
            return all(table.receipt.encode() in line for table, line in pairs)

        with arrived:
            if not arrived.wait_for(is_current, timeout=20):
                raise SystemExit("A phone did not get its game's latest turn.")

    for phone, (table, connection) in enumerate(zip(followed, connections, strict=True)):
        connection.request("GET", f"/api/games/{table.id}/live")
        threading.Thread(target=watch, args=(phone, connection.getresponse()), daemon=True).start()
    wait_for_every_phone()
    yield
    wait_for_every_phone()
    for connection in connections:
        connection.sock.shutdown(socket.SHUT_RDWR)


def measure(port: int, rounds: int) -> None:
    read = (games_in(read_path(path))[0] for path in sorted(CASES.glob("games/*.txt")))
    games = [game for game in read if len(game.heading.players) == 2]
    game = max(games, key=lambda each: sum(bool(turn.new) for turn in each.audit.verdicts))
    # The two sides have tables of their own, so that both save the very same turns.
    quiet, busy = ([Table(port, game) for _ in range(TABLES)] for _ in range(2))

    def seconds_per_save(tables: list[Table]) -> float:
        def save() -> None:
            for table in tables * TURNS_PER_ROUND:
                table.save_a_turn()

        return seconds(save) / (TABLES * TURNS_PER_ROUND)

    Table(port, game).save_a_turn()  # The first save also imports modules.
    alone, with_phones = [], []
    for _ in range(rounds):
        alone.append(seconds_per_save(quiet))
        with watched(port, busy):
            with_phones.append(seconds_per_save(busy))
    what = f"A save with {PHONES} phones watching {TABLES} games, against nobody watching"
    show(what, statistics.median(with_phones), statistics.median(alone), "s")
    print("By round:", *(f"{a / b:.2f}" for a, b in zip(with_phones, alone, strict=True)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 9))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"GINNYKUB_HOME": home, "GINNYKUB_DB": f"{home}/games.duckdb"}
        server = Server(share=False)
        try:
            measure(server.port, options.rounds)
        finally:
            server.kill()
