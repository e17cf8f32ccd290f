"""A game's result in words. The figures all come from `game/result.py`."""

from collections.abc import Iterator, Sequence

from ginnykub.game.auditor import Audit
from ginnykub.game.game import GameState
from ginnykub.game.result import Result
from ginnykub.messages import Message, UserText, joined
from ginnykub.rules.flow import winners


def by_player(players: Sequence[str], values: Sequence[int]) -> dict[str, int]:
    return dict(zip(players, values, strict=True))


def totals_text(players: Sequence[str], totals: Sequence[int]) -> Message:
    """Return text such as `North 364, South 363`."""
    pairs = zip(players, totals, strict=True)
    return joined(", ", (Message(UserText(name), f" {total}") for name, total in pairs))


def standing(players: Sequence[str], totals: Sequence[int], is_over: bool) -> Message:
    """Return text such as `South wins by 12` or `North leads by 3`."""
    ahead = [UserText(players[seat]) for seat in winners(totals)]
    if len(ahead) > 1:
        return Message(joined(" and ", ahead), " share the win" if is_over else " are level")
    first, second = sorted(totals, reverse=True)[:2]
    return Message(ahead[0], f" {'wins' if is_over else 'leads'} by {first - second}")


def outcome_of(game: GameState) -> Message:
    """Return text that says who wins or leads, by the totals with the table's decisions."""
    return standing(game.heading.players, game.result.decided, game.result.is_over)


def decided_label(result: Result) -> str:
    """Return the heading for the `decided` totals, which is simpler if no decision changed them."""
    return "By the rules" if result.decided == result.by_rules else "With the table's decisions"


def table_label(result: Result) -> str:
    """Return the heading for the `table` totals, which is simpler if no decision changed them."""
    return "As written" if result.table == result.written else "By the table's own count"


def summary_of(game: GameState) -> Message:
    """Return sentences that say who won, and whether the audit or any decision changes that."""
    result, audit = game.result, game.audit
    by_rules, written, decided = (
        standing(audit.players, totals, result.is_over)
        for totals in (result.by_rules, result.written, result.decided)
    )
    is_checked = any(verdict.after for verdict in audit.verdicts)
    is_unstarted = not (game.record.turns or result.finished)
    basis = "By the rules, " if is_checked or is_unstarted else "On the written scores, "
    sentences = ["This game is void."] if game.is_void else []
    sentences.append(Message(basis, by_rules, " (provisional)." if result.provisional else "."))
    if audit.stops_short:
        sentences.append(f"Nothing after turn {len(audit.verdicts) - 1} is counted.")
    elif result.written != result.by_rules:
        is_same = winners(result.written) == winners(result.by_rules)
        who = "winner" if result.is_over else "leader"
        effect = f": the {who} {'does not change' if is_same else 'changes'}."
        sentences.append(Message("As written, ", written, effect))
    if result.decided != result.by_rules:
        sentences.append(Message("With the table's decisions, ", decided, "."))
    if result.stage == "played out":
        sentences.append(
            "The box is empty, so the game counts in the league. The result will be final once the "
            "tiles left on each rack are entered."
        )
    return joined(" ", sentences)


def in_brief(game: GameState) -> Message:
    """Return text such as `29 turns, 1 finding. North 364, South 363: North wins by 1.`"""
    audit, result, count = game.audit, game.result, len(game.record.turns)
    facts = [f"{count} turn{'' if count == 1 else 's'}" if count else "No turns"]
    if count and not any(verdict.after for verdict in audit.verdicts):
        facts.append("scores only")
    if found := len(audit.findings):
        facts.append(f"{found} finding{'' if found == 1 else 's'}")
    if date := game.heading.header("date"):
        facts.append(Message("dated ", UserText(date)))
    totals = totals_text(audit.players, result.decided)
    text = Message(joined(", ", facts), ". ", totals, ": ", outcome_of(game), ".")
    if winners(result.written) == winners(result.by_rules) or audit.stops_short:
        return text
    written = standing(audit.players, result.written, result.is_over)
    return Message(text, " As written, ", written, ".")


def result_assumptions(audit: Audit, result: Result) -> Iterator[str]:
    """Yield a sentence for each assumption made about the last racks and the written totals."""
    players = audit.players
    if racks := result.racks_from_totals:
        values = totals_text([players[seat] for seat in racks], list(racks.values()))
        yield Message(
            "The value of each last rack is worked out as the player's scores minus their written "
            "total: ",
            values,
            ".",
        )
    including = [seat for seat, is_included in result.adjusted_finals.items() if is_included]
    for seat in including:
        name = UserText(players[seat])
        yield Message(name, "'s written total includes their penalties and bonuses.")
    if len(including) < len(result.adjusted_finals):
        which = "other written" if including else "written"
        yield f"The {which} totals are assumed not to include the penalties and bonuses."
    if result.decided_if_included:
        yield Message(
            "That assumption decides the winner: ",
            standing(players, result.decided, True),
            ", but if the totals include them, ",
            standing(players, result.decided_if_included, True),
            ". To settle it, give the last racks in 'Left:', or give the totals without the "
            "penalties and bonuses in 'Final:'.",
        )
