"""t-SNE that can go on from an earlier layout while the vectors change.

A library's optimiser takes about 15 times as long for a step, which a live frame cannot afford.
"""

from typing import NamedTuple

import numpy as np

from w2vgui.i18n import tr
from w2vgui.maps.forces import CELL, attract, keep_best, repel
from w2vgui.progress import Monitor

LEAST_WORDS = 4
_SCORES_PER_BATCH = 500_000
_STEPS_BETWEEN_SORTS = 5
_RATE, _MOMENTUM = 2.0, 0.8
_LONGEST_STEP = 2.0


class Links(NamedTuple):
    near: np.ndarray  # Each word's nearest, best first.
    weights: np.ndarray  # Each word's sum to 1.


def nearest(unit: np.ndarray, count: int, monitor: Monitor) -> tuple[np.ndarray, np.ndarray]:
    """Each row's nearest other rows, exactly, and their cosines."""
    rows = np.zeros((len(unit), count), np.int32)
    cosines = np.full(rows.shape, -np.inf, np.float32)
    size = max(64, _SCORES_PER_BATCH // len(unit))
    for start in range(0, len(unit), size):
        monitor.report(tr("Finding neighbours"), start / len(unit))
        batch = slice(start, start + size)
        scores = unit[batch] @ unit.T
        np.fill_diagonal(scores[:, batch], -np.inf)
        keep_best(scores, rows[batch], cosines[batch])
    return rows, cosines


def links_by_rank(near: np.ndarray) -> Links:
    weights = 1 / (4 + np.arange(near.shape[1], dtype=np.float32))
    return Links(near, np.tile(weights / weights.sum(), (len(near), 1)))


def links_by_perplexity(near: np.ndarray, cosines: np.ndarray, perplexity: float) -> Links:
    """Gaussian weights, with each word's width found by bisection on the entropy."""
    gaps = 2 * (cosines[:, :1] - cosines)
    low, high = np.full((len(near), 1), -10.0), np.full((len(near), 1), 20.0)
    for _ in range(20):
        middle = (low + high) / 2
        weights = np.exp(-np.exp(middle) * gaps)
        weights /= weights.sum(axis=1, keepdims=True)
        entropy = -(weights * np.log(weights + 1e-30)).sum(axis=1, keepdims=True)
        is_too_wide = entropy > np.log(perplexity)
        low, high = np.where(is_too_wide, middle, low), np.where(is_too_wide, high, middle)
    return Links(near, weights.astype(np.float32))


def _into_cells(points: np.ndarray) -> np.ndarray:
    """An order in which each CELL points lie close together: by strips, and along each strip."""
    strips = max(1, round((len(points) / CELL * 1.7) ** 0.5))
    per_strip = CELL * -(-len(points) // (CELL * strips))
    across = np.argsort(points[:, 0])
    return across[np.lexsort((points[across, 1], np.arange(len(points)) // per_strip))]


def forces(points: np.ndarray, links: Links, order: np.ndarray | None = None) -> np.ndarray:
    """The pull and the push on each point. Together they are -N/4 times the cost's gradient."""
    count, result = len(points), np.zeros((2, *points.shape), np.float32)
    attract(points, links.near, links.weights, result[0])
    result[0] /= 2
    order = _into_cells(points) if order is None else order
    padded = np.concatenate([order, np.full(-count % CELL, order[-1])])
    cells = np.ascontiguousarray(points[padded].reshape(-1, CELL, 2).transpose(0, 2, 1))
    sizes = np.minimum(CELL, count - CELL * np.arange(len(cells)))
    centres = cells.mean(axis=2)
    centres[-1] = cells[-1, :, : sizes[-1]].mean(axis=1)
    radii = np.sqrt(cells.var(axis=2).sum(axis=1))
    push = np.zeros((len(cells), 3, CELL), np.float32)
    repel(cells, sizes, np.column_stack([centres, radii]), push)
    sums = push.transpose(0, 2, 1).reshape(-1, 3)[:count]
    result[1, order] = sums[:, :2] * (count / max(sums[:, 2].sum() - count, 1e-6))
    return result


def improved(
    points: np.ndarray, links: Links, exaggerations: np.ndarray, shape: float = 0
) -> np.ndarray:
    """One step for each exaggeration. With a `shape`, it is kept so many times as wide as high."""
    points, velocity = points.astype(np.float32), np.zeros(points.shape, np.float32)
    for step, exaggeration in enumerate(exaggerations.tolist()):
        if not step % _STEPS_BETWEEN_SORTS:
            order = _into_cells(points)
        pull, push = forces(points, links, order)
        velocity *= _MOMENTUM
        velocity += (_RATE * (pull + push / exaggeration)).clip(-_LONGEST_STEP, _LONGEST_STEP)
        points += velocity
        if shape:
            width, height = points[:, 0].std(), points[:, 1].std()
            squeeze = float((shape * height / width) ** 0.05) if width and height else 1.0
            points *= np.array([squeeze, 1 / squeeze], np.float32)
    return points - points.mean(axis=0)
