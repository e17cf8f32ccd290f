"""Makes the README's picture from the demo game. Run: python docs/picture.py"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import ginnykub

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    game = ginnykub.read_record(ROOT / "ginnykub" / "app" / "demo.txt")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 1400})
        page.set_content(game.report(game.analyze()))
        page.fill("#slider", "15")
        page.locator("#slider").blur()
        page.screenshot(path=ROOT / "reports" / "game.png")
