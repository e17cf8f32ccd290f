"""Reading a single cell as a score, a date or text."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from ginnykub.records.dates import read_date
from ginnykub.records.paper.labels import is_only

_WHOLE = re.compile(
    r"([+−–-]?) ?([0-9]{1,7})(?:[.,]0{1,2}|[.)!*]| ?(?:p|pts?|points?))?|\(([0-9]{1,3})\)"
)
_THOUSANDS = re.compile(r"([1-9])[,.'’]([0-9]{3})")  # 27.067 is more likely an average
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?E\+0[0-5]")
_FRACTION = re.compile(r"[+−-]?[0-9]*(?:[.,' ][0-9]+)+ ?%?|[0-9]+ ?%")
_BROKEN = re.compile(r"=.+|#[A-ZÄÖÜ¡¿/0_ ]{3,}[!?]|#N/[AD]|#NV|#{3,}|Err:[0-9]+", re.DOTALL)
_DAY = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})[./-]([0-9]{4}|[0-9]{2})")
SCORE_AND_TOTAL = re.compile(r"([+−-]?[0-9]+|[-–—])\s*(?:[/=→ ]|->|\()\s*([0-9]+)\)?")
_SERIAL_DAYS = range(36526, 73051)  # the years 2000 to 2099, as spreadsheets count days


@lru_cache(maxsize=8192)
def whole_number(cell: str) -> int | None:
    """Return the whole number in a cell, or None. One in brackets is negative, as in accounts."""
    if not cell.isascii():
        normal = unicodedata.normalize("NFKC", cell)
        cell = "".join(str(unicodedata.decimal(letter, letter)) for letter in normal)
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    if thousands := _THOUSANDS.fullmatch(cell):
        return int(thousands[1] + thousands[2])
    if not (match := _WHOLE.fullmatch(cell)):
        return None
    if match[3]:
        return -int(match[3])
    return int(match[2]) if match[1] in ("", "+") else -int(match[2])


def means_zero(cell: str) -> bool:
    """Return whether a cell is a dash or a word such as `pass`, and so a score of 0."""
    return cell in ("-", "–", "—", "/", "--") or (is_only(cell, "no score") and len(cell) < 12)


def score_in(cell: str) -> int | None:
    return 0 if means_zero(cell) else whole_number(cell)


def is_numeric(cell: str) -> bool:
    """Return whether a cell is a whole number, a fraction or a percentage."""
    return whole_number(cell) is not None or (bool(_FRACTION.fullmatch(cell)) and not is_date(cell))


@lru_cache(maxsize=8192)
def is_score(cell: str) -> bool:
    """Return whether a cell could stand in a column of scores, even if it is not a valid one."""
    is_pair = bool(SCORE_AND_TOTAL.fullmatch(cell))
    return bool(cell) and (
        is_numeric(cell) or means_zero(cell) or is_formula_error(cell) or is_pair
    )


def is_text(cell: str) -> bool:
    return bool(cell) and not (is_score(cell) or is_date(cell))


def is_formula_error(cell: str) -> bool:
    """Return whether a cell is an error such as `#REF!`, or a formula that was never calculated."""
    return bool(_BROKEN.fullmatch(cell))


def why_no_score(cell: str) -> str:
    """Return the error message for a cell that should be a score and is not."""
    if cell.startswith("="):
        return (
            f"{cell!r} is a formula that was never calculated. Open the file in a spreadsheet "
            "program and save it, or type the number."
        )
    if is_formula_error(cell):
        return f"{cell} is the error of a formula. Correct the formula, or type the number."
    return f"{cell!r} is not a score. Write a whole number, such as 35, or a dash."


def is_date(cell: str) -> bool:
    return cell[:1].isalnum() and len(cell) > 5 and bool(_DAY.fullmatch(cell) or _has_year(cell))


def is_day_without_year(cell: str) -> bool:
    """Return whether a cell is a date such as `Dec 20`."""
    return len(cell) < 16 and any(map(str.isalpha, cell)) and bool(read_date(f"{cell} 2000"))


def _has_year(cell: str) -> bool:
    return bool(re.search(r"(?<![0-9])(19|20)[0-9]{2}(?![0-9])", cell) and read_date(cell))


def are_serial_days(cells: Sequence[str]) -> bool:
    """Return whether the filled cells are all dates stored as a spreadsheet's count of days."""
    return all(whole_number(cell) in _SERIAL_DAYS for cell in cells if cell) and any(cells)


def normalised_dates(cells: Sequence[str]) -> list[str]:
    """Return a column's cells with dates rewritten in ISO form, where their meaning is clear.

    A date such as 18/12/2026 shows how 01/02/2026 is meant in the same column.
    """
    days = [_DAY.fullmatch(cell) for cell in cells]
    day_first = any(match and int(match[1]) > 12 for match in days)
    month_first = any(match and int(match[2]) > 12 for match in days)
    settled = []
    for cell, match in zip(cells, days, strict=True):
        if (serial := whole_number(cell) or 0) in _SERIAL_DAYS:
            cell = str(date(1899, 12, 30) + timedelta(serial))
        elif match and day_first != month_first:
            day, month = (match[1], match[2]) if day_first else (match[2], match[1])
            year = match[3] if len(match[3]) == 4 else f"20{match[3]}"
            cell = str(read_date(f"{year}-{month}-{day}") or cell)
        settled.append(cell)
    return settled


def number_in(label: str) -> int | None:
    """Return the one number in a label such as `3`, `R3`, `3rd` or `Round 3`, or else None."""
    numbers = re.findall(r"[0-9]+", label) if (number := whole_number(label)) is None else []
    return int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) < 7 else number
