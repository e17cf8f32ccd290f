"""The rows of a CSV file, or of a table typed with spaces, as text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ginnykub.errors import RecordError

Rows = list[tuple[int, list[str]]]  # those that are not empty, each with its number
DELIMITERS = ",;\t|"
_SCORE = re.compile(r"[+−–-]?[0-9]+[.)]?|[-–—]")
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that looks like a formula gets an apostrophe, which reading takes off again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell
            for cell in row
        ]
        for row in rows
    )
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def csv_rows(text: str, delimiter: str, source: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cleaned := [cleaned_cell(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
    except csv.Error as error:
        raise RecordError(f"{source}:{line}: {error}. Is a closing quote missing?") from None
    return [
        (line, cells)
        for line, cells in rows
        if not (line == 1 and re.fullmatch("sep=.?", cells[0], re.IGNORECASE))
    ]


def require_closed_quotes(text: str, delimiter: str, source: str) -> None:
    """An opening quote with no closing one makes the rows after it part of its cell."""
    if '"' not in text:
        return
    lines, rows = text.split("\n"), csv_rows(text, delimiter, source)
    starts, width = (
        {cells[0] for _, cells in rows},
        max(len(cells) for _, cells in rows or [(0, [])]),
    )
    ends = [line - 1 for line, _ in rows[1:]] + [len(lines)]
    for (line, cells), end in zip(rows, ends, strict=False):
        inside = [part for cell in cells for part in cell.split("\n")[1:]]
        swallowed = [
            first.isdigit() or first in starts
            for first, *rest in (part.split(delimiter) for part in inside)
            if len(rest) >= max(1, width - 2)
        ]
        if inside and (any(swallowed) or not _is_strict_csv(lines[line - 1 : end], delimiter)):
            raise RecordError(
                f"{source}:{line}: a quote opens here and does not close, so the rows below would "
                f'be lost in its cell. Add the closing ", or remove this one.'
            )


def _is_strict_csv(lines: list[str], delimiter: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def spaced_rows(text: str) -> Rows:
    """A table typed with spaces between its columns. The first cell of a row is its label."""
    typed = dict(enumerate(text.split("\n"), 1))
    lines = {number: line.strip() for number, line in typed.items() if line.strip()}
    scored = {
        n: line.split() for n, line in lines.items() if all(map(_SCORE.fullmatch, line.split()))
    }
    firsts = [words[0].rstrip(".)") for words in scored.values()]
    is_numbered = firsts[:3] == ["1", "2", "3"]
    counts = Counter(len(words) - is_numbered for words in scored.values())
    width = max(counts, key=lambda size: (counts[size], size), default=0)
    if width < 2:
        return []
    full = [typed[n] for n, words in scored.items() if len(words) == width + is_numbered]
    places = _places(full, width)
    table, last_round = [], 0
    for number, line in lines.items():
        words = line.split()
        if number in scored:
            is_next = is_numbered and words[0].rstrip(".)") in ("1", str(last_round + 1))
            label = words.pop(0) if is_next else ""
            last_round = int(label.rstrip(".)") or last_round)
            if 0 < len(words) < width:
                is_last = len(scored.get(number + 1, ())) < width + is_numbered
                unplaced = words if is_last else words + ["?"] * (width - len(words))
                words = _aligned(typed[number], len(words), places) or unplaced
            table.append((number, [label, *words, *[""] * (width - len(words))]))
        elif len(words) < width or (":" in line and not all(map(_SCORE.fullmatch, words[-width:]))):
            table.append((number, [line]))
        else:
            apart = re.split(r"\s{2,}", line)  # names may have spaces in them
            words = apart if len(apart) >= width else words
            is_title = len(words) > width + 1 and not _SCORE.fullmatch(words[-1])
            table.append(
                (number, [line] if is_title else [" ".join(words[:-width]), *words[-width:]])
            )
    return table


def _spans(line: str) -> list[range]:
    return [range(*word.span()) for word in re.finditer(r"\S+", line.expandtabs())]


def _places(lines: list[str], width: int) -> list[set[int]]:
    """The characters that each column covers. None unless the columns are lined up."""
    columns = list(zip(*(_spans(line)[-width:] for line in lines), strict=True))
    places = [set[int]().union(*column) for column in columns]
    is_padded = any("  " in line.strip() for line in lines)
    are_apart = all(max(left) < min(right) for left, right in pairwise(places))
    return places if is_padded and are_apart else []


def _aligned(line: str, count: int, places: list[set[int]]) -> list[str]:
    """The line's last words, each in the column that it stands in. None if any is in doubt."""
    cells = [""] * len(places)
    for word, span in zip(line.split()[-count:], _spans(line)[-count:], strict=True):
        under = [at for at, place in enumerate(places) if not place.isdisjoint(span)]
        if len(under) != 1 or cells[under[0]]:
            return []
        cells[under[0]] = word
    return cells


def listed_rows(text: str) -> Rows:
    """Lines such as `North: 50, 35, 70`. None if any other line has a number and is no header."""
    table: Rows = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        name, colon, rest = line.partition(":")
        scores = re.split(r"[\s,;]+", rest.strip(" ,;."))
        if len(scores) > 1 and all(map(_SCORE.fullmatch, scores)) and name[:1].isalpha():
            table.append((number, [name.strip(), *scores]))
        elif line and (colon or not any(map(str.isdigit, line))):
            table.append((number, [line]))
        elif line:
            return []
    lists = [cells for _, cells in table if len(cells) > 1]
    if len(lists) < 2 or len(lists[0]) < 4 or any(map(str.isdigit, lists[0][0])):
        return []
    titles = [cells[0] for _, cells in table if len(cells) == 1 and ":" not in cells[0]]
    names_the_columns = any(len(title.split()) == len(lists[0]) - 1 for title in titles)
    return [] if names_the_columns else table


def cleaned_cell(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
