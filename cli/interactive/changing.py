"""Showing what a proposal changes, and storing it."""

from ginnykub.app import App
from ginnykub.app.proposals import Proposal

from ..prompting import confirm, is_interactive
from ..show.output import print_json, say


def show_and_commit(
    app: App, proposal: Proposal, *, json: bool, ask: bool = False, dry_run: bool = False
) -> None:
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
