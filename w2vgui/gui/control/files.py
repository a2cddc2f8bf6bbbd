"""Opening whatever the user names or drops: a text, a project, or vectors."""

from collections.abc import Sequence
from pathlib import Path

from w2vgui.gui import preferences, prompts
from w2vgui.gui.control.corpora import Corpora
from w2vgui.gui.control.projects import Projects
from w2vgui.gui.jobs import Job, Jobs
from w2vgui.gui.session import EXPLORE, Session
from w2vgui.progress import Monitor
from w2vgui.project.file.opening import looks_like_project
from w2vgui.storage.downloads import Download, fetch
from w2vgui.storage.vector_files.reading import inspect_vectors, looks_like_vectors, read_vectors
from w2vgui.training.history import Snapshot
from w2vgui.vectors.embedding import Embedding
from w2vgui.wording import counted, format_bytes, printable

_MANY_WORDS = 500_000
_FEWER_WORDS = (100_000, 500_000)


class Files:
    def __init__(self, session: Session, jobs: Jobs, corpora: Corpora, projects: Projects) -> None:
        self._session, self._jobs = session, jobs
        self._corpora, self._projects = corpora, projects

    def open(self, sources: Sequence[str]) -> None:
        if not sources:
            return
        self._session.clear_notice()
        path = Path(sources[0])
        is_one_file = len(sources) == 1 and path.is_file()
        if is_one_file and looks_like_project(path):
            self._projects.open(path)
        elif vectors := self._vectors_among(sources):
            self.open_vectors(vectors)
        else:
            self._corpora.load(sources)
            if len(sources) == 1 and path.exists():
                self._corpora.when_loaded(lambda: preferences.add_recent_file(path))

    @staticmethod
    def _vectors_among(sources: Sequence[str]) -> Path | None:
        """One file, or the two of an Embedding Projector pair."""
        paths = [Path(source) for source in sources]
        is_pair = len(paths) == 2 and all(path.suffix.lower() == ".tsv" for path in paths)
        candidates = paths if len(paths) == 1 or is_pair else []
        return next((p for p in candidates if p.is_file() and looks_like_vectors(p)), None)

    def open_vectors(self, path: Path) -> None:
        def offer(shape: tuple[int, int]) -> None:
            rows, dim = shape
            limits: dict[str, int | None] = {"All": None}
            answer: str | None = "All"
            if rows > _MANY_WORDS:
                limits |= {f"The first {count:,}": count for count in _FEWER_WORDS}
                answer = prompts.choose(
                    f"“{printable(path.name)}” has about {rows:,} words, which take "
                    f"{format_bytes(4 * rows * dim)} of memory. The commonest usually come first. "
                    "How many do you want?",
                    list(limits),
                )
            if answer:
                self._read_vectors(path, limits[answer])

        self._jobs.start("open", Job(lambda _: inspect_vectors(path), offer, "Opening"))

    def _read_vectors(self, path: Path, limit: int | None) -> None:
        def work(monitor: Monitor) -> tuple[Embedding, list[str]]:
            return read_vectors(path, monitor, limit)

        def done(result: tuple[Embedding, list[str]]) -> None:
            embedding, notes = result
            run = self._session.project.add_run(printable(path.name))
            run.snapshot = Snapshot(embedding)
            self._session.change_map(around="", only=())
            self._session.select_run(run)
            self._session.runs_changed.emit()
            self._session.view_wanted.emit(EXPLORE)
            preferences.add_recent_file(path)
            size = f"{counted(len(embedding), 'word')} of {counted(embedding.dim, 'dimension')}"
            health = " ".join(notes) or "No duplicates, broken characters or empty rows."
            self._session.notify(f"Loaded {size}. {health}")

        self._jobs.start("open", Job(work, done, "Opening"))

    def download(self, item: Download) -> None:
        def done(path: Path) -> None:
            self.open([str(path)])

        self._jobs.start("download", Job(lambda monitor: fetch(item, monitor), done, "Downloading"))
