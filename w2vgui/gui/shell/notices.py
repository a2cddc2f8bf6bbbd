"""What the app has to say: problems in a banner, and progress in the status bar."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QStatusBar

from w2vgui.gui.shell.jobs import Jobs
from w2vgui.gui.shell.session import Notice, Session
from w2vgui.gui.widgets.basics import (
    OneLine,
    Refresher,
    button,
    framed,
    label,
    row,
    with_properties,
)
from w2vgui.i18n import tr

_LONGEST_NOTICE = 500


class Banner(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(tr("Notice"))
        self.text = label(wraps=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: list[QPushButton] = []
        self._actions = row()
        close = button("✕", self.hide, tr("Dismiss"), "link")
        self.setLayout(row(self.text, self._actions, close, grow=self.text, margin=7))
        self.hide()
        session.notice_changed.connect(self._show)

    def _show(self, notice: Notice | None) -> None:
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [self._button(*action) for action in notice.actions] if notice else []
        self.setVisible(notice is not None)
        if notice:
            self.text.setText(
                notice.text[:_LONGEST_NOTICE] + "…" * (len(notice.text) > _LONGEST_NOTICE)
            )
            self.setProperty("role", "problem" if notice.is_problem else "notice")
            self.style().unpolish(self)
            self.style().polish(self)

    def _button(self, text: str, action: Callable[[], object]) -> QPushButton:
        def act() -> None:
            self.hide()
            action()

        self._actions.addWidget(widget := button(text, act))
        return widget


class StatusBar(QStatusBar):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs, self._remark = jobs, ""
        self.stage, self.detail = label(), OneLine("note")
        self._bar = with_properties(QProgressBar(textVisible=False), accessibleName=tr("Progress"))
        self._bar.setFixedWidth(200)
        self.cancel = button(tr("Cancel"), self._cancel, role="link")
        layout = row(self.stage, self._bar, self.cancel, self.detail, grow=self.detail, gap=10)
        layout.setContentsMargins(8, 0, 8, 0)
        layout.addStrut(self.cancel.sizeHint().height())
        self.addPermanentWidget(framed(layout), 1)
        self._refresher = Refresher(self, self._refresh, jobs.changed, session.live_changed)
        session.status_changed.connect(self._show_status)
        session.project_replaced.connect(lambda: self._show_status(""))

    def _show_status(self, remark: str) -> None:
        self._remark = remark
        self._refresher.request()

    def _cancel(self) -> None:
        if job := self._jobs.shown:
            job.monitor.cancel()
        self._remark = tr("Stopped")

    def _refresh(self) -> None:
        job = self._jobs.shown
        for widget in (self.stage, self._bar, self.cancel):
            widget.setVisible(job is not None)
        if not job:
            self.detail.setText(self._remark)
            return
        progress, is_paused = job.progress, job.monitor.paused
        fraction = progress.fraction if progress else None
        self.stage.setText(progress.stage if progress else job.title)
        self.detail.setText(tr("Paused") if is_paused else progress.detail if progress else "")
        self._bar.setMaximum(0 if fraction is None else 200)
        self._bar.setValue(round(200 * (fraction or 0)))
