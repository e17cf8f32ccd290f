from pathlib import Path

import pytest


@pytest.fixture
def offline(browser):
    """Yield a function that opens a file in a browser with the network off.

    The test fails if a page logs an error, opens a native dialog or makes an HTTP request.
    """
    context, trouble = browser.new_context(offline=True), []

    def open_file(path, width=1280, link="", charts=True):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900 if width > 500 else 740})
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("dialog"), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith("http") and trouble.append(r.url))
        page.goto(Path(path).resolve().as_uri() + link)
        if charts:
            page.wait_for_function("() => !document.querySelector('.chart:not(:has(.main-svg))')")
        return page

    yield open_file
    context.close()
    assert trouble == []


@pytest.fixture
def report(offline, run):
    """Return a function that runs `ginnykub report` and opens the result in the browser."""

    def report(*words, **options):
        return offline(run("report", *words, "--effort", "quick", "--json").json["path"], **options)

    return report
