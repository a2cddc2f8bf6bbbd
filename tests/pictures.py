"""python -m tests.pictures: takes the docs' pictures from the real app. It needs a display."""

import os
import tempfile
from pathlib import Path

from w2vgui.gui.startup import prepare_process

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"


def take_pictures():
    from w2vgui.gui.app import Application, MainWindow
    from w2vgui.gui.self_test.driver import pass_time, settle, wait_until

    application, window = Application(), MainWindow()
    bench, session = window.bench, window.bench.session

    def take(name):
        pass_time(300)
        window.grab().save(str(FOLDER / f"{name}.png"))

    window.resize(1280, 720)
    window.set_appearance("light")
    window.show()
    window.begin([])
    settle(window)
    bench.training.start()
    settle(window)
    session.change_settings(architecture="skipgram")
    session.search("france")
    bench.training.set_pace(20)
    bench.training.start()
    wait_until(lambda: 0.7 < session.run.progress < 1)
    take("training")
    bench.training.delete(session.run)

    session.change_settings(architecture="cbow")
    window.show_view("Step by step")
    settle(window)
    bench.stepping.move(lambda stepper: stepper.go_to("peace"))
    window.step.update_button.click()
    take("step")

    window.show_view("Compare")
    window.compare.pages.show_page("Periods and corpora")
    first, second = window.compare.corpora.pickers
    first.last.set_value("1899")
    second.first.set_value("1946")
    session.search("")
    window.compare.corpora.compare_button.click()
    settle(window)
    take("periods")
    bench.close()
    application.processEvents()


with tempfile.TemporaryDirectory() as home:
    os.environ["W2VGUI_HOME"] = home
    FOLDER.mkdir(exist_ok=True)
    prepare_process()
    take_pictures()
