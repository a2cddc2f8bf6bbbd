"""The main window: where each panel stands, on a desk and on a projector."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShortcut
from PySide6.QtWidgets import QApplication, QMainWindow, QTabWidget, QWidget

from w2vgui.assets import APP_NAME
from w2vgui.gui import preferences, theme
from w2vgui.gui.control.bench import Bench
from w2vgui.gui.dialogs.corpus_options import CorpusDialog
from w2vgui.gui.dialogs.figure_export import FigureDialog
from w2vgui.gui.menus import Menus
from w2vgui.gui.panels.compare.tab import CompareTab
from w2vgui.gui.panels.corpus.tab import CorpusTab
from w2vgui.gui.panels.corpus_card import CorpusCard
from w2vgui.gui.panels.explore.tab import ExploreTab
from w2vgui.gui.panels.lesson_bar import LessonBar
from w2vgui.gui.panels.model_form import ModelForm, RuleToggles, TrainButtons
from w2vgui.gui.panels.neighbours import Neighbours
from w2vgui.gui.panels.notices import Banner, StatusBar
from w2vgui.gui.panels.run_list import RunList
from w2vgui.gui.panels.step.tab import StepTab
from w2vgui.gui.session import CORPUS, CURVES, EXPLORE, PASSAGES, TABS
from w2vgui.gui.widgets.basics import STRETCH, button, column, framed, row, split, with_properties
from w2vgui.gui.widgets.figure import Figure
from w2vgui.gui.widgets.search_box import SearchBox
from w2vgui.text.samples import SOTU
from w2vgui.wording import printable

_TITLE_BAR = QSize(0, 36)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.bench = bench = Bench()
        self.is_presenting = self._may_close = False
        self._restyle()
        self.menus = Menus(self, bench)
        self.explore, self.step = ExploreTab(bench), StepTab(bench)
        self.corpus, self.compare = CorpusTab(bench), CompareTab(bench)
        self.tabs = with_properties(QTabWidget(), minimumWidth=620)
        for name, tab in zip(
            TABS, (self.explore, self.step, self.corpus, self.compare), strict=True
        ):
            self.tabs.addTab(tab, name)
        self.neighbours, self.status = Neighbours(bench), StatusBar(bench)
        self.banner, self.lesson_bar = Banner(bench.session), LessonBar(bench.lessons)
        self._sidebar, self._lectern = self._make_sidebar(), self._make_lectern()
        self._splitter = split({self._sidebar: 244, self.tabs: 738, self.neighbours: 290})
        for index, stretch in enumerate((0, 1, 0)):
            self._splitter.setStretchFactor(index, stretch)
        self.neighbours.setMinimumWidth(280)
        parts = (self._lectern, self.banner, self.lesson_bar, self._splitter)
        self.setCentralWidget(framed(column(*parts, grow=self._splitter, gap=0)))
        self.setStatusBar(self.status)
        self.resize((self.screen().availableSize() - _TITLE_BAR).boundedTo(QSize(1280, 720)))
        self.restoreGeometry(preferences.recall("geometry", QByteArray()))
        self._splitter.restoreState(preferences.recall("panels", QByteArray()))
        self._connect()
        self._arrange()
        self._show_title()
        self.train_buttons.train.setFocus()

    def _make_sidebar(self) -> QWidget:
        self.corpus_card, self.form = (
            CorpusCard(self.bench, self.menus.open_menu),
            ModelForm(self.bench),
        )
        self.train_buttons, self.runs = TrainButtons(self.bench), RunList(self.bench)
        parts = (self.corpus_card, self.form, self.train_buttons, self.runs)
        sidebar = framed(column(*parts, grow=self.runs, margin=10, gap=12))
        sidebar.setMinimumWidth(236)
        return sidebar

    def _make_lectern(self) -> QWidget:
        """What a lecturer still needs when the side panels are hidden."""
        self._lectern_search = SearchBox(self.bench.session)
        self._lectern_search.setMaximumWidth(480)
        toggles, train = RuleToggles(self.bench, True), TrainButtons(self.bench, True)
        leave = button(
            "Leave", lambda: self.present(False), "Leave the presentation (Esc).", "link"
        )
        return framed(
            row(
                toggles,
                train,
                self._lectern_search,
                STRETCH,
                leave,
                grow=self._lectern_search,
                margin=4,
                gap=14,
            )
        )

    def _connect(self) -> None:
        bench = self.bench
        self.tabs.currentChanged.connect(self._arrange)
        bench.lessons.changed.connect(self._arrange)
        bench.projects.changed.connect(self._show_title)
        bench.session.view_wanted.connect(self.show_view)
        bench.corpora.options_wanted.connect(self._show_corpus_options)
        QApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        QShortcut(Qt.Key.Key_Escape, self, lambda: self.present(False))

    def begin(self, paths: Sequence[str]) -> None:
        """Open what the user named, or else the built-in corpus."""
        self.bench.files.open(paths)
        if not paths:
            self.bench.corpora.load([SOTU])
        self.bench.projects.offer_recovery()

    def show_view(self, name: str) -> None:
        if name == PASSAGES:
            self.corpus.pages.show_page(PASSAGES)
        if name in (EXPLORE, CURVES):
            self.explore.enlarge_curves(name == CURVES)
        self.tabs.setCurrentIndex(TABS.index({PASSAGES: CORPUS, CURVES: EXPLORE}.get(name, name)))

    def focus_search(self) -> None:
        if self.step.isVisible():
            self.tabs.setCurrentWidget(self.explore)
        boxes = (self.neighbours.search, self.compare.search, self._lectern_search)
        for box in [box for box in boxes if box.isVisible()][:1]:
            box.setFocus()
            box.selectAll()

    def figures(self) -> list[Figure]:
        tabs = (self.explore, self.step, self.corpus, self.compare)
        return tabs[self.tabs.currentIndex()].figures()

    def export_figure(self) -> None:
        FigureDialog(self.figures(), self).open()

    def set_appearance(self, appearance: str) -> None:
        preferences.remember("appearance", appearance)
        self._restyle()

    def present(self, is_presenting: bool) -> None:
        if is_presenting != self.is_presenting:
            self.is_presenting = is_presenting
            self._arrange()
            self._restyle()
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _restyle(self) -> None:
        theme.apply(self, preferences.recall("appearance", "system"), self.is_presenting)

    def _arrange(self) -> None:
        is_desk = not self.is_presenting
        self._sidebar.setVisible(is_desk)
        self.menuBar().setVisible(is_desk)
        # A lesson works the controls itself, and needs their room for its text.
        is_guided = self.is_presenting and self.bench.lessons.lesson is not None
        self._lectern.setVisible(self.is_presenting and not is_guided)
        self.tabs.tabBar().setVisible(not is_guided)
        self.status.setVisible(is_desk or self.tabs.currentWidget() is self.compare)
        self.step.footer.setVisible(is_desk)
        self.neighbours.setVisible(
            is_desk and self.tabs.currentWidget() in (self.explore, self.corpus)
        )
        self.explore.present(self.is_presenting)

    def _show_title(self) -> None:
        path, is_unsaved = self.bench.projects.path, self.bench.projects.has_unsaved_work
        name = (
            f"{printable(path.name).replace('[*]', '[*][*]')}[*] – {APP_NAME}"
            if path
            else f"{APP_NAME}[*]"
        )
        self.setWindowTitle(name)
        self.setWindowModified(is_unsaved)

    def _show_corpus_options(self, sources: list[str]) -> None:
        if sources or self.bench.session.corpus:
            CorpusDialog(self.bench, sources, self).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        # Later, because a question asked inside a drop freezes the window that it came from.
        QTimer.singleShot(0, self, lambda: self.bench.files.open(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.bench.jobs.is_writing:
            self._may_close = False
            self.bench.jobs.after_writing(self.close)
        elif not self._may_close:
            self.bench.projects.after_asking(self._close_soon)
        if not self._may_close:
            event.ignore()
            return
        self.present(False)
        preferences.remember("geometry", self.saveGeometry())
        if self.neighbours.isVisible():
            preferences.remember("panels", self._splitter.saveState())
        self.hide()  # A compile cannot be interrupted, and nobody should have to watch it end.
        self.bench.close()
        event.accept()

    def _close_soon(self) -> None:
        """At once inside closeEvent; or later, when the save that the user asked for is done."""
        self._may_close = True
        QTimer.singleShot(0, self, self.close)
