"""The public functions that answer a question without a game."""

from ginnykub.api.arguments import Number, Rules, checked, rules_text
from ginnykub.api.game import local_app
from ginnykub.app import Position, ScoredLine


@checked
def position(
    setup: str = "", *, board: str | None = None, rules: Rules | None = None, players: Number = 2
) -> Position:
    """Build a position from the tiles that lie on it, to list, score or get advice on turns.

    Args:
        setup: The tiles, as plays with `;` between them, such as `H8 across 5H 6H 7H`. They are not
            judged by the rules. The default is an empty board.
        board: `standard`, the name of a saved board, or a layout with rows separated by `/`. The
            default is your default board.
        rules: The house rules, as a list or separated by commas, or `none`. The default is your
            default house rules.
        players: The number of players, from 2 to 4. Three or four use two sets of tiles.

    Returns:
        The position.

    Raises:
        RecordError: The set-up, the board or a house rule cannot be read.
        BadInputError: There are not two to four players.
    """
    return local_app().positions.typed(setup, board, rules_text(rules), players)


@checked
def score_line(line: str, *, rules: Rules | None = None) -> ScoredLine:
    """Score one meld or run with no board.

    Args:
        line: The tiles in order, with old ones in round brackets and a square's colour after its
            tile, such as `(5H 6H 7H) 8H 9H:red`.
        rules: The house rules, as a list or separated by commas, or `none`. The default is your
            default house rules.

    Returns:
        The score, the working and the rules that apply. An illegal line is reported as a finding.

    Raises:
        RecordError: The line cannot be read, has no new tile, or has jokers that must be named.
    """
    return local_app().lines.score_text(line, rules_text(rules))
