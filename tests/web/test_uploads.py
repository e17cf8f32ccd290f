"""Sheets that are uploaded or typed in: their columns, their rules, and stopping a slow one."""

import asyncio
import json
import multiprocessing
import signal
import socket
import sys
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ginnykub.app import Answers, Upload, UploadToRead
from ginnykub.archive.log.store import Log
from ginnykub.errors import RecordError
from ginnykub.web.uploads import UploadReader
from tests.web.helpers import client_of, says

SMALL = {"viewport": {"width": 360, "height": 640}}
UNCLEAR = "game,who,runs,melds\n1,North,212,200\n1,South,188,205\n"
SLOW = "North,South\n" + "".join(f"{300 + n % 97},{300 + n % 89}\n" for n in range(200_000))
reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="it finds processes in /proc")


def upload(phone, text):
    file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": text.encode()}
    phone.page.set_input_files("#file", file)


def season(last_score):
    """Return a sheet of 31 games, each of four rounds."""
    rows = ["Game,North,South"]
    for game in range(1, 32):
        last = last_score if game == 31 else 12
        rows += [f"{game},{40 + game},{70 - game}", f"{game},{game},{2 * game}"]
        rows += [f"{game},{90 - game},{5 + game}", f"{game},9,{last}"]
    return "\n".join(rows)


def stored_after(phone):
    phone.press("Store")
    phone.page.wait_for_url("**/games/*")
    return Log().game("last")


def test_an_unclear_sheet_gets_menus_and_the_choice_is_remembered(empty_server, phones):
    phone = phones(empty_server.link, "/import", **SMALL)
    page = phone.page
    upload(phone, UNCLEAR)
    says(phone, "North 212, South 188", "#understood")
    page.get_by_label("Column 3, runs").select_option("skip")
    says(phone, "as many 'name' as 'score' columns", "#understood")
    page.get_by_label("Column 4, melds").select_option("score")
    says(phone, "North 200, South 205", "#understood")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.screenshot(path="columns.png")
    assert stored_after(phone).result.decided == (200, 205)
    says(phone, "The columns are remembered")

    phone.go("/import")
    upload(phone, UNCLEAR.replace("North", "East").replace("200", "321"))
    says(phone, "East 321, South 205", "#understood")
    says(phone, "You can change them here", "#understood")
    phone.press("Change the columns")
    expect(page.get_by_label("Column 4, melds")).to_have_value("score")


def test_a_question_about_a_sheet_can_be_answered_with_one_of_its_choices(empty_server, phones):
    phone = phones(empty_server.link, "/import", **SMALL)
    upload(phone, UNCLEAR)
    says(phone, "North 212, South 188", "#understood")
    phone.page.get_by_role("button", name="in 'melds'").tap()
    says(phone, "North 200, South 205", "#understood")
    assert stored_after(phone).result.decided == (200, 205)


def test_a_clear_sheet_can_be_read_otherwise_and_takes_the_rules_of_the_page(empty_server, phones):
    phone = phones(empty_server.link, "/import", **SMALL)
    page = phone.page
    page.get_by_text("House rules", exact=True).tap()
    page.check("[value=high-ace]")
    upload(phone, "Round,North,South\n1,20,35\n2,50,41\n3,31,70\n")
    says(phone, "North 101, South 146", "#understood")
    phone.press("Change the columns")
    expect(page.get_by_label("Column 1, Round")).to_have_value("round")
    page.get_by_label("The rows").select_option("games")
    says(phone, "North 31, South 70", "#understood")
    page.get_by_label("The rows").select_option("turns")
    page.check("[value=free-swap]")
    says(phone, "House rules: free-swap, high-ace", "#understood")
    game = stored_after(phone)
    assert (game.result.decided, game.heading.rules.names) == (
        (101, 146),
        ("free-swap", "high-ace"),
    )


