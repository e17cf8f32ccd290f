"""Makes the manual's pictures from generated games. Run: python -m docs.picture"""

import base64
import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

import ginnykub
from ginnykub.app import App, LeagueChoice
from tests.phones import Phone, Server, chromium

ROOT = Path(__file__).parent.parent
DEMO = ROOT / "ginnykub" / "app" / "storage" / "demo.txt"
FRAME = "width: 360px; margin: 12px; border: 1px solid #999; border-radius: 14px"


def report(browser: Browser) -> None:
    game = ginnykub.read_record(DEMO)
    page = browser.new_page(viewport={"width": 1280, "height": 930})
    page.set_content(game.report(game.analyze()))
    page.click("#row-15")
    page.wait_for_selector("#chart-chances .point")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=ROOT / "reports" / "game.png")


def insights(browser: Browser, folder: Path) -> None:
    archive = ginnykub.open_archive(folder / "insights.duckdb")
    for number, bot in enumerate(["random"] * 3 + ["greedy"] * 4 + ["expert"] * 3):
        archive.deal([f"North={bot}", "South=expert"], seed=number).analyze(effort="quick")
    page = browser.new_page(viewport={"width": 1100, "height": 1040})
    page.set_content(App(archive.path).insights.page(LeagueChoice("North"))[1])
    page.wait_for_selector("#chart-stages .point")
    page.screenshot(path=ROOT / "reports" / "insights.png")


def phones(browser: Browser, server: Server) -> None:
    archive, text = ginnykub.open_archive(), DEMO.read_text(encoding="utf-8")
    archive.add(ginnykub.parse_record(text.partition("\n15. ")[0]))
    phone, shots = Phone(browser, server.link, viewport={"width": 360, "height": 700}), []
    phone.page.set_default_timeout(120_000)

    def shoot() -> None:
        phone.page.wait_for_timeout(900)
        shots.append(base64.b64encode(phone.page.screenshot()).decode())

    phone.go("/games/last")
    phone.lay("G10", "JS")
    phone.lay("I10", "JD")
    shoot()
    phone.go("/games/last/turns/5/dispute")
    shoot()
    phone.go("/games/last/turns/13/play-on")
    phone.press("Start")
    phone.page.wait_for_selector(".rack")
    shoot()
    (whole,) = archive.add(DEMO)
    phone.go(f"/games/{whole}/review#turn-15")
    phone.page.wait_for_selector("#moments a")
    shoot()
    page = browser.new_page(viewport={"width": 1600, "height": 800})
    pictures = (f'<img style="{FRAME}" src="data:image/png;base64,{shot}">' for shot in shots)
    page.set_content(f'<div style="display: inline-flex">{"".join(pictures)}</div>')
    page.locator("div").screenshot(path=ROOT / "reports" / "phones.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chromium() as started:
        os.environ |= {"GINNYKUB_HOME": home, "GINNYKUB_DB": f"{home}/games.duckdb"}
        report(started)
        insights(started, Path(home))
        serving = Server()
        try:
            phones(started, serving)
        finally:
            serving.kill()
