"""How threads share the weights."""

import os
from typing import Any, NamedTuple

import numpy as np

from w2vgui.compiling import compiled, inlined
from w2vgui.training.simd import aligned_rows, load, sized, store

E = lambda k,d: float(os.environ.get(k,d))
class Copies(NamedTuple):
    count: int
    offset: int
    threads: int
    visits: np.ndarray
    periods: np.ndarray
    clock: np.ndarray
    budget: float


class ThreadWeights(NamedTuple):
    inputs: Any
    outputs: Any
    input_copies: Copies
    output_copies: Copies


@inlined
def _merge_row(matrix, copies, row, share):
    own, base = copies.offset + row, copies.offset + copies.count + row
    merged = load(matrix, row) + share * (load(matrix, own) - load(matrix, base))
    store(matrix, row, merged)
    store(matrix, own, merged)
    store(matrix, base, merged)


@inlined
def _merge_due(matrix, copies, tokens, rate):
    before = copies.clock[0]
    copies.clock[0] = before + tokens
    flipped = before ^ (before + tokens)
    for row in range(copies.count):
        if copies.periods[row] > flipped:
            break
        pull = copies.threads * copies.visits[row] * max(copies.periods[row], tokens) * rate
        _merge_row(matrix, copies, row, max(1 / copies.threads, min(1.0, copies.budget / pull)))


@inlined
def merge_copies(weights, tokens, rate):
    _merge_due(weights.inputs, weights.input_copies, tokens, rate)
    _merge_due(weights.outputs, weights.output_copies, tokens, rate)


@compiled
def merge_all(weights, rate):
    for matrix, copies in ((weights.inputs, weights.input_copies), (weights.outputs, weights.output_copies)):
        for row in range(copies.count):
            pull = copies.threads * copies.visits[row] * max(copies.periods[row], 256) * rate
            _merge_row(matrix, copies, row, max(1 / copies.threads, min(1.0, copies.budget / pull)))


class SharedMatrix:
    def __init__(self, visits, updates, dim, threads, hot, budget):
        rows = len(visits)
        count = min(rows, int(hot)) if threads > 1 else 0
        self.storage = aligned_rows(rows + 2 * count * threads, dim)
        self.values = self.storage[:rows, :dim]
        periods = 2 ** np.floor(np.log2(np.clip(E("VISITS", 16) / visits[:count], 1, E("MAXP", 8192)))).astype(np.int64)
        self.copies = [Copies(count, rows + 2 * count * t, threads, (visits*updates)[:count].copy(), periods, np.zeros(16, np.int64), budget) for t in range(threads)]

    def set(self, values):
        self.values[:] = values
        count = self.copies[0].count
        self.storage[len(self.values):] = np.tile(self.storage[:count], (2 * len(self.copies), 1))
