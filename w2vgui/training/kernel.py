"""The compiled loop over a text: which rows each of the three architectures updates."""

from typing import Any

import numpy as np

from w2vgui.compiling import compiled, inlined
from w2vgui.training.hogwild import ThreadWeights, merge_copies, refresh_copies
from w2vgui.training.planning import (
    LOOK_AHEAD,
    SLOTS,
    Plan,
    Rule,
    Tables,
    first_list,
    gather_kept,
    plan_position,
)
from w2vgui.training.simd import (
    STEP,
    fetch_and_increment,
    load,
    plus_all,
    steps,
    store,
    total,
    zeros,
)
from w2vgui.training.update import Decisions, Scratch, update, update_twice


@inlined
def _context_pair(plan: Plan, centre: int, index: int, end: int, filler: int) -> Any:
    """The rows of two context words. `index` and `end` count as if the centre were not there."""
    first, second = index + (index >= centre), index + 1 + (index + 1 >= centre)
    other = plan.inputs[np.uint64(second)]
    return plan.inputs[np.uint64(first)], other if index + 1 < end else filler


@inlined
def _decisions(plan: Plan, entry: int) -> Decisions:
    at = np.uint64(entry)
    return Decisions(plan.thetas[at], plan.counts[at], plan.labels[at])


@inlined
def _learn(scratch: Scratch, plan: Plan, rule: Rule, centre: int, rate: float) -> Any:
    """Make the updates of one position. Returns the losses and the number of targets predicted."""
    left, end = plan.windows[centre & (SLOTS - 1), 0], plan.windows[centre & (SLOTS - 1), 1] - 1
    x, e = (scratch.x,), (scratch.e,)
    entry, losses = first_list(rule, centre), zeros(x)
    if left == end:
        return losses, 0

    if rule.cbow:
        share, so_far = np.float32(1) / np.float32(end - left), (scratch.blank,)
        for index in steps(left, end, 2):
            pair = _context_pair(plan, centre, index, end, scratch.blank)
            for at in steps(0, scratch.row_bytes, STEP):
                store(x, at, plus_all(load(so_far, at), share * load(pair, at)))
            so_far = x
        for at in steps(0, scratch.row_bytes, STEP):
            store(e, at, zeros(e))
        losses = update(scratch, _decisions(plan, entry), scratch.e, rate)
        for index in steps(left, end, 2):  # A lone last word is paired with an idle row.
            first, second = _context_pair(plan, centre, index, end, scratch.second_x)
            for at in steps(0, scratch.row_bytes, STEP):
                change = load(e, at)
                store((first,), at, load((first,), at) + change)
                store((second,), at, load((second,), at) + change)
        return losses, 1

    index = left
    while index < end:
        first, second = _context_pair(plan, centre, index, end, scratch.blank)
        if not rule.decisions_per_pair and second != first and second != scratch.blank:
            losses = losses + update_twice(scratch, _decisions(plan, entry), (first, second), rate)
            index += 2
            continue
        v = plan.inputs[np.uint64(centre)] if rule.word_to_context else first
        if index == left or not rule.word_to_context:
            for at in steps(0, scratch.row_bytes, STEP):
                store(x, at, load((v,), at))
        losses = losses + update(scratch, _decisions(plan, entry), v, rate)
        index, entry = index + 1, entry + rule.decisions_per_pair
    return losses, end - left


@compiled
def train_spans(
    weights: ThreadWeights,
    scratch: Scratch,
    plan: Plan,
    tables: Tables,
    rule: Rule,
    key: np.uint64,
    start_rate: float,
    fall_per_token: float,
    threads: int,
    spans: np.ndarray,
    next_span: np.ndarray,
    results: np.ndarray,
) -> None:
    """Claim spans (start, end, tokens read before it) until none is left.

    Each span's loss and number of predictions go to its row of `results`.
    """
    refresh_copies(weights)
    span, clock = fetch_and_increment(next_span), np.int64(0)
    while span < len(spans):
        start, end, read_before = spans[span, 0], spans[span, 1], spans[span, 2]
        first, last = gather_kept(plan, tables, rule, weights, key, start, end)
        loss_sum, predictions, rate = 0.0, 0, start_rate * (1 - fall_per_token * read_before)
        for centre in steps(first - LOOK_AHEAD, last, 1):
            if centre + LOOK_AHEAD < last:
                plan_position(plan, tables, rule, weights, scratch.blank, key, centre + LOOK_AHEAD)
            if centre >= first:
                read = read_before + plan.positions[np.uint64(centre)] - start
                rate = start_rate * (1 - fall_per_token * read)
                losses, predicted = _learn(scratch, plan, rule, centre, rate)
                loss_sum += total(losses)
                predictions += predicted
        results[span, 0], results[span, 1] = loss_sum, predictions
        span = fetch_and_increment(next_span)
        merge_copies(weights, clock, end - start, span >= len(spans), threads, rate)
        clock += end - start
