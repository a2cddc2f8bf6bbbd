"""Problems that a user can act on."""

import errno

from w2vgui.i18n import tr, tr_later

_OS_CAUSES = {
    errno.EACCES: tr_later("permission denied"),
    errno.EPERM: tr_later("operation not permitted"),
    errno.ENOENT: tr_later("no such file or directory"),
    errno.ENOSPC: tr_later("no space left on device"),
    errno.EROFS: tr_later("read-only file system"),
    errno.EISDIR: tr_later("is a directory"),
    errno.ENOTDIR: tr_later("not a directory"),
    errno.ENAMETOOLONG: tr_later("file name too long"),
    errno.EIO: tr_later("input/output error"),
}


class W2VError(Exception):
    """A problem with the user's input. The message gives the cause and a way out."""

    suggestions: tuple[str, ...] = ()

    def with_suggestions(self) -> str:
        if not self.suggestions:
            return str(self)
        words = ", ".join(self.suggestions)
        return tr("{problem} Near spellings: {words}.", problem=str(self), words=words)


class NothingReadError(W2VError):
    """There were files, and every one was skipped."""


class VocabularyError(W2VError):
    """Too few words to train on."""

    def __init__(self, message: str, working_min_count: int | None = None) -> None:
        super().__init__(message)
        self.working_min_count = working_min_count


class UnknownWordError(W2VError):
    """A word that has no vector."""

    def __init__(self, message: str, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class DivergedError(W2VError):
    """Training blew up."""


class Cancelled(BaseException):
    """The user stopped a job. Like KeyboardInterrupt, it passes through `except Exception`."""


def describe_os_error(error: OSError) -> str:
    """The cause alone, without the error number or the path."""
    if error.errno in _OS_CAUSES:
        return tr(_OS_CAUSES[error.errno])
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:].rstrip(".")
