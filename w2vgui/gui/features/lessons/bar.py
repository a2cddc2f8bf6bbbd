"""The text of the lesson that is being played."""

from PySide6.QtWidgets import QFrame

from w2vgui.gui.features.lessons.controller import LessonController
from w2vgui.gui.widgets.basics import button, column, label, row
from w2vgui.i18n import tr


class LessonBar(QFrame):
    def __init__(self, lessons: LessonController) -> None:
        super().__init__()
        self.setAccessibleName(tr("Lesson"))
        self.setProperty("role", "notice")
        self._lessons = lessons
        self.title, self.text = label(role="heading"), label(wraps=True)
        self.back = button(tr("Back"), lambda: lessons.move(-1))
        self.next = button(tr("Next"), lambda: lessons.move(1), role="primary")
        words = column(self.title, self.text, gap=1)
        close = button("✕", lessons.close, tr("End the lesson"), "link")
        self.setLayout(row(words, self.back, self.next, close, grow=words, margin=7))
        self.hide()
        lessons.changed.connect(self._refresh)

    def _refresh(self) -> None:
        lesson, index = self._lessons.lesson, self._lessons.index
        self.setVisible(lesson is not None)
        if lesson:
            self.title.setText(
                tr(
                    "{title} · {number} of {total}",
                    title=tr(lesson.title),
                    number=index + 1,
                    total=len(lesson.pages),
                )
            )
            self.text.setText(tr(lesson.pages[index].text))
            self.back.setEnabled(index > 0)
            last = tr("Next lesson") if self._lessons.next_path else tr("Finish")
            self.next.setText(tr("Next") if index + 1 < len(lesson.pages) else last)
