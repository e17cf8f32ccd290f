"""The `serve` command, which runs the browser front end."""

import os
import sys
import threading
import webbrowser
from typing import Annotated

from typer import Option

from ginnykub.web.access_policy import AccessPolicy, Role

from ..options import Db
from ..show.output import has_unicode, warn

# The seconds to wait for a locked archive. After that the browser gets an error, and can try again.
_LOCK_WAIT = "3"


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
    import segno  # This avoids loading the QR code library for `--help`.

    if not policy.is_shared:
        warn("Only this computer can open that. For phones, add --share. Ctrl-C stops the server.")
        return
    warn("Whoever has that link, or scans this code, can keep score and change any game:")
    segno.make(policy.link(), micro=False).terminal(sys.stderr, border=2, compact=has_unicode())
    print(f"To watch only: {policy.link(Role.WATCHER)}", flush=True)
    warn("This is plain HTTP, for a network that you trust. Ctrl-C stops the server.")
