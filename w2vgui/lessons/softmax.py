"""The full softmax that word2vec avoids, and what avoiding it saves."""

from typing import NamedTuple

import numpy as np

from w2vgui.lessons.walk import Walk
from w2vgui.training.setup import Setup


class Softmax(NamedTuple):
    scores: np.ndarray  # x·θ of every word.
    shift: float  # Taken from every score if exp would overflow. It changes no probability.
    powers: np.ndarray
    chances: np.ndarray


class Cost(NamedTuple):
    """Dot products for one prediction."""

    softmax: float
    tree: float  # The mean length of a path, over the tokens.
    sampling: float  # At most: a draw that repeats is skipped.


def full_softmax(walk: Walk) -> Softmax:
    """For the x of the position's first update. It needs a θ for each word, as NS has."""
    with np.errstate(all="ignore"):
        scores = np.nan_to_num(walk.theta.times(walk.visit.updates[0].x, walk.setup.output_count))
        shift = float(scores.max()) if abs(scores.max()) > 20 else 0.0
        powers = np.exp(scores - shift)
    return Softmax(scores, shift, powers, powers / powers.sum())


def cost(setup: Setup) -> Cost:
    counts = setup.vocabulary.counts
    turns = float(np.average(np.diff(setup.tree.path_starts), weights=counts))
    return Cost(len(counts), turns, setup.settings.negative + 1)
