"""How numbers are written, so that a reader can work one out from the others.

A value and its change always have the same decimals. Rounding then cannot reverse the change.
"""

import math
from collections.abc import Iterable

import numpy as np

from w2vgui.training.reference import Decision, Update, sigmoid

_LEAST_DECIMALS = 3


def number(value: float, signed: bool = False) -> str:
    """Three significant digits at least, because early scores are tiny."""
    is_plain = value == 0 or 0.1 <= abs(value) < 1000
    return format(value + 0.0, ("+" if signed else "") + (".3f" if is_plain else ".3g")).replace(
        "-", "−"
    )


def fixed(value: float, decimals: int = _LEAST_DECIMALS) -> str:
    if not abs(value) < 1e5:
        return number(value)
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def vector(values: Iterable[float], decimals: int = _LEAST_DECIMALS) -> str:
    return "(" + ", ".join(fixed(float(value), decimals) for value in values) + ")"


def _decimals_for(sizes: Iterable[float], most: int) -> int:
    """Enough for two digits of the smallest."""
    smallest = min((abs(size) for size in sizes if 0 < abs(size) < 1), default=1)
    return min(most, max(_LEAST_DECIMALS, 1 - math.floor(math.log10(smallest))))


def q_after(update: Update, decision: Decision) -> float:
    """q for the same x, once θ has moved."""
    with np.errstate(all="ignore"):
        return float(sigmoid(update.x @ decision.theta_after))


def q_decimals(update: Update) -> int:
    return _decimals_for((q_after(update, d) - d.q for d in update.decisions), 5)


def vector_decimals(update: Update) -> int:
    largest = float(np.abs(update.x).max())
    return _decimals_for([np.abs(update.e).max(), *(d.g * largest for d in update.decisions)], 4)


def right_chance(decision: Decision) -> float:
    """The probability that the model gave to the right answer."""
    return decision.q if decision.question.label else 1 - decision.q
