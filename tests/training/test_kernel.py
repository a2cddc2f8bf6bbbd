"""The fast kernel against the reference."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import corpus_of, every_rule, zipf_text
from w2vgui.settings import TrainingSettings, start_rate
from w2vgui.training import reference
from w2vgui.training.trainer import Trainer
from w2vgui.training.window import corpus_passage


def assert_equals_reference(text, tolerance=2e-4, spread=0, **chosen):
    chosen = TrainingSettings(**{"min_count": 2, "threads": 1, "epochs": 2, **chosen})
    with contextlib.closing(Trainer(corpus_of(text), chosen)) as trainer:
        setup, schedule, model = trainer.setup, trainer.schedule, trainer._model
        if spread:
            for matrix in (model.inputs, model.outputs):
                matrix[:] = np.random.default_rng(0).normal(0, spread, matrix.shape)
        v, theta = model.inputs.astype(float), model.outputs.astype(float)
        trainer.advance(schedule.total_tokens)
        result = trainer.snapshot()
    losses, targets = np.zeros((2, schedule.total_tokens))
    for read in range(schedule.total_tokens):
        if window := corpus_passage(setup, schedule.epoch(read)).window(schedule.position(read)):
            for update in reference.updates(
                setup, v, theta, window, schedule.rate(start_rate(chosen), read)
            ):
                losses[read] += sum(decision.loss for decision in update.decisions)
                targets[read] += len(update.targets)
    np.testing.assert_allclose(result.embedding.matrix, v, atol=tolerance)
    np.testing.assert_allclose(result.outputs, theta, atol=tolerance)
    ends = [point.tokens for point in result.history]
    means = [losses[a:b].sum() / targets[a:b].sum() for a, b in zip([0, *ends], ends, strict=False)]
    assert [point.loss for point in result.history] == pytest.approx(means, rel=1e-3)
    return theta


@every_rule
@pytest.mark.parametrize("dim", [1, 7, 16, 33, pytest.param(100, marks=pytest.mark.slow)])
def test_the_kernel_equals_the_reference(rule, dim):
    theta = assert_equals_reference(zipf_text(dim, tokens=300), dim=dim, sample=0.02, **rule)
    assert np.abs(theta).max() > 0.005


@every_rule
@settings(max_examples=6)
@given(
    seed=st.integers(0, 1000),
    dim=st.integers(1, 16),
    window=st.integers(1, 12),
    negative=st.integers(1, 40),
    fresh=st.booleans(),
    sample=st.sampled_from([0, 0.005]),
    line=st.sampled_from([3, 30, 10**6]),
)
def test_the_kernel_equals_the_reference_under_any_settings(
    rule, seed, dim, window, negative, fresh, sample, line
):
    assert_equals_reference(
        zipf_text(seed, tokens=150, words=50, line=line), seed=seed, dim=dim, window=window,
        negative=negative, fresh_negatives=fresh, sample=sample, spread=0.3, **rule,
    )  # fmt: skip


@every_rule
def test_windows_reach_across_the_spans_of_one_long_line(rule):
    assert_equals_reference(
        zipf_text(0, tokens=2600, line=10**9), dim=5, epochs=1, window=2, sample=0.01, **rule
    )


@every_rule
def test_a_confidently_wrong_decision_counts_in_full_and_still_updates(rule):
    assert_equals_reference(
        zipf_text(0, tokens=100), dim=16, epochs=1, sample=0, spread=2.5, tolerance=2e-3, **rule
    )


def test_a_path_longer_than_one_block_of_lanes():
    counts = [1, 1]
    while len(counts) < 19:
        counts.append(counts[-1] + counts[-2])
    words = np.repeat([f"w{number}" for number in range(19)], counts)
    text = " ".join(np.random.default_rng(0).permutation(words))
    assert_equals_reference(
        text, dim=3, epochs=1, window=1, min_count=1, sample=0.0001, objective="hs"
    )
