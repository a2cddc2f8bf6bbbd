"""The words of a model, and finding the one that a user typed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from w2vgui.errors import UnknownWordError
from w2vgui.text.corpus import Corpus
from w2vgui.text.tokeniser import normalise

_SUGGESTIONS = 4
_SEARCHED_FOR_SPELLINGS = 200_000


class Lexicon:
    """Every snapshot of a run shares one, so its indexes are built once."""

    def __init__(
        self, words: Sequence[str], corpus: Corpus | None = None, min_count: int = 0
    ) -> None:
        self.words = tuple(words)
        self.rows = {word: row for row, word in enumerate(self.words)}
        self.counts: np.ndarray | None = corpus.stream.counts[: len(words)] if corpus else None
        self._corpus, self._min_count = corpus, min_count

    def __len__(self) -> int:
        return len(self.words)

    def find(self, typed: str) -> int | None:
        """The row of a word as it was typed, or as the text would have been normalised."""
        spellings = self._spellings(typed)
        if self._corpus and any(word in self._corpus.stream.ids for word in spellings):
            # The word itself is known, so one in another case must not stand in for it.
            spellings = [next(word for word in spellings if word in self._corpus.stream.ids)]
            return self.rows.get(spellings[0])
        lower = spellings[-1].lower()
        row = next((self.rows[word] for word in [*spellings, lower] if word in self.rows), None)
        return row if row is not None else self._first_with_capitals.get(lower)

    def row(self, typed: str) -> int:
        row = self.find(typed)
        if row is None:
            raise UnknownWordError(self._why_unknown(typed), self._near_spellings(typed))
        return row

    def completions(self, prefix: str, limit: int) -> list[str]:
        """The commonest words that begin so, in any case."""
        needle, found = "\n" + normalise(prefix, keep_case=False), list[str]()
        text, at, row = self._lower_case_lines, 0, 0
        while len(found) < limit and (hit := text.find(needle, at)) >= 0:
            row += text.count("\n", at, hit)
            found.append(self.words[row])
            at, row = hit + 1, row + 1
        return found

    def _spellings(self, typed: str) -> list[str]:
        joined = "_".join(typed.split())
        keep_case = not self._corpus or self._corpus.settings.keep_case
        return [typed, normalise(joined, keep_case=True), normalise(joined, keep_case)]

    @cached_property
    def _first_with_capitals(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if (lower := word.lower()) != word:
                found.setdefault(lower, row)
        return found

    @cached_property
    def _lower_case_lines(self) -> str:
        return ("\n" + "\n".join(self.words)).lower()

    def _why_unknown(self, typed: str) -> str:
        if not self._corpus:
            return f"“{typed}” is not in the vocabulary."
        if count := max(map(self._corpus.stream.count, self._spellings(typed))):
            times = "once" if count == 1 else f"{count:,} times"
            return f"“{typed}” appears {times}; min count is {self._min_count:,}."
        if normalise(typed, False) in {
            normalise(w, False) for w in self._corpus.settings.stop_words
        }:
            return f"“{typed}” is one of your stop words."
        return f"“{typed}” does not appear as a word in the text."

    def _near_spellings(self, typed: str) -> tuple[str, ...]:
        from rapidfuzz import distance, process

        matches = process.extract(
            normalise(typed, keep_case=False), self.words[:_SEARCHED_FOR_SPELLINGS],
            scorer=distance.OSA.distance, processor=str.lower, limit=_SUGGESTIONS,
            score_cutoff=1 if len(typed) < 5 else 2,
        )  # fmt: skip
        begun = self.completions(typed, 1) if len(typed) > 2 else []
        return tuple(dict.fromkeys([*begun, *(word for word, _, _ in matches)]))[:_SUGGESTIONS]
