"""How weights lie in memory."""

import numpy as np

LINE_BYTES = 64  # Of the processor's cache.


def padded_width(dim: int) -> int:
    return -(-4 * dim // LINE_BYTES) * LINE_BYTES // 4


def aligned_rows(count: int, dim: int) -> np.ndarray:
    """Zeros, with each row padded to whole cache lines and starting on one."""
    width = padded_width(dim)
    storage = np.zeros(count * width + LINE_BYTES // 4, np.float32)
    skip = -storage.ctypes.data % LINE_BYTES // 4
    return storage[skip : skip + count * width].reshape(count, width)
