"""The manual, the shortcuts, the log and the credits."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QWidget

from w2vgui.gui import log
from w2vgui.gui.features.help.reader import show_about, show_manual, show_shortcuts
from w2vgui.gui.shell.feature import Command, Feature, Menu, Section
from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Session
from w2vgui.i18n import tr
from w2vgui.wording import printable


def make(session: Session, jobs: Jobs, window: QWidget) -> Feature:
    def show_log() -> None:
        folder = QUrl.fromLocalFile(log.log_path().parent)
        session.notify(
            tr("The log is {path}", path=printable(str(log.log_path()))),
            (tr("Open its folder"), lambda: QDesktopServices.openUrl(folder)),
        )

    commands = [
        Command("manual", tr("&Manual"), lambda: show_manual(window), "F1"),
        Command("shortcuts", tr("&Shortcuts"), lambda: show_shortcuts(window.actions(), window)),
        Command("log", tr("Show the &log"), show_log),
        Command(
            "about",
            tr("&About w2vgui"),
            lambda: show_about(window),
            role=QAction.MenuRole.AboutRole,
        ),
    ]
    return Feature(sections=[Section(Menu.HELP, 10, commands)])
