"""Verifying whatever a user names."""

import os
from pathlib import Path

from ginnykub.archive.log import Log
from ginnykub.archive.scanning import verify_all, verify_one
from ginnykub.audit.verification import Verification, verify
from ginnykub.progress import Progress
from ginnykub.records.files import games_in, read_path
from ginnykub.workers import Workers


def verified(
    log: Log, reference: str | None, receipt: str, workers: Workers, progress: Progress
) -> list[Verification]:
    """All stored games, or one of them, or the games of a file."""
    if reference is None:
        return verify_all(log, receipt, workers, progress)
    if os.path.isfile(reference):
        games = games_in(read_path(Path(reference), checked=False))
        return [verify(game.id, game.rows, receipt) for game in games]
    return [verify_one(log, reference, receipt)]
