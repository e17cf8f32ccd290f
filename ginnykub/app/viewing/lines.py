"""Scores one line of tiles with no board, and quotes the rules that gave it that score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ginnykub.app.access import Jobs
from ginnykub.app.changes.entries import tile_named
from ginnykub.archive.settings import RuleNames, board_and_rules
from ginnykub.audit.turn_view import LineWorking
from ginnykub.errors import RecordError
from ginnykub.game.auditor import Finding, finding_of
from ginnykub.messages import Message, Notation
from ginnykub.records import limits
from ginnykub.records.formats.line_notation import colour_named, is_line, read_line
from ginnykub.rules.board import CENTRE, PLAIN, START
from ginnykub.rules.breaches import RULES, Breach
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.loose_line import LineTile, LooseLine, readings_of
from ginnykub.rules.rulings import RULINGS
from ginnykub.rules.scoring import value_of
from ginnykub.rules.tiles import ACE, JOKER, copies_of, tiles_text
from ginnykub.rules.working import bonuses_of, sum_of

__all__ = ["LineJobs", "ScoredLine", "is_line"]

_ONLY_LINE = (
    "This is taken to be the turn's only line. Under whole-turn-bonus the scores of several lines "
    "cannot just be added up, so score such a turn on a board."
)


@dataclass(frozen=True)
class ScoredLine:
    """The referee's judgement of one meld or run, with no board.

    Attributes:
        score: The points that the rules give the line.
        findings: The rules that it breaks, including a written score that is wrong.
        working: How the line was scored.
        assumptions: Sentences about anything that had to be assumed, such as the card that a joker
            stands for.
        rules: The rules that decided the score. Each says whether it is published, is this
            project's ruling, or is a house rule.
    """

    score: int
    findings: tuple[Finding, ...]
    working: tuple[LineWorking, ...]
    assumptions: tuple[str, ...]
    rules: tuple[str, ...]


class LineJobs(Jobs):
    """The jobs that score a line with no board. Nothing is stored."""

    def score_text(self, text: str, rules: RuleNames | None = None) -> ScoredLine:
        """Score a line that is typed as in `(5H 6H 7H) 8H 9H:red`."""
        return _scored_line(*read_line(text), rules)

    def score_tiles(
        self, tiles: Sequence[tuple[str, str, bool]], rules: RuleNames | None = None
    ) -> ScoredLine:
        """Score a line that is given as each tile, its square's colour and whether it is old."""
        line = [
            LineTile(tile_named(tile), colour_named(colour), old) for tile, colour, old in tiles
        ]
        return _scored_line(line, None, rules)


def _scored_line(line: list[LineTile], written: int | None, rules: RuleNames | None) -> ScoredLine:
    if all(each.is_old for each in line):
        raise RecordError("No tile is new, so nothing scores. Mark only the old tiles as old.")
    if len(line) > limits.TILES:
        raise RecordError(f"There are {len(line)} tiles here; the limit is {limits.TILES}.")
    readings = readings_of(line, board_and_rules("standard", rules)[1])
    by_score = {each.scored.score: tiles_text(each.scored.tiles) for each in reversed(readings)}
    if len(by_score) > 1:
        choices = "; or ".join(f"{tiles} for {score}" for score, tiles in sorted(by_score.items()))
        raise RecordError(f"The score depends on what the jokers are: {choices}. Name them.")
    position, scored, breach = reading = readings[0]
    if not breach and written not in (None, scored.score):
        breach = Breach("wrong-score", "wrong-score", {"written": written, "score": scored.score})
    working = LineWorking(
        line=(scored.kind or "line").capitalize(),
        tiles=tiles_text(scored.tiles),
        sum=sum_of(scored),
        bonuses=bonuses_of(scored, position, lambda square: f"{position.tiles[square]}:"),
        score=scored.score,
    )
    is_named = scored.tiles == tuple(each.tile for each in line)
    named = Message("The line is taken to be ", Notation(working.tiles), ".")
    multiplies_turn = position.rules.whole_turn_bonus and not reading.breach
    return ScoredLine(
        score=scored.score,
        findings=(finding_of(breach, 1, None),) if breach else (),
        working=(working,),
        assumptions=(*[named] * (not is_named), *[_ONLY_LINE] * multiplies_turn, *_doubts(line)),
        rules=tuple(_rules_applied(line, reading)),
    )


def _doubts(line: Sequence[LineTile]) -> Iterator[str]:
    """Yield a sentence for each reason why a line, though scored, cannot be one turn of a game."""
    if sum(not each.is_old for each in line) > FULL_RACK:
        yield f"One turn lays at most {FULL_RACK} tiles, so some of these must be old."
    if sum(each.colour in (START, CENTRE) for each in line) > 1:
        yield "A line may not cover two start squares."
    if sum(each.tile.joker for each in line) > (most := copies_of(JOKER, players=4)):
        yield f"No game has more than {most} jokers."


def _rules_applied(line: Sequence[LineTile], reading: LooseLine) -> Iterator[str]:
    position, scored, breach = reading
    if breach:
        yield from map(_ruling, breach.rests_on)
        if not breach.rests_on:
            yield _published(RULES["bad-line"].published)
        return
    yield _published("A meld or run scores all its tiles, old and new.")
    if any(tile.joker for tile in scored.tiles):
        yield _published("A joker is worth 0.")
    if scored.values != [value_of(tile, scored.kind) for tile in scored.tiles]:
        yield _house_rule("high-ace")
    elif any(tile.rank == ACE and not tile.joker for tile in scored.tiles):
        yield _published("An ace is worth 1 in a run and 15 in a meld.")
    if scored.tile_bonuses:
        yield _published("Yellow doubles and green triples the tile on it.")
    if any(each.is_old and each.colour != PLAIN for each in line):
        yield _published("A square gives its bonus only in the turn in which it is covered.")
    if any(not each.is_old and each.colour in (START, CENTRE) for each in line):
        yield (
            _house_rule("plain-starts") if position.rules.plain_starts else _ruling("start-doubles")
        )
    if scored.multipliers and position.rules.whole_turn_bonus:
        yield _house_rule("whole-turn-bonus")
    if scored.multipliers and not scored.is_new:
        yield _house_rule("old-line-bonus")
    elif scored.line_bonuses:
        yield _published(
            "Red doubles and blue triples a new line. They do nothing for a line that was only "
            "lengthened."
        )
        if any(each.is_old for each in line):
            yield _ruling("new-line")


def _published(text: str) -> str:
    return f"Published rule: {text}"


def _ruling(name: str) -> str:
    return f"Ruling: {RULINGS[name]}"


def _house_rule(name: str) -> str:
    return f"House rule {name}: {HOUSE_RULES[name]}"
