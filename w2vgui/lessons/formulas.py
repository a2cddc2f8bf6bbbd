"""The pseudo-code and the derivation of each of the six rules.

Formulas are LaTeX. The macros \\X, \\T, \\E and \\V mark x, θ, e and v, for a view to colour.
"""

from typing import NamedTuple

from w2vgui.lessons.stepper import Line
from w2vgui.settings import CBOW, HS, WORD_TO_CONTEXT, TrainingSettings


class CodeLine(NamedTuple):
    line: Line
    depth: int
    latex: str


class Section(NamedTuple):
    title: str
    text: str
    formulas: tuple[str, ...]


_CONTEXT = r"\mathrm{Context}(w)"


def _form(settings: TrainingSettings) -> str:
    return CBOW if settings.architecture == CBOW else settings.direction


def pseudo_code(settings: TrainingSettings) -> list[CodeLine]:
    form = _form(settings)
    target = "u" if form == WORD_TO_CONTEXT else "w"
    if settings.objective == HS:
        decisions = rf"\text{{for }}(\T, L)\text{{ on the path to }}{target}"
    else:
        decisions = rf"\text{{for }}(\T, L)\text{{ of }}{target}\text{{ and NEG}}({target})"
    if form == CBOW:
        x, depth = r"\X = X_w = \text{mean of }\V(u),\;\; \E = 0", 0
        last = r"\text{each }\V(u) \leftarrow \V(u) + \E"
    elif form == WORD_TO_CONTEXT:
        x, depth, last = r"\X = \V(w),\;\; \E = 0", 0, r"\V(w) \leftarrow \V(w) + \E"
        decisions = r"\text{for }u\text{, }" + decisions
    else:
        x, depth = r"\text{for each }u\text{: }\X = \V(u),\;\; \E = 0", 1
        last = r"\V(u) \leftarrow \V(u) + \E"
    return [
        CodeLine(Line.WINDOW, 0, rf"\text{{draw the words }}u\text{{ of }}{_CONTEXT}"),
        CodeLine(Line.INPUT, 0, x),
        CodeLine(Line.DECISIONS, depth, decisions),
        CodeLine(Line.PREDICT, depth + 1, r"q = \sigma(\X \cdot \T)"),
        CodeLine(Line.ERROR, depth + 1, r"g = \eta\,(L - q)"),
        CodeLine(Line.GATHER, depth + 1, r"\E \leftarrow \E + g\,\T"),
        CodeLine(Line.MOVE_THETA, depth + 1, r"\T \leftarrow \T + g\,\X"),
        CodeLine(Line.MOVE_INPUTS, depth, last),
    ]


def _aim(form: str) -> Section:
    if form == CBOW:
        text = "CBOW predicts the word from the mean of its context. The target t is w."
        x = rf"\X = X_w = \frac{{1}}{{|{_CONTEXT}|}} \sum_u \V(u)"
        return Section("The aim", text, (rf"\max \sum_w \log p(w \mid {_CONTEXT}), \quad {x}",))
    if form == WORD_TO_CONTEXT:
        text = "The word predicts each word u of its context. The target t is each u in turn."
        aim = r"\log p(u \mid w), \quad \X = \V(w)"
    else:
        text = "Each context word u predicts the word, in an update of its own. The target t is w."
        aim = r"\log p(w \mid u), \quad \X = \V(u)"
    return Section("The aim", text, (rf"\max \sum_w \sum_{{u \in {_CONTEXT}}} {aim}",))


def _likelihood(objective: str) -> Section:
    if objective == HS:
        text = (
            "The path from the root to t has l nodes. Decision j is made at the parent of node j, "
            "and bit 0 is the positive class. These products sum to 1 over the vocabulary."
        )
        product = r"p(t \mid \X) = \prod_{j=2}^{l} q_j^{L_j} (1 - q_j)^{1 - L_j}"
        terms = r"q_j = \sigma(\X \cdot \T_{j-1}), \quad L_j = 1 - d_j"
    else:
        text = (
            "t is the one positive decision. NEG(t) is drawn by count to the power 0.75, without t "
            "and without repeats. The product stands in for p(t | x); it does not sum to 1."
        )
        product = r"\prod_{j \in \{t\} \cup \mathrm{NEG}(t)} q_j^{L_j} (1 - q_j)^{1 - L_j}"
        terms = r"q_j = \sigma(\X \cdot \T^{j}), \quad L_j = 1 \text{ for } t \text{, else } 0"
    return Section("Likelihood", text, (rf"{product}, \quad {terms}",))


def _update(form: str) -> Section:
    if form == CBOW:
        text = (
            "Each v(u) is only one part in |Context(w)| of x, so its true gradient is that much "
            "smaller. word2vec gives it the whole of e, which moves the mean by a full step."
        )
        moved = r"\V(u) \leftarrow \V(u) + \E \text{ for each } u"
    elif form == WORD_TO_CONTEXT:
        text = "e gathers over the decisions of all context words, and v(w) moves once at the end."
        moved = r"\V(w) \leftarrow \V(w) + \E"
    else:
        text = "v(u) moves at once, and e starts again from zero for the next context word."
        moved = r"\V(u) \leftarrow \V(u) + \E"
    steps = (
        r"g_j = \eta\,(L_j - q_j), \quad \E = \sum_j g_j \T_j, \quad \T_j \leftarrow \T_j + g_j \X"
    )
    return Section("Update: a step up the gradient", text, (rf"{steps}, \quad {moved}",))


def derivation(settings: TrainingSettings) -> list[Section]:
    log_likelihood = Section(
        "Log-likelihood",
        "The logarithm turns the product into a sum: one logistic regression for each decision.",
        (r"\ell = \sum_j \left[ L_j \log q_j + (1 - L_j) \log (1 - q_j) \right]",),
    )
    gradients = Section(
        "Gradients",
        "Because σ′ = σ(1 − σ), the slope of log σ is 1 − σ, and that of log(1 − σ) is −σ. "
        "x and θ meet only in their dot product, so each gradient is a multiple of the other.",
        (
            r"\frac{\partial \ell}{\partial (\X \cdot \T_j)} "
            r"= L_j (1 - q_j) - (1 - L_j)\, q_j = L_j - q_j",
            r"\frac{\partial \ell}{\partial \T_j} = (L_j - q_j)\, \X, \quad "
            r"\frac{\partial \ell}{\partial \X} = \sum_j (L_j - q_j)\, \T_j",
        ),
    )
    form = _form(settings)
    return [_aim(form), _likelihood(settings.objective), log_likelihood, gradients, _update(form)]
