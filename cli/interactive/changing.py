"""Shows what a proposal changes, asks any questions about it, and stores it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..prompting import confirm, is_interactive
from ..show.output import print_json, receipt_text, say, warn

if TYPE_CHECKING:
    from ginnykub.app import App, Proposal


def offer_shift(app: App, proposal: Proposal) -> Proposal:
    """Offer to reassign the later turns if a proposal leaves them with the wrong players.

    Return the proposal to go on with. The offer is made only on a terminal.
    """
    offer = proposal.shift_offer
    if not (
        offer and is_interactive() and confirm(f"{offer} Give them to the players who were due?")
    ):
        return proposal
    return app.propose_instead(proposal, offer.change)


def ask_about_total(app: App, proposal: Proposal) -> Proposal:
    """Ask whether a written total should change with a corrected score.

    Return the proposal to go on with. The question is asked only on a terminal.
    """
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


def warn_about_total(proposal: Proposal, *, ask: bool, stored: bool) -> None:
    """Say that a written total changes with a score, unless the user was asked about it."""
    if proposal.keeping_total and not (ask and is_interactive()):
        how = "undo this and repeat it with --keep-total" if stored else "add --keep-total"
        warn(f"The written total changes with the score. If the total was right, {how}.")


def show_and_commit(
    app: App,
    proposal: Proposal,
    *,
    json: bool,
    ask: bool = False,
    dry_run: bool = False,
    summary: Sequence[str] = (),
) -> bool:
    """Print what a proposal changes, store it, and return whether it was stored.

    With `ask`, a person at a terminal must confirm it first. A `summary` is printed in place of
    the full list of changes.
    """
    lines, receipt = proposal.changes.lines(), proposal.receipt
    effect = "\n".join(summary or lines) or "That changes nothing."
    stored = not (proposal.is_empty or dry_run)
    asking = stored and ask and is_interactive()
    if asking:
        say(effect)
        stored = confirm("Store this?")
    if stored:
        # Store it before printing, because the reader of a pipe may have exited.
        receipt = app.commit(proposal).game.receipt
    if not asking:
        say(effect)
    say(
        f"Stored. The receipt is now {receipt_text(receipt)}" if stored else "Nothing was stored.",
        "dim",
    )
    if json:
        print_json({"id": proposal.game_id, "stored": stored, "changes": lines, "receipt": receipt})
    return stored
