"""The words whose use differs most between two periods, groups or corpora."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QWidget

from w2vgui.gui import prompts, theme
from w2vgui.gui.features.compare.two_sides import Side, TwoSides
from w2vgui.gui.shell.jobs import Job, Jobs, JobSlot
from w2vgui.gui.shell.session import Session
from w2vgui.gui.shell.writing import table_exporter
from w2vgui.gui.widgets.basics import (
    STRETCH,
    Choice,
    Refresher,
    button,
    column,
    framed,
    label,
    row,
    split,
)
from w2vgui.gui.widgets.table import Column, Table, columns_of
from w2vgui.gui.widgets.value_picker import ValuePicker
from w2vgui.i18n import tr, tr_count
from w2vgui.progress import Monitor
from w2vgui.project import edits
from w2vgui.text.loading import corpus_name, load_corpus
from w2vgui.text.metadata import Field, fields_of
from w2vgui.words.comparison import SHUFFLES, Comparison, Sides, compare, side_by_side, split_by


class CorporaPage(QWidget):
    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session, self._comparing = session, JobSlot(jobs)
        self._other: list[str] = []
        self._listed: Comparison | None = None
        self.basis = Choice(tr("Sides"), {}, self._show_basis)
        self.basis.setMinimumContentsLength(14)
        self.pickers = [ValuePicker(tr("First side")), ValuePicker(tr("Second side"))]
        self._split = framed(row(self.pickers[0], label(tr("against")), self.pickers[1], gap=12))
        self.other_files = button(
            tr("Choose files…"), lambda: self._choose(prompts.files_to_open(tr("The other corpus")))
        )
        other_folder = button(
            tr("Choose a folder…"),
            lambda: self._choose(prompts.folder_to_open(tr("The other corpus"))),
        )
        self._other_name = label(role="note")
        self._files = framed(row(self.other_files, other_folder, self._other_name))
        self.compare_button = button(tr("Compare"), self._compare, role="primary")
        self.ranking = Table(tr("Changed words"), table_exporter(session, jobs), is_sortable=True)
        self.ranking.highlighted.connect(self._choose_word)
        self.method = label(role="small", wraps=True)
        self.sides = TwoSides(session, jobs, tr("Two corpora"), has_passages=True)
        self._introduction = introduction = label("", "note", wraps=True)
        introduction.setAlignment(Qt.AlignmentFlag.AlignCenter)
        introduction.setMargin(80)
        self._stack = QStackedLayout()
        self._stack.addWidget(introduction)
        self._stack.addWidget(
            split({framed(column(self.ranking, self.method)): 290, self.sides: 710})
        )
        self.setLayout(
            column(
                row(self.basis, self._split, self._files, self.compare_button, STRETCH, gap=12),
                self._stack,
                grow=self._stack,
            )
        )
        Refresher(self, self._offer_bases, session.corpus_changed)
        Refresher(self, self._refresh, session.comparison_changed, session.query_changed)
        Refresher(self, self._show_whether_busy, jobs.changed)
        session.project_replaced.connect(self._comparing.drop)
        session.comparison_changed.connect(self._open_first_word)

    def _offer_bases(self) -> None:
        corpus = self._session.corpus
        fields = fields_of([corpus.documents[n] for n in corpus.used_documents]) if corpus else []
        options: dict[Field | None, str] = {
            field: tr("Split by {field}", field=field.name) for field in fields
        }
        self.basis.set_options(options | {None: tr("Against another text")})
        self.basis.setCurrentIndex(0)
        self._show_basis(self.basis.value)
        if comparison := self._session.project.comparison:
            self._show_split_of(comparison, fields)

    def _show_split_of(self, comparison: Comparison, fields: list[Field]) -> None:
        """Set the controls as they stood for it, if it came from a split of this corpus."""
        for field in fields:
            chosen = [
                {side.documents[n].metadata.get(field.name, "") for n in side.used_documents}
                for side in comparison.corpora
            ]
            if list(map(field.describe, chosen)) == [side.name for side in comparison.corpora]:
                self.basis.set_value(field)
                self._show_basis(field)
                for picker, values in zip(self.pickers, chosen, strict=True):
                    picker.set_field(field, values)

    def _show_basis(self, field: Field | None) -> None:
        self._split.setVisible(field is not None)
        self._files.setVisible(field is None)
        self._show_whether_busy()
        if field:
            middle = len(field.values) // 2
            halves = (
                (field.values[:middle], field.values[middle:])
                if field.is_numeric
                else (field.values[:1], field.values[-1:])
            )
            for picker, values in zip(self.pickers, halves, strict=True):
                picker.set_field(field, values)

    def _show_whether_busy(self) -> None:
        is_busy = self._comparing.job is not None
        has_sides = self._session.corpus and (self.basis.value or self._other)
        self.compare_button.setEnabled(bool(has_sides) and not is_busy)
        invitation = tr(
            "Choose two sides and press Compare, to find the words whose use differs most."
        )
        method = tr(
            "Both sides are trained with the settings on the left, and then {count} more times "
            "with the documents shuffled between them, to see how much change is only chance.",
            count=SHUFFLES,
        )
        self._introduction.setText(
            "\n\n".join([tr("Comparing…") if is_busy else invitation, method])
        )

    def _choose(self, sources: list[str]) -> None:
        if sources:
            self._other = sources
            self._other_name.setText(corpus_name(sources)[:40])
            self._show_basis(None)

    def _compare(self) -> None:
        corpus, field, other = self._session.corpus, self.basis.value, self._other
        values = [picker.values for picker in self.pickers]

        def make_sides(monitor: Monitor) -> Sides:
            assert corpus
            if field:
                return split_by(corpus, field, *values)
            whole = dataclasses.replace(corpus.settings, subset_field=None, subset_values=())
            return side_by_side(corpus, load_corpus(other, whole, monitor), monitor)

        def done(comparison: Comparison) -> None:
            self._session.apply(tr("Compare"), edits.change(comparison=comparison))

        self._session.requests.commit_typing.emit()
        self._session.clear_notice()
        settings = self._session.settings
        self._comparing.start(
            Job(lambda m: compare(make_sides(m), settings, m), done, tr("Comparing"))
        )

    def _open_first_word(self) -> None:
        session = self._session
        if session.project.comparison and not session.project.query:
            session.search(session.project.comparison.changes[0].word)

    def _choose_word(self, index: int) -> None:
        if self._listed:
            self._session.search(self._listed.changes[index].word)

    def _refresh(self) -> None:
        comparison = self._session.project.comparison
        self._stack.setCurrentIndex(comparison is not None)
        if comparison and comparison is not self._listed:
            self.ranking.show_rows(
                len(comparison.changes), _columns(comparison), lambda n: _about(comparison, n)
            )
            self.method.setText(comparison.method)
        self._listed = comparison
        if not comparison:
            self.sides.show_nothing("")
            return
        words, query = (
            [change.word for change in comparison.changes],
            self._session.project.query,
        )
        if query in words:
            self.ranking.highlight(words.index(query))
        self.sides.show_sides(
            [
                Side(c.name, s, c)
                for c, s in zip(comparison.corpora, comparison.embeddings, strict=True)
            ]
        )


def _columns(comparison: Comparison) -> list[Column]:
    changes = comparison.changes

    def colour(index: int) -> str:
        return "" if changes[index].beyond_noise else theme.current().muted

    return [
        Column(tr("Word"), lambda n: changes[n].word, colour=colour),
        Column(
            tr("Change"),
            lambda n: changes[n].change,
            ".2f",
            7,
            tr("The cosine distance between its two vectors, less the most that chance gives."),
            is_bar=True,
            colour=colour,
        ),
        Column(
            tr("Beyond noise"),
            lambda n: tr("yes") if changes[n].beyond_noise else tr("no"),
            "s",
            10,
            tr("Allowing for the number of words tested."),
            colour=colour,
        ),
        *(
            dataclasses.replace(one, is_shown=False)
            for one in columns_of(
                [change[3:] for change in changes],
                (tr("Distance"),),
                (tr("Distance by chance"),),
                *((tr("Count in {name}", name=corpus.name),) for corpus in comparison.corpora),
            )
        ),
    ]


def _about(comparison: Comparison, index: int) -> str:
    change, (first, second) = comparison.changes[index], comparison.corpora
    counts = ((first.name, change.first_count), (second.name, change.second_count))
    lines = [
        change.word,
        tr(
            "Distance {distance:.2f}, where chance usually gives {expected:.2f}",
            distance=change.distance,
            expected=change.expected,
        ),
        *(
            tr_count("{name}: {count:,} time", "{name}: {count:,} times", n, name=name)
            for name, n in counts
        ),
    ]
    return "\n".join(lines)
