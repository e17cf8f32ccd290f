"""A game's result. Audits, SQL views, pages and the league all read it from here.

A game has four totals for each player, and each has one name throughout the code:

    by_rules   The scores by the rules, less the last rack.
    written    The scores as they were written, less the last rack, or the total in `Final:`.
    decided    `by_rules` with the table's decisions, penalties and bonuses. This one counts.
    table      `written` with the same decisions, penalties and bonuses.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ginnykub.game.auditor import Audit
from ginnykub.game.bad_lines import lengthenings
from ginnykub.game.ending import Tally
from ginnykub.game.judge import Verdict
from ginnykub.rules.flow import winners

Totals = tuple[int, ...]  # one for each seat
Stage = Literal["under way", "stopped", "played out", "finished"]


@dataclass(frozen=True)
class Result:
    """The totals of a game, how far it has got, and what is uncertain about them.

    A game is `stopped` at a play that cannot lie on the board. It is `played out` when it is being
    recorded at a table and the box is empty, but its end has not been entered.
    """

    by_rules: Totals
    written: Totals
    decided: Totals
    table: Totals
    stage: Stage
    awards: dict[int, int]  # by turn, the scores that count in place of those by the rules
    last_racks: tuple[Tally, ...]  # by seat; empty if the game is unfinished or only a result
    adjusted_finals: dict[int, bool]  # by seat, whether `Final:` includes its penalties and bonuses
    # If `Final:` may include them after all, and the winner would then change, `decided` with that.
    decided_if_included: Totals | None
    doubtful_turns: tuple[int, ...]  # their score is wrong, unless another turn's is
    estimated_turns: tuple[int, ...]  # scored on a board from which an earlier turn is missing

    @property
    def finished(self) -> bool:
        return self.stage == "finished"

    @property
    def is_over(self) -> bool:
        """Whether the game has a winner, and not merely a leader."""
        return self.stage in ("played out", "finished")

    @property
    def unknown_racks(self) -> tuple[int, ...]:
        """The seats of a finished game whose last rack's value is not known."""
        return tuple(s for s, rack in enumerate(self.last_racks) if rack.rack_source == "unknown")

    @property
    def racks_from_totals(self) -> dict[int, int]:
        """By seat, the value of each last rack that is worked out from the written total."""
        racks = enumerate(self.last_racks)
        return {seat: rack.rack_value for seat, rack in racks if rack.rack_source == "total"}

    @property
    def rack_values(self) -> Totals:
        return tuple(rack.rack_value for rack in self.last_racks)

    @property
    def provisional(self) -> bool:
        """Whether the totals could change when more of the game is known."""
        doubts = (self.doubtful_turns, self.estimated_turns, self.decided_if_included)
        return not self.finished or bool(self.unknown_racks) or any(doubts)


def result_of(
    audit: Audit, decisions: Mapping[int, int] | None = None, *, is_dealt: bool = False
) -> Result:
    """Work out the result of an audited record. `decisions` has the scores set by disputes."""
    record, judge, tallies = audit.record, audit.judge, audit.end.tallies
    seats = range(len(audit.players))
    is_result_alone = bool(tallies and not audit.verdicts) and all(
        t.final is not None for t in tallies
    )
    awards = awards_of(audit.verdicts, decisions or {})
    over_rules, over_written = [0 for _ in seats], [0 for _ in seats]
    for number, award in awards.items():
        if number <= len(audit.verdicts):
            verdict = audit.verdicts[number - 1]
            over_rules[verdict.turn.seat] += award - verdict.score
            over_written[verdict.turn.seat] += award - verdict.written_score

    by_rules, written, decided, table, adjusted_finals = [], [], [], [], {}
    for seat, scored in enumerate(judge.written_totals()):
        tally = tallies[seat] if tallies else Tally(scored, None, 0, "unknown", None)
        adjustment = record.adjustment_of(seat)
        total = tally.scored - tally.rack_value if tally.final is None else tally.final
        in_final = tally.points_included(adjustment) if tally.rack_source == "given" else 0
        by_rules.append(total if is_result_alone else judge.totals[seat] - tally.rack_value)
        written.append(total - in_final)
        decided.append(by_rules[seat] + over_rules[seat] + adjustment)
        extras = (over_written[seat], adjustment)
        table.append(total - tally.points_included(*extras) + sum(extras))
        if tally.final is not None and any(each.seat == seat for each in record.adjustments):
            adjusted_finals[seat] = bool(in_final)

    return Result(
        by_rules=tuple(by_rules),
        written=tuple(written),
        decided=tuple(decided),
        table=tuple(table),
        stage=_stage_of(audit, is_dealt),
        awards=awards,
        last_racks=() if is_result_alone else tallies,
        adjusted_finals=adjusted_finals,
        decided_if_included=_decided_if_included(audit, tuple(decided), is_result_alone),
        doubtful_turns=audit.doubtful_turns,
        estimated_turns=tuple(verdict.number for verdict in audit.verdicts if verdict.is_estimate),
    )


def awards_of(verdicts: list[Verdict], decisions: Mapping[int, int]) -> dict[int, int]:
    """Return, by turn, the scores that count because of the table's decisions.

    Where an illegal line was allowed to stand, a turn that lengthens it counts its written score
    too, unless it has a decision of its own or makes another illegal line.
    """
    awards = dict(decisions)
    if not awards:
        return awards
    standing = {v.number for v in verdicts if _stands(v, awards.get(v.number))}
    for verdict, makers in lengthenings(verdicts):
        if verdict.turn.claimed is not None and all(map(standing.intersection, makers)):
            awards.setdefault(verdict.number, verdict.turn.claimed)
    return awards


def _stands(verdict: Verdict, award: int | None) -> bool:
    """The table gave the turn what it had written or, if it wrote nothing, more than the rules."""
    if award is None or award <= verdict.score:
        return False
    return verdict.turn.claimed in (None, award)


def _stage_of(audit: Audit, is_dealt: bool) -> Stage:
    if audit.end.tallies:
        return "finished"
    if audit.judge.halted:
        return "stopped"
    is_played_out = audit.verdicts and audit.judge.racks.box == 0 and not is_dealt
    return "played out" if is_played_out else "under way"


def _decided_if_included(audit: Audit, decided: Totals, is_result_alone: bool) -> Totals | None:
    """A total from which the last rack is worked out may or may not include the adjustments.

    We take it that it does not. Return the totals for the other reading if that changes the winner.
    """
    other = list(decided)
    for seat, tally in enumerate(audit.end.tallies):
        adjustment = audit.record.adjustment_of(seat)
        is_open = tally.rack_source == "total" and tally.rack_value + adjustment >= 0
        if is_open or is_result_alone:
            other[seat] -= adjustment
    return tuple(other) if winners(other) != winners(decided) else None
