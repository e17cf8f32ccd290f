"""The `serve` command, which runs the browser front end."""

import io
import os
import threading
import webbrowser
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Option

from ginnykub.web.access_policy import AccessPolicy, Role

from ..options import Db
from ..show.output import has_unicode, warn

# The seconds to wait for a locked archive. After that the browser gets an error, and can try again.
_LOCK_WAIT = "3"
# These colours are exact, because a terminal's theme may change those that have names.
_WHITE_ON_BLACK, _ALL_WHITE = "#ffffff on #000000", "#ffffff on #ffffff"
_IF_PHONES_CANNOT_CONNECT = """If a phone cannot connect:
- Put it on the same Wi-Fi as this computer. Guest Wi-Fi often keeps devices apart.
- Turn off any VPN, on the phone and on this computer.
- Let Python accept connections through this computer's firewall, on port {port}."""


def serve(
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="The port. Default: 8747, or the next that is free."),
    ] = None,
    share: Annotated[
        bool, Option("--share", help="Let in phones on this network that have the link.")
    ] = False,
    address: Annotated[
        str | None, Option(help="With --share, listen only on this IPv4 address of the computer.")
    ] = None,
    host_name: Annotated[
        str | None, Option(metavar="NAME", help="With --share, put this name in the links.")
    ] = None,
    open_browser: Annotated[bool, Option("--open/--no-open", help="Open it in a browser.")] = True,
    db: Db = None,
) -> None:
    """Keep score and settle arguments in a browser, until Ctrl-C.

    Example: ginnykub serve --share
    """
    from ginnykub.web import server  # This avoids loading FastAPI for `--help`.

    def announce(policy: AccessPolicy) -> None:
        print(policy.link(), flush=True)
        _show_links(policy)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[policy.link()], daemon=True).start()

    os.environ.setdefault("GINNYKUB_WAIT", _LOCK_WAIT)
    server.serve(db, announce, port=port, share=share, address=address, name=host_name)


def _show_links(policy: AccessPolicy) -> None:
    if not policy.is_shared:
        warn("Only this computer can open that. For phones, add --share. Ctrl-C stops the server.")
        return
    # The advice comes first, so that it cannot push the code off a small screen.
    warn(_IF_PHONES_CANNOT_CONNECT.format(port=policy.port))
    if others := policy.other_addresses:
        warn(f"- Try another of this computer's addresses: {', '.join(others)}.")
        warn(f"  To put one in the code, start again with --host-name {others[0]}.")
    warn("Whoever has the link above, or scans this code, can keep score and change any game:")
    Console(stderr=True).print(_qr_code(policy.link()), soft_wrap=True)
    print(f"To watch only: {policy.link(Role.WATCHER)}", flush=True)
    warn("This is plain HTTP, for a network that you trust. Ctrl-C stops the server.")
    warn("If a phone cannot connect, see the advice above the code.")


def _qr_code(link: str) -> Text:
    """Return a link's QR code, which is black on white whatever the terminal's own colours are."""
    import segno  # This avoids loading the QR code library for `--help`.

    code = segno.make(link, micro=False)
    if has_unicode():
        drawn = io.StringIO()
        code.terminal(drawn, border=2, compact=True)  # this draws the light parts as blocks
        return Text(drawn.getvalue().removesuffix("\n"), _WHITE_ON_BLACK)
    rows = ("".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2))
    text = Text("\n".join(rows), _WHITE_ON_BLACK)
    text.highlight_regex("#+", _ALL_WHITE)
    return text
