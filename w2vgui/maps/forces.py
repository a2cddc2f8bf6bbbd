"""The compiled loops of t-SNE: each word's nearest, and the forces on the points."""

import numpy as np

from w2vgui.compiling import compiled

CELL = 64  # Points. A far cell pushes as one heavy point.
_FAR = 1.5  # Times the sum of two cells' radii.


@compiled
def keep_best(scores: np.ndarray, rows: np.ndarray, best: np.ndarray) -> None:
    """Each row's highest scores go to `best`, which starts at -inf, and their columns to `rows`."""
    last = rows.shape[1] - 1
    for row in range(len(scores)):
        least = best[row, last]
        for column in range(scores.shape[1]):
            score = scores[row, column]
            if score > least:
                place = last
                while place > 0 and best[row, place - 1] < score:
                    best[row, place], rows[row, place] = best[row, place - 1], rows[row, place - 1]
                    place -= 1
                best[row, place], rows[row, place] = score, column
                least = best[row, last]


@compiled
def attract(points: np.ndarray, near: np.ndarray, weights: np.ndarray, pull: np.ndarray) -> None:
    """Adds Σ p q (other − own) to `pull`, at both ends of every link."""
    for own in range(len(near)):
        for rank in range(near.shape[1]):
            other = np.uint64(near[own, rank])
            dx, dy = points[other, 0] - points[own, 0], points[other, 1] - points[own, 1]
            strength = weights[own, rank] / (np.float32(1) + dx * dx + dy * dy)
            pull[own, 0] += strength * dx
            pull[own, 1] += strength * dy
            pull[other, 0] -= strength * dx
            pull[other, 1] -= strength * dy


@compiled
def repel(cells: np.ndarray, sizes: np.ndarray, circles: np.ndarray, push: np.ndarray) -> None:
    """Adds Σ q² (own − other) to push[cell, :2], and Σ q to push[cell, 2].

    cells[cell] holds the x and the y of up to CELL points that lie close together, and
    circles[cell] their centre and radius. The innermost loop is over a whole cell and sums
    nothing across it, so it compiles to vector code.
    """
    for own in range(len(cells)):
        xs, ys, out = cells[own, 0], cells[own, 1], push[own]
        for other in range(len(cells)):
            gap_x, gap_y = circles[own, 0] - circles[other, 0], circles[own, 1] - circles[other, 1]
            reach = _FAR * (circles[own, 2] + circles[other, 2])
            is_far = gap_x * gap_x + gap_y * gap_y > reach * reach
            mass = np.float32(sizes[other] if is_far else 1)
            for source in range(1 if is_far else sizes[other]):
                x = circles[other, 0] if is_far else cells[other, 0, source]
                y = circles[other, 1] if is_far else cells[other, 1, source]
                for index in range(CELL):
                    dx, dy = xs[index] - x, ys[index] - y
                    q = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
                    out[0, index] += mass * q * q * dx
                    out[1, index] += mass * q * q * dy
                    out[2, index] += mass * q
