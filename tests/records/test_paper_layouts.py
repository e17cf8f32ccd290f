"""A random game, laid out in a random mixture of the ways in which people keep score."""

import csv
import io
import random
from contextlib import suppress
from functools import cache
from itertools import accumulate, zip_longest

from hypothesis import example, given, settings

from ginnykub.errors import RecordError, UnclearError
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.source import Answers, ReadOptions
from tests.helpers import NAMES, case, seeds

# Half of the words in each list are unknown to the reader.
TOTAL = ("Total", "Summe", "", "Yhteensä", "Toplam", "Jumla")
RACKS = ("Left", "Rest", "", "Jäljellä", "Kalan")
ROUND = ("Round", "", "#", "Kierros", "El")
LEAD = ("Spread", "Ero", "Fark")


@cache
def real_scores():
    names = ("two-a", "two-b", "two-c", "three", "four-a")
    return [v.score for name in names for v in case(f"games/{name}.txt").audit.verdicts]


def random_game(chooser, players):
    """Return each player's scores, and the values of their last racks."""
    count = len(players)
    scores = chooser.choices(real_scores(), k=chooser.randint(9 * count, 16 * count))
    racks = [sum(chooser.choices(range(2, 11), k=chooser.randint(0, 6))) for _ in players]
    return [scores[seat::count] for seat in range(count)], racks


def columns_of(chooser, players, scores):
    """Return the columns, each with its name, its cells and the seat whose ending is under it."""
    form = chooser.choice(["scores", "scores", "running", "beside"])
    zero = chooser.choice([0, 0, "-"]) if form != "running" else 0
    twin = chooser.choice(["{} total", "Total", "Yht.", "{} Σ"])
    columns, under_totals = [], chooser.random() < 0.5
    for seat, (name, own) in enumerate(zip(players, scores, strict=True)):
        running = list(accumulate(own))
        shown = running if form == "running" else [score or zero for score in own]
        columns.append((name, shown, None if form == "beside" and under_totals else seat))
        if form == "beside":
            columns.append((twin.format(name), running, seat if under_totals else None))
    rounds = list(zip_longest(*scores, fillvalue=0))
    if form == "scores" and chooser.random() < 0.3:
        gaps = [row[0] - row[1] for row in rounds]
        worked_out = chooser.choice([gaps, list(accumulate(gaps)), list(map(sum, rounds))])
        columns.append((chooser.choice(LEAD), worked_out, None))
    return columns


def game_table(chooser, players, style):
    """Return the rows and the result. `style` makes the choices that a sheet's games share."""
    scores, racks = random_game(chooser, players)
    columns, sums = columns_of(style, players, scores), list(map(sum, scores))
    is_labelled = style.random() < 0.7
    rows = [list(row) for row in zip_longest(*(cells for _, cells, _ in columns), fillvalue="")]
    rows = [[number, *row] for number, row in enumerate(rows, 1)]

    def add(label, values):
        rows.append([label, *("" if seat is None else values[seat] for *_, seat in columns)])

    result = [total - rack for total, rack in zip(sums, racks, strict=True)]
    ending = style.choice(["none", "sums", "total", "racks and total", "sums, racks and total"])
    if ending.startswith("sums"):
        add(style.choice(TOTAL), sums)
    if "racks" in ending:
        add(
            style.choice(RACKS), [rack * sign for sign in [style.choice([1, -1])] for rack in racks]
        )
    if "total" in ending:
        add(style.choice(TOTAL), result)
    else:
        result = sums
    if is_labelled and ending != "none" and style.random() < 0.4:
        add(style.choice(["Average", "Keskiarvo"]), [round(sum(s) / len(s), 1) for s in scores])
        add(style.choice(["Best", "Paras"]), list(map(max, scores)))
        add(style.choice(["Winner", "Voittaja"]), [players[0], "", "", ""])
    header = [style.choice(ROUND), *(name for name, _, _ in columns)]
    rows = [header, *rows]
    return [row if is_labelled else row[1:] for row in rows], dict(
        zip(players, result, strict=True)
    )


def games_sheet(chooser):
    players, style = NAMES[: chooser.choice([2, 2, 3, 4])], chooser.random()
    games = [
        game_table(chooser, players, random.Random(style)) for _ in range(chooser.choice([1, 1, 2]))
    ]
    tables, is_plain = [rows for rows, _ in games], len(games[0][0][0]) <= len(players) + 1
    if is_plain and chooser.random() < 0.25:
        tables = [[list(column) for column in zip(*rows, strict=True)] for rows in tables]
    return [row for rows in tables for row in (*rows, [])], [result for _, result in games]


def season_sheet(chooser):
    results = []
    for _ in range(chooser.randint(1, 9)):
        players = sorted(chooser.sample(NAMES, chooser.randint(2, 4)), key=NAMES.index)
        results.append({name: chooser.randint(200, 700) for name in players})
    dates = [f"2026-10-{day:02}" for day in range(1, len(results) + 1)]
    key, labels = chooser.choice(
        [("Date", dates), ("Päivä", dates), ("Game", range(1, 10)), ("Peli", range(1, 10))]
    )
    if chooser.random() < 0.5:
        header = [key, *chooser.choice([("Player", "Score"), ("Pelaaja", "Pisteet")])]
        pairs = zip(labels, results, strict=False)
        return [
            header,
            *([at, *entry] for at, result in pairs for entry in result.items()),
        ], results
    away = chooser.choice(["", "-", "absent"])
    rows = [
        [at, *(r.get(name, away) for name in NAMES)] for at, r in zip(labels, results, strict=False)
    ]
    if len(results) > 2 and chooser.random() < 0.4:
        rows.append(
            [chooser.choice(TOTAL), *(sum(r.get(name, 0) for r in results) for name in NAMES)]
        )
    return [[key, *NAMES], *rows], results


