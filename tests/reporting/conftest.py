from pathlib import Path

import pytest


@pytest.fixture
def offline(browser):
    """Yield a function that opens a file in a browser with the network off.

    The test fails if a page logs an error, opens a native dialog or makes an HTTP request.
    """
    contexts, trouble = {}, []

    def open_file(path, width=1280, link="", charts=True, scripts=True):
        if scripts not in contexts:
            contexts[scripts] = browser.new_context(offline=True, java_script_enabled=scripts)
        page = contexts[scripts].new_page()
        page.set_viewport_size({"width": width, "height": 900 if width > 500 else 740})
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("dialog"), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith("http") and trouble.append(r.url))
        page.goto(Path(path).resolve().as_uri() + link)
        if charts and scripts:
            page.wait_for_function("() => !document.querySelector('.chart:not(:has(.main-svg))')")
        return page

    yield open_file
    for context in contexts.values():
        context.close()
    assert trouble == []


@pytest.fixture
def report(offline, run):
    """Return a function that runs `ginnykub report` and opens the result in the browser."""

    def report(*words, **options):
        return offline(run("report", *words, "--effort", "quick", "--json").json["path"], **options)

    return report
