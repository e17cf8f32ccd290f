"""Dropping results that a file gives twice: in a summary, from the other side, or as a sum."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.game.game import GameState
from ginnykub.game.record import Ending
from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import is_near
from ginnykub.records.paper.choosing import scores_text
from ginnykub.records.source import ParsedGame, Source


class _Listing(NamedTuple):
    """One appearance of a game in a file."""

    at: int  # the index of the game in the file
    sheet: int
    game: GameState
    totals: dict[str, int]  # the final totals by `name_key`, in seat order

    @property
    def date(self) -> str:
        return self.game.heading.header("date")

    @property
    def result(self) -> str:
        return scores_text(self.game.heading.players, list(self.totals.values()))

    def may_be_on_the_day_of(self, other: "_Listing") -> bool:
        return self.date == other.date or not (self.date and other.date)


def without_repeats(sheets: Sequence[Sequence[ParsedGame]], source: Source) -> list[ParsedGame]:
    """Return the games of all the sheets, with each counted once.

    Only a listing that has no turns is ever left out. If it has a date or totals that the game
    which it repeats lacks, they are added to that game.
    """
    games = [parsed for sheet in sheets for parsed in sheet]
    places = [number for number, sheet in enumerate(sheets) for _ in sheet]
    listings = [_listing(at, places[at], parsed.game) for at, parsed in enumerate(games)]
    originals = _exact_repeats(listings, games)
    originals |= _near_repeats(listings, originals, source)
    for at, original in originals.items():
        repeat = listings[at]
        notice = f"Left out a second listing of this game: {repeat.result}."
        games[original] = games[original]._replace(
            game=_completed(games[original].game, repeat),
            notices=(*games[original].notices, *games[at].notices, notice),
            confirmed=games[original].confirmed or games[at].confirmed,
        )
    remaining = [each for each in listings if each.at not in originals]
    _notice_mistyped_repeats(remaining, games)
    if overall := _sum_of_the_others(remaining):
        remaining.remove(overall)
        notice = f"Left out {overall.result}: these are the totals of the other games."
        _add_notices(games, remaining[-1].at, *games[overall.at].notices, notice)
    return [games[each.at] for each in remaining]


def _listing(at: int, sheet: int, game: GameState) -> _Listing:
    keys = map(name_key, game.heading.players)
    return _Listing(at, sheet, game, dict(zip(keys, game.result.table, strict=True)))


def _add_notices(games: list[ParsedGame], at: int, *notices: str) -> None:
    games[at] = games[at]._replace(notices=(*games[at].notices, *notices))


def _exact_repeats(listings: list[_Listing], games: list[ParsedGame]) -> dict[int, int]:
    """Map the index of each repeated result to the index of the game that it repeats."""
    originals: dict[int, int] = {}
    by_result = defaultdict[frozenset[tuple[str, int]], list[_Listing]](list)
    for each in sorted(listings, key=lambda each: not each.game.record.turns):
        same = by_result[frozenset(each.totals.items())]
        rivals = [other for other in same[-20:] if each.may_be_on_the_day_of(other)]
        if rivals and not each.game.record.turns:
            if original := next((other for other in rivals if _repeats_listing(each, other)), None):
                originals[each.at] = original.at
                continue
            _add_notices(games, each.at, "An earlier game has the same result. Both count.")
        same.append(each)
    return originals


def _notice_mistyped_repeats(listings: list[_Listing], games: list[ParsedGame]) -> None:
    """Add a notice to a result that may be an earlier one from the other side, with one typo."""
    seen: dict[object, _Listing] = {}
    for each in listings:
        for score in each.totals.items():
            other = seen.setdefault((each.date, frozenset(each.totals), score), each)
            if list(other.totals) != list(each.totals) and (each.date or each.at == other.at + 1):
                notice = f"{each.result} may be {other.result} again, mistyped. Both count."
                _add_notices(games, each.at, notice)
                break


def _repeats_listing(result: _Listing, other: _Listing) -> bool:
    """Return whether an equal result is `other` listed again, and not a game that ended alike.

    It is if the players are in another order, it is on another sheet, or `other` has turns.
    """
    is_from_other_side = list(result.totals) != list(other.totals)
    return is_from_other_side or result.sheet != other.sheet or bool(other.game.record.turns)


def _near_repeats(
    listings: list[_Listing], originals: dict[int, int], source: Source
) -> dict[int, int]:
    """Ask about results that nearly match a game of turns, and map the repeats to their games.

    A summary can differ from its game because the racks were taken off, or through a mistake.
    """
    matched = {*originals, *originals.values()}
    unmatched = [each for each in listings if each.at not in matched]
    played = [each for each in unmatched if each.game.record.turns]
    found = {}
    for result in (each for each in unmatched if not each.game.record.turns):
        if game := next((game for game in played if _may_sum_up(result, game)), None):
            question = f"Is the result {result.result} that of the turns that give {game.result}?"
            choices = {"same-game": "it counts once", "other-game": "both count"}
            if source.choose(0, question, choices) == "same-game":
                found[result.at] = game.at
                played.remove(game)
    return found


def _may_sum_up(result: _Listing, played: _Listing) -> bool:
    """Return whether `result` could be the summary of the game whose turns are in `played`."""
    if result.totals.keys() != played.totals.keys() or not result.may_be_on_the_day_of(played):
        return False
    pairs = [(total, played.totals[key]) for key, total in result.totals.items()]
    if played.game.record.ending:
        return any(total == scored for total, scored in pairs)
    return all(is_near(total, scored) for total, scored in pairs)


def _completed(game: GameState, repeat: _Listing) -> GameState:
    """Return `game` with any date or final totals that it lacks taken from its second listing."""
    record, heading = game.record, game.heading
    if repeat.date and not heading.header("date"):
        headers = (*heading.headers, ("Date", repeat.date))
        record = record._replace(heading=heading._replace(headers=headers))
    if not (record.ending or record.adjustments):
        final = tuple(repeat.totals[name_key(name)] for name in heading.players)
        record = record._replace(ending=Ending((None,) * len(final), final, False))
    return game if record is game.record else GameState.from_record(record)


def _sum_of_the_others(listings: list[_Listing]) -> _Listing | None:
    """Return the listing whose totals are the sums of all the other listings, if there is one."""
    if len(listings) <= 2:
        return None
    sums = Counter[str]()
    for each in listings:
        sums.update(each.totals)
    for each in listings:
        is_half_of_all = all(2 * total == sums[key] for key, total in each.totals.items())
        if is_half_of_all and not each.game.record.turns and any(each.totals.values()):
            return each
    return None
