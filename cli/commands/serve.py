"""The browser front end."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..options import Db

if TYPE_CHECKING:
    from ginnykub.web.access_policy import AccessPolicy

_PATIENCE = "3"  # seconds for a locked archive, after which a phone is told and may try again


def serve(
    port: Annotated[
        int | None, Option(min=0, max=65535, help="Default: 8747, or the next that is free.")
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
    import os
    import threading
    import webbrowser

    from ginnykub.web import server

    def announce(door: "AccessPolicy") -> None:
        print(door.link(), flush=True)
        _show_links(door)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[door.link()], daemon=True).start()

    os.environ.setdefault("GINNYKUB_WAIT", _PATIENCE)
    server.serve(db, announce, port=port, share=share, address=address, name=host_name)


def _show_links(door: "AccessPolicy") -> None:
    import sys

    import segno

    from ginnykub.web.access_policy import Role

    from ..show.output import has_unicode, warn

    if not door.is_shared:
        warn("Only this computer can open that. For phones, add --share. Ctrl-C stops the server.")
        return
    warn("Whoever has that link, or scans this code, can keep score and change any game:")
    segno.make(door.link(), micro=False).terminal(sys.stderr, border=2, compact=has_unicode())
    print(f"To watch only: {door.link(Role.WATCHER)}", flush=True)
    warn("This is plain HTTP, for a network that you trust. Ctrl-C stops the server.")
