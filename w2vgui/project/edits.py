"""The changes that can be made to a project. Each is a function from one project to the next."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from w2vgui.maps.word_map import AXES, MapOptions, WordMap
from w2vgui.project.choices import RULE, choices_behind
from w2vgui.project.model import Project, Run
from w2vgui.project.naming import run_names
from w2vgui.text.corpus import Corpus
from w2vgui.text.loading import suggestions_for
from w2vgui.words.question_sets import QuestionSet

Edit = Callable[[Project], Project]

RUNS_WITH_REPLAY = 4
_RUNS_PLOTTED = 8  # As many as there are colours.


def change(**values: Any) -> Edit:
    return lambda project: replace(project, **values)


def change_run(run_id: int, /, **values: Any) -> Edit:
    """Nothing happens if the run is gone."""
    return change_runs(lambda run: replace(run, **values) if run.id == run_id else run)


def change_runs(changed: Callable[[Run], Run]) -> Edit:
    return lambda project: replace(project, runs=tuple(map(changed, project.runs)))


def change_map(**values: Any) -> Edit:
    return lambda project: replace(project, map_options=replace(project.map_options, **values))


def set_state(key: str, value: Any) -> Edit:
    return lambda project: replace(project, states={**project.states, key: value})


def choose_settings(**values: Any) -> Edit:
    return lambda project: replace(project, choices={**project.choices, **values})


def return_to_fitted(project: Project) -> Project:
    """The rule stays: it is what the others are fitted to."""
    return replace(project, choices={k: v for k, v in project.choices.items() if k in RULE})


def together(*edits: Edit) -> Edit:
    def edit(project: Project) -> Project:
        for one in edits:
            project = one(project)
        return project

    return edit


def use_corpus(corpus: Corpus) -> Edit:
    """Earlier runs are kept, but none of them is of this text."""
    return lambda project: _turned_to(replace(project, current_id=None), corpus)


def select_run(run_id: int | None, takes_settings: bool = False) -> Edit:
    def edit(project: Project) -> Project:
        run = project.run(run_id)
        project = replace(project, current_id=run.id if run else None)
        if run and run.corpus:
            project = _turned_to(project, run.corpus)
        if run and run.settings and takes_settings and run.settings != project.settings:
            project = replace(project, choices=choices_behind(run.corpus, run.settings))
        return project

    return edit


def add_run(run: Run) -> Edit:
    """It is selected, and gets a colour and a name that no other run has."""

    def edit(project: Project) -> Project:
        taken = {other.colour for other in project.runs}
        colour = next(number for number in itertools.count() if number not in taken)
        hidden = {older.id for older in project.runs[: 1 - _RUNS_PLOTTED] if older.is_plotted}
        runs = [replace(r, is_plotted=False) if r.id in hidden else r for r in project.runs]
        return select_run(run.id)(_with_runs(project, [*runs, replace(run, colour=colour)]))

    return edit


def delete_run(run_id: int) -> Edit:
    def edit(project: Project) -> Project:
        project = _with_runs(project, [run for run in project.runs if run.id != run_id])
        if project.current_id != run_id:
            return project
        alike = [run.id for run in project.runs if run.corpus in (project.corpus, None)]
        return select_run(alike[-1] if alike else None)(project)

    return edit


def add_set(questions: QuestionSet) -> Edit:
    """It replaces one of the same name, with its scores: the file may have been edited."""

    def unscored(run: Run) -> Run:
        return replace(run, scores=tuple(s for s in run.scores if s.overall.name != questions.name))

    def edit(project: Project) -> Project:
        others = [other for other in project.question_sets if other.name != questions.name]
        plotted = project.plotted_set and questions
        project = replace(project, question_sets=(*others, questions), plotted_set=plotted)
        return change_runs(unscored)(project)

    return edit


def keep_map(run_id: int, word_map: WordMap) -> Edit:
    kept = {word_map.options.method: word_map}
    return change_runs(lambda r: replace(r, maps={**r.maps, **kept}) if r.id == run_id else r)


def drop_old_replays(project: Project) -> Project:
    old = [run.id for run in project.runs if run.keyframes][:-RUNS_WITH_REPLAY]
    return together(*(change_run(run_id, keyframes=()) for run_id in old))(project)


def _with_runs(project: Project, runs: list[Run]) -> Project:
    named = zip(runs, run_names(runs), strict=True)
    return replace(project, runs=tuple(r if r.name == n else replace(r, name=n) for r, n in named))


def _turned_to(project: Project, corpus: Corpus) -> Project:
    """Another text's chosen words mean nothing here, and its losses do not compare."""
    earlier, project = project.corpus, replace(project, corpus=corpus)
    if earlier is None or earlier.sources == corpus.sources:
        return project
    # The toy's settings suit nothing else, and nothing else suits the toy.
    own = {*suggestions_for(earlier.sources), *suggestions_for(corpus.sources)}
    method = project.map_options.method
    return together(
        change(query="", pinned=()),
        change(choices={k: v for k, v in project.choices.items() if k not in own}),
        change_map(around="", only=(), method=MapOptions.method if method == AXES else method),
        change_runs(
            lambda r: replace(r, is_plotted=bool(r.corpus and r.corpus.sources == corpus.sources))
        ),
    )(project)
