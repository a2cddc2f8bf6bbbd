"""Every word with its count, and what min count and subsampling do to the text."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from w2vgui.gui import theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.jobs import Job
from w2vgui.gui.widgets.basics import Choice, Refresher, column, framed, label, row, split
from w2vgui.gui.widgets.chart import Chart, Plot, Series
from w2vgui.gui.widgets.table import Column, Table
from w2vgui.training.vocabulary_stats import VocabularyStats, vocabulary_stats
from w2vgui.wording import counted

_ALL, _PHRASES = "all", "phrases"
_PLOTTED_RANKS = 400


class VocabularyPage(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, session = bench, bench.session
        self._stats: VocabularyStats | None = None
        self.totals, self.removed = label(role="title", wraps=True), label(wraps=True)
        self.chart = Chart("Count by rank")
        self.filter = QLineEdit(placeholderText="Find in the vocabulary", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find in the vocabulary")
        self.filter.textChanged.connect(self._filter)
        self.kind = Choice("Show", {_ALL: "All words", _PHRASES: "Joined phrases"}, self._filter)
        self.table = Table("Vocabulary", bench.exports.table, is_sortable=True)
        self.table.highlighted.connect(self._choose)
        self.table.chosen.connect(self._choose)
        words = framed(column(self.totals, self.removed, None, margin=4))
        top = split({words: 440, self.chart: 560})
        below = framed(column(row(self.filter, self.kind), self.table))
        self.setLayout(column(split({top: 340, below: 660}, vertical=True)))
        Refresher(self, self._count, session.corpus_changed, session.settings_changed)

    def _choose(self, word: int) -> None:
        if self._stats:
            self._bench.session.search(self._stats.corpus.stream.words[word])

    def _count(self) -> None:
        corpus, settings, earlier = (
            self._bench.session.corpus,
            self._bench.session.settings,
            self._stats,
        )
        if corpus:
            self._bench.jobs.start(
                "census", Job(lambda _: vocabulary_stats(corpus, settings, earlier), self._show)
            )
        else:
            self._bench.jobs.drop("census")
            self._stats = None
            self.table.show_nothing("Open a text, and its words will be listed here.")
            self.totals.clear()
            self.removed.clear()
            self.chart.show_plot(Plot(""))

    def _show(self, stats: VocabularyStats) -> None:
        self._stats, corpus, settings = stats, stats.corpus, self._bench.session.settings
        counts, size = corpus.stream.counts, stats.vocabulary_size
        self.totals.setText(
            f"{counted(len(corpus), 'token')}\n{counted(len(counts), 'distinct word')}\n"
            f"{counted(len(corpus.used_documents), 'document')}"
        )
        rare, kept = int(counts[size:].sum()), counts[:size] * stats.keep_chances
        thinned = int((stats.keep_chances < 1).sum())
        skipped = (len(corpus) - rare - kept.sum()) / len(corpus)
        self.removed.setText(
            f"Min count {settings.min_count:,} leaves {counted(size, 'word')}. It removes "
            f"{len(counts) - size:,}, which are {rare / len(corpus):.1%} of the tokens.\n\n"
            f"Subsampling thins the {counted(thinned, 'commonest word')}, "
            f"and skips {skipped:.1%} of the tokens in each epoch."
        )
        ranks = np.unique(np.geomspace(1, len(counts), _PLOTTED_RANKS).round().astype(int))
        trained = np.union1d(ranks[ranks <= size], [size] if size else []).astype(int)
        series = [
            Series("in the text", 7, ranks, counts[ranks - 1], is_faint=True),
            Series("trained on", 0, trained, np.maximum(kept[trained - 1], 0.01)),
        ]

        def describe(x: float) -> str:
            rank = int(np.clip(round(x), 1, len(counts)))
            times = counted(int(counts[rank - 1]), "time")
            return f"Rank {rank:,}: {corpus.stream.words[rank - 1]}, {times}"

        self.chart.show_plot(
            Plot(
                "Count by rank",
                "rank",
                series,
                is_logarithmic=True,
                has_legend=True,
                describe=describe,
            )
        )
        self.kind.setVisible(bool(corpus.phrases))
        self._filter()

    def _filter(self, *_: object) -> None:
        if not (stats := self._stats):
            return
        only_phrases = bool(stats.corpus.phrases) and self.kind.value == _PHRASES
        text = self.filter.text().strip()

        def done(rows: np.ndarray) -> None:
            self.table.placeholder = "No word has that in it."
            self.table.show_rows(rows, _columns(stats), keeps_place=True)

        self._bench.jobs.start(
            "filter", Job(lambda monitor: stats.matching(text, only_phrases, monitor), done)
        )


def _columns(stats: VocabularyStats) -> list[Column]:
    stream, size = stats.corpus.stream, stats.vocabulary_size

    def colour(word: int) -> str:
        return theme.current().muted if word >= size else ""

    def by(values: np.ndarray) -> Callable[[], np.ndarray]:
        return lambda: np.argsort(values, kind="stable")

    def by_rank() -> np.ndarray:
        return np.arange(len(stream.words))

    chances = np.pad(stats.keep_chances, (0, len(stream.words) - size))
    return [
        Column("Rank", lambda word: word + 1, ",", 8, colour=colour, order=by_rank),
        Column("Word", stream.words.__getitem__, colour=colour, order=lambda: stats.alphabetical),
        Column(
            "Count",
            lambda word: int(stream.counts[word]),
            ",",
            10,
            colour=colour,
            order=lambda: by_rank()[::-1],
        ),
        Column(
            "Documents",
            lambda word: int(stats.documents[word]),
            ",",
            10,
            "How many documents have it.",
            colour=colour,
            order=by(stats.documents),
        ),
        Column(
            "Kept",
            lambda word: float(chances[word]),
            ".0%",
            7,
            "The chance that one occurrence is trained on.",
            colour=colour,
            order=by(chances),
        ),
        Column(
            "Huffman code",
            stats.code,
            help="Its turns from the root of the tree, for hierarchical softmax.",
            colour=colour,
            order=by_rank,
        ),
    ]
