"""Every command of the menu bar, with its shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from w2vgui.gui import log, preferences, prompts, theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs import help
from w2vgui.gui.dialogs.downloads import DownloadDialog
from w2vgui.gui.dialogs.sweep import SweepDialog
from w2vgui.gui.dialogs.text_entry import TextDialog
from w2vgui.gui.session import TABS
from w2vgui.gui.widgets.basics import no_mnemonic
from w2vgui.lessons.lesson_files import all_lessons
from w2vgui.text.samples import SAMPLES
from w2vgui.wording import printable

if TYPE_CHECKING:
    from w2vgui.gui.window import MainWindow

_Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: "MainWindow", bench: Bench) -> None:
        self._window, self._bench = window, bench
        self.actions: dict[str, QAction] = {}
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self.open_menu = QMenu(window)
        for title, fill in (
            ("&File", self._file), ("&Edit", self._edit), ("&Train", self._train),
            ("&View", self._view), ("&Lessons", self._lessons), ("&Help", self._help),
        ):  # fmt: skip
            menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self._show_what_applies)
            menu.aboutToHide.connect(self._enable_all)
            fill(menu)

    def _add(
        self, menu: QMenu, text: str, command: Callable[[], object], keys: Any = "",
        when: Callable[[], object] | None = None,
    ) -> QAction:  # fmt: skip
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: command() if not when or when() else None)
        self._window.addAction(action)  # Shortcuts work while the menu bar is hidden, too.
        self.actions[action.iconText().rstrip("…")] = action
        if when:
            self._conditions[action] = when
        return action

    def _show_what_applies(self) -> None:
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))

    def _enable_all(self) -> None:
        """A disabled action would keep its shortcut dead after its reason had gone."""
        for action in self._conditions:
            action.setEnabled(True)

    def _file(self, menu: QMenu) -> None:
        bench, window, add = self._bench, self._window, self._add
        session, files = bench.session, bench.files
        add(menu, "&New project", bench.projects.new, _Keys.New)
        openers = [
            add(
                menu,
                "&Open files…",
                lambda: files.open(prompts.files_to_open("Open texts, vectors or a project")),
                _Keys.Open,
            ),
            add(
                menu,
                "Open a &folder…",
                lambda: files.open(prompts.folder_to_open("Open a folder of texts")),
                "Ctrl+Shift+O",
            ),
            add(menu, "&Paste text…", self._paste),
            add(menu, "&Get more data…", lambda: DownloadDialog(files.download, window).open()),
        ]
        samples = menu.addMenu("&Built-in corpora")
        for source, sample in SAMPLES.items():
            add(samples, sample.name, partial(files.open, [source]))
        self.open_menu.addActions(openers)
        self.open_menu.addSeparator()
        self.open_menu.addActions(samples.actions())
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        add(menu, "&Save project", bench.projects.save, _Keys.Save)
        add(menu, "Save project &as…", bench.projects.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add(menu, "Export &vectors…", bench.exports.vectors, "Ctrl+E", lambda: session.embedding)
        add(menu, "Export f&igure…", window.export_figure, "Ctrl+Shift+E", window.figures)
        add(menu, "Export se&ttings…", bench.exports.settings)
        menu.addSeparator()
        add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _paste(self) -> None:
        request = "Paste some text. A few thousand words will do; good vectors need a million."
        corpora = self._bench.corpora
        TextDialog("Paste text", request, corpora.paste, self._window, corpora.pasted_text).open()

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent_files():
            text = f"{Path(path).name}  ({Path(path).parent})"
            self.recent.addAction(
                no_mnemonic(printable(text)), partial(self._bench.files.open, [path])
            )
        if self.recent.isEmpty():
            self.recent.addAction("Nothing yet").setEnabled(False)

    def _edit(self, menu: QMenu) -> None:
        bench, session, add = self._bench, self._bench.session, self._add

        def copier() -> Any:
            return getattr(QApplication.focusWidget(), "copy", None)

        add(menu, "&Copy", lambda: copier()(), when=copier)
        add(
            menu,
            "Copy &methods",
            bench.exports.copy_methods,
            when=lambda: bench.exports.has_methods,
        )
        menu.addSeparator()
        add(menu, "&Find a word", self._window.focus_search, _Keys.Find)
        add(menu, "&Back", session.go_back, _Keys.Back, lambda: session.can_go_back)
        add(menu, "F&orward", session.go_forward, _Keys.Forward, lambda: session.can_go_forward)
        add(
            menu,
            "&Pin or unpin the word",
            lambda: session.toggle_pins(bench.searching.asked_words),
            "Ctrl+D",
            lambda: bench.searching.answer,
        )
        add(menu, "&Unpin all", lambda: session.set_pins(()), when=lambda: session.project.pinned)

    def _train(self, menu: QMenu) -> None:
        session, training, add = self._bench.session, self._bench.training, self._add
        add(menu, "&Train, pause or resume", training.start_or_pause, "Ctrl+T")
        add(menu, "&Stop", training.stop, "Ctrl+.", lambda: training.run)
        add(
            menu,
            "&Continue the stopped run",
            training.continue_current,
            when=lambda: training.can_continue,
        )
        menu.addSeparator()
        add(menu, "Train &all four", training.start_all_rules)
        add(
            menu,
            "&Vary one setting…",
            lambda: SweepDialog(session.settings, training.start_series, self._window).open(),
        )

    def _view(self, menu: QMenu) -> None:
        window = self._window
        for number, name in enumerate(TABS, 1):
            self._add(menu, name, partial(window.show_view, name), f"Ctrl+{number}")
        menu.addSeparator()
        self._add(menu, "&Presentation", lambda: window.present(not window.is_presenting), "F5")
        appearances, group = menu.addMenu("&Appearance"), QActionGroup(menu)
        for appearance, text in theme.APPEARANCES.items():
            action = self._add(appearances, text, partial(window.set_appearance, appearance))
            action.setCheckable(True)
            action.setChecked(appearance == preferences.recall("appearance", "system"))
            group.addAction(action)

    def _lessons(self, menu: QMenu) -> None:
        lessons = self._bench.lessons
        for lesson in all_lessons():
            self._add(menu, lesson.title, partial(lessons.start, lesson))
        menu.addSeparator()
        self._add(
            menu,
            "&Next page of the lesson",
            lambda: lessons.move(1),
            "Ctrl+PgDown",
            lambda: lessons.lesson,
        )

    def _help(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&Manual", lambda: help.show_manual(window), "F1")
        self._add(menu, "&Shortcuts", lambda: help.show_shortcuts(self.actions.values(), window))
        self._add(menu, "Show the &log", self._show_log)
        self._add(menu, "&About w2vgui", lambda: help.show_about(window)).setMenuRole(
            QAction.MenuRole.AboutRole
        )

    def _show_log(self) -> None:
        folder = QUrl.fromLocalFile(log.log_path().parent)
        self._bench.session.notify(
            f"The log is {printable(str(log.log_path()))}",
            ("Open its folder", lambda: QDesktopServices.openUrl(folder)),
        )
