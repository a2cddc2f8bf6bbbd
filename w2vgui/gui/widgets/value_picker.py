"""Some of a metadata field's values: a range of numbers, or ticked names."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QWidget,
    QWidgetAction,
)

from w2vgui.gui.widgets.basics import Choice, label, no_mnemonic, row, with_properties
from w2vgui.i18n import tr
from w2vgui.text.metadata import Field


class ValuePicker(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._field = Field("", (), False)
        self.first = Choice(tr("{name}, from", name=name), {}, lambda _: None)
        self.last = Choice(tr("{name}, to", name=name), {}, lambda _: None)
        for end in (self.first, self.last):
            end.setMinimumContentsLength(3)
            # A list that scrolls, instead of filling the screen.
            end.setStyleSheet("combobox-popup:0")
            end.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            end.setMaxVisibleItems(20)
        self._dash, self._names = label("–"), with_properties(QPushButton(), accessibleName=name)
        self._names.setProperty("role", "menu")
        self._ticks, menu = QListWidget(), QMenu(self)
        action = QWidgetAction(menu)
        action.setDefaultWidget(self._ticks)
        menu.addAction(action)
        self._names.setMenu(menu)
        self._ticks.itemChanged.connect(self._describe)
        self.setLayout(row(self.first, self._dash, self.last, self._names))

    def set_field(self, field: Field, chosen: Collection[str]) -> None:
        self._field, inside = field, [value for value in field.values if value in chosen]
        for widget in (self.first, self._dash, self.last):
            widget.setVisible(field.is_ordered)
        self._names.setVisible(not field.is_ordered)
        self._ticks.clear()
        if field.is_ordered:
            for end, place in ((self.first, 0), (self.last, -1)):
                end.setMinimumContentsLength(min(16, max(map(len, field.values))))
                end.set_options({value: value for value in field.values})
                end.set_value((inside or field.values)[place])
            return
        for value in field.values:
            item = QListWidgetItem(value)
            item.setCheckState(
                Qt.CheckState.Checked if value in chosen else Qt.CheckState.Unchecked
            )
            self._ticks.addItem(item)
        self._describe()

    @property
    def values(self) -> tuple[str, ...]:
        if self._field.is_ordered:
            low, high = sorted([self.first.currentIndex(), self.last.currentIndex()])
            return self._field.values[low : high + 1]
        ticks = (self._ticks.item(n).checkState() for n in range(self._ticks.count()))
        return tuple(
            v
            for v, tick in zip(self._field.values, ticks, strict=False)
            if tick == Qt.CheckState.Checked
        )

    def _describe(self) -> None:
        text = self._field.describe(self.values) or tr("Choose")
        self._names.setText(
            no_mnemonic(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 190))
        )
