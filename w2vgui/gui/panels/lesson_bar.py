"""The text of the lesson that is being played."""

from PySide6.QtWidgets import QFrame

from w2vgui.gui.control.lessons import Lessons
from w2vgui.gui.widgets.basics import button, column, label, row


class LessonBar(QFrame):
    def __init__(self, lessons: Lessons) -> None:
        super().__init__()
        self.setAccessibleName("Lesson")
        self.setProperty("role", "notice")
        self._lessons = lessons
        self.title, self.text = label(role="heading"), label(wraps=True)
        self.back = button("Back", lambda: lessons.move(-1))
        self.next = button("Next", lambda: lessons.move(1), role="primary")
        words = column(self.title, self.text, gap=1)
        close = button("✕", lessons.close, "End the lesson", "link")
        self.setLayout(row(words, self.back, self.next, close, grow=words, margin=7))
        self.hide()
        lessons.changed.connect(self._refresh)

    def _refresh(self) -> None:
        lesson, index = self._lessons.lesson, self._lessons.index
        self.setVisible(lesson is not None)
        if lesson:
            self.title.setText(f"{lesson.title.upper()} · {index + 1} OF {len(lesson.scenes)}")
            self.text.setText(lesson.scenes[index].text)
            self.back.setEnabled(index > 0)
            self.next.setText("Next" if index + 1 < len(lesson.scenes) else "Finish")
