"""Public corpora and vectors, fetched on request. Nothing else in the app uses the network."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path

from w2vgui.assets import user_folder
from w2vgui.errors import W2VError, describe_os_error
from w2vgui.i18n import tr, tr_later
from w2vgui.progress import Monitor
from w2vgui.wording import format_bytes

_RELEASES = "https://github.com/RaRe-Technologies/gensim-data/releases/download"
_TIMEOUT_SECONDS = 10
_ABANDONED_SECONDS = 3600  # A live download writes or gives up within the timeout.


@dataclass(frozen=True)
class Download:
    title: str  # In English, as is the credit: whoever shows them translates them.
    credit: str
    url: str
    size: int
    md5: str

    @property
    def path(self) -> Path:
        return user_folder("cache") / "downloads" / self.url.rpartition("/")[2]


def _published(name: str, title: str, credit: str, size: int, md5: str) -> Download:
    return Download(title, credit, f"{_RELEASES}/{name}/{name}.gz", size, md5)


_GLOVE = tr_later("Pennington, Socher and Manning, Stanford")
CATALOGUE = (
    _published(
        "text8", tr_later("text8: 17M words of Wikipedia to train on"),
        tr_later("Prepared by Matt Mahoney"), 33_182_058, "68799af40b6bda07dfa47a32612e5364",
    ),
    _published(
        "glove-wiki-gigaword-50", tr_later("GloVe vectors: 400,000 words, 50 dimensions"), _GLOVE,
        69_182_535, "c289bc5d7f2f02c6dc9f2f9b67641813",
    ),
    _published(
        "glove-wiki-gigaword-100", tr_later("GloVe vectors: 400,000 words, 100 dimensions"), _GLOVE,
        134_300_434, "40ec481866001177b8cd4cb0df92924f",
    ),
    _published(
        "word2vec-google-news-300",
        tr_later("Google News vectors: 3,000,000 words, 300 dimensions"),
        tr_later("Mikolov and others, Google"), 1_743_563_840, "a5e5354d40acb95f9ec66d5977d140ef",
    ),
)  # fmt: skip


class _ProgressBar:
    """The part of tqdm's interface that pooch uses."""

    def __init__(self, size: int, monitor: Monitor) -> None:
        self.total, self._size, self._monitor, self._received = size, size, monitor, 0

    def update(self, count: int) -> None:
        self._received = min(self._received + count, self._size)
        detail = tr(
            "{received} of {size}",
            received=format_bytes(self._received),
            size=format_bytes(self._size),
        )
        self._monitor.report(tr("Downloading"), self._received / self._size, detail)

    def reset(self) -> None:
        """pooch resets a bar only to fill it."""

    close = reset


def _clear_killed_downloads(folder: Path) -> None:
    with contextlib.suppress(OSError):
        for draft in folder.glob("tmp*"):  # As pooch names them.
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def fetch(download: Download, monitor: Monitor) -> Path:
    """From the cache if its checksum is right, or else from the network."""
    import pooch
    import requests

    monitor.report(tr("Downloading"))
    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(
        _ProgressBar(download.size, monitor), chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS
    )
    path = download.path
    _clear_killed_downloads(path.parent)

    def refusal(cause: str) -> W2VError:
        return W2VError(tr("Cannot download “{name}”: {cause}.", name=path.name, cause=cause))

    try:
        pooch.retrieve(
            download.url, f"md5:{download.md5}", path.name, path.parent, downloader=downloader
        )
    except requests.HTTPError as error:
        status = getattr(error.response, "status_code", "?")
        raise refusal(tr("the server answered with {status}. Try later", status=status)) from error
    except requests.RequestException as error:
        raise refusal(tr("the connection failed. Check that you are online")) from error
    except OSError as error:
        raise refusal(describe_os_error(error)) from error
    except ValueError as error:
        raise refusal(tr("it arrived with the wrong checksum. Try again")) from error
    return path
