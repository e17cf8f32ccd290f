"""The game that `demo` shows."""

from pathlib import Path

from ginnykub.archive.catalogue import prepare_to_store
from ginnykub.archive.log import Log
from ginnykub.game.game import Game
from ginnykub.records.files import only_game, read_path


def store_demo(log: Log) -> Game:
    game = only_game(read_path(Path(__file__).with_name("demo.txt")), "The demo")
    return log.game(log.store([prepare_to_store(game)])[0].id)
