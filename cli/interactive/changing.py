"""Showing what a proposal changes, and storing it."""

from ginnykub.app import App
from ginnykub.app.proposals import Proposal

from ..prompting import confirm, is_interactive
from ..show.output import print_json, say


def offer_shift(app: App, proposal: Proposal) -> Proposal:
    """On a terminal, the proposal with the later turns shifted, if it needs that and they agree."""
    offer = proposal.shift_offer
    if not (offer and is_interactive() and confirm(f"{offer} Shift to the players who were due?")):
        return proposal
    by, why = proposal.signature["by"], proposal.signature["why"]
    return app.propose(proposal.game_id, offer.change, by=by, why=why, receipt=proposal.receipt)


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
