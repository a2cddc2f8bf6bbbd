"""The formulas' gradients beside finite differences, for the numbers of a real update."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from w2vgui.training.reference import Decision, Update, decision_loss

_NUDGE = 1e-5


class Check(NamedTuple):
    coordinate: int  # Where the gradient is largest.
    formula: float
    finite_difference: float


def _check(gradient: np.ndarray, at: np.ndarray, log_likelihood: Callable[..., float]) -> Check:
    coordinate = int(np.abs(gradient).argmax())
    nudge = _NUDGE * (np.arange(len(at)) == coordinate)
    slope = (log_likelihood(at + nudge) - log_likelihood(at - nudge)) / (2 * _NUDGE)
    return Check(coordinate, float(gradient[coordinate]), slope)


def check_theta(update: Update, decision: Decision) -> Check:
    """The step that θ took, divided by η."""
    label = decision.question.label
    gradient = (decision.theta_after - decision.theta_before) / update.rate
    return _check(gradient, decision.theta_before, lambda t: -decision_loss(update.x @ t, label))


def check_x(update: Update) -> Check:
    """e divided by η, over all of the update's decisions."""

    def log_likelihood(x: np.ndarray) -> float:
        return -sum(decision_loss(x @ d.theta_before, d.question.label) for d in update.decisions)

    return _check(update.e / update.rate, update.x, log_likelihood)
