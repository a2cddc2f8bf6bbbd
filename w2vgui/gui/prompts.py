"""The few questions that must be answered before the app can go on."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from w2vgui.assets import APP_NAME
from w2vgui.gui import preferences
from w2vgui.i18n import tr


def _folder() -> str:
    return preferences.recall("folder", str(Path.home()))


def _remember_folder(path: str) -> None:
    preferences.remember("folder", str(Path(path).parent))


def files_to_open(title: str) -> list[str]:
    paths, _ = QFileDialog.getOpenFileNames(QApplication.activeWindow(), title, _folder())
    if paths:
        _remember_folder(paths[0])
    return paths


def folder_to_open(title: str) -> list[str]:
    path = QFileDialog.getExistingDirectory(QApplication.activeWindow(), title, _folder())
    if path:
        _remember_folder(path)
    return [path] if path else []


def file_to_save(title: str, name: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each suffix. The path comes back with one of them."""
    filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    stem = re.sub(r"[^\w-]+", " ", name).strip() or tr("untitled")
    chosen, kind = QFileDialog.getSaveFileName(
        QApplication.activeWindow(), title, str(Path(_folder()) / stem), ";;".join(filters)
    )
    if not chosen:
        return None
    _remember_folder(chosen)
    if Path(chosen).suffix.lower() in kinds:
        return Path(chosen)
    path = Path(chosen + filters.get(kind, next(iter(kinds))))
    # The file dialog asked about the name as it was typed, and not about this one.
    if path.exists() and not choose(
        tr("“{name}” exists already.", name=path.name), {"replace": tr("Replace")}
    ):
        return None
    return path


def choose(question: str, answers: Mapping[str, str]) -> str | None:
    """The id of one of the answers, the first being the default; or None for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, APP_NAME, "", parent=QApplication.activeWindow())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = [
        box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers.values()
    ]
    box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((a for a, button in zip(answers, buttons, strict=True) if button is clicked), None)
