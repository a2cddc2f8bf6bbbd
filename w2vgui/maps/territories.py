"""The land that each region covers, as outlines, so that a figure of it holds no bitmap."""

from typing import NamedTuple

import numpy as np

_CELLS = 170  # Along the longer side.
_BORDER = 0.04  # Of the density: the gap left between two regions.


class Territory(NamedTuple):
    region: int
    height: int  # 0 is all of its land, and higher ones are where its words lie thick.
    rings: list[np.ndarray]  # Filled by the even-odd rule.


def territories(points: np.ndarray, labels: np.ndarray, heights: int) -> list[Territory]:
    """Land is where words are dense. It belongs to the region whose words are densest there."""
    from contourpy import contour_generator

    size = np.ptp(points, axis=0).max() or 1
    blur = size * max(0.62 / len(points) ** 0.5, 0.011) * (1 if len(points) > 200 else 0.5)
    step = (size + 8 * blur) / _CELLS
    x, y = (np.arange(a.min() - 4 * blur, a.max() + 4 * blur, step).astype("f4") for a in points.T)
    densities, first, second = (
        {},
        np.zeros((len(y), len(x)), "f4"),
        np.zeros((len(y), len(x)), "f4"),
    )
    for region in np.unique(labels).tolist():
        own = points[labels == region]
        across, up = (
            np.exp(-0.5 * (((grid - values[:, None]) / blur) ** 2).clip(0, 30))
            for grid, values in zip((x, y), own.T, strict=True)
        )
        densities[region] = density = up.T @ across
        first, second = np.maximum(first, density), np.maximum(second, np.minimum(first, density))
    total = np.sum(list(densities.values()), axis=0)
    at_words = total[np.searchsorted(y, points[:, 1]), np.searchsorted(x, points[:, 0])]
    levels = [max(0.35, 0.1 * np.median(at_words)), *np.quantile(at_words, [0.25, 0.7])][:heights]
    found = []
    for region, density in densities.items():
        lead = density - np.where(density < first, first, second) - _BORDER * total
        rows, columns = np.nonzero((lead > 0) & (total > min(levels)))
        if not len(rows):
            continue
        box = tuple(slice(max(0, one.min() - 1), one.max() + 2) for one in (rows, columns))
        for height, level in enumerate(levels):
            inside = np.minimum(lead[box], total[box] - level)
            rings = contour_generator(x[box[1]], y[box[0]], inside, name="serial").lines(0)
            found.append(Territory(region, height, [np.asarray(ring) for ring in rings]))
    return found