def test_a_record_that_names_its_rules_keeps_them(keeper):
    data = b64encode(b"Rules: going-out\nNorth ? = 3\nSouth ? = 4").decode()
    body = {"name": "a.txt", "data": data, "rules": ["high-ace"]}
    assert keeper.post("/api/imports", json=body).json()["sheet"]["rules"] == ["going-out"]


def test_another_game_applies_to_one_game_of_a_season(empty_server, phones):
    phone = phones(empty_server.link, "/import", **SMALL)
    upload(phone, season(12))
    phone.press("Store")
    says(phone, "31 games were stored.")
    phone.go("/import")
    upload(phone, season(21))
    phone.press("It is another game")
    says(phone, "It is the stored game after all", "#understood")
    phone.press("Store")
    says(phone, "1 game was stored. 30 games were stored already.")
    assert (Log().count(), Log().game("last").result.decided) == (32, (170, 158))


def test_a_typed_sheet_keeps_rising_scores_and_refuses_scores_with_no_name(empty_server, phones):
    phone = phones(empty_server.link, "/import", **SMALL)
    page = phone.page
    for seat, name in enumerate(("North", "South", "East")):
        page.fill(f"[name=seat-{seat}]", name)
        for number, score in enumerate((0, 20, 35, 50, 72), 1):
            page.fill(f"[name=score-{number}-{seat}]", str(score + seat))
    page.fill("[name=seat-2]", "")
    phone.press("Read it")
    says(phone, "Player 3 has scores but no name", "#understood")
    expect(page.locator("[name=score-1-2]")).to_be_visible()
    page.fill("[name=seat-2]", "East")
    phone.press("Read it")
    assert stored_after(phone).result.decided == (177, 182, 187)


def test_a_file_that_takes_too_long_is_refused_and_the_next_is_read():
    async def is_abandoned():
        return False

    def read(text):
        asked = UploadToRead(Upload("big.csv", text.encode()), Answers())
        with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop in this one
            return thread.submit(lambda: asyncio.run(reader.read(asked, is_abandoned))).result()

    before, reader = set(multiprocessing.active_children()), UploadReader(time_limit=3)
    try:
        with pytest.raises(RecordError, match=r"big\.csv: reading this file took over 3 seconds"):
            read(SLOW)
        assert read(season(12)).file.count == 31
    finally:
        reader.close()
    assert set(multiprocessing.active_children()) <= before


def seconds_worked(pid):
    """Return a process's time on the processor, or None once it has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else (int(fields[11]) + int(fields[12])) / 100


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def start_slow_upload(server):
    """Send a file to be stored. Return the open connection, and the process that reads it."""

    def children():
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        return {pid for file in tasks for pid in file.read_text().split()}

    others = wait_for(lambda: len(found := children()) > 1 and found)  # One is the engine.
    data = b64encode(SLOW.encode()).decode()
    body = json.dumps({"name": "big.csv", "data": data, "store": True})
    head = f"POST /api/imports HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    phone = socket.create_connection(("127.0.0.1", server.port))
    phone.sendall((head + body).encode())
    busy = wait_for(lambda: [p for p in children() - others if (seconds_worked(p) or 0) > 2.5])
    return phone, busy[0]


@reads_proc
def test_reading_stops_when_the_phone_goes_away(own_server):
    server = own_server(share=False)
    phone, reader = start_slow_upload(server)
    phone.close()
    left = time.monotonic()
    wait_for(lambda: seconds_worked(reader) is None)
    assert time.monotonic() - left < 10
    with client_of(server) as client:
        body = {"name": "a.csv", "data": b64encode(season(12).encode()).decode()}
        assert client.post("/api/imports", json=body).json()["count"] == 31
    assert Log().count() == 0


@reads_proc
def test_reading_stops_on_ctrl_c(own_server):
    server = own_server(share=False)
    phone, reader = start_slow_upload(server)
    with phone:
        server.process.send_signal(signal.SIGINT)
        server.process.wait(timeout=15)
        assert b"nothing was stored" in b"".join(iter(lambda: phone.recv(4096), b""))
    assert (seconds_worked(reader), Log().count()) == (None, 0)
