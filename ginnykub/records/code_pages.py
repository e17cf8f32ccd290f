"""Whether bytes that are not Unicode make sense as Windows-1252, and what else they could be.

A record has only a few letters beyond ASCII, too few for detection by their frequencies.
"""

import re
from contextlib import suppress

_WORD = re.compile(rb"[^\s,;:\"()0-9]+")
_LETTER = "A-Za-zÀ-ÖØ-öø-ÿŠšŽžŒœŸ"
_SIGN = "£¥³¹¼¾±¯¦¬¨¸¤¢ƒ†‡ˆ‰˜¶µ÷×§"
_GARBLED = re.compile(
    "\ufffd"
    f"|[{_LETTER}]{{2}}[{_SIGN}‚¿¡]|[{_SIGN}][{_LETTER}]{{2}}"  # a sign inside a word
    f"|[À-ÿ][{_SIGN}¡¿©ª«°²º½]|[{_SIGN}©ª®°²º½][^\x00-\x7f\xa0]"
    "|[a-zß-öø-ÿ][À-ÖØ-ÞŠŽŒŸ]|^[A-Z][À-ÖØ-ÞŠŽŒŸ][a-z]"  # a capital inside a word
    "|^[^A-Za-z]*[À-ÖØ-öø-ÿŠšŽžŒœŸ]{2}[^A-Za-z]*$"  # nothing but accented letters
)
_WESTERN_WORDS = ("þá", "þú", "þó", "æð", "çà", "öö")
_CODE_PAGES = (
    *("cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8-r"),
    *("cp866", "cp850", "mac-roman", "shift-jis", "gbk", "big5", "euc-kr"),
)
_SEARCHED = 2**20  # bytes


def garbled_words(data: bytes) -> list[bytes]:
    """The words beyond ASCII, if half or more of their uses are no Western European text."""
    start = next(re.finditer(rb"[\x80-\xff]|\Z", data)).start()
    part = data[max(0, start - 100) : start + _SEARCHED]
    words = [word for word in _WORD.findall(part) if not word.isascii()]
    garbled = [word for word in words if _is_garbled(word.decode("cp1252", errors="replace"))]
    return list(dict.fromkeys(garbled)) if 2 * len(garbled) >= len(words) else []


def other_readings(words: list[bytes]) -> dict[str, str]:
    """By code page, the first words as it gives them, if it makes letters of them."""
    readings = {}
    for code_page in (*_CODE_PAGES, "cp1252"):
        with suppress(UnicodeDecodeError):
            texts = [word.decode(code_page).strip(".!?-")[:30] for word in words[:3]]
            if code_page == "cp1252" or all(map(_is_word, texts)):
                readings[code_page] = ", ".join(texts)
    return readings


def _is_garbled(word: str) -> bool:
    return bool(_GARBLED.search(word)) and word.casefold().strip(".!?") not in _WESTERN_WORDS


def _is_word(text: str) -> bool:
    letters = text.replace("-", "")
    return letters.isalpha() and (text.istitle() or text in (text.lower(), text.upper()))
