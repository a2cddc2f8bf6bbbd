"""The open project, and a signal for each way in which it changes. Panels share nothing else."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from w2vgui.gui import log
from w2vgui.maps.word_map import AXES, PCA, MapOptions
from w2vgui.project.model import Project, Run
from w2vgui.settings import TrainingSettings
from w2vgui.text.corpus import Corpus
from w2vgui.vectors.embedding import Embedding

TABS = EXPLORE, STEP, CORPUS, COMPARE = ("Explore", "Step by step", "Corpus", "Compare")
PASSAGES = "Passages"  # A page of the Corpus tab.
CURVES = "Curves"  # The Explore tab, with most of its room given to the curves.
MOST_PINS = 8
_QUERIES_REMEMBERED = 100


@dataclass(frozen=True)
class Notice:
    text: str
    is_problem: bool = False
    actions: tuple[tuple[str, Callable[[], object]], ...] = ()


class Session(QObject):
    project_replaced = Signal()
    corpus_changed = Signal()
    settings_changed = Signal()
    runs_changed = Signal()  # Which there are, their names, or what is known about them.
    current_changed = Signal()
    trained = Signal(Run)  # It has a new snapshot.
    query_changed = Signal()
    pins_changed = Signal()
    map_options_changed = Signal()
    comparison_changed = Signal()
    edited = Signal()  # The project now holds something that a save would keep.
    noticed = Signal(object)  # A Notice for the banner, or None to clear it.
    view_wanted = Signal(str)  # A tab, the passages or the curves.
    said = Signal(str)  # A passing remark for the status bar.

    def __init__(self) -> None:
        super().__init__()
        self.project = Project()
        self._earlier: list[str] = []
        self._later: list[str] = []
        for signal in (
            self.runs_changed,
            self.pins_changed,
            self.comparison_changed,
            self.settings_changed,
            self.map_options_changed,
        ):
            signal.connect(self.edited)
        self.trained.connect(lambda _: self.edited.emit())

    @property
    def corpus(self) -> Corpus | None:
        return self.project.corpus

    @property
    def settings(self) -> TrainingSettings:
        return self.project.settings

    @property
    def run(self) -> Run | None:
        return self.project.current

    @property
    def embedding(self) -> Embedding | None:
        return self.run.embedding if self.run else None

    @property
    def is_imported(self) -> bool:
        """Whether the vectors on show came with no text."""
        return bool(self.run and not self.run.corpus)

    def replace_project(self, project: Project) -> None:
        self.project, self._earlier, self._later = project, [], []
        for signal in (
            self.project_replaced, self.corpus_changed, self.settings_changed, self.runs_changed,
            self.current_changed, self.query_changed, self.pins_changed, self.comparison_changed,
        ):  # fmt: skip
            signal.emit()

    def set_corpus(self, corpus: Corpus) -> None:
        """Earlier runs are kept, but none of them is of this text."""
        self.select_run(None)
        self._turn_to(corpus)
        self.corpus_changed.emit()
        self.edited.emit()

    def _turn_to(self, corpus: Corpus) -> None:
        """Another text's chosen words mean nothing here, and its losses do not compare."""
        earlier, self.project.corpus = self.corpus, corpus
        if earlier and earlier.sources != corpus.sources:
            self.search("")
            self.set_pins(())
            method = self.project.map_options.method
            self.change_map(around="", only=(), method=PCA if method == AXES else method)
            for run in self.project.runs:
                run.is_plotted = bool(run.corpus and run.corpus.sources == corpus.sources)
            self.runs_changed.emit()

    def set_settings(self, settings: TrainingSettings) -> None:
        if settings != self.settings:
            self.project.settings = settings
            self.settings_changed.emit()

    def change_settings(self, **changes: Any) -> None:
        self.set_settings(dataclasses.replace(self.settings, **changes))

    def change_map(self, **changes: Any) -> None:
        options: MapOptions = dataclasses.replace(self.project.map_options, **changes)
        if options != self.project.map_options:
            self.project.map_options = options
            self.map_options_changed.emit()

    def select_run(self, run: Run | None) -> None:
        if run is self.run:
            return
        self.project.current, self.project.word_map = run, None
        if run and run.corpus and run.corpus is not self.corpus:
            self._turn_to(run.corpus)
            self.corpus_changed.emit()
        self.current_changed.emit()

    def remove_run(self, run: Run) -> None:
        runs = self.project.runs
        if run in runs:
            runs.remove(run)
            if run is self.run:
                alike = [other for other in runs if other.corpus in (self.corpus, None)]
                self.select_run(alike[-1] if alike else None)
            self.runs_changed.emit()

    def clear_plots(self) -> None:
        for run in self.project.runs:
            run.is_plotted = False
        self.runs_changed.emit()

    def search(self, query: str) -> None:
        if (query := query.strip()) != self.project.query:
            self._earlier = [*self._earlier[-_QUERIES_REMEMBERED:], self.project.query]
            self._later = []
            self._show_query(query)

    @property
    def can_go_back(self) -> bool:
        return bool(self._earlier)

    @property
    def can_go_forward(self) -> bool:
        return bool(self._later)

    def go_back(self) -> None:
        if self._earlier:
            self._later.append(self.project.query)
            self._show_query(self._earlier.pop())

    def go_forward(self) -> None:
        if self._later:
            self._earlier.append(self.project.query)
            self._show_query(self._later.pop())

    def _show_query(self, query: str) -> None:
        self.project.query = query
        self.query_changed.emit()

    def set_pins(self, words: tuple[str, ...]) -> None:
        self.project.pinned = tuple(dict.fromkeys(words))[-MOST_PINS:]
        self.pins_changed.emit()

    def toggle_pins(self, words: list[str]) -> None:
        pinned = self.project.pinned
        if set(words) <= set(pinned):
            self.set_pins(tuple(word for word in pinned if word not in words))
        else:
            self.set_pins((*pinned, *words))

    def notify(self, text: str, *actions: tuple[str, Callable[[], object]]) -> None:
        self.noticed.emit(Notice(text, False, actions))

    def report_error(self, error: Exception, *actions: tuple[str, Callable[[], object]]) -> None:
        self.noticed.emit(Notice(log.explain(error), True, actions))

    def clear_notice(self) -> None:
        self.noticed.emit(None)
