"""A player's insights, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameLoss:
    """The points that a player lost per decision in one game.

    Attributes:
        game_id: The game's id.
        date: The day on which it was played, as in `2026-12-18`, or None.
        decisions: The number of reviewed turns in which the player had a choice.
        loss: The mean points lost in those turns.
        rolling_mean: The mean of `loss` over this game and those just before it, or None for the
            first two games.
        interval: The 95% interval of `rolling_mean`, or None if there is no mean.
    """

    game_id: str
    date: str | None
    decisions: int
    loss: float
    rolling_mean: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class CostlyTurn:
    """A turn that lost points.

    Attributes:
        game_id: The game's id.
        turn: The turn's number, counted from 1.
        loss: The points of expected final margin that it lost.
    """

    game_id: str
    turn: int
    loss: float


@dataclass(frozen=True)
class Habit:
    """What one cause of lost points costs a player.

    Attributes:
        cause: The cause, as it is in the `reviews` view.
        name: The name by which players know it.
        meaning: A sentence that explains it.
        points_per_game: The points lost per reviewed game in turns that have this main cause.
        others: The same figure for the other players together, or None if they have no such game.
        turns: The costliest of those turns, at most ten, with the worst first.
    """

    cause: str
    name: str
    meaning: str
    points_per_game: float
    others: float | None
    turns: tuple[CostlyTurn, ...]


@dataclass(frozen=True)
class StageLoss:
    """What a player loses in one third of the game.

    Attributes:
        stage: "early", "middle" or "late". Each has a third of a game's turns.
        points_per_game: The points lost per reviewed game in those turns.
        others: The same figure for the other players together, or None if they have no such game.
    """

    stage: str
    points_per_game: float
    others: float | None


@dataclass(frozen=True)
class Losses:
    """What the reviews of one sort of game show: either those with racks, or those without.

    A review finds far more when it has the racks, so the two sorts are never compared.

    Attributes:
        with_racks: Whether these are the games in which the player's racks were recorded.
        games: The number of the player's reviewed games of this sort.
        others_games: The number of games of this sort behind the figures of the other players.
        trend: "improving", "worsening" or "unclear".
        verdict: The trend in a sentence or two.
        window: The number of games in the rolling mean.
        progress: The loss in each game, oldest first.
        habits: Each cause that cost the player points, with the costliest first.
        stages: The losses in the early, middle and late game.
        basis: A few sentences that say what these figures rest on.
    """

    with_racks: bool
    games: int
    others_games: int
    trend: str
    verdict: str
    window: int
    progress: tuple[GameLoss, ...]
    habits: tuple[Habit, ...]
    stages: tuple[StageLoss, ...]
    basis: str

    @property
    def with_or_without(self) -> str:
        """The words "with racks" or "without racks"."""
        return "with racks" if self.with_racks else "without racks"


@dataclass(frozen=True)
class Measure:
    """One figure about a player's scoring, by the rules. It needs no review and no racks.

    Attributes:
        key: "points", "tiles", "swaps", "bonus", "joker", "no joker", "reply" or "last rack".
        name: The name by which players know it.
        is_share: Whether the figure is a share from 0 to 1.
        value: The player's figure.
        games: The number of games that it rests on.
        others: The figure of the other players together, or None if no game shows it.
        others_games: The number of games that `others` rests on.
        stands_out: Whether the two figures differ by much more than chance would explain.
    """

    key: str
    name: str
    is_share: bool
    value: float
    games: int
    others: float | None
    others_games: int
    stands_out: bool

    def text_of(self, figure: float | None) -> str:
        """Write one of the two figures in the way that suits this measure.

        Args:
            figure: Either `value` or `others`.

        Returns:
            Text such as "31.5" or "28%", or a dash for None.
        """
        if figure is None:
            return "-"
        return f"{figure:.0%}" if self.is_share else f"{figure:.1f}"


@dataclass(frozen=True)
class GameLuck:
    """A player's final margin in one game, split into two parts that add up to it.

    Attributes:
        game_id: The game's id.
        skill: The best other player's lost points, less this player's.
        luck: The rest of the margin, which comes from the draws and from going first.
    """

    game_id: str
    skill: float
    luck: float


@dataclass(frozen=True)
class Luck:
    """A player's luck beside their skill, over the games in which every rack is known.

    Attributes:
        games: The number of those games.
        skill: The mean skill, in points of final margin per game.
        luck: The mean luck, in the same points.
        interval: The 95% interval of `luck`, or None with only one game.
        verdict: The figures in a sentence or two.
        by_game: The two parts in each game, oldest first.
    """

    games: int
    skill: float
    luck: float
    interval: tuple[float, float] | None
    verdict: str
    by_game: tuple[GameLuck, ...]


@dataclass(frozen=True)
class PlayerInsights:
    """Insights as plain data. The public `Insights` adds displays, and documents each field."""

    player: str
    games: int
    findings: tuple[str, ...]
    trend: str
    habits: tuple[Habit, ...]
    losses: tuple[Losses, ...]
    scoring: tuple[Measure, ...]
    luck: Luck | None
    unreviewed: tuple[str, ...]
    basis: str
