"""Finding a table in text: CSV with any delimiter, Markdown, or columns typed with spaces."""

import re
from collections import Counter
from itertools import pairwise

from ginnykub.records import limits
from ginnykub.records.cells import DELIMITERS, Rows, csv_rows, require_closed_quotes
from ginnykub.records.formats.chat_lines import without_stamps
from ginnykub.records.formats.text_lines import is_turn, may_be_chat, split_lines
from ginnykub.records.formats.turn_rows import header_row
from ginnykub.records.paper.finding import tables_in
from ginnykub.records.paper.layouts.player_rows import has_players_in_rows
from ginnykub.records.paper.values import is_score, whole_number
from ginnykub.records.source import Source

_SCORE = re.compile(r"[+−–-]?[0-9]+[.)]?|[-–—]")
_MARKDOWN_RULE = re.compile(r"--:? ?\| ?:?--")
_MARKDOWN = re.compile(r"\[([^][]*)\]\([^()]*\)|(\*{1,3}|_{1,3}|`)(?=[^\s*])(.+?)(?<=\S)\2(?!\w)")
_RECORD = re.compile(
    r"^[0-9]*\.? ?[^\n,;\t|]{1,100} (?:across|down) [(*]*(?:10|[2-9AJQK])[CDHS]", re.M
)


def rows_of_text(text: str, source: Source) -> Rows | None:
    """Return the rows of a text that is a table, or None if it is a text record.

    It is a table in any case if the user gave its columns, or if the file's name says so.
    """
    name = source.name
    is_table = bool(source.options.reading.columns) or name.lower().endswith((".csv", ".tsv"))
    start = "\n".join(line[: limits.LINE] for line in text.split("\n", 200)[:200])
    # A row of headings for turns is surer evidence than any text in the cells below it.
    first_row = [(1, start.partition("\n")[0].split(","))]
    if not is_table and header_row(first_row) is None and (_is_record(start) or _is_chat(start)):
        return None
    if (listed := _listed_rows(start)) and _is_table(listed):
        return _listed_rows(text) or None
    tried = {
        delimiter: _delimited_rows(start, delimiter, name)
        for delimiter in DELIMITERS
        if delimiter in start
    }
    by_scores = sorted(tried, key=lambda delimiter: -_count_numbers(tried[delimiter]))
    fitting = [delimiter for delimiter, rows in tried.items() if header_row(rows) is not None]
    fitting = fitting or [delimiter for delimiter in by_scores if _is_table(tried[delimiter])]
    if not fitting and _is_table(_spaced_rows(start), least_scores=2):
        return _spaced_rows(text)
    if not (fitting or is_table):
        return None
    delimiter = (fitting or by_scores or ",")[0]
    require_closed_quotes(text, delimiter, name)
    return _delimited_rows(text, delimiter, name)


def _is_record(start: str) -> bool:
    """Return whether several lines have a play before any delimiter, which rules out a table."""
    return len(_RECORD.findall(start)) >= 3


def _is_chat(start: str) -> bool:
    """Return whether a text is a chat, whose time stamps may have commas or tabs like a table.

    A text that begins with a row of headings is not one.
    """
    first = start.lstrip().partition("\n")[0]
    has_headings = not any(map(str.isdigit, first)) and any(
        delimiter in first for delimiter in DELIMITERS
    )
    if has_headings or not may_be_chat(start[:20_000]):
        return False
    lines = split_lines(start[:20_000], Source(""))
    return without_stamps(lines) is not lines


def _delimited_rows(text: str, delimiter: str, name: str) -> Rows:
    if delimiter == "|":  # Markdown, whose outer bars and emphasis are not in the cells
        bar = r"\|?" if _MARKDOWN_RULE.search(text) else r"\|"  # only Markdown may leave it out
        text = re.sub(
            rf"(?m)^[ \t]*{bar}(.*?)\|?[ \t]*$", lambda line: _without_markdown(line[1]), text
        )
    return csv_rows(text, delimiter, name)


def _without_markdown(line: str) -> str:
    cells = line.split("|")
    for _ in range(2):  # a link may be bold
        cells = [
            _MARKDOWN.sub(lambda m: m[1] or m[3] or "", c) if len(c) < 400 else c for c in cells
        ]
    return "|".join(cells)


def _count_numbers(rows: Rows) -> int:
    return sum(whole_number(cell) is not None for _, cells in rows for cell in cells)


def _is_table(rows: Rows, least_scores: int = 1) -> bool:
    """Return whether rows are a table of scores, and not a text record with commas or numbers.

    A row with fewer than `least_scores` scores may be a turn, and a table has few of those.
    """
    tables = tables_in(rows)
    if not tables or not (any(tables[0].headings) or has_players_in_rows(tables[0])):
        return False
    first, body = tables[0], [row for table in tables for row in table.rows]
    turns = [
        row
        for row in body
        if sum(map(is_score, row.cells)) < least_scores
        and is_turn(" ".join(filter(None, row.cells)))
    ]
    plays = [row for row in first.above if re.search("(?i)across|down|=|swap", row.text)]
    if is_turn(" ".join(first.headings)) or any(is_turn(row.text) for row in plays):
        return False
    return sum(not row.is_remark for row in body) > 2 * len(turns)


def _spaced_rows(text: str) -> Rows:
    """Read a table typed with spaces between its columns. The first cell of a row is its label."""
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
    places = _column_positions(full, width)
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


def _column_positions(lines: list[str], width: int) -> list[set[int]]:
    """Return the character positions that each column covers, or [] if they do not line up."""
    columns = list(zip(*(_spans(line)[-width:] for line in lines), strict=True))
    places = [set[int]().union(*column) for column in columns]
    is_padded = any("  " in line.strip() for line in lines)
    are_apart = all(max(left) < min(right) for left, right in pairwise(places))
    return places if is_padded and are_apart else []


def _aligned(line: str, count: int, places: list[set[int]]) -> list[str]:
    """Return a line's last `count` words in the columns that they stand in, or [] if unclear."""
    cells = [""] * len(places)
    for word, span in zip(line.split()[-count:], _spans(line)[-count:], strict=True):
        under = [at for at, place in enumerate(places) if not place.isdisjoint(span)]
        if len(under) != 1 or cells[under[0]]:
            return []
        cells[under[0]] = word
    return cells


def _listed_rows(text: str) -> Rows:
    """Return lines such as `North: 50, 35, 70` as rows, or [] if the text is not of that form."""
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
