"""Making a text the current corpus."""

import contextlib
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from w2vgui.errors import NothingReadError, W2VError
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import Session
from w2vgui.maps import word_map as maps
from w2vgui.progress import Monitor
from w2vgui.settings import TextSettings, TrainingSettings
from w2vgui.text import loading
from w2vgui.text.corpus import Corpus
from w2vgui.training.trainer import Trainer
from w2vgui.wording import counted

_KEY = "corpus"


class Corpora(QObject):
    loaded = Signal()
    options_wanted = Signal(list)  # For these sources, or for the current corpus if none.

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self._session, self._jobs = session, jobs
        self.pasted_text = ""  # It has no file, so it is kept when another text replaces it.
        self._afterwards: list[Callable[[], object]] = []
        session.project_replaced.connect(lambda: jobs.drop(_KEY))

    @property
    def is_loading(self) -> bool:
        return self._jobs.get(_KEY) is not None

    def when_loaded(self, action: Callable[[], object]) -> None:
        """Now, or once the corpus on its way has arrived. Never, if it fails."""
        if not self.is_loading:
            action()
        elif action not in self._afterwards:
            self._afterwards.append(action)

    def load(self, sources: Sequence[str]) -> None:
        def failed(error: Exception) -> None:
            review = ("Files and options…", lambda: self.options_wanted.emit(list(sources)))
            can_help = isinstance(error, NothingReadError)
            self._session.report_error(error, *([review] if can_help else []))

        self.build(lambda monitor: loading.load_corpus(sources, TextSettings(), monitor), failed)

    def paste(self, text: str) -> None:
        self.pasted_text = text
        self.build(lambda monitor: loading.pasted_corpus(text, TextSettings(), monitor))

    def reindex(self, settings: TextSettings) -> None:
        if corpus := self._session.corpus:
            self.build(lambda monitor: loading.reindex(corpus, settings, monitor))

    def reset_settings(self) -> None:
        corpus = self._session.corpus
        self._session.set_settings(
            loading.suggested_settings(corpus) if corpus else TrainingSettings()
        )

    def build(
        self,
        work: Callable[[Monitor], Corpus],
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        self._afterwards = []
        self._jobs.start(_KEY, Job(work, self._adopt, "Reading", failed=failed))

    def _adopt(self, corpus: Corpus) -> None:
        session, earlier = self._session, self._session.corpus
        if not earlier or earlier.sources != corpus.sources:
            self._suggest_settings(earlier, corpus)
        if earlier and earlier.sources != corpus.sources:
            session.clear_notice()
        self.loaded.emit()
        session.set_corpus(corpus)
        self._tell_about_files(corpus)
        afterwards, self._afterwards = self._afterwards, []
        for action in afterwards:
            action()
        self._warm_up()

    def _suggest_settings(self, earlier: Corpus | None, corpus: Corpus) -> None:
        """The toy's own settings come with it and leave with it. The user's others stay."""
        leaving = loading.suggestions_for(earlier.sources) if earlier else {}
        defaults = {name: getattr(TrainingSettings(), name) for name in leaving}
        self._session.change_settings(**{**defaults, **loading.suggestions_for(corpus.sources)})

    def _tell_about_files(self, corpus: Corpus) -> None:
        if not (notes := loading.notes_on(corpus)):
            return
        skipped = sum(bool(report.problem) for report in corpus.reports)
        account = (
            f"Read {len(corpus.reports) - skipped:,} of {counted(len(corpus.reports), 'file')}."
        )
        more = (
            f" There {'is' if len(notes) == 2 else 'are'} {counted(len(notes) - 1, 'more note')}."
        )
        text = f"{account} {notes[0]}{more if len(notes) > 1 else ''}"
        self._session.notify(text, ("See every file…", lambda: self.options_wanted.emit([])))

    def _warm_up(self) -> None:
        """Pay for compiling and importing while the user is still looking around."""
        settings = self._session.settings

        def work(monitor: Monitor) -> None:
            small = loading.pasted_corpus("warm up " * 9, TextSettings(), monitor)
            with contextlib.suppress(W2VError):
                trainer = Trainer(small, TrainingSettings(dim=settings.dim, threads=2))
                with contextlib.closing(trainer):
                    trainer.compile()
            monitor.checkpoint()
            maps.import_libraries()

        self._jobs.start_next("warm-up", Job(work, lambda _: None))
