"""What to mark on the map: the query, its neighbours and the pinned words."""

from collections.abc import Sequence

from w2vgui.gui.widgets.word_map.scene import ASKED, NEAR, PINNED, Mark, Scene
from w2vgui.maps.replay import Replay, trail
from w2vgui.maps.word_map import WordMap
from w2vgui.words.search import Answer

_NEIGHBOURS_MARKED = 10


def pin_colour(index: int) -> int:
    """The query has the second colour, so pins take that one last."""
    return index + 1 if 0 < index < 7 else index // 7


def marked_scene(
    word_map: WordMap, answer: Answer | None, pinned: Sequence[str], keyframes: Replay
) -> Scene:
    asked = [answer.embedding.words[term.row] for term in answer.terms] if answer else []
    near = answer.words[:_NEIGHBOURS_MARKED] if answer else []
    analogy = _analogy(answer) if answer else []
    if answer and (answer.is_pair or analogy):
        asked, near = asked + near[:1], []
    kinds = dict.fromkeys([*asked, *pinned, *near], NEAR)
    kinds |= dict.fromkeys(pinned, PINNED) | dict.fromkeys(asked, ASKED)
    rows = {
        word: word_map.embedding.lexicon.rows[word]
        for word in kinds
        if word in word_map.embedding.lexicon.rows
    }
    points = dict(zip(rows, word_map.locate(list(rows.values())), strict=True))

    def mark(word: str) -> Mark:
        if word not in pinned:
            return Mark(word, points[word], kinds[word])
        path = trail(keyframes, rows[word], word_map.plane) if word_map.plane else None
        return Mark(word, points[word], kinds[word], path, pin_colour(pinned.index(word)))

    arrows = [
        (points[start], points[end]) for start, end in analogy if {start, end} <= points.keys()
    ]
    return Scene(word_map, [mark(word) for word in rows], arrows)


def _analogy(answer: Answer) -> list[tuple[str, str]]:
    """king - man + woman is drawn as man → king, and woman → the answer."""
    plus, minus = (
        [answer.embedding.words[term.row] for term in answer.terms if term.sign == sign]
        for sign in (1, -1)
    )
    if len(plus) != 2 or len(minus) != 1 or not len(answer.rows):
        return []
    return [(minus[0], plus[0]), (plus[1], answer.words[0])]
