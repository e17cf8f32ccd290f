"""A real server on loopback, and phones in Chromium that use it, for benchmarks and tests."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from playwright.sync_api import Browser, Error, Locator, Page, sync_playwright

from ginnykub.game.judge import Verdict
from ginnykub.rules.plays import squares_of
from ginnykub.rules.squares import square_name

HOST = "table.test"  # not localhost, which alone would be a secure context
_DOUBLE_TAP = 400  # milliseconds after a dialog or a card, in which a tap may not be taken


class Server:
    """`ginnykub serve` as a process. Shared, it still listens on loopback alone."""

    def __init__(
        self, places: Mapping[str, str] | None = None, share: bool = True, port: int = 0
    ) -> None:
        words = [sys.executable, "-m", "ginnykub", "serve", "--no-open", "--port", str(port)]
        words += ["--share", "--address", "127.0.0.1", "--host-name", HOST] if share else []
        self.process = subprocess.Popen(
            words,
            env={**os.environ, **(places or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self.process.stdout
        self.link = self.process.stdout.readline().strip()
        assert self.link, self.process.communicate()[1]
        self.watch_link = self.process.stdout.readline().split()[-1] if share else ""
        self.root = "/".join(self.link.split("/")[:3])
        self.port = int(self.root.rpartition(":")[2])

    def kill(self) -> str:
        """Returns what it wrote to standard error."""
        self.process.kill()
        return self.process.communicate()[1]


@contextmanager
def chromium() -> Iterator[Browser]:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


class Phone:
    """It counts its taps. Having to slide the board to a square counts as one more."""

    def __init__(self, browser: Browser, link: str, **options: Any) -> None:
        usual: dict[str, Any] = {
            "viewport": {"width": 360, "height": 740},
            "has_touch": True,
            "is_mobile": True,
        }
        self.page: Page = browser.new_context(**usual | options).new_page()
        self.page.goto(link)
        self.root, self.taps = self.page.url.rstrip("/"), 0
        self._card_tapped = 0.0

    def go(self, path: str) -> None:
        self.page.goto(self.root + path)

    def tap(self, target: Locator) -> None:
        target.tap()
        self.taps += 1

    def press(self, label: str) -> None:
        """A button or a link: in the dialog on top, if one is open."""
        within: Locator | Page = self.page
        if in_dialog := (dialog := self.page.locator("dialog[open]")).count():
            self._let_a_dialog_settle()
            within = dialog.last
        found = within.get_by_role("button", name=label, exact=True)
        self.tap(found.or_(within.get_by_role("link", name=label, exact=True)))
        if in_dialog:
            self._let_a_dialog_settle()

    def answer(self, label: str) -> None:
        """In a dialog that is about to open."""
        self.page.locator("dialog").get_by_role("button", name=label, exact=True).last.wait_for()
        self.press(label)

    def square(self, name: str) -> Locator:
        return self.page.locator(f'#board [data-square="{name}"]')

    def lay(self, square: str, tile: str) -> None:
        keys = self.page.locator("#panel .key")
        if self.square(square).get_attribute("aria-selected") != "true":
            self.taps += not self._is_in_view(square)
            self._let_a_double_tap_pass()
            self.tap(self.square(square))
        self.page.locator("#panel .word-key").first.wait_for()
        self._let_a_double_tap_pass()
        if tile.startswith("*"):
            self.press("Joker")
        if not (key := keys.and_(self.page.locator(f'[data-tile="{tile}"]'))).count():
            self.press("Other")
        self.tap(key)
        self._card_tapped = time.monotonic()
        self.page.locator("#panel :is(.word-key, .offers p)").first.wait_for()

    def lay_from_rack(self, square: str, tile: str) -> None:
        """On a screen with a rack. A joker is named, unless only one card fits."""
        if self.square(square).get_attribute("aria-selected") != "true":
            self._let_a_double_tap_pass()
            self.tap(self.square(square))
        self._let_a_double_tap_pass()
        held = "*" if tile.startswith("*") else tile
        self.tap(self.page.locator(f'.rack [data-tile="{held}"]').first)
        self._card_tapped = time.monotonic()
        laid = self.square(square).and_(self.page.locator(f'[data-tile="{tile}"]'))
        naming = self.page.locator(f'.likely [data-tile="{tile}"]')
        laid.or_(naming).first.wait_for()
        if naming.count():
            self._let_a_double_tap_pass()
            self.tap(naming)
            self._card_tapped = time.monotonic()
        self.page.locator("#panel .status > *").first.wait_for()

    def enter(self, verdict: Verdict) -> None:
        """A turn, up to its last tap: play by play, each from the left or the top."""
        action = verdict.turn.action
        if action.kind != "play":
            self.press(action.kind.capitalize())
            return
        assert verdict.before
        covered = dict(verdict.before.tiles)
        for play in action.plays:
            for square in squares_of(play, covered):
                if square in verdict.new and square not in covered:
                    covered[square] = verdict.new[square]
                    self.lay(square_name(square), covered[square].text)
        self.tap(self.page.locator("#confirm"))

    def wait_for_turn(self, number: int) -> None:
        self.page.locator(f'#sheet [href="#turn-{number}"]').wait_for(state="attached")

    def _let_a_dialog_settle(self) -> None:
        """By the page's own clock, which on a busy machine may be behind."""
        wait = "ms => new Promise(done => requestAnimationFrame(() => setTimeout(done, ms)))"
        with suppress(Error):  # its answer led to another page
            self.page.evaluate(wait, _DOUBLE_TAP)

    def _let_a_double_tap_pass(self) -> None:
        since = 1000 * (time.monotonic() - self._card_tapped)
        self.page.wait_for_timeout(max(0, _DOUBLE_TAP - since))

    def _is_in_view(self, square: str) -> bool:
        at, frame = (e.bounding_box() for e in (self.square(square), self.page.locator("#board")))
        assert at and frame
        across, down = (
            at["x"] + at["width"] / 2 - frame["x"],
            at["y"] + at["height"] / 2 - frame["y"],
        )
        return 0 < across < frame["width"] and 0 < down < frame["height"]
