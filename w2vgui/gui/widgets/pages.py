"""Pages under a switch, inside one tab."""

from collections.abc import Mapping

from PySide6.QtWidgets import QStackedWidget, QWidget

from w2vgui.gui.widgets.segmented import Segmented


class Pages(QStackedWidget):
    def __init__(self, name: str, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._pages = pages
        self.switch = Segmented(name, {title: title for title in pages}, self.show_page)
        for page in pages.values():
            self.addWidget(page)

    def show_page(self, title: str) -> None:
        self.switch.set_value(title)
        self.setCurrentWidget(self._pages[title])
