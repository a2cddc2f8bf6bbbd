"""One plain sentence for each line of an update, made from its actual numbers."""

import numpy as np

from w2vgui.lessons.stepper import Line, Step
from w2vgui.settings import CBOW, HS, WORD_TO_CONTEXT
from w2vgui.training.reference import Decision, Update, sigmoid
from w2vgui.training.setup import Setup
from w2vgui.wording import counted


def number(value: float, signed: bool = False) -> str:
    """Three significant digits at least, because early scores are tiny."""
    is_plain = value == 0 or 0.1 <= abs(value) < 1000
    return format(value + 0.0, ("+" if signed else "") + (".3f" if is_plain else ".3g")).replace(
        "-", "−"
    )


def decision_name(setup: Setup, decision: Decision) -> str:
    row = decision.question.row
    return f"node {row}" if setup.settings.objective == HS else setup.vocabulary.words[row]


def q_after(update: Update, decision: Decision) -> float:
    """q for the same x, once θ has moved."""
    return float(sigmoid(update.x @ decision.theta_after))


def right_chance(decision: Decision) -> float:
    """The probability that the model gave to the right answer."""
    return decision.q if decision.question.label else 1 - decision.q


def narrate(step: Step) -> str:
    return _SENTENCES[step.line](step)


def _word(step: Step, row: int) -> str:
    return f"“{step.setup.vocabulary.words[row]}”"


def _window(step: Step) -> str:
    window, most = step.visit.window, step.setup.settings.window
    sentence = (
        f"The current word is {_word(step, window.word)}. It draws a radius of {window.radius} "
        f"(from 1 to {most}), which gives it {counted(len(window.context), 'context word')}."
    )
    positions = [*window.context_positions, window.position]
    if max(positions) - min(positions) >= len(positions):
        sentence += " Struck-out words were dropped first, so the window reaches past them."
    return sentence


def _input(step: Step) -> str:
    settings, update = step.setup.settings, step.update
    w, first = _word(step, step.visit.window.word), _word(step, update.inputs[0])
    if settings.architecture == CBOW:
        vectors = counted(len(update.inputs), "context vector")
        return f"CBOW takes the mean of the {vectors} as x, and will try to predict {w} from it."
    if settings.direction == WORD_TO_CONTEXT:
        targets = counted(len(update.targets), "context word")
        return f"x is the vector of {w} itself, and will try to predict its {targets} in turn."
    return (
        f"Skip-gram takes one pair at a time. In pair {step.update_index + 1} of "
        f"{len(step.visit.updates)}, x is the vector of {first}, and will try to predict {w}."
    )


def _decisions(step: Step) -> str:
    settings, count = step.setup.settings, len(step.target_decisions)
    target = _word(step, step.decision.question.target)
    if settings.objective == HS:
        return (
            f"The way from the root to {target} has {counted(count, 'turn')}, so the model makes "
            f"{counted(count, 'yes/no decision')} instead "
            f"of a choice among {len(step.setup.vocabulary):,} words. Bit 0 is the positive class."
        )
    skipped = settings.negative + 1 - count
    sentence = f"{target} must be told apart from {counted(count - 1, 'random word')}."
    if skipped:
        sentence += f" Of {settings.negative} draws, {skipped} hit the target or a repeat."
    if len(step.visit.updates) > 1:
        sentence += (
            " They are drawn afresh for every pair, as in word2vec.c."
            if settings.fresh_negatives
            else " All pairs at this position share them; Fresh negatives draws for each pair."
        )
    return sentence


def _predict(step: Step) -> str:
    decision, name = step.decision, decision_name(step.setup, step.decision)
    asked = (
        "the path takes bit 0 here"
        if step.setup.settings.objective == HS
        else "it is the true word"
    )
    subject = name if step.setup.settings.objective == HS else f"“{name}”"
    if not decision.theta_before.any():
        return (
            f"θ of {subject} is still zero, so x·θ = 0 and q = 0.5: a coin toss on whether {asked}."
        )
    return (
        f"For {subject}, x·θ = {number(decision.score)}, so the model gives a probability of "
        f"q = {number(decision.q)} that {asked}."
    )


def _error(step: Step) -> str:
    decision = step.decision
    chance = right_chance(decision)
    verdict = (
        "The model was sure and right, so there is little to learn" if chance > 0.9
        else "The model leant the right way" if chance > 0.55
        else "The model could not tell" if chance >= 0.45
        else "The model was wrong, so the correction is large"
    )  # fmt: skip
    return (
        f"The right answer is L = {decision.question.label}. {verdict}: g = "
        f"{number(step.update.rate)} × ({decision.question.label} − {number(decision.q)}) = "
        f"{number(decision.g, signed=True)}."
    )


def _gather(step: Step) -> str:
    if not step.decision.theta_before.any():
        return "e gathers g θ for the input. This θ is zero, so it adds nothing yet."
    way = "towards" if step.decision.question.label else "away from"
    return (
        f"e gathers g θ, a small push for x {way} this θ. It uses θ as it was before the next "
        f"line changes it. e now has length {number(float(np.linalg.norm(step.e)))}."
    )


def _move_theta(step: Step) -> str:
    decision = step.decision
    before, after = decision.q, q_after(step.update, decision)
    way, change = ("towards", "rises") if decision.question.label else ("away from", "falls")
    return (
        f"θ moves {way} x. Asked again, q {change} by {number(abs(after - before))}, to "
        f"{number(after)}: nearer to L = {decision.question.label}."
    )


def _move_inputs(step: Step) -> str:
    update = step.update
    if not update.e.any():
        return (
            "The word vectors stand still: e is a sum of g θ, and every θ here was zero. "
            "Only the θs moved. The words follow when they meet these θs again."
        )
    length = number(float(np.linalg.norm(update.e)))
    if len(update.inputs) == 1:
        return (
            f"Last, the vector of {_word(step, update.inputs[0])} moves by e, of length {length}."
        )
    return (
        f"Each of the {len(update.inputs)} context words gets the whole of e (length {length}), "
        f"not the 1/{len(update.inputs)} that is its true gradient. So their mean x moves by all "
        "of e, however wide the window is."
    )


_SENTENCES = {
    Line.WINDOW: _window,
    Line.INPUT: _input,
    Line.DECISIONS: _decisions,
    Line.PREDICT: _predict,
    Line.ERROR: _error,
    Line.GATHER: _gather,
    Line.MOVE_THETA: _move_theta,
    Line.MOVE_INPUTS: _move_inputs,
}
