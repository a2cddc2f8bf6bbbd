"""The kernel's look-ahead: which words and output rows each position will need.

Planning runs a few positions before learning, so that the rows arrive from memory in time.
"""

from typing import Any, NamedTuple

import numpy as np

from w2vgui.compiling import inlined
from w2vgui.training.hogwild import own_row
from w2vgui.training.huffman import HuffmanTree
from w2vgui.training.sampling import draw, is_kept, noise_word, uniform_below
from w2vgui.training.schedule import MAX_SPAN
from w2vgui.training.simd import LANES, aligned_rows, prefetch

LOOK_AHEAD = 3
SLOTS = 4  # A ring of plans: a power of two, above LOOK_AHEAD.
_DEEP_NODES = 6  # Only the end of a path is worth fetching. The rest is in the cache already.


class Rule(NamedTuple):
    cbow: bool
    word_to_context: bool
    hierarchical: bool
    decisions_per_pair: bool  # Each context word has its own list of decisions.
    window: int
    negative: int


class Tables(NamedTuple):
    tokens: np.ndarray
    starts_line: np.ndarray
    keep_thresholds: np.ndarray
    alias_table: np.ndarray
    tree: HuffmanTree


class Plan(NamedTuple):
    """One thread's scratch space."""

    # The tokens of a span that survive subsampling, with a window's margin on each side.
    words: np.ndarray
    positions: np.ndarray
    line_numbers: np.ndarray
    line_starts: np.ndarray
    # For each slot of the ring: the window, and lists of decisions.
    windows: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    labels: np.ndarray  # Bit j is the label of decision j.
    scaled_errors: np.ndarray


def new_plan(rule: Rule, tables: Tables) -> Plan:
    kept, lists = MAX_SPAN + 2 * rule.window + 2, 2 * rule.window
    longest = (
        int(np.diff(tables.tree.path_starts).max()) if rule.hierarchical else rule.negative + 1
    )
    words, positions, line_numbers, line_starts = np.zeros((4, kept), np.int64)
    return Plan(
        words, positions, line_numbers, line_starts,
        windows=np.zeros((SLOTS, 2), np.int64),
        rows=np.zeros((SLOTS * lists, longest), np.int32),
        counts=np.zeros(SLOTS * lists, np.int64),
        labels=np.zeros(SLOTS * lists, np.int64),
        scaled_errors=aligned_rows(1, LANES)[0],
    )  # fmt: skip


@inlined
def _survives(tables: Tables, key: np.uint64, position: int) -> bool:
    word, size = tables.tokens[np.uint64(position)], len(tables.keep_thresholds)
    threshold = tables.keep_thresholds[np.uint64(min(word, size - 1))]
    return (word < size) & is_kept(draw(key, position), threshold)


@inlined
def gather_kept(
    plan: Plan, tables: Tables, rule: Rule, key: np.uint64, start: int, end: int
) -> tuple[int, int]:
    """List the kept tokens in and around a span. Returns where the span's own lie in the list."""
    # A window may cross the edge of a span, but never the end of a line.
    low, first = start, 0
    while first < rule.window and not tables.starts_line[low]:
        low -= 1
        first += _survives(tables, key, low)
    high, beyond = end, 0
    while beyond < rule.window and high < len(tables.tokens) and not tables.starts_line[high]:
        beyond += _survives(tables, key, high)
        high += 1

    kept = line = 0
    plan.line_starts[0] = 0
    for position in range(low, high):
        if tables.starts_line[np.uint64(position)] and kept > plan.line_starts[line]:
            line += 1
            plan.line_starts[line] = kept
        # Written always and counted only if kept, which saves an unpredictable branch.
        plan.words[np.uint64(kept)] = tables.tokens[np.uint64(position)]
        plan.positions[np.uint64(kept)] = position
        plan.line_numbers[np.uint64(kept)] = line
        kept += _survives(tables, key, position)
    plan.line_starts[line + 1] = kept
    return first, kept - beyond


@inlined
def first_list(rule: Rule, centre: int) -> int:
    return (centre & (SLOTS - 1)) * 2 * rule.window


@inlined
def _list_path(plan: Plan, entry: Any, tree: HuffmanTree, target: int, weights: Any) -> None:
    start = tree.path_starts[target]
    length = tree.path_starts[target + 1] - start
    for step in range(length):
        node = tree.path_nodes[np.uint64(start + step)]
        plan.rows[entry, step] = own_row(weights, node)
    for step in range(_DEEP_NODES):
        prefetch(weights.outputs, plan.rows[entry, max(length - 1 - step, 0)])
    plan.counts[entry] = length
    plan.labels[entry] = ~tree.codes[target]  # L = 1 − d


@inlined
def _list_samples(
    plan: Plan, entry: Any, tables: Tables, rule: Rule, target: int, weights: Any, key: np.uint64
) -> None:
    row = own_row(weights, target)
    prefetch(weights.outputs, row)
    plan.rows[entry, 0] = row
    count, seen = 1, 1 << (row & 63)
    for number in range(rule.negative):
        row = own_row(weights, noise_word(draw(key, number), tables.alias_table))
        prefetch(weights.outputs, row)
        is_new = True
        if seen >> (row & 63) & 1:  # A one-word filter spares most draws the search.
            for earlier in range(count):
                is_new &= plan.rows[entry, earlier] != row
        seen |= 1 << (row & 63)
        plan.rows[entry, np.uint64(count)] = row
        count += is_new
    plan.counts[entry] = count
    plan.labels[entry] = 1


@inlined
def plan_position(
    plan: Plan, tables: Tables, rule: Rule, weights: Any, key: np.uint64, centre: int
) -> None:
    """Draw the window around `centre`, and list the decisions of each target."""
    bits = draw(key, plan.positions[centre])
    radius, line = 1 + uniform_below(bits, rule.window), plan.line_numbers[centre]
    left = max(centre - radius, plan.line_starts[line])
    right = min(centre + radius + 1, plan.line_starts[line + 1])
    plan.windows[centre & (SLOTS - 1), 0] = left
    plan.windows[centre & (SLOTS - 1), 1] = right

    entering = plan.words[min(centre + rule.window, len(plan.words) - 1)]
    prefetch(weights.inputs, entering)

    for number in range(right - left - 1 if rule.decisions_per_pair else 1):
        neighbour = left + number + (left + number >= centre)
        target = plan.words[neighbour if rule.word_to_context else centre]
        entry = np.uint64(first_list(rule, centre) + number)
        if rule.hierarchical:
            _list_path(plan, entry, tables.tree, target, weights)
        else:
            _list_samples(plan, entry, tables, rule, target, weights, draw(bits, number))
