"""The window under load. It needs a display, such as Xvfb's."""

import itertools
import statistics
import time

from tests.benchmarks.measuring import (
    MODES,
    child,
    header,
    line,
    medians,
    seconds_of,
    warm_up,
)
from w2vgui.gui.startup import prepare_process

START = """
from w2vgui.gui.startup import prepare_process; prepare_process()
import os, time
from w2vgui.gui.app import Application, MainWindow
from w2vgui.gui.self_test.driver import wait_until
application, window = Application(), MainWindow()
window.show(); window.begin([]); application.processEvents()
print(time.time())
wait_until(lambda: window.bench.session.corpus)
print(time.time(), flush=True); os._exit(0)
"""


def run(options):
    prepare_process()
    from w2vgui.gui.app import Application, MainWindow

    application, window = Application(), MainWindow()
    window.show()
    window.bench.training.set_pace(0)
    header("Window", "Result")
    try:
        for measure in (stalls, start, training_speed, map_frame, memory):
            measure(options, window)
    finally:
        window.bench.close()
        application.processEvents()


def finish(window, action):
    from w2vgui.gui.self_test.driver import settle

    action()
    settle(window)


def stalls(options, window):
    """With nothing compiled or imported yet, as on the very first start."""
    from PySide6.QtCore import Qt, QTimer

    bench, ticks = window.bench, []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    finish(window, timer.start)
    for name, action in {
        "loading and compiling": lambda: bench.files.open([str(options.corpus)]),
        "training": bench.training.start,
        "t-SNE": lambda: bench.session.change_map(method="tsne"),
    }.items():
        ticks[:] = [time.perf_counter()]
        finish(window, action)
        longest = max(later - earlier for earlier, later in itertools.pairwise(ticks))
        line(f"Longest stall, {name}", f"{1000 * longest:.0f} ms")
    timer.stop()
    finish(window, lambda: bench.session.change_map(method="pca"))


def start(options, _window):
    def once():
        started = time.time()
        return [float(keyframe) - started for keyframe in child("-c", START).output.split()]

    warm_up(options)
    usable, loaded = medians(options, once)[0]
    line("Start, until the window takes clicks", f"{usable:.1f} s")
    line("Start, until the addresses are loaded", f"{loaded:.1f} s")


def training_speed(options, window):
    """By the clock on the wall, with live curves, map and neighbours."""
    from w2vgui.gui.self_test.driver import pass_time, settle
    from w2vgui.progress import Monitor
    from w2vgui.training.running import train

    session, training = window.bench.session, window.bench.training
    session.search("three")

    def in_the_window():
        times = []

        def note():
            times.append(time.perf_counter())

        training.state_changed.connect(note)
        training.start()
        while training.run:
            pass_time(200)  # Asking more often would itself take time from the training.
        settle(window)
        training.state_changed.disconnect(note)
        training.delete(session.run)
        return times[-1] - times[0]

    def as_the_command_does():
        return seconds_of(lambda: train(session.corpus, session.settings, Monitor()))

    for mode in ("CBOW NS", "Skip-gram HS"):
        architecture, objective = MODES[mode]
        session.change_settings(
            architecture=architecture, objective=objective, epochs=2, threads=options.threads
        )
        watched, plain = medians(options, in_the_window, as_the_command_does)
        line(f"Training speed against the command line, {mode}", f"{plain / watched:.0%}")


def map_frame(_options, window):
    import dataclasses

    import numpy as np

    window.resize(1920, 1080)
    finish(window, lambda: window.bench.session.change_map(size=50_000))
    view, generator = window.explore.map, np.random.default_rng(0)
    scene, times = view.scene, []
    for _ in range(60):
        points = scene.word_map.points + generator.normal(0, 0.002, scene.word_map.points.shape)
        moved = dataclasses.replace(
            scene, word_map=dataclasses.replace(scene.word_map, points=points), labelled=[]
        )
        times.append(seconds_of(lambda m=moved: (view.show_scene(m, True), view.repaint())))
    line(
        f"Map frame, {len(points):,} moving points and {len(view.labels)} labels",
        f"{1000 * statistics.median(times):.0f} ms",
    )
    window.resize(1280, 720)
    finish(window, lambda: window.bench.session.change_map(size=2000))


def memory(_options, window):
    import psutil

    bench, sizes = window.bench, []
    finish(window, lambda: bench.files.open(["sample:sotu"]))
    bench.session.change_settings(architecture="cbow", objective="ns", epochs=2)
    for _ in range(50):
        finish(window, bench.training.start)
        for run in bench.session.project.runs[:-3]:
            bench.training.delete(run)
        sizes.append(psutil.Process().memory_info().rss)
    early, late = statistics.median(sizes[5:15]), statistics.median(sizes[-10:])
    line(
        "Memory over 50 trainings, keeping three runs: last ten against 6th to 15th",
        f"{late / early:.2f} times",
    )
