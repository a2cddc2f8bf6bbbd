"""Each lesson is played in the window, and what its text claims is checked."""

import math

import numpy as np
import pytest

from tests.helpers import nearest
from w2vgui.gui.self_test.driver import wait_until
from w2vgui.lessons.digits import q_after, right_chance
from w2vgui.lessons.lesson_files import lesson_paths, read_lesson

ANIMALS = {"dog", "horse", "goat", "fox"}


def step_of(user):
    assert user.step.isVisible()
    return user.stepping.stepper.step


def word_of(step):
    return step.setup.vocabulary.words[step.visit.window.word]


def losses(run):
    return np.array([point.loss for point in run.history])


def places(user):
    word_map = user.map.view.scene.word_map
    return {
        word_map.embedding.words[row]: point
        for row, point in zip(word_map.rows, word_map.points, strict=True)
    }


def word_vectors(user):
    assert user.step.picture.value == "plane"
    assert np.abs(user.stepping.stepper.weights(99)[0]).max() <= 0.5
    yield
    rows = user.session.embedding.lexicon.rows
    assert user.session.embedding.similarity(rows["cat"], rows["dog"]) > 0.99
    yield
    assert set(user.neighbours[:4]) == ANIMALS and user.session.embedding.dim == 16


def cbow_against_skip_gram(user):
    cbow = step_of(user)
    assert len(cbow.visit.updates) == 1 and len(cbow.update.inputs) > 1
    yield
    skipgram = step_of(user)
    assert skipgram.visit.window == cbow.visit.window
    assert [update.inputs for update in skipgram.visit.updates] == [
        (u,) for u in cbow.update.inputs
    ]
    yield
    first, second = user.session.project.runs
    assert (losses(second) > losses(first))[10:].all()
    assert (
        set(nearest(first.embedding, "cat", 4))
        == set(nearest(second.embedding, "cat", 4))
        == ANIMALS
    )


def huffman_tree(user):
    step = step_of(user)
    shortest = np.diff(step.setup.tree.path_starts).min()
    assert word_of(step) == "the" and len(step.update.decisions) == shortest
    yield
    step = step_of(user)
    assert word_of(step) == "goat" and len(step.update.decisions) > shortest
    assert {decision.q for decision in step.update.decisions} == {0.5}
    untrained = 0.5 ** len(step.update.decisions)
    yield
    assert losses(user.session.run)[-20:].mean() < 0.7 * losses(user.session.run)[0]
    yield
    assert word_of(step_of(user)) == "goat"
    assert 3 * untrained < math.prod(map(right_chance, step_of(user).update.decisions)) < 0.5


def negative_sampling(user):
    labels = [decision.question.label for decision in step_of(user).update.decisions]
    assert labels[0] == 1 and set(labels[1:]) == {0}
    yield
    update = step_of(user).update
    assert (
        all((q_after(update, d) > d.q) == d.question.label for d in update.decisions)
        and not update.e.any()
    )
    yield
    assert losses(user.session.run)[20:].max() < 0.5 * 5 * math.log(2)
    yield
    true, *negatives = step_of(user).update.decisions
    assert true.q > max(decision.q for decision in negatives)
    assert min(abs(decision.g) for decision in negatives) < 0.001


def learning_rate(user):
    low, right, high = map(losses, user.session.project.runs)
    assert len(user.curves.charts["ns"].shown.series) == 3
    assert low[-1] < low[0] and low[20] > 1.5 * right[20]
    assert (right < np.minimum(low, high))[15:150].all()
    assert (
        high[:40].mean() > 1.15 * right[10:40].mean()
        and high[-20:].mean() < 0.85 * high[:40].mean()
    )
    user.training.set_pace(60)
    yield "running"
    wait_until(lambda: user.session.run.history)
    user.type(user.form.editors["learning_rate"], "0.3")
    wait_until(lambda: user.curves.charts["rate"].shown.series[-1].y[-1] > 0.2)


def king_and_queen(user):
    assert [len(mark.trail) > 1 for mark in user.map.view.scene.marks] == [True] * 4
    yield
    first, second = (end - start for start, end in user.map.view.scene.arrows)
    assert user.neighbours[0] == "queen"
    assert first @ second / np.linalg.norm(first) / np.linalg.norm(second) > 0.95
    yield
    at = places(user)
    assert min(at[w][0] for w in ("queen", "princess", "woman", "girl")) > max(
        at[w][0] for w in ("king", "prince", "man", "boy")
    )
    assert min(at[w][1] for w in ("king", "queen", "prince", "princess")) > max(
        at[w][1] for w in ("man", "woman", "boy", "girl")
    )


CLAIMS = [
    word_vectors,
    cbow_against_skip_gram,
    huffman_tree,
    negative_sampling,
    learning_rate,
    king_and_queen,
]


@pytest.mark.parametrize(
    ("path", "claims"),
    list(zip(lesson_paths(), CLAIMS, strict=True)),
    ids=[c.__name__ for c in CLAIMS],
)
def test_what_a_lesson_claims_happens(open_window, path, claims):
    user, lesson = open_window(), read_lesson(path)
    user.menu(f"lesson-{path.stem}")
    pages = 1
    for state in claims(user):
        user.click(user.lesson_bar.next, settles=state != "running")
        assert user.lesson_bar.text.text() == lesson.pages[pages].text
        pages += 1
    assert pages == len(lesson.pages) and not user.notice
