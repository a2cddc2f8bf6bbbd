"""The answer to what was typed in the search box, with the reasons to doubt it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from w2vgui.analysis.stability import Support, support_for
from w2vgui.vectors.query import Term, parse_pair, parse_query
from w2vgui.vectors.space import Space

_RARE_COUNT = 25
_JUDGED_WORDS = 3000
_CROWDED_SIMILARITY = 0.85


@dataclass(frozen=True, eq=False)
class Answer:
    space: Space
    terms: tuple[Term, ...]
    rows: np.ndarray
    similarities: np.ndarray
    is_pair: bool = False  # Then the second word is the only row.
    support: tuple[Support, ...] = ()

    @property
    def words(self) -> list[str]:
        return [self.space.words[row] for row in self.rows]


def answer_query(space: Space, query: str, count: int, replicas: Sequence[Space] = ()) -> Answer:
    if pair := parse_pair(query, space.lexicon):
        terms = [Term(pair[0])]
        rows, similarities = np.array(pair[1:]), np.array([space.similarity(*pair)])
    else:
        terms = parse_query(query, space.lexicon)
        rows, similarities = space.nearest(terms, count)
    support = support_for(replicas, terms, rows) if replicas else []
    return Answer(space, tuple(terms), rows, similarities, bool(pair), tuple(support))


def rarity_warning(answer: Answer) -> str:
    counts = answer.space.lexicon.counts
    asked = [term.row for term in answer.terms] + (answer.rows.tolist() if answer.is_pair else [])
    if counts is None or counts[rarest := max(asked)] >= _RARE_COUNT:
        return ""
    times = "once" if counts[rarest] == 1 else f"{counts[rarest]} times"
    return f"“{answer.space.words[rarest]}” appears only {times}: too rare to trust its neighbours."


def undertraining_warning(space: Space) -> str:
    """Little training shows in one of two ways: all words point alike, or none has moved."""
    unit = space.unit(slice(None, None, len(space) // _JUDGED_WORDS + 1))
    typical = float(np.sum(unit.mean(axis=0) ** 2))  # The mean cosine of two words.
    starting_length = (3 * space.dim) ** -0.5
    if typical > _CROWDED_SIMILARITY and space.dim > 2:
        symptom = f"any two words have a similarity of about {typical:.2f}"
    elif np.median(space.norms) < 1.5 * starting_length:
        symptom = "most vectors are still where they started"
    else:
        return ""
    return f"Too little training to trust: {symptom}. Use more epochs, more text or a higher rate."
