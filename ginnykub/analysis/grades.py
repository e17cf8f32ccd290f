"""The grade that a turn gets for the points that it loses.

The manual's table of thresholds is tested against this one.
"""

THRESHOLDS = {"best": 0, "good": 4, "inaccuracy": 12, "mistake": 25, "blunder": 50}  # least loss
FAULTS = ("inaccuracy", "mistake", "blunder")
FORCED, UNJUDGED = "forced", "unjudged"
TELLING_CHANCE = 0.2  # of winning: a turn that gives away so much is remarked on at any grade
_NOISE = 2  # standard errors


def grade_of(loss: float, error: float) -> str:
    """The grade for a loss with this standard error. One within the noise is at worst good."""
    grade = "best"
    for name, least in THRESHOLDS.items():
        if loss >= least:
            grade = name
    if grade in FAULTS and loss < _NOISE * error:
        return "good"
    return grade


def is_settled(loss: float, error: float) -> bool:
    """Whether more samples would be unlikely to change the grade."""
    return grade_of(loss - 3 * error, 0) == grade_of(loss + 3 * error, 0)
