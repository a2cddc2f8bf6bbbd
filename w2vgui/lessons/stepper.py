"""A cursor on the lines of the pseudo-code, as a walk goes from update to update."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from w2vgui.lessons.walk import Visit, Walk
from w2vgui.training.reference import Decision, Update
from w2vgui.training.setup import Setup


class Line(IntEnum):
    WINDOW = 0
    INPUT = 1
    DECISIONS = 2
    PREDICT = 3
    ERROR = 4
    GATHER = 5
    MOVE_THETA = 6
    MOVE_INPUTS = 7


_FOR_EACH_DECISION = (Line.PREDICT, Line.ERROR, Line.GATHER, Line.MOVE_THETA)


@dataclass(frozen=True, eq=False)
class Step:
    """All that a view needs to draw one moment."""

    setup: Setup
    visit: Visit
    update_index: int
    line: Line
    decision_index: int

    @property
    def update(self) -> Update:
        return self.visit.updates[self.update_index]

    @property
    def decision(self) -> Decision:
        return self.update.decisions[self.decision_index]

    def has_passed(self, line: Line, decision_index: int) -> bool:
        """Whether that line has been carried out for that decision."""
        return (self.decision_index, self.line) >= (decision_index, line)

    @property
    def target_decisions(self) -> range:
        """The decisions about the current target. Word to context has several targets."""
        firsts = _first_decisions(self.update)
        ends = [*firsts[1:], len(self.update.decisions)]
        return next(
            range(a, b) for a, b in zip(firsts, ends, strict=True) if self.decision_index < b
        )

    @property
    def e(self) -> np.ndarray:
        gathered = self.decision_index + (self.line >= Line.GATHER)
        return self.update.decisions[gathered - 1].e if gathered else np.zeros_like(self.update.x)


def _first_decisions(update: Update) -> list[int]:
    """Where each target's decisions begin."""
    return [n for n, decision in enumerate(update.decisions) if decision.question.is_first]


class Stepper:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self._update = self._line = 0

    def _lines(self) -> list[tuple[Line, int]]:
        count = len(self.walk.visit.updates[self._update].decisions)
        opening = [Line.WINDOW] * (self._update == 0) + [Line.INPUT, Line.DECISIONS]
        loop = [(line, index) for index in range(count) for line in _FOR_EACH_DECISION]
        return [(line, 0) for line in opening] + loop + [(Line.MOVE_INPUTS, count - 1)]

    @property
    def step(self) -> Step:
        return Step(self.walk.setup, self.walk.visit, self._update, *self._lines()[self._line])

    def next_line(self) -> None:
        if self._line + 1 < len(self._lines()):
            self._line += 1
        elif self._update + 1 < len(self.walk.visit.updates):
            self._update, self._line = self._update + 1, 0
        else:
            self.walk.forward()
            self.rewind()

    def previous_line(self) -> None:
        if self._line:
            self._line -= 1
        else:
            self.previous_update()

    def next_update(self) -> None:
        """To the end of this update or, from there, to the end of the next."""
        self.next_line()
        self._line = len(self._lines()) - 1

    def previous_update(self) -> None:
        if self._update:
            self._update -= 1
        elif self.walk.back():
            self._update = len(self.walk.visit.updates) - 1
        else:
            self._line = 0
            return
        self._line = len(self._lines()) - 1

    def next_sentence(self) -> None:
        self.walk.forward_to_next_sentence()
        self.rewind()

    def go_to(self, text: str) -> None:
        """The next occurrence of a word, or a typed sentence. What lies between is not learnt."""
        has_begun = bool(self._update or self._line)
        self.walk.forward(self.walk.place_of(text), keeps_updates=has_begun)
        self.rewind()

    def rewind(self) -> None:
        self._update = self._line = 0

    def weights(self, rows: int) -> tuple[np.ndarray, np.ndarray]:
        """The first rows of v and θ, as they stand at the current line."""
        walk, step = self.walk, self.step
        v = np.array([walk.v[row] for row in range(min(rows, len(walk.setup.vocabulary)))])
        theta = np.array([walk.theta[row] for row in range(min(rows, walk.setup.output_count))])
        for number, update in enumerate(walk.visit.updates[: self._update + 1]):
            is_done = number < self._update
            for index, decision in enumerate(update.decisions):
                row = decision.question.row
                if row < len(theta) and (is_done or step.has_passed(Line.MOVE_THETA, index)):
                    theta[row] = decision.theta_after
            for row, after in zip(update.inputs, update.inputs_after, strict=True):
                if row < len(v) and (is_done or step.line == Line.MOVE_INPUTS):
                    v[row] = after
        return v, theta