def random_sheet(seed):
    chooser, text = random.Random(seed), io.StringIO()
    rows, results = season_sheet(chooser) if chooser.random() < 0.2 else games_sheet(chooser)
    csv.writer(text, delimiter=chooser.choice(",;\t")).writerows(rows)
    return text.getvalue(), results


def readings(text, words=()):
    """Return the text's results: one list, or one for each answer to the reader's questions."""
    try:
        items = read_bytes(text.encode(), "sheet.csv", ReadOptions(reading=Answers(words)))
        return [
            [dict(zip(g.heading.players, g.result.decided, strict=True)) for g in games_in(items)]
        ]
    except UnclearError as error:
        answers = [word for word in error.details["choices"] if word not in words]
        is_new = len(answers) == len(error.details["choices"])
        return [each for word in answers if is_new for each in readings(text, (*words, word))]
    except RecordError:
        if not words:
            raise
        return []  # a wrong answer may lead nowhere


@settings(max_examples=400)
@given(seeds)
def test_a_sheet_gives_its_result_or_a_question_to_which_that_is_an_answer(seed):
    text, results = random_sheet(seed)
    assert results in readings(text), text


LABEL_WORDS = ("Mano", "Max", "Tour", "Dato", "Rest", "Best", "Summa", "Bonus", "Round", "Rating")
EXTRA_COLUMNS = {
    "rating": (("Rating", "Elo", "Luku"), lambda chooser: chooser.randint(1350, 1700)),
    "low rating": (("Rating", "Grade"), lambda chooser: chooser.randint(500, 990)),
    "id": (("Id", "Member no", "Tunnus"), lambda chooser: chooser.randint(1300, 99999)),
    "short id": (("Id", "Table id"), lambda chooser: chooser.randint(10, 999)),
    "group": (("Group", "Lohko"), lambda chooser: chooser.choice("AB")),
    "group number": (("Group", "Lohko"), lambda chooser: chooser.randint(1, 3)),
    "count": (("Jokers", "Swaps", "Kpl"), lambda chooser: chooser.randint(0, 4)),
    "large count": (("Tiles", "Minutes"), lambda chooser: chooser.randint(20, 90)),
}


def labelled_table(chooser):
    """Return the rows of a table, the role of each column, the kind of row, and the games."""
    people = [*NAMES]
    for seat in chooser.sample(range(4), chooser.randint(0, 2)):
        people[seat] = chooser.choice([word for word in LABEL_WORDS if word not in people])
    layout = chooser.choice(["turns", "player columns", "pairs", "a row a player"])
    if layout == "turns":
        players = people[: chooser.randint(2, 4)]
        scores, _ = random_game(chooser, players)
        rows = [[n, *row] for n, row in enumerate(zip(*scores, strict=False), 1)]
        result = {name: sum(row[seat] for row in rows) for seat, name in enumerate(players, 1)}
        return (
            [["Round", *players], *rows],
            ["round", *["player"] * len(players)],
            "turns",
            [result],
        )
    size = chooser.randint(2, 3)
    games = [
        {name: chooser.randint(200, 700) for name in chooser.sample(people, size)}
        for _ in range(chooser.randint(1, 8))
    ]
    dated = [(f"2026-10-{day:02}", game) for day, game in enumerate(games, 1)]
    if layout == "player columns":
        rows = [[day, *(game.get(name, "") for name in people)] for day, game in dated]
        return [["Date", *people], *rows], ["date", *["player"] * 4], "games", games
    words = chooser.choice([("Player", "Score"), ("Name", "Points"), ("Pelaaja", "Pisteet")])
    if layout == "pairs":
        header = [f"{word} {seat}" for seat in range(1, size + 1) for word in words]
        rows = [[day, *(cell for pair in game.items() for cell in pair)] for day, game in dated]
        return [["Date", *header], *rows], ["date", *["name", "score"] * size], "games", games
    rows = [[day, *pair] for day, game in dated for pair in game.items()]
    return [["Date", *words], *rows], ["date", "name", "score"], "games", games


def sheet_with_extra_columns(seed):
    chooser, text = random.Random(seed), io.StringIO()
    rows, roles, kind, games = labelled_table(chooser)
    for extra in chooser.sample(sorted(EXTRA_COLUMNS), chooser.randint(0, 3)):
        (headings, cell), at = EXTRA_COLUMNS[extra], chooser.randint(0, len(roles))
        roles.insert(at, "skip")
        for number, row in enumerate(rows):
            row.insert(at, cell(chooser) if number else chooser.choice(headings))
    csv.writer(text).writerows(rows)
    return text.getvalue(), Answers(columns=tuple(roles), rows=kind), games


def results_with(text, answers):
    items = read_bytes(text.encode(), "sheet.csv", ReadOptions(reading=answers))
    return [dict(zip(g.heading.players, g.result.decided, strict=True)) for g in games_in(items)]


@settings(max_examples=300)
@given(seeds)
@example(2428730)  # A player called Bonus is often away.
@example(1560)  # A group's number looks like the number of a game.
@example(3753)  # A group's letter stands between a name and its score.
@example(3776)  # A player called Rating plays beside a column of ratings.
def test_extra_columns_and_odd_names_give_the_right_games_or_a_question_and_never_others(seed):
    text, told, games = sheet_with_extra_columns(seed)
    assert results_with(text, told) == games, text
    with suppress(UnclearError):
        assert results_with(text, Answers()) == games, text
