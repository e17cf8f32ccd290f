"""Showing what a proposal changes, and storing it."""

from ginnykub.app import App, Proposal

from ..prompting import confirm, is_interactive
from ..show.output import print_json, say


def offer_shift(app: App, proposal: Proposal) -> Proposal:
    """On a terminal, the proposal with the later turns shifted, if it needs that and they agree."""
    offer = proposal.shift_offer
    if not (offer and is_interactive() and confirm(f"{offer} Shift to the players who were due?")):
        return proposal
    return app.propose_instead(proposal, offer.change)


def ask_about_total(app: App, proposal: Proposal) -> Proposal:
    """On a terminal, ask whether a written total should change with a corrected score."""
    if not (proposal.keeping_total and is_interactive()):
        return proposal
    keeping = app.propose_instead(proposal, proposal.keeping_total)
    say("A last rack is worked out from the written total, so this can mean two things.")
    for meaning, each in (
        ("The table added up what was written before, so the total changes too", proposal),
        ("The sheet was copied wrongly, and its total is right", keeping),
    ):
        say(f"  {meaning}. {each.after.totals_text}: {each.after.outcome}.")
    return proposal if confirm("Does the total change too?") else keeping


def show_and_commit(
    app: App, proposal: Proposal, *, json: bool, ask: bool = False, dry_run: bool = False
) -> bool:
    """Returns whether it was stored."""
    lines, receipt = proposal.changes.lines(), proposal.receipt
    effect = "\n".join(lines) or "That changes nothing."
    stored = not (proposal.is_empty or dry_run)
    asking = stored and ask and is_interactive()
    if asking:
        say(effect)
        stored = confirm("Store this?")
    if stored:
        receipt = app.commit(proposal).game.receipt  # first, as the reader of a pipe may be gone
    if not asking:
        say(effect)
    say(f"Stored. The receipt is now {receipt}" if stored else "Nothing was stored.", "dim")
    if json:
        print_json({"id": proposal.game_id, "stored": stored, "changes": lines, "receipt": receipt})
    return stored
