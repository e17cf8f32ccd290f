"""Lists of turn numbers in words."""

from collections.abc import Iterable


def turn_ranges(numbers: Iterable[int]) -> str:
    """Return ascending turn numbers as text with ranges, such as `turns 1-4, 9`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    text = ", ".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else str(s[0]) for s in runs)
    return f"turn {text}" if text.isdigit() else f"turns {text}"
