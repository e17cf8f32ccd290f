"""The grade that a turn gets for the points that it loses.

The manual's table of thresholds is tested against this one.
"""

# The smallest loss, in points, that gets each grade.
THRESHOLDS = {"best": 0, "good": 4, "inaccuracy": 12, "mistake": 25, "blunder": 50}
FAULTS = ("inaccuracy", "mistake", "blunder")
FORCED, UNJUDGED = "forced", "unjudged"
# A review comments on a turn that loses this much of the chance of winning, whatever its grade.
NOTABLE_CHANCE_LOST = 0.2
_NOISE = 2  # a loss of fewer standard errors than this may be only noise


def grade_of(loss: float, error: float) -> str:
    """Return the grade for a loss with this standard error.

    A loss that may be only noise is never graded worse than good.
    """
    grade = "best"
    for name, least in THRESHOLDS.items():
        if loss >= least:
            grade = name
    if grade in FAULTS and loss < _NOISE * error:
        return "good"
    return grade


def is_settled(loss: float, error: float) -> bool:
    """Return whether more samples would be unlikely to change the grade of this loss."""
    return grade_of(loss - 3 * error, 0) == grade_of(loss + 3 * error, 0)
