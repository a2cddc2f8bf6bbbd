"""Problems that a user can act on."""


class W2VError(Exception):
    """A problem with the user's input. The message gives the cause and a way out."""

    suggestions: tuple[str, ...] = ()

    def with_suggestions(self) -> str:
        return (
            f"{self} Near spellings: {', '.join(self.suggestions)}."
            if self.suggestions
            else str(self)
        )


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
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:].rstrip(".")
