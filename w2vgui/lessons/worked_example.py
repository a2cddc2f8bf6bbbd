"""Updates written out for `w2vgui explain`: as a worked example, or as data.

Both go to standard output, which is English in every language.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from w2vgui.lessons.digits import number, q_after
from w2vgui.lessons.narration import decision_name, narrate, narrate_window
from w2vgui.lessons.stepper import Line, Step
from w2vgui.training.reference import Update
from w2vgui.training.setup import Setup

_NUMBERS_SHOWN = 5


def as_data(setup: Setup, update: Update) -> dict[str, Any]:
    words = setup.vocabulary.words
    return {
        "inputs": [words[row] for row in update.inputs],
        "targets": [words[row] for row in update.targets],
        "learning_rate": update.rate,
        "inputs_before": update.inputs_before.tolist(),
        "x": update.x.tolist(),
        "decisions": [
            {
                "name": decision_name(setup, decision),
                "target": words[decision.question.target],
                "label": decision.question.label,
                "theta_before": decision.theta_before.tolist(),
                "score": decision.score,
                "q": decision.q,
                "g": decision.g,
                "loss": decision.loss,
                "theta_after": decision.theta_after.tolist(),
            }
            for decision in update.decisions
        ],
        "e": update.e.tolist(),
        "inputs_after": update.inputs_after.tolist(),
    }


def _vector(values: np.ndarray) -> str:
    shown = " ".join(f"{value + 0.0:+.5f}" for value in values[:_NUMBERS_SHOWN])
    return f"[{shown}{' …' if len(values) > _NUMBERS_SHOWN else ''}]"


def marked_window(step: Step) -> str:
    """The current word in square brackets, and dropped words in round ones."""
    window = step.visit.window

    def marked(position: int) -> str:
        word = step.visit.word_at(position)
        if position == window.position:
            return f"[{word}]"
        return word if position in window.context_positions else f"({word})"

    reach = [*window.context_positions, window.position]
    return " ".join(map(marked, range(min(reach), max(reach) + 1)))


def as_text(finished: Step) -> Iterator[str]:
    """The lines that describe the update which `finished` is the last step of."""
    setup, visit, update = finished.setup, finished.visit, finished.update
    words = setup.vocabulary.words

    def sentence_for(line: Line) -> str:
        return narrate(Step(setup, visit, finished.update_index, line, 0))

    yield "  " + marked_window(finished)
    yield narrate_window(finished, dropped_in_brackets=True)
    yield ""
    yield sentence_for(Line.INPUT)
    names = [f"v({words[row]})" for row in update.inputs]
    width = max(map(len, names))
    for name, vector in zip([*names, "x"], [*update.inputs_before, update.x], strict=True):
        yield f"  {name:{width}} = {_vector(vector)}"
    yield ""
    yield sentence_for(Line.DECISIONS)
    yield f"For each: q = σ(x·θ), g = η (L − q), e += g θ, θ += g x, with η = {update.rate:.6g}."
    yield f"  {'θ of':16} L {'x·θ':>10} {'q':>8} {'g':>10} {'loss':>8} {'q after':>8}"
    for decision in update.decisions:
        if decision.question.is_first and len(update.targets) > 1:
            yield f"  Target “{words[decision.question.target]}”"
        yield (
            f"  {decision_name(setup, decision):16} {decision.question.label} "
            f"{decision.score + 0.0:+10.5f} {decision.q:8.5f} {decision.g:+10.6f} "
            f"{decision.loss:8.4f} {q_after(update, decision):8.5f}"
        )
    yield f"  The loss is {number(sum(decision.loss for decision in update.decisions))} in all."
    yield ""
    yield "Each θ as its decision finds it, and after θ += g x:"
    for decision in update.decisions:
        yield f"  {decision_name(setup, decision):16} before {_vector(decision.theta_before)}"
        yield f"  {'':16} after  {_vector(decision.theta_after)}"
    yield ""
    yield narrate(finished)
    for name, vector in zip(["e", *names], [update.e, *update.inputs_after], strict=True):
        yield f"  {name:{width}} = {_vector(vector)}"
