"""The choices above the map."""

import re

from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPushButton, QWidget, QWidgetAction

from w2vgui.gui.shell.session import Session
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Refresher,
    framed,
    label,
    row,
    set_quietly,
    whole_number,
    with_properties,
)
from w2vgui.gui.widgets.segmented import Segmented
from w2vgui.gui.widgets.text_dialog import TextDialog
from w2vgui.i18n import tr
from w2vgui.maps.word_map import AXES, BY_CLUSTER, BY_FREQUENCY, MOST_WORDS, PCA, TSNE

COMMONEST, AROUND, LISTED = "commonest", "around", "listed"


class MapControls(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, change = session, session.change_map
        help = tr(
            "PCA is a true shadow of the vectors, and follows training live. t-SNE keeps "
            "neighbours "
            "together, but not distances. Axes places words by their cosine with two queries of "
            "yours."
        )
        methods = {PCA: tr("PCA"), TSNE: tr("t-SNE"), AXES: tr("Axes")}
        self.method = Segmented(tr("Projection"), methods, lambda v: change(method=v), help)
        scopes = {
            COMMONEST: tr("Commonest"),
            AROUND: tr("Around the query"),
            LISTED: tr("Listed words…"),
        }
        self.scope = Choice(
            tr("Words on the map"),
            scopes,
            self._choose_scope,
            tr("Which words are mapped. Shift-drag on the map to lasso some."),
        )
        self.size_box = whole_number(
            tr("Number of words"),
            2,
            MOST_WORDS,
            lambda v: change(size=v),
            tr("How many words are mapped."),
        )
        self.size_box.setSingleStep(500)
        self.perplexity = whole_number(
            tr("Perplexity"),
            2,
            200,
            lambda v: change(perplexity=v),
            tr("About how many neighbours each word tries to keep close."),
        )
        self.perplexity.setPrefix(tr("perplexity "))
        self.perplexity.setSingleStep(5)
        self.axes = [
            with_properties(QLineEdit(), accessibleName=name, minimumWidth=70)
            for name in (tr("Across"), tr("Up"))
        ]
        for axis in self.axes:
            axis.editingFinished.connect(
                lambda: change(axes=tuple(a.text().strip() for a in self.axes))
            )
        self._axes_row = framed(row(label("→"), self.axes[0], label("↑"), self.axes[1], gap=3))
        self.setLayout(
            row(
                self.method,
                self.perplexity,
                self._axes_row,
                self.scope,
                self.size_box,
                self._options(),
                STRETCH,
            )
        )
        Refresher(self, self._refresh, session.map_options_changed, session.project_replaced)

    def _options(self) -> QPushButton:
        change = self._session.change_map
        colourings = {BY_CLUSTER: tr("Cluster"), BY_FREQUENCY: tr("Frequency")}
        self.colouring = Choice(tr("Colour by"), colourings, lambda v: change(colouring=v))
        self.skip = whole_number(
            tr("Hide the commonest"),
            0,
            10_000,
            lambda v: change(skip=v),
            tr("Words such as “the” and “of”."),
        )
        self.skip.setSingleStep(50)
        self.components = [
            whole_number(
                name, 1, 50, lambda _: change(components=tuple(c.value() for c in self.components))
            )
            for name in (tr("Component across"), tr("Component up"))
        ]
        form = QFormLayout()
        for editor in (self.colouring, self.skip, *self.components):
            form.addRow(editor.accessibleName(), editor)
        opener = QPushButton(tr("Options"))
        opener.setProperty("role", "menu")
        menu = QMenu(opener)
        action = QWidgetAction(menu)
        action.setDefaultWidget(framed(form))
        menu.addAction(action)
        opener.setMenu(menu)
        return opener

    def _choose_scope(self, scope: str) -> None:
        session = self._session
        if scope == LISTED:

            def use(text: str) -> None:
                session.change_map(
                    around="", only=tuple(filter(None, re.split(r"[\s,;，、]+", text)))
                )

            listed = "\n".join(session.project.map_options.only)
            TextDialog(
                tr("Words to map"),
                tr("Type or paste the words, with spaces, commas or lines between."),
                use,
                self,
                listed,
            ).open()
        elif scope == AROUND and not session.project.query:
            session.notify(
                tr("Search for a word first. The map will then show only its neighbourhood.")
            )
        else:
            session.change_map(around=session.project.query * (scope == AROUND), only=())
        self._refresh()

    def _refresh(self) -> None:
        options = self._session.project.map_options
        self.method.set_value(options.method)
        self.scope.set_value(AROUND if options.around else LISTED if options.only else COMMONEST)
        self.colouring.set_value(options.colouring)
        boxes = (self.size_box, self.perplexity, self.skip, *self.components)
        for box, value in zip(
            boxes,
            (options.size, options.perplexity, options.skip, *options.components),
            strict=True,
        ):
            set_quietly(box, value)
        for axis, query in zip(self.axes, options.axes, strict=True):
            axis.setText(query)
        self.size_box.setVisible(self.scope.value == COMMONEST)
        self.perplexity.setVisible(options.method == TSNE)
        self._axes_row.setVisible(options.method == AXES)
        for component in self.components:
            component.setEnabled(options.method == PCA)
