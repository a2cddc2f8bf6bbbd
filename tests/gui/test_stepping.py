import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.helpers import every_rule
from w2vgui.gui.self_test.driver import pass_time, wait_until
from w2vgui.lessons.stepper import Line

Key = Qt.Key


def pixels(widget):
    image = widget.grab().toImage()
    return bytes(image.constBits())


def press(user, *keys):
    for key in keys:
        QTest.keyClick(user.window.step, key)
        user.settle()
    return user.bench.stepping.stepper.step


def test_the_keyboard_steps_flips_and_leaves_the_run_alone(trained_user):
    user, before = trained_user, trained_user.session.embedding.matrix.copy()
    user.menu("Step by step")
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
    assert "no θ for HS" in user.window.step.remark.text()
    assert np.array_equal(user.session.embedding.matrix, before)


def test_going_to_a_word_and_playing(user):
    user.menu("Step by step")
    tab = user.window.step
    user.type(tab.go_to, "goat")
    user.settle()
    assert "The current word is “goat”" in tab.narration.text()
    user.type(tab.go_to, "gaot")
    user.settle()
    assert "Near spellings: goat" in tab.narration.text()
    user.pick(tab.speed, "Updates")
    place = user.bench.stepping.stepper.step.visit.place
    user.click(tab.play)
    wait_until(lambda: user.bench.stepping.stepper.step.visit.place != place)


def test_stepping_starts_where_a_run_is_paused(user):
    user.start_slow_training()
    user.menu("Step by step", settles=False)
    user.click(user.window.train_buttons.train, settles=False)
    pass_time(300)
    stepping = user.bench.stepping
    wait_until(
        lambda: (
            stepping.stepper
            and stepping.stepper.step.visit.place.tokens_read
            >= user.session.run.snapshot.tokens_read
        )
    )
    assert np.array_equal(stepping.stepper.walk.v[0], user.session.embedding.matrix[0])


@every_rule
@pytest.mark.parametrize(
    "settings",
    [{"dim": 2}, {"dim": 1, "window": 100, "negative": 100, "learning_rate": 100}, {"dim": 300}],
)
def test_every_line_changes_every_picture(user, rule, settings):
    user.session.change_settings(**settings, **rule)
    user.menu("Step by step")
    for _ in range(4):
        pictures = set()
        for _ in range(8):
            pictures.add(pixels(user.window.step.canvas))
            QTest.keyClick(user.window.step, Key.Key_Right)
        assert len(pictures) == 8
        press(user, Key.Key_V, Key.Key_Down)


def test_all_six_derivations_are_typeset(user):
    user.menu("Step by step")
    press(user, Key.Key_D)
    dialog, pages = user.dialog, set()
    for index in range(dialog.rule.count()):
        user.pick(dialog.rule, dialog.rule.itemText(index))
        user.settle()
        pages.add(pixels(dialog._canvas))
    assert len(pages) == 6
