"""Mending what can be mended in loaded rows, and saying what was."""

from collections.abc import Sequence

import numpy as np

from w2vgui.vectors.embedding import Embedding
from w2vgui.vectors.lexicon import Lexicon
from w2vgui.wording import counted

_ROWS_PER_BATCH = 4096
_EXAMPLES = 3


def mend(raw_words: list[bytes], matrix: np.ndarray) -> tuple[Embedding, list[str]]:
    """Works in place: the matrix may fill most of the memory."""
    words, broken = _decode(raw_words)
    raw_words.clear()
    lexicon, duplicates = Lexicon(words), []
    if len(lexicon.rows) < len(words):
        first_rows: dict[str, int] = {}
        duplicates = [w for row, w in enumerate(words) if first_rows.setdefault(w, row) != row]
        kept = list(first_rows.values())
        for start in range(0, len(kept), _ROWS_PER_BATCH):
            batch = kept[start : start + _ROWS_PER_BATCH]
            matrix[start : start + len(batch)] = matrix[batch]
        lexicon, matrix = Lexicon(list(first_rows)), matrix[: len(kept)]

    embedding = Embedding(lexicon, matrix.view())
    blank = embedding.blank_rows.tolist()
    not_finite = [row for row in blank if not np.isfinite(matrix[row]).all()]
    zero = sorted(set(blank) - set(not_finite))
    if not_finite:
        matrix[not_finite] = 0
        embedding = Embedding(lexicon, matrix)

    findings = [
        (duplicates, "duplicate word", "the first was kept"),
        (broken, "word with broken characters", "shown as \ufffd"),
        ([embedding.words[row] for row in not_finite], "non-finite row", "set to zero"),
        ([embedding.words[row] for row in zero], "all-zero row", "never a neighbour"),
    ]
    return embedding, [_note(*finding) for finding in findings if finding[0]]


def _decode(raw_words: list[bytes]) -> tuple[list[str], list[str]]:
    words = [raw.decode(errors="replace") for raw in raw_words]
    suspects = [row for row, word in enumerate(words) if "\ufffd" in word]
    broken = [row for row in suspects if words[row].encode() != raw_words[row]]
    # Different bytes are different words, even where they decode alike.
    taken, names = {words[row] for row in set(suspects) - set(broken)}, dict[bytes, str]()
    for row in broken:
        if raw_words[row] not in names:
            name, number = words[row], len(names)
            while name in taken:
                number += 1
                name = f"{words[row]}#{number}"
            names[raw_words[row]] = name
            taken.add(name)
        words[row] = names[raw_words[row]]
    return words, list(names.values())


def _note(words: Sequence[str], noun: str, outcome: str) -> str:
    head, with_, tail = noun.partition(" with")
    examples = ", ".join(f"“{word[:30]}”" for word in words[:_EXAMPLES])
    more = ", …" if len(words) > _EXAMPLES else ""
    return f"{counted(len(words), head)}{with_}{tail} ({examples}{more}): {outcome}."
