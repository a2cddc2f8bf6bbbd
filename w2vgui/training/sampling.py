"""Every random draw of training.

A draw is a hash of the seed, the epoch and the token's position, not the next output of a shared
generator. So it does not depend on threads, pauses or chunk sizes, and the kernel and the
reference see the same draws. The small functions here run both compiled and as plain Python.
"""

import numpy as np

from w2vgui.compiling import compiled, inlined

NOISE_POWER = 0.75
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF, _LOW_HALF = np.uint64(32), np.uint64(0xFFFFFFFF)


def epoch_key(seed: int, epoch: int) -> np.uint64:
    return np.random.SeedSequence([seed, epoch]).generate_state(1, np.uint64)[0]


@inlined
def draw(key: np.uint64, index: int) -> np.uint64:
    """64 random bits: output number `index` of SplitMix64."""
    bits = key + np.uint64(index) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def is_kept(bits: np.uint64, threshold: np.uint32) -> np.bool_:
    return (bits & _LOW_HALF) <= np.uint64(threshold)


@inlined
def uniform_below(bits: np.uint64, limit: int) -> np.int64:
    """Uses the half of the bits that `is_kept` leaves."""
    return np.int64(((bits >> _HALF) * np.uint64(limit)) >> _HALF)


@inlined
def noise_word(bits: np.uint64, alias_table: np.ndarray) -> np.int64:
    column = uniform_below(bits, len(alias_table))
    alias = np.int64(alias_table[column, 1])
    # Arithmetic, because a branch on a coin toss is mispredicted half of the time.
    return alias + (column - alias) * is_kept(bits, alias_table[column, 0])


def thresholds(chances: np.ndarray) -> np.ndarray:
    """Probabilities in the form that `is_kept` takes."""
    return np.minimum(chances * 2.0**32, 2.0**32 - 1).astype(np.uint32)


def noise_chances(counts: np.ndarray) -> np.ndarray:
    weights = counts.astype(np.float64) ** NOISE_POWER
    return weights / weights.sum()


def build_alias_table(chances: np.ndarray) -> np.ndarray:
    """Walker's table: each column keeps its own word below a threshold, or else gives its alias."""
    heights, aliases = chances * len(chances), np.arange(len(chances), dtype=np.int64)
    _level_columns(heights, np.argsort(heights, kind="stable"), aliases)
    return np.column_stack([thresholds(heights), aliases.astype(np.uint32)])


@compiled
def _level_columns(heights: np.ndarray, order: np.ndarray, aliases: np.ndarray) -> None:
    low, high = 0, len(order) - 1
    while low < high:
        if heights[order[high]] < 1:  # The donor has given too much, and needs filling itself.
            short = order[high]
            high -= 1
        else:
            short = order[low]
            low += 1
        aliases[short] = order[high]
        heights[order[high]] -= 1 - heights[short]
