"""A real server on loopback, and phones in Chromium that use it.

Besides the tests, `benchmarks/table.py` and `docs/picture.py` use these.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from ginnykub.game.judge import Verdict
from ginnykub.rules.plays import squares_of
from ginnykub.rules.squares import square_name

# Browsers treat localhost as a secure context, which a phone on a real network does not get.
HOST = "table.test"
# The pages' timers, in milliseconds.
DOUBLE_TAP = 400  # After a dialog or a card, a tap may be ignored as half of a double tap.
SETTLING = 700  # At the start of a turn, the buttons that would save it are disabled.
RETRY = 2000  # A change that got no answer is sent again.
# The headless shell comes first because it opens a page in less than half the processor time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_WATCH_FRAGMENT = """link => {
    const note = (is) => document.documentElement.toggleAttribute("data-fragment-changed", is);
    note(false);
    addEventListener("hashchange", () => note(true), { once: true });
    return Boolean(link.getAttribute("href")?.startsWith("#")) && link.hash !== location.hash;
}"""


class Server:
    """A `ginnykub serve` process. Even with `share`, it listens only on loopback."""

    def __init__(
        self, env: Mapping[str, str] | None = None, share: bool = True, port: int = 0
    ) -> None:
        words = [sys.executable, "-m", "ginnykub", "serve", "--no-open", "--port", str(port)]
        words += ["--share", "--address", "127.0.0.1", "--host-name", HOST] if share else []
        self.process = subprocess.Popen(
            words,
            env={**os.environ, **(env or {})},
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
        """Kill the server, and return what it wrote to standard error."""
        self.process.kill()
        return self.process.communicate()[1]


@contextmanager
def chromium() -> Iterator[Browser]:
    """Yield a headless Chromium in which the name `HOST` leads to this machine."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else _BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


class Phone:
    """A touch screen with its own cookies and storage, which has opened `link`.

    It counts its taps, and having to scroll the board to a square counts as one more. With
    `fake_clock`, a pause moves the page's clock forward and takes no real time. The `options` go
    to Playwright's `new_context`.
    """

    def __init__(
        self, browser: Browser, link: str, fake_clock: bool = False, **options: Any
    ) -> None:
        usual: dict[str, Any] = {
            "viewport": {"width": 360, "height": 740},
            "has_touch": True,
            "is_mobile": True,
        }
        self.page: Page = browser.new_context(**usual | options).new_page()
        self._has_fake_clock = fake_clock
        if fake_clock:
            self.page.clock.install()
            # The fake clock dates an event when its time is first read, so read it at once.
            self.page.add_init_script("addEventListener('click', tap => tap.timeStamp, true)")
        self.page.goto(link)
        self.root, self.taps = self.page.url.rstrip("/"), 0
        self._has_just_tapped_a_card = False

    def go(self, path: str) -> None:
        self.page.goto(self.root + path)

    def pause(self, milliseconds: int) -> None:
        """Let that much time pass on the page's clock."""
        if self._has_fake_clock:
            self.page.clock.fast_forward(milliseconds)
        else:
            self.page.wait_for_timeout(milliseconds)

    def tap(self, target: Locator) -> None:
        target.tap()
        self.taps += 1

    def press(self, label: str) -> None:
        """Tap the button or link with this label, in the topmost dialog if one is open."""
        within: Locator | Page = self.page
        if in_dialog := (dialog := self.page.locator("dialog[open]")).count():
            self._let_a_dialog_settle()
            within = dialog.last
        found = within.get_by_role("button", name=label, exact=True)
        target = found.or_(within.get_by_role("link", name=label, exact=True))
        changes_fragment = target.evaluate(_WATCH_FRAGMENT)
        self.tap(target)
        if changes_fragment:  # the page redraws on `hashchange`, which comes after the tap
            self.page.locator("html[data-fragment-changed]").wait_for(state="attached")
        if in_dialog:
            self._let_a_dialog_settle()

    def answer(self, label: str) -> None:
        """Wait for a dialog that has a button with this label, and press that button."""
        self.page.locator("dialog").get_by_role("button", name=label, exact=True).last.wait_for()
        self.press(label)

    def square(self, name: str) -> Locator:
        return self.page.locator(f'#board [data-square="{name}"]')

    def lay(self, square: str, tile: str) -> None:
        """Put a tile on a square of the scorekeeper's screen, which offers every card."""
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
        self._has_just_tapped_a_card = True
        self.page.locator("#panel :is(.word-key, .offers p)").first.wait_for()

    def lay_from_rack(self, square: str, tile: str) -> None:
        """Move a tile from the rack to a square, and name a joker's card if the page asks."""
        if self.square(square).get_attribute("aria-selected") != "true":
            self._let_a_double_tap_pass()
            self.tap(self.square(square))
        self._let_a_double_tap_pass()
        held = "*" if tile.startswith("*") else tile
        self.tap(self.page.locator(f'.rack [data-tile="{held}"]').first)
        self._has_just_tapped_a_card = True
        laid = self.square(square).and_(self.page.locator(f'[data-tile="{tile}"]'))
        naming = self.page.locator(f'.likely [data-tile="{tile}"]')
        laid.or_(naming).first.wait_for()
        if naming.count():
            self._let_a_double_tap_pass()
            self.tap(naming)
            self._has_just_tapped_a_card = True
        self.page.locator("#panel .status > *").first.wait_for()

    def enter(self, verdict: Verdict) -> None:
        """Enter a turn and confirm it, laying each of its plays from the left or the top."""
        action = verdict.turn.action
        if action.kind != "play":
            self.pause(SETTLING)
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
        """Wait until the page takes taps again after a dialog has opened or closed."""
        # The page starts to ignore taps at the moment when it removes a closed dialog.
        self.page.locator("dialog:not([open])").first.wait_for(state="detached")
        self.pause(DOUBLE_TAP)

    def _let_a_double_tap_pass(self) -> None:
        if self._has_just_tapped_a_card:
            self.pause(DOUBLE_TAP)
        self._has_just_tapped_a_card = False

    def _is_in_view(self, square: str) -> bool:
        at, frame = (e.bounding_box() for e in (self.square(square), self.page.locator("#board")))
        assert at and frame
        across, down = (
            at["x"] + at["width"] / 2 - frame["x"],
            at["y"] + at["height"] / 2 - frame["y"],
        )
        return 0 < across < frame["width"] and 0 < down < frame["height"]
