"""Works the real widgets, with clicks and keys."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from w2vgui.gui import jobs, prompts
from w2vgui.gui.self_test.driver import settle, wait_until


class User:
    def __init__(self, window, monkeypatch):
        self.window, self.bench, self.session = window, window.bench, window.bench.session
        self._monkeypatch, self.workers = monkeypatch, []
        start = jobs._Worker.start

        def watched_start(worker):
            self.workers = [*(other for other in self.workers if not other.isFinished()), worker]
            start(worker)

        monkeypatch.setattr(jobs._Worker, "start", watched_start)

    def settle(self):
        settle(self.window)

    def click(self, widget, settles=True):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
        if settles:
            self.settle()

    def type(self, box, text):
        box.setFocus()
        box.selectAll()
        if text.isascii():
            QTest.keyClicks(box, text)
        else:
            box.setText(text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def pick(self, choice, text):
        choice.setCurrentIndex(choice.findText(text))
        assert choice.currentText() == text
        choice.activated.emit(choice.currentIndex())

    def click_row(self, table, place):
        where = table.visualRect(table.model().index(place, 0)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=where)
        self.settle()

    def menu(self, name, settles=True):
        self.window.menus.actions[name].trigger()
        if settles:
            self.settle()

    def open(self, *sources):
        self.bench.files.open([str(source) for source in sources])
        self.settle()

    def train(self):
        self.click(self.window.train_buttons.train)

    def start_slow_training(self):
        self.pick(self.window.train_buttons.pace, "Crawl: 60 s")
        self.click(self.window.train_buttons.train, settles=False)
        wait_until(lambda: self.session.run and self.session.run.history)

    def search(self, query):
        self.type(self.window.neighbours.search, query)
        self.settle()
        return self.neighbours

    @property
    def neighbours(self):
        table = self.window.neighbours.table
        return table.cells("Word") if table.count else []

    @property
    def notice(self):
        return self.window.banner.text.text() if self.window.banner.isVisible() else ""

    @property
    def dialog(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()][-1]

    def close_dialogs(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        while popup := QApplication.activePopupWidget():
            popup.close()

    def will_save_as(self, path):
        self._monkeypatch.setattr(prompts, "file_to_save", lambda *_: Path(path))

    def will_answer(self, answer):
        self._monkeypatch.setattr(prompts, "choose", lambda *_: answer)
