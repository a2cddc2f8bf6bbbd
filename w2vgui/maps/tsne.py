"""t-SNE that can be watched as it settles, and cancelled."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from w2vgui.i18n import tr
from w2vgui.progress import Monitor

LEAST_WORDS = 4
_EARLY_ITERATIONS, _LATE_ITERATIONS, _ITERATIONS_PER_FRAME = 150, 350, 5
_ROWS_PER_BATCH = 256
# Barnes-Hut is quicker than interpolation up to about here.
_MOST_FOR_TREE = 8000


def usable_perplexity(perplexity: float, points: int) -> float:
    return min(perplexity, (points - 1) / 3)


def _nearest(unit: np.ndarray, count: int, monitor: Monitor) -> tuple[np.ndarray, np.ndarray]:
    """Exact neighbours, in batches: openTSNE's own search cannot be interrupted."""
    rows, distances = np.empty((len(unit), count), np.int64), np.empty((len(unit), count))
    for start in range(0, len(unit), _ROWS_PER_BATCH):
        monitor.report(tr("Finding neighbours"), start / len(unit))
        batch = slice(start, start + _ROWS_PER_BATCH)
        squared = 2 - 2 * unit[batch] @ unit.T
        np.fill_diagonal(squared[:, batch], np.inf)
        rows[batch] = np.argpartition(squared, count - 1)[:, :count]
        distances[batch] = np.sqrt(np.take_along_axis(squared, rows[batch], 1).clip(0))
    return rows, distances


def embed(
    unit: np.ndarray,
    start: np.ndarray,
    perplexity: float,
    monitor: Monitor,
    show: Callable[[np.ndarray], None],
) -> np.ndarray:
    """Start from the layout `start`, and `show` each frame on the way."""
    from openTSNE import TSNE, affinity, nearest_neighbors

    logging.getLogger("openTSNE").setLevel(logging.ERROR)
    perplexity = usable_perplexity(perplexity, len(unit))
    rows, distances = _nearest(unit, min(len(unit) - 1, int(3 * perplexity)), monitor)
    index = nearest_neighbors.PrecomputedNeighbors(rows, distances)
    affinities = affinity.PerplexityBasedNN(perplexity=perplexity, knn_index=index)
    jitter = np.random.default_rng(0).normal(0, 1e-6, start.shape)  # Twins would never part.
    layout = (start - start.mean(axis=0)) / (start.std() or 1) * 1e-4 + jitter
    done = 0

    def on_frame(_iteration: int, _error: float, points: Any) -> None:
        nonlocal done
        done += _ITERATIONS_PER_FRAME
        show(np.array(points, np.float32))
        monitor.report(tr("Laying out the map"), done / (_EARLY_ITERATIONS + _LATE_ITERATIONS))

    method = "bh" if len(unit) <= _MOST_FOR_TREE else "fft"
    tsne = TSNE(
        early_exaggeration_iter=_EARLY_ITERATIONS,
        early_exaggeration=4,
        n_iter=_LATE_ITERATIONS,
        negative_gradient_method=method,
        callbacks=on_frame,
        callbacks_every_iters=_ITERATIONS_PER_FRAME,
        random_state=0,
    )
    return np.array(tsne.fit(affinities=affinities, initialization=layout), np.float32)
