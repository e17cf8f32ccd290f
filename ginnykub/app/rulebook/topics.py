"""The rules as short topics, each of which answers one of a player's questions."""

from typing import NamedTuple

from ginnykub.rules.house import HOUSE_RULES


class Topic(NamedTuple):
    """One subject of the rules. The texts of rulings and house rules are the referee's own."""

    title: str
    published: str = ""
    rulings: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()  # These findings report a breach of it.
    notes: tuple[str, ...] = ()  # These are about this program, and are not rules of the game.
    keywords: str = ""  # A player may ask in these words, whether or not the text uses them.


TOPICS = {
    "how-to-play": Topic(
        "How to play",
        "Take turns to play runs and melds in crossword fashion. The highest total wins.",
        keywords="learn basics summary",
    ),
    "tiles": Topic(
        "The tiles and the number of players",
        "The game is for 2 to 4 players. A set has 54 tiles: the 52 cards and 2 jokers. Two "
        "players use one set, and three or four use two.",
        codes=("too-many-copies",),
        keywords="deck pack people copies",
    ),
    "board": Topic(
        "The board",
        "Squares are plain, yellow, green, red or blue. Some red squares are start squares, and "
        "one of those is the centre.",
        rulings=("own-layout",),
        notes=("You can enter your own board: 5 to 26 squares a side, with exactly one centre.",),
        keywords="size big colour different",
    ),
    "setting-up": Topic(
        "Starting a game, and the order of turns",
        "Each player starts with 7 tiles. Anyone may go first, and then play goes round the table.",
        codes=("out-of-turn",),
        keywords="who deal setup rack clockwise next",
    ),
    "drawing": Topic(
        "A turn, and drawing tiles",
        "Draw one tile to open your turn, if the box has any, so that you normally hold 8. Then "
        "play, swap or pass. After a play or a swap, draw back up to 7, as far as the box allows.",
        codes=("rack-mismatch", "not-in-rack"),
        keywords="pick take refill rack",
    ),
    "melds": Topic(
        "Melds",
        "A meld is 3 or 4 tiles of one rank, all of different suits, in any order.",
        codes=("bad-line",),
        keywords="set group kind same suit number duplicate five",
    ),
    "runs": Topic(
        "Runs",
        "A run is 3 or more tiles of one suit in sequence, rising or falling.",
        rulings=("longest-run",),
        codes=("bad-line",),
        keywords="straight long order reverse backwards descending mixed",
    ),
    "ace-in-a-run": Topic(
        "An ace in a run",
        "An ace is low (A 2 3) or high (Q K A).",
        rulings=("ace-at-end",),
        house_rules=("ace-wraps",),
        codes=("bad-line",),
        keywords="king wrap around corner",
    ),
    "pairs": Topic(
        "Lines, and two tiles side by side",
        "A line is an unbroken row or column of tiles, taken at its full length. Every new tile "
        "must be in a line, and every line through it, across or down, must be a meld or a run.",
        rulings=("no-pairs",),
        codes=("bad-line",),
        keywords="pair two adjacent next beside parallel crossword minimum shortest",
    ),
    "jokers": Topic(
        "Jokers",
        "A joker stands for one card, which is named when it is laid and never changed.",
        rulings=("joker-suit", "joker-copy", "joker-stays"),
        codes=("wrong-tile",),
        keywords="replace steal reuse swap real",
    ),
    "laying-tiles": Topic(
        "Laying tiles",
        "A play lays one or more tiles from your rack on empty squares of one row or column, with "
        "no gap between them. Tiles on the board stay where they are.",
        rulings=("hung-line",),
        codes=("off-board", "square-taken", "not-in-rack"),
        keywords="move rearrange split top edge diagonally direction across down single add",
    ),
    "first-play": Topic(
        "The first play",
        "The first play of the game must cover the centre square.",
        codes=("centre-first",),
        keywords="where opening start",
    ),
    "sections": Topic(
        "Sections stay apart",
        "A section is a group of tiles that touch by their edges, and it covers exactly one start "
        "square. A play may not join two sections, or put a second start square into one.",
        codes=("sections-join", "covers-start"),
        keywords="connect merge link",
    ),
    "opening-a-section": Topic(
        "Where to play, and opening a new section",
        "A play must touch a section, or else cover a free start square, which opens a new one.",
        codes=("not-connected",),
        keywords="anywhere separate connect",
    ),
    "several-plays": Topic(
        "Several plays in one turn",
        "A turn may have one or more plays, all in one section, which the turn may open.",
        rulings=("legal-when-made",),
        codes=("two-sections",),
        keywords="two twice lines places",
    ),
    "must-lay": Topic(
        "Having to play",
        "If you have a legal play, you may neither swap nor pass.",
        rulings=("lay-something", "keep-tiles"),
        house_rules=("free-swap",),
        codes=("must-play",),
        keywords="forced keep hold save all swap pass",
    ),
    "swapping": Topic(
        "Swapping tiles",
        "You may swap only if you cannot play and the box has tiles. Return one or more tiles, "
        "mix the box, and draw back up to 7. You may draw a returned tile again.",
        house_rules=("free-swap",),
        codes=("must-play", "box-empty"),
        keywords="stuck discard",
    ),
    "passing": Topic(
        "Passing",
        "You may pass only if you cannot play and the box is empty.",
        house_rules=("free-swap",),
        codes=("must-play", "box-not-empty"),
        keywords="skip miss turn stuck",
    ),
    "empty-box": Topic(
        "When the box is empty",
        "Play goes on without drawing, and nobody may swap.",
        rulings=("last-tile",),
        codes=("box-empty",),
        keywords="run out left",
    ),
    "tile-values": Topic(
        "What each tile is worth",
        "2 to 9 score their face value, and a 10, jack, queen or king scores 10. An ace, high or "
        "low, is worth 1 in a run and 15 in a meld. A joker is worth 0.",
        house_rules=("high-ace",),
        codes=("wrong-score",),
        keywords="picture court score card ace joker",
    ),
    "scoring-lines": Topic(
        "Scoring a turn",
        "A meld or run that you lay or lengthen scores all its tiles, old and new.",
        rulings=("line-across", "two-lines", "scored-once"),
        codes=("wrong-score",),
        keywords="twice opponent whole",
    ),
    "yellow-and-green": Topic(
        "Yellow and green squares",
        "Yellow doubles the tile on it, and green triples it.",
        codes=("wrong-score",),
        keywords="bonus colour score",
    ),
    "red-and-blue": Topic(
        "Red and blue squares",
        "Red doubles a new line, and blue triples it. Neither counts when you only add to a run "
        "or meld that was already there.",
        rulings=("own-line", "new-line"),
        house_rules=("old-line-bonus", "whole-turn-bonus"),
        codes=("wrong-score",),
        keywords="bonus colour score",
    ),
    "start-squares": Topic(
        "The bonus of the centre and the other start squares",
        rulings=("start-doubles",),
        house_rules=("plain-starts",),
        codes=("wrong-score",),
        keywords="first play score",
    ),
    "used-squares": Topic(
        "A bonus square counts once",
        "A square gives its bonus only in the turn in which it is covered.",
        codes=("wrong-score",),
        keywords="again already still later reuse used colour yellow green red blue",
    ),
    "several-bonuses": Topic(
        "Several bonuses in one line",
        "Bonuses multiply each other, so a new line on both a red and a blue square is multiplied "
        "by six.",
        codes=("wrong-score",),
        keywords="two stack combine together red",
    ),
    "ending": Topic(
        "The end of the game",
        "The game ends when the box is empty and no player has a legal play.",
        rulings=("other-endings",),
        house_rules=("going-out",),
        codes=("ended-early",),
        keywords="blocked stalemate quit early everyone nobody",
    ),
    "last-tile-laid": Topic(
        "Going out, by laying your last tile",
        rulings=("empty-rack",),
        house_rules=("going-out",),
        codes=("ended-early",),
        keywords="bonus all whole bingo",
    ),
    "last-racks": Topic(
        "Tiles left on your rack at the end",
        "Each player loses the value of their rack: 2 to 9 at face value, 10 for a 10, jack, "
        "queen or king, 15 for an ace and 0 for a joker.",
        codes=("wrong-total",),
        keywords="subtract penalty minus leftover remaining unplayed score",
    ),
    "winning": Topic(
        "Winning",
        "The highest total wins, once the last racks have been subtracted.",
        rulings=("shared-win",),
        codes=("wrong-total",),
        keywords="who winner aim goal object same score",
    ),
    "house-rules": Topic(
        "House rules",
        house_rules=tuple(HOUSE_RULES),
        notes=("Tables read the rules differently, so each game stores its own house rules.",),
        keywords="variant optional",
    ),
    "rulings": Topic(
        "Published rules and rulings",
        notes=(
            "The published rules are short and leave gaps. A ruling is what this project decided "
            "in such a gap, so your table may play it differently.",
        ),
        keywords="official",
    ),
    "notation": Topic(
        "Notation: how to write squares, cards and turns",
        notes=(
            "H8 is a square: column H, lettered from the left, and row 8, numbered from the top. "
            "A1 is the top left.",
            "8H is a card: its rank (A, 2 to 10, J, Q, K) and then its suit (C clubs, D diamonds, "
            "H hearts, S spades).",
            "A star, *, is a joker on a rack, and *9C is a joker laid as the 9 of clubs.",
            "'H8 across 5H 6H 7H' is a play: the square of the first tile, across or down, and "
            "the tiles in order.",
            "Round brackets mark tiles that were already on the board: 'J6 down 7S 7D (7H)'.",
            "A semicolon separates two plays of one turn, and '= 35' is the score that was "
            "written down.",
            "Square brackets before a turn hold the rack: '[5H 6H 7H QD *]'.",
            "The other turns are 'swap 2C KS', 'swap 3' if the tiles are not known, 'pass', and "
            "'? = 35' if only the score is known.",
        ),
        keywords="H8 8H mean type read letters coordinates asterisk parentheses symbol",
    ),
    "same-turn": Topic(
        "How legal turns are counted",
        notes=(
            "Two turns are the same if they put the same tiles on the same squares, with jokers "
            "naming the same cards, in any order. A count of legal turns has each once, and "
            "leaves out swaps and passes.",
        ),
    ),
    "example": Topic(
        "A worked example of scoring",
        notes=(
            "These are the first three turns of a game on the standard board, with our rulings.",
            "'H8 across 5H 6H 7H' scores (5 + 6 + 7×2) × 2 = 50. J8 is yellow and H8 is red.",
            "'J6 down 7S 7D (7H)' scores 7×3 + 7 + 7 = 35. J6 is green, and J8 is spent.",
            "'H8 across (5H 6H 7H) 8H 9H' scores 35. L8 is red, but the line is not new.",
        ),
    ),
}
