import numpy as np
import pytest
from lxml import etree
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.helpers import every_rule
from w2vgui.gui.self_test.driver import pass_time, wait_until
from w2vgui.gui.widgets.figure import write_figure
from w2vgui.lessons.stepper import Line

Key = Qt.Key


def pixels(widget):
    image = widget.grab().toImage()
    return bytes(image.constBits())


def press(user, *keys):
    for key in keys:
        QTest.keyClick(user.step, key)
        user.settle()
    return user.stepping.stepper.step


def test_the_keyboard_steps_flips_and_leaves_the_run_alone(trained_user):
    user, before = trained_user, trained_user.session.embedding.matrix.copy()
    user.menu("tab-step")
    assert press(user, Key.Key_Right, Key.Key_Right, Key.Key_Left).line == Line.INPUT
    assert press(user, Key.Key_Down).line == Line.MOVE_INPUTS
    window = press(user, Key.Key_S, Key.Key_S).visit.window
    for key, name, value in (
        (Key.Key_H, "objective", "hs"),
        (Key.Key_C, "architecture", "skipgram"),
        (Key.Key_R, "direction", "word-to-context"),
    ):
        step = press(user, key)
        assert getattr(step.setup.settings, name) == value and step.visit.window == window
    assert "no θ for HS" in user.step.remark.text()
    assert np.array_equal(user.session.embedding.matrix, before)


def test_going_to_a_word_and_playing(user):
    user.menu("tab-step")
    tab = user.step
    user.type(tab.go_to, "goat")
    user.settle()
    assert "The current word is “goat”" in tab.narration.text()
    user.type(tab.go_to, "gaot")
    user.settle()
    assert "Near spellings: goat" in tab.narration.text()
    user.pick(tab.speed, "Updates")
    place = user.stepping.stepper.step.visit.place
    user.click(tab.play)
    wait_until(lambda: user.stepping.stepper.step.visit.place != place)


def test_stepping_starts_where_a_run_is_paused(user):
    user.start_slow_training()
    user.menu("tab-step", settles=False)
    user.click(user.train_buttons.train, settles=False)
    pass_time(300)
    stepping = user.stepping
    wait_until(
        lambda: (
            stepping.stepper
            and stepping.stepper.step.visit.place.tokens_read
            >= user.session.run.snapshot.tokens_read
        )
    )
    assert np.array_equal(stepping.stepper.walk.v[0], user.session.embedding.matrix[0])


def drawn_texts(user, path):
    write_figure(user.window.figures()[0], path, (24, 12))
    return [text.strip() for text in etree.parse(path).getroot().itertext() if text.strip()]


@every_rule
def test_the_picture_gives_each_number_on_its_line_and_not_before(trained_user, rule, tmp_path):
    user = trained_user
    user.session.change_settings(**rule)
    user.show("step")
    step = press(user, Key.Key_Down, Key.Key_Down, Key.Key_Down, Key.Key_Right)
    while step.line != Line.DECISIONS:
        step = press(user, Key.Key_Right)
    x, theta, label = step.update.x, step.decision.theta_before, step.decision.question.label
    q = 1 / (1 + np.exp(-x @ theta))
    loss = -np.log(q if label else 1 - q)
    q_after = 1 / (1 + np.exp(-x @ (theta + step.update.rate * (label - q) * x)))
    for line, text in (
        (Line.PREDICT, f"{q:.3f}"),
        (Line.ERROR, f"{loss:.3f}"),
        (Line.MOVE_THETA, f"{q_after:.5f}"),
    ):
        while step.line != line:
            before, step = drawn_texts(user, tmp_path / "a.svg"), press(user, Key.Key_Right)
        assert drawn_texts(user, tmp_path / "a.svg").count(text) > before.count(text)


@pytest.mark.parametrize("objective", ["hs", "ns"])
@pytest.mark.parametrize(
    "settings",
    [{"dim": 2}, {"dim": 1, "window": 100, "negative": 100, "learning_rate": 100}, {"dim": 300}],
)
def test_every_picture_names_the_target_at_extreme_settings(user, objective, settings, tmp_path):
    user.session.change_settings(**settings, objective=objective)
    user.show("step")
    for _ in range(4):
        step = press(user, Key.Key_V, Key.Key_Down)
        target = step.setup.vocabulary.words[step.update.targets[0]]
        assert target in drawn_texts(user, tmp_path / "a.svg")


def test_all_six_derivations_are_typeset(user):
    user.menu("tab-step")
    press(user, Key.Key_D)
    dialog, pages = user.dialog, set()
    for index in range(dialog.rule.count()):
        user.pick(dialog.rule, dialog.rule.itemText(index))
        user.settle()
        pages.add(pixels(dialog._canvas))
    assert len(pages) == 6
