"""The user's work: a corpus, the runs made so far, and what has been found with them."""

import dataclasses
import itertools
from dataclasses import dataclass, field

from w2vgui.maps.replay import Replay
from w2vgui.maps.word_map import MapOptions, WordMap
from w2vgui.settings import TrainingSettings
from w2vgui.text.corpus import Corpus
from w2vgui.training.history import Metric, Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.words.comparison import Comparison
from w2vgui.words.evaluation import Score
from w2vgui.words.question_sets import QuestionSet

RUNS_WITH_REPLAY = 4


@dataclass(eq=False)
class Run:
    """One training, or one file of imported vectors, which has no corpus and no settings."""

    name: str
    colour: int
    corpus: Corpus | None = None
    settings: TrainingSettings | None = None
    snapshot: Snapshot | None = None
    is_plotted: bool = True
    keyframes: Replay = ()
    bootstrap_runs: tuple[Embedding, ...] = ()
    scores: tuple[Score, ...] = ()
    score_curves: tuple[tuple[str, int, float], ...] = ()  # A set's name, tokens read, the score.

    @property
    def embedding(self) -> Embedding | None:
        return self.snapshot.embedding if self.snapshot else None

    @property
    def history(self) -> tuple[Metric, ...]:
        return self.snapshot.history if self.snapshot else ()

    @property
    def total_tokens(self) -> int:
        return len(self.corpus) * self.settings.epochs if self.corpus and self.settings else 0

    @property
    def progress(self) -> float:
        read = self.snapshot.tokens_read if self.snapshot else 0
        return read / self.total_tokens if self.total_tokens else 1.0

    def score_on(self, set_name: str) -> Score | None:
        return next((score for score in self.scores if score.overall.name == set_name), None)


@dataclass(eq=False)
class Project:
    corpus: Corpus | None = None
    settings: TrainingSettings = field(default_factory=TrainingSettings)  # For the next run.
    runs: list[Run] = field(default_factory=list)
    current: Run | None = None
    query: str = ""
    pinned: tuple[str, ...] = ()
    map_options: MapOptions = field(default_factory=MapOptions)
    word_map: WordMap | None = None  # Of the current run.
    question_sets: tuple[QuestionSet, ...] = ()
    comparison: Comparison | None = None

    def add_run(
        self, name: str, corpus: Corpus | None = None, settings: TrainingSettings | None = None
    ) -> Run:
        """With a name and a colour that no other run has."""
        names = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
        taken_names, taken_colours = {r.name for r in self.runs}, {r.colour for r in self.runs}
        colour = next(number for number in itertools.count() if number not in taken_colours)
        run = Run(next(free for free in names if free not in taken_names), colour, corpus, settings)
        self.runs.append(run)
        for older in self.runs[:-RUNS_WITH_REPLAY]:
            older.keyframes = ()
        return run

    def copy(self) -> "Project":
        """One that later edits cannot reach, for saving in the background. Arrays are shared."""
        copies = {run: dataclasses.replace(run) for run in self.runs if run.snapshot}
        current = copies.get(self.current) if self.current else None
        return dataclasses.replace(self, runs=list(copies.values()), current=current)
