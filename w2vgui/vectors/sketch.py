"""A matrix of unit rows at one byte a number, which bounds every cosine from above.

A search waits for memory, so reading a quarter of the bytes rules out most rows much sooner.
"""

import concurrent.futures
import os
from collections.abc import Callable

import numpy as np

from w2vgui.compiling import compiled

_ROWS_PER_BATCH = 512
_ROW_LEVELS, _QUERY_LEVELS = 127, 2**14  # Sums fit in 32 bits up to a million dimensions.
_STREAMS = 4  # Rows that one thread reads side by side. One stream cannot keep memory busy.
_MOST_THREADS = 4


def rounding_slack(dim: int) -> float:
    """Twice the most that float32 can be out in the dot product of two unit vectors."""
    return (dim + 8) * 2.0**-23


class Sketch:
    """A row is its codes times a step, plus a residual of known length. So is a query.

    By Cauchy–Schwarz, a residual adds to a product no more than its length times the other's.
    """

    def __init__(self, unit: Callable[[slice], np.ndarray], rows: int, dim: int) -> None:
        self._rows, self._threads = rows, min(os.cpu_count() or 1, _MOST_THREADS)
        height = rows + -rows % (_STREAMS * self._threads)
        self._codes = np.zeros((height, dim + -dim % 16), np.int8)
        self._steps, self._errors = np.zeros((2, height), np.float32)
        self._longest = 0.0
        for start in range(0, rows, _ROWS_PER_BATCH):
            some = slice(start, min(start + _ROWS_PER_BATCH, rows))
            with np.errstate(invalid="ignore"):  # A row that is not finite is never an answer.
                self._encode(some, unit(some))
        self.ceilings(np.zeros(dim))  # So that no query waits for the compiler.

    def _encode(self, rows: slice, unit: np.ndarray) -> None:
        steps = np.maximum(np.abs(unit).max(axis=1, keepdims=True), 1e-30) / _ROW_LEVELS
        codes = np.rint(unit / steps)
        self._codes[rows, : unit.shape[1]] = codes
        rounded = codes * steps
        self._steps[rows] = steps[:, 0] / _QUERY_LEVELS
        self._errors[rows] = _lengths(unit - rounded)
        self._longest = float(np.fmax.reduce(_lengths(rounded), initial=self._longest))

    def ceilings(self, direction: np.ndarray) -> np.ndarray:
        """For each row, a number that its cosine with this unit vector cannot pass."""
        dim, query = len(direction), np.zeros(self._codes.shape[1], np.int16)
        query[:dim] = np.rint(direction * _QUERY_LEVELS)
        residual = np.linalg.norm(direction - query[:dim] / _QUERY_LEVELS)
        margin = np.float32((residual + rounding_slack(dim)) * self._longest)
        found = np.empty_like(self._steps)
        arrays = (self._codes, self._steps, self._errors, found)
        first, *others = zip(*(np.split(one, self._threads) for one in arrays), strict=True)
        with concurrent.futures.ThreadPoolExecutor(self._threads, "w2vgui-search") as pool:
            helpers = [pool.submit(_fill_ceilings, query, margin, *part) for part in others]
            _fill_ceilings(query, margin, *first)
        for helper in helpers:
            helper.result()
        return found[: self._rows]


def _lengths(rows: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


@compiled
def _fill_ceilings(
    query: np.ndarray,
    margin: np.float32,
    codes: np.ndarray,
    steps: np.ndarray,
    errors: np.ndarray,
    found: np.ndarray,
) -> None:
    gap = len(codes) // _STREAMS
    for row in range(gap):
        w, x, y, z = codes[row], codes[row + gap], codes[row + 2 * gap], codes[row + 3 * gap]
        a = b = c = d = np.int32(0)
        for at in range(len(query)):
            # numba widens every sum to 64 bits. Narrowed again, they become packed multiply-adds.
            value = np.int32(query[at])
            a, b = np.int32(a + value * w[at]), np.int32(b + value * x[at])
            c, d = np.int32(c + value * y[at]), np.int32(d + value * z[at])
        found[row], found[row + gap], found[row + 2 * gap], found[row + 3 * gap] = a, b, c, d
    for row in range(len(found)):
        found[row] = found[row] * steps[row] + errors[row] + margin
