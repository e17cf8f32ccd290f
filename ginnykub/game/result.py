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
    """The totals of a game, how far it has got, and what is uncertain about the totals.

    The `stage` is `stopped` if the audit stopped at a play whose square is taken or off the board.
    It is `played out` if a table game's box is empty but its end has not been entered.
    """

    by_rules: Totals
    written: Totals
    decided: Totals
    table: Totals
    stage: Stage
    awards: dict[int, int]  # by turn, the scores that count in place of those by the rules
    # Each seat's tally. It is empty if the game is unfinished, or has totals but no turns.
    last_racks: tuple[Tally, ...]
    adjusted_finals: dict[int, bool]  # by seat, whether `Final:` includes its penalties and bonuses
    # What `decided` would be if `Final:` already included the penalties and bonuses. It is None
    # unless that is possible and would change the winner.
    decided_if_included: Totals | None
    # Uncertain turns with a wrong score, which may belong to another turn.
    doubtful_turns: tuple[int, ...]
    estimated_turns: tuple[int, ...]  # turns scored on a board that lacks an earlier turn's tiles

    @property
    def finished(self) -> bool:
        return self.stage == "finished"

    @property
    def is_over(self) -> bool:
        """Return whether the game has a winner, and not merely a leader."""
        return self.stage in ("played out", "finished")

    @property
    def unknown_racks(self) -> tuple[int, ...]:
        """Return the seats of a finished game whose last rack has an unknown value."""
        return tuple(s for s, rack in enumerate(self.last_racks) if rack.rack_source == "unknown")

    @property
    def racks_from_totals(self) -> dict[int, int]:
        """Return the value of each last rack that is inferred from a written total, by seat."""
        racks = enumerate(self.last_racks)
        return {seat: rack.rack_value for seat, rack in racks if rack.rack_source == "total"}

    @property
    def rack_values(self) -> Totals:
        return tuple(rack.rack_value for rack in self.last_racks)

    @property
    def provisional(self) -> bool:
        """Return whether the totals could change when more of the game is known."""
        doubts = (self.doubtful_turns, self.estimated_turns, self.decided_if_included)
        return not self.finished or bool(self.unknown_racks) or any(doubts)


def result_of(
    audit: Audit, decisions: Mapping[int, int] | None = None, *, is_dealt: bool = False
) -> Result:
    """Compute the result of an audited record. `decisions` has the awarded scores by turn."""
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
    """Return the scores that count because of the table's decisions, by turn number.

    If an illegal line was allowed to stand, a turn that lengthens it counts its written score too,
    unless that turn has a decision of its own or makes another illegal line.
    """
    awards = dict(decisions)
    if not awards:
        return awards
    standing = {v.number for v in verdicts if _stands(v, awards.get(v.number))}
    for verdict, earlier_turns in lengthenings(verdicts):
        if verdict.turn.claimed is not None and all(map(standing.intersection, earlier_turns)):
            awards.setdefault(verdict.number, verdict.turn.claimed)
    return awards


def _stands(verdict: Verdict, award: int | None) -> bool:
    """Return whether an award lets a turn stand that the rules would give fewer points.

    The award must be above the score by the rules, and equal the written score if there is one.
    """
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
    """Return the `decided` totals as they would be if `Final:` included penalties and bonuses.

    When a last rack is inferred from a total, nothing shows whether that total includes them, and
    we assume that it does not. Return None if the other assumption gives the same winner.
    """
    other = list(decided)
    for seat, tally in enumerate(audit.end.tallies):
        adjustment = audit.record.adjustment_of(seat)
        is_open = tally.rack_source == "total" and tally.rack_value + adjustment >= 0
        if is_open or is_result_alone:
            other[seat] -= adjustment
    return tuple(other) if winners(other) != winners(decided) else None
