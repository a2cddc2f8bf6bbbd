"""From the likelihood to the update, for any of the six rules."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QShortcut
from PySide6.QtWidgets import QWidget

from w2vgui.gui.features.step.canvas import CENTRE, Canvas, Sheet
from w2vgui.gui.features.step.typesetting import Formula, is_typeset, typeset
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.theme import Theme
from w2vgui.gui.widgets.basics import STRETCH, Choice, Dialog, button, column, framed, row
from w2vgui.i18n import tr
from w2vgui.lessons.formulas import derivation
from w2vgui.project.choices import RULE
from w2vgui.settings import (
    CBOW,
    CONTEXT_TO_WORD,
    HS,
    NS,
    SKIPGRAM,
    WORD_TO_CONTEXT,
    TrainingSettings,
    applies,
    rule_name,
)

_RULES = [
    TrainingSettings(architecture=architecture, direction=direction, objective=objective)
    for architecture, direction in (
        (CBOW, CONTEXT_TO_WORD),
        (SKIPGRAM, CONTEXT_TO_WORD),
        (SKIPGRAM, WORD_TO_CONTEXT),
    )
    for objective in (HS, NS)
]
_WIDTH, _HEIGHT, _TEXT_WIDTH = 1060, 500, 470


class DerivationDialog(Dialog):
    def __init__(self, settings: TrainingSettings, jobs: Jobs, parent: QWidget) -> None:
        super().__init__(tr("Derivation"), parent)
        self._typesetting = JobSlot(jobs)
        self.rule = Choice(tr("Rule"), {rule: rule_name(rule) for rule in _RULES}, self._typeset)
        self.rule.setMinimumContentsLength(26)
        names = [name for name in RULE if applies(name, settings)]
        self.rule.set_value(TrainingSettings(**{name: getattr(settings, name) for name in names}))
        self._canvas = Canvas(tr("Derivation"), self._paint)
        page = framed(column(self._canvas), "paper")
        self.setLayout(
            column(
                page, row(self.rule, STRETCH, button(tr("Close"), self.reject)), grow=page, margin=8
            )
        )
        self.resize(parent.window().size() * 0.92)
        self.finished.connect(lambda _: self._typesetting.drop())
        QShortcut(Qt.Key.Key_D, self, self.reject)
        self.setFocus()  # Not on the rule, which a lecturer's clicker would change.
        self._typeset()

    def _formulas(self) -> list[str]:
        return [latex for section in derivation(self.rule.value) for latex in section.formulas]

    def _typeset(self, *_: object) -> None:
        formulas = self._formulas()
        self._typesetting.start(
            Job(lambda monitor: typeset(formulas, monitor), lambda _: self._canvas.update()),
        )
        self._canvas.update()

    def _paint(self, painter: QPainter, area: QRectF, look: Theme) -> None:
        with Sheet(painter, area, look, (_WIDTH, _HEIGHT)) as sheet:
            if not is_typeset(self._formulas()):
                sheet.text(
                    sheet.width / 2, sheet.height / 2, tr("Typesetting…"), look.muted, CENTRE
                )
                return
            sections = derivation(self.rule.value)
            height, left = sheet.height / len(sections), _TEXT_WIDTH + 40
            for index, section in enumerate(sections):
                top = index * height
                if index:
                    sheet.line((14, top), (sheet.width - 14, top), look.rule)
                sheet.text(14, top + 18, f"{index + 1}. {section.title}", bold=True, size=1.1)
                painter.setFont(sheet.look.font())
                painter.setPen(QColor(look.muted))
                painter.drawText(
                    QRectF(14, top + 30, _TEXT_WIDTH, height - 30),
                    Qt.TextFlag.TextWordWrap,
                    section.text,
                )
                share = height / len(section.formulas)
                for place, latex in enumerate(section.formulas):
                    formula = Formula(latex, look)
                    zoom = min(
                        1.25,
                        (sheet.width - left - 14) / formula.width,
                        (share - 4) / formula.height,
                    )
                    middle = top + (place + 0.5) * share
                    formula.paint(
                        painter, left, middle + zoom * (formula.ascent - formula.height / 2), zoom
                    )
