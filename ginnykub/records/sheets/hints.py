"""What a label suggests. Arithmetic decides first, so other languages work too."""

import re
import unicodedata
from functools import lru_cache

_WORDS = {
    "total": "total totals totale totaal totalt final finale sum summe suma summa somme somma soma "
    "gesamt ergebnis endstand result resultat resultado risultato razem wynik итого итог всего "
    "сумма 合計 合计 总计 tot subtotal running cumulative cum Σ ∑ =",
    "racks": "left rack racks leftover leftovers remaining unplayed rest reste restes resto resta "
    "restant abzug abzuge minus less deduction deductions остаток",
    "penalty": "penalty penalties strafe penalite penalizacion penalita штраф",
    "bonus": "bonus bonuses bonificacion бонус",
    "statistic": "average avg mean median best max maximum highest high min minimum lowest worst "
    "winner wins won played rank place position spread lead diff difference margin schnitt "
    "durchschnitt sieger gewinner siege differenz platz moyenne gagnant ecart promedio media "
    "ganador diferencia vincitore среднее победитель разница место",
    "round": "turn turns round rounds hand no nr n # runde zug tour manche coup ronda turno mano "
    "ronde beurt runda ход раунд круг",
    "game": "game games match spiel partie jeu partida juego partita jogo spel gra игра партия",
    "date": "date day datum fecha data dato tag jour дата день 日付 日期",
    "player": "player players name names who spieler joueur nom jugador nombre giocatore nome "
    "jogador speler naam gracz игрок имя opponent loser home away",
    "score": "score scores points pts punkte puntos punti pontos punten punkty очки счет",
    "venue": "table board venue year week season month time minutes tisch mesa jahr woche",
    "games played": "played games matches gp spiele gespielt parties jouees jugados partidas "
    "partite giocate jogos игры",
    "about a player": "rating elo grade member membership id no nr number seat mitglied",
    "note": "note notes comment comments remark remarks notiz bemerkung nota notas",
    "no score": "pass swap exchange passe paso tausch echange cambio пас обмен",
}


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    """In lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", label.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W\d_]+|[#=∑]", plain))


_HINTS = {hint: frozenset(words_of(words)) for hint, words in _WORDS.items()}


def suggests(label: str, *hints: str) -> bool:
    return any(not _HINTS[hint].isdisjoint(words_of(label)) for hint in hints)


def is_only(label: str, *hints: str) -> bool:
    """Whether every word of it is such a hint, so that it can hardly be a name."""
    words = words_of(label)
    return bool(words) and all(any(word in _HINTS[hint] for hint in hints) for word in words)
