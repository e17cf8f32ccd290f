"""A game keeps its grades through a note, or any other event that changes no decision."""

from collections.abc import Iterator, Sequence

from ginnykub.analysis.decision_keys import digest_of
from ginnykub.analysis.situations import situations
from ginnykub.archive.derived import carried
from ginnykub.archive.derived.carried import Candidate, Carried
from ginnykub.archive.log.store import Log
from ginnykub.archive.scanning import games_numbered
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by


def carry_grades(log: Log, candidates: Sequence[Candidate]) -> None:
    """Give each game the grades of its latest review of the same decisions, if it has one."""
    found = [
        Carried(game.id, candidate.receipt, next(_sound_sources(game, candidate), None))
        for game, candidate in _with_games(log, candidates)
    ]
    if found:
        carried.keep(log, found)


def wrongly_carried(log: Log, claims: Sequence[Candidate]) -> list[str]:
    """The ids of the games that were given the grades of other decisions."""
    return [
        game.id
        for game, claim in _with_games(log, claims)
        if list(_sound_sources(game, claim)) != claim.sources
    ]


def _sound_sources(game: GameState, candidate: Candidate) -> Iterator[str]:
    wanted = _decisions_at(game, candidate.receipt)
    if wanted is not None:
        yield from (each for each in candidate.sources if _decisions_at(game, each) == wanted)


def _decisions_at(game: GameState, receipt: str) -> list[str] | None:
    """As an onlooker saw them then. None if the game never had that receipt."""
    seq = next((row.seq for row in game.rows if row.hash == receipt), None)
    if seq is None:
        return None
    return [digest_of(situation) for situation in situations(as_seen_by(game.as_of(seq)).audit)]


def _with_games(log: Log, candidates: Sequence[Candidate]) -> Iterator[tuple[GameState, Candidate]]:
    """Games that cannot be read are left out, as they are of the views."""
    by_number: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        by_number.setdefault(candidate.number, []).append(candidate)
    for found in games_numbered(log, list(by_number)):
        try:
            game = found.whole_game()
        except (DamagedError, NewerFormatError):
            continue
        yield from ((game, candidate) for candidate in by_number[found.head.number])
