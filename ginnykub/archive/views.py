"""The views: what the fold makes of each game, kept in tables and brought up to date on demand."""

from collections.abc import Iterator
from dataclasses import astuple

from ginnykub.archive.connection import LISTED, comma_list, insert, script
from ginnykub.archive.log import Log, StoredRows
from ginnykub.archive.scanning import TASK, games_numbered
from ginnykub.audit.case_file import summary_of_dispute
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.disputes import awards, decided_totals
from ginnykub.game.game import Game
from ginnykub.progress import Progress, silent
from ginnykub.records.dates import read_date
from ginnykub.records.names import name_key, players_text
from ginnykub.rules.flow import winners
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import tiles_text
from ginnykub.workers import ALONE, Workers, batches

VIEWS = ("games", "results", "turns", "placements", "findings", "disputes")
REFEREE = 2  # raise it with any change that alters a view, so that old rows are made again
Tables = dict[str, list[tuple[object, ...]]]


def refresh(
    log: Log, workers: Workers = ALONE, progress: Progress = silent, simulated: bool = True
) -> list[str]:
    """Returns the problem with each game that cannot be read, and so is in no view.

    A question that leaves out `simulated` games need not wait for them to be folded.
    """
    with log.reading() as connection:
        rows = connection.execute(
            "SELECT game_number FROM heads ANTI JOIN (FROM derived.games WHERE referee = ?) "
            "USING (game_number, receipt) WHERE kind != 'simulated' OR ? ORDER BY 1",
            [REFEREE, simulated],
        ).fetchall()
    numbers, problems, done = [number for (number,) in rows], list[str](), 0
    results = workers.map(_fold, batches(games_numbered(log, numbers), TASK))
    for several in batches(results, 4):
        ids = [game_id for some, _, _ in several for game_id in some]
        _replace(log, ids, {v: [row for _, t, _ in several for row in t[v]] for v in VIEWS})
        problems += [problem for _, _, found in several for problem in found]
        done += len(ids)
        progress("Updating the views", done, len(numbers))
    return problems


def clear(log: Log) -> None:
    with log.writing() as connection:
        connection.execute(script("views"))


def _replace(log: Log, ids: list[str], tables: Tables) -> None:
    with log.writing() as connection:
        query = f"SELECT game_id FROM derived.games WHERE game_id IN {LISTED}"
        old = [game_id for (game_id,) in connection.execute(query, [comma_list(ids)]).fetchall()]
        for view, rows in tables.items():
            if old:
                query = f"DELETE FROM derived.{view} WHERE game_id IN {LISTED}"
                connection.execute(query, [comma_list(old)])
            insert(connection, f"derived.{view}", rows)


def _fold(some: list[StoredRows]) -> tuple[list[str], Tables, list[str]]:
    tables: Tables = {view: [] for view in VIEWS}
    problems = []
    for found in some:
        try:
            for view, row in _rows(found.game(), found.head.number):
                tables[view].append((found.head.id, *row))
        except (DamagedError, NewerFormatError) as error:
            problems.append(str(error))
    return [found.head.id for found in some], tables, problems


def _rows(game: Game, number: int) -> Iterator[tuple[str, tuple[object, ...]]]:
    audit, heading, awarded, decided = game.audit, game.heading, awards(game), decided_totals(game)
    result, players, board = audit.result, heading.players, heading.board
    about = (heading.name, read_date(heading.header("date")), game.folded.start.kind)
    table = (players_text(players), board.name, board.layout, str(heading.rules))
    state = (len(audit.verdicts), result.finished, result.provisional, len(audit.findings))
    yield "games", (*about, *table, *state, _counts(game), game.receipt, number, REFEREE)
    ahead = winners(decided)
    for seat, name in enumerate(players):
        totals = (result.by_rules[seat], result.as_written[seat], decided[seat])
        yield "results", (seat, name, *totals, (seat in ahead) / len(ahead), name_key(name))
    for verdict in audit.verdicts:
        seat, action, rack, claimed, _ = verdict.turn
        who = (verdict.number, players[seat])
        scores = (verdict.score, claimed, awarded.get(verdict.number), verdict.totals[seat])
        yield "turns", (*who, action.kind, str(action), tiles_text(rack) or None, *scores)
        for square, tile in verdict.new.items():
            share = verdict.score / len(verdict.new)
            yield "placements", (*who, square_name(square), tile.text, share)
    for finding in audit.findings:
        yield (
            "findings",
            (finding.turn, finding.player, finding.code, finding.basis, finding.message),
        )
    for dispute in game.folded.disputes:
        yield "disputes", astuple(summary_of_dispute(game, dispute))[1:]


def _counts(game: Game) -> bool:
    """Whether a game belongs in the league: no fork, and not plainly stopped half-way."""
    judge = game.audit.judge
    played_out = not game.is_dealt and (not judge.position or judge.racks.box == 0)
    whole = game.audit.result.finished or (played_out and not judge.halted)
    return whole and bool(judge.verdicts) and not game.heading.header("fork")
