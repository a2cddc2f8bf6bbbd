"""The fast update rule. reference.py states the same rule plainly, and tests hold them equal."""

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
from w2vgui.training.sigmoid import sigmoid_and_loss
from w2vgui.training.simd import (
    LANES,
    bits_as_lanes,
    fetch_and_increment,
    load,
    spill,
    store,
    total,
    with_lane,
    zero_lanes,
    zero_row,
)


@inlined
def _decide(outputs: Any, plan: Plan, entry: Any, x: Any, e: Any, rate: float) -> Any:
    """Make one target's decisions. Returns e, and the loss in each lane.

    The rows in a list all differ, so every q can be found before any θ moves.
    """
    count, labels = plan.counts[entry], plan.labels[entry]
    losses, first = zero_lanes(), 0
    while first < count:
        lanes = min(count - first, LANES)
        z = zero_lanes()
        for j in range(lanes):
            theta = load(outputs, plan.rows[entry, np.uint64(first + j)])
            z = with_lane(z, j, total(x * theta))
        label = bits_as_lanes(labels)
        q, loss = sigmoid_and_loss(z, label)
        spill(plan.scaled_errors, rate * (label - q))
        for j in range(lanes):
            row, g = plan.rows[entry, np.uint64(first + j)], plan.scaled_errors[j]
            theta = load(outputs, row)
            e = e + g * theta
            store(outputs, row, theta + g * x)
        losses = losses + loss * bits_as_lanes((1 << lanes) - 1)
        labels >>= LANES
        first += LANES
    return e, losses


@inlined
def _word(plan: Plan, index: int) -> int:
    return plan.words[np.uint64(index)]


@inlined
def _learn(weights: ThreadWeights, plan: Plan, rule: Rule, centre: int, rate: float) -> Any:
    """Make the updates of one position. Returns the loss and the number of targets predicted."""
    inputs, outputs = weights.inputs, weights.outputs
    left = plan.windows[centre & (SLOTS - 1), 0]
    context_size = plan.windows[centre & (SLOTS - 1), 1] - left - 1
    entry, losses = first_list(rule, centre), zero_lanes()
    if context_size == 0:
        return 0.0, 0

    if rule.cbow:
        x = zero_row(inputs)
        for u in range(left, left + context_size):
            x = x + load(inputs, _word(plan, u + (u >= centre)))
        x = x * (1 / context_size)
        e, losses = _decide(outputs, plan, np.uint64(entry), x, zero_row(inputs), rate)
        for u in range(left, left + context_size):
            row = _word(plan, u + (u >= centre))
            store(inputs, row, load(inputs, row) + e)
        return np.float64(total(losses)), 1

    if rule.word_to_context:
        row = _word(plan, centre)
        x, e = load(inputs, row), zero_row(inputs)
        for number in range(context_size):
            e, loss = _decide(outputs, plan, np.uint64(entry + number), x, e, rate)
            losses = losses + loss
        store(inputs, row, x + e)
    else:
        for u in range(left, left + context_size):
            row = _word(plan, u + (u >= centre))
            x = load(inputs, row)
            e, loss = _decide(outputs, plan, np.uint64(entry), x, zero_row(inputs), rate)
            store(inputs, row, x + e)
            losses = losses + loss
            entry += rule.decisions_per_pair
    return np.float64(total(losses)), context_size


@compiled
def train_spans(
    weights: ThreadWeights,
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
    span, clock = fetch_and_increment(next_span), 0
    while span < len(spans):
        start, end, read_before = spans[span, 0], spans[span, 1], spans[span, 2]
        first, last = gather_kept(plan, tables, rule, key, start, end)
        loss_sum, predictions, rate = 0.0, 0, start_rate * (1 - fall_per_token * read_before)
        for centre in range(first - LOOK_AHEAD, last):
            if centre + LOOK_AHEAD < last:
                plan_position(plan, tables, rule, weights, key, centre + LOOK_AHEAD)
            if centre >= first:
                read = read_before + plan.positions[np.uint64(centre)] - start
                rate = start_rate * (1 - fall_per_token * read)
                loss, predicted = _learn(weights, plan, rule, centre, rate)
                loss_sum += loss
                predictions += predicted
        results[span, 0], results[span, 1] = loss_sum, predictions
        span = fetch_and_increment(next_span)
        merge_copies(weights, clock, end - start, span >= len(spans), threads, rate)
        clock += end - start
