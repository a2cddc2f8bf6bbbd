"""Which text is in use, and the way to another."""

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from w2vgui.gui.control.bench import Bench
from w2vgui.gui.widgets.basics import (
    STRETCH,
    OneLine,
    Refresher,
    button,
    column,
    heading,
    label,
    row,
    show_text,
    tip,
    with_properties,
)
from w2vgui.gui.widgets.fonts import missing_font_warning
from w2vgui.text.loading import sample_of
from w2vgui.wording import counted, format_count


class CorpusCard(QWidget):
    def __init__(self, bench: Bench, open_menu: QMenu) -> None:
        super().__init__()
        self._bench = bench
        self.name, self.size_note = OneLine("title"), OneLine("note")
        self.warning = label(role="warning", wraps=True)
        opener = with_properties(
            QPushButton("Open"), toolTip=tip("Or drop files and folders on the window.")
        )
        opener.setProperty("role", "menu")
        opener.setMenu(open_menu)
        self._options = button(
            "Options…", lambda: bench.corpora.options_wanted.emit([]),
            "See what became of each file, and change how the text is split.", "link",
        )  # fmt: skip
        top = row(heading("Corpus"), STRETCH, self._options, opener)
        self.setLayout(column(top, self.name, self.size_note, self.warning, gap=2))
        Refresher(self, self._refresh, bench.session.corpus_changed, bench.session.current_changed)

    def _refresh(self) -> None:
        corpus, embedding = self._bench.session.corpus, self._bench.session.embedding
        words = embedding.words if embedding else corpus.stream.words if corpus else ()
        show_text(self.warning, missing_font_warning(words))
        self._options.setEnabled(corpus is not None)
        self.name.setText(corpus.name if corpus else "No text yet")
        if not corpus:
            self.size_note.setText("Open or drop some files.")
            return
        documents = counted(len(corpus.used_documents), "document")
        if corpus.settings.subset_field:
            documents = (
                f"{len(corpus.used_documents):,} of {counted(len(corpus.documents), 'document')}"
            )
        self.size_note.setText(f"{format_count(len(corpus))} tokens, {documents}")
        if sample := sample_of(corpus):
            self.name.setToolTip(tip(f"{corpus.name}\n{sample.credit}"))
