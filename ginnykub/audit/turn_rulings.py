"""The rulings that one turn depends on, where another table might judge or score it differently."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ginnykub.game.auditor import Audit
from ginnykub.game.judge import Judge, Verdict
from ginnykub.rules.board import STANDARD
from ginnykub.rules.listing import legal_steps
from ginnykub.rules.rulings import RULINGS
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.slips import is_new_through_old_tile, lines_across
from ginnykub.rules.tiles import as_held, without
from ginnykub.rules.turns import TurnResult, lay_turn


@dataclass(frozen=True)
class Ruling:
    """A decision that this project made where the published rules leave a gap."""

    name: str
    text: str


def rulings_of(audit: Audit, number: int) -> tuple[Ruling, ...]:
    """Return the rulings that a turn's legality or score depends on, in the rule book's order."""
    verdict = audit.verdict(number)
    names = {name for breach in verdict.breaches for name in breach.rests_on}
    codes, action = {breach.code for breach in verdict.breaches}, verdict.turn.action
    if "must-play" in codes:
        names.add("lay-something")
    if "off-board" in codes and audit.record.heading.board == STANDARD:
        names.add("own-layout")
    if action.kind == "pass" and _box_before(audit, number) == 1:
        names.add("last-tile")
    if verdict.before and verdict.new:
        laid = lay_turn(verdict.before, action.plays)
        names.update(_on_laying(verdict, laid), _on_scoring(verdict, laid))
    return tuple(Ruling(name, text) for name, text in RULINGS.items() if name in names)


def _box_before(audit: Audit, number: int) -> int | None:
    return audit.verdict(number - 1).box if number > 1 else Judge(audit.judge.heading).racks.box


def _on_laying(verdict: Verdict, laid: TurnResult) -> Iterator[str]:
    """Yield the names of the rulings that concern how this turn's tiles were laid."""
    after, new = laid.after, laid.new
    for made in laid.made:
        stands_alone = any(set(line) == made.new.keys() for line in made.lines)
        if stands_alone and len(made.lines) > 1 and not made.breach:
            yield "hung-line"
    for square, tile in new.items():
        if not tile.joker:
            continue
        if any(line.kind == "meld" and square in line.line for line in verdict.working):
            yield "joker-suit"
        if any(there.card == tile.card and s != square for s, there in after.tiles.items()):
            yield "joker-copy"
    kept = without(verdict.rack, as_held(new.values()))
    if not laid.breaches and any(legal_steps(after, kept, after.sections[min(new)])):
        yield "keep-tiles"
    if verdict.box == 0 and verdict.held == len(new) and not after.rules.going_out:
        yield "empty-rack"


def _on_scoring(verdict: Verdict, laid: TurnResult) -> Iterator[str]:
    """Yield the names of the rulings that this turn's score depends on."""
    board, rules = laid.after.board, laid.after.rules
    scoring = [line for line in verdict.working if line.kind]
    if any(line.kind for line in lines_across(verdict.working, verdict.turn.action.plays)):
        yield "line-across"
    for line in scoring:
        if board == STANDARD and (line.tile_bonuses or line.multipliers):
            yield "own-layout"
        if not board.starts.isdisjoint(line.multipliers):
            yield "start-doubles"
        if line.line_bonuses and is_new_through_old_tile(line, laid):
            yield "new-line"
    if not rules.whole_turn_bonus:
        whole = laid.after._replace(rules=rules.toggled("whole-turn-bonus"))
        if total(score_turn(whole, laid.new, laid.lines)) != verdict.score:
            yield "own-line"
    for one, other in combinations(scoring, 2):
        if any(square in one.line and square in other.line for square in laid.new):
            yield "two-lines"
    each_play = sum(total(score_turn(made.after, made.new, made.lines)) for made in laid.made)
    if each_play != verdict.score and not laid.breaches:
        yield "scored-once"
