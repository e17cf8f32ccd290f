"""The words that are common in headings and row labels, in several languages.

A word can make one reading likelier than another, but only the numbers or the user can rule out a
column of scores.
"""

import re
import unicodedata
from functools import lru_cache

# The words for each hint. Those before the bar are hardly ever a name, and those after it may be.
_WORDS = {
    "total": "total totals subtotal final result running cumulative Σ ∑ = | totale totaal totalt "
    "finale sum summe suma summa somme somma soma gesamt ergebnis endstand resultat resultado "
    "risultato razem wynik итого итог всего сумма 合計 合计 总计 tot cum",
    "racks": "left rack racks leftover leftovers remaining unplayed deduction deductions | rest "
    "reste restes resto resta restant abzug abzuge minus less остаток",
    "penalty": "penalty penalties | strafe penalite penalizacion penalita штраф",
    "bonus": "bonus bonuses | bonificacion бонус",
    "statistic": "average avg median maximum highest minimum lowest worst winner wins played rank "
    "place position spread lead diff difference margin count tiles jokers swaps | mean best max "
    "high min won schnitt durchschnitt sieger gewinner siege differenz platz moyenne gagnant "
    "ecart promedio media ganador diferencia vincitore среднее победитель разница место",
    "round": "turn turns round rounds # | hand no nr n runde zug tour manche coup ronda turno mano "
    "ronde beurt runda ход раунд круг",
    "game": "game games match | spiel partie jeu partida juego partita jogo spel gra игра партия",
    "date": "date timestamp | day datum fecha data dato tag jour дата день 日付 日期",
    "player": "player players name names opponent loser | who home away spieler joueur nom jugador "
    "nombre giocatore nome jogador speler naam gracz игрок имя",
    "winner": "winner | sieger gewinner gagnant ganador vincitore победитель",
    "score": "score scores points pts | punkte puntos punti pontos punten punkty "
    "очки счет for against",
    "venue": "table board venue year week season month time minutes group division | tisch mesa "
    "jahr woche",
    "games played": "played games matches gp | spiele gespielt parties jouees jugados partidas "
    "partite giocate jogos игры",
    "about a player": "rating grade member membership id number seat age | elo no nr mitglied",
    "rating": "rating ratings rtg | elo",
    "note": "note notes comment comments remark remarks | notiz bemerkung nota notas",
    "no score": "pass swap exchange | passe paso tausch echange cambio пас обмен",
}
_RUN_TOGETHER = re.compile(
    r"\b(winner|loser|player|game)(?=[a-z]{2})|(?<=[a-z]{3})(score|rating|points|pts|punkte)\b"
)
_FILLERS = frozenset(("on", "in", "the", "of"))


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    """Return the words of a label in lower case, without accents."""
    letters = unicodedata.normalize("NFKD", label.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.findall(r"[^\W\d_]+|[#=∑]", _RUN_TOGETHER.sub(r" \g<0> ", plain))
    return tuple(word for word in words if word not in _FILLERS)


_HINTS = {hint: frozenset(words_of(words)) for hint, words in _WORDS.items()}
_NOT_NAMES = frozenset(words_of(" ".join(words.partition("|")[0] for words in _WORDS.values())))


def suggests(label: str, *hints: str) -> bool:
    """Return whether any word of a label is listed under one of `hints` (by default, all)."""
    return any(not _HINTS[hint].isdisjoint(words_of(label)) for hint in hints or _HINTS)


def is_only(label: str, *hints: str) -> bool:
    """Return whether a label has words, and each is listed under one of `hints`."""
    words = words_of(label)
    return bool(words) and all(any(word in _HINTS[hint] for hint in hints) for word in words)


def without_score_words(heading: str) -> str:
    """Return a heading without a last word for "score", so that `North score` gives `North`."""
    return re.sub(r"(?i)(?<=\S)('s)?[ _]+(scores?|points|pts)$", "", heading)


def is_unlikely_name(heading: str) -> bool:
    """Return whether a heading has a word such as `rating`. `Player 1` still counts as a name."""
    name = without_score_words(heading)
    return not is_only(name, "player") and not _NOT_NAMES.isdisjoint(words_of(name))
