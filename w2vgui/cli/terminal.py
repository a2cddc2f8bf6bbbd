"""Results go to standard output. Progress and notes go to standard error."""

import contextlib
import errno
import functools
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from w2vgui.errors import W2VError, describe_os_error
from w2vgui.i18n import tr
from w2vgui.progress import Monitor, Progress


def _give_up(stream: TextIO) -> None:
    """Or Python would try to write the rest as it exits, and complain."""
    with contextlib.suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class _Output:
    """Standard output, whose failures are told apart from those of other files."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream, name)
        is_writing = name in ("write", "writelines", "flush")
        return functools.partial(self._attempt, value) if is_writing else value

    def _attempt(self, write: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return write(*arguments)
        except OSError as error:
            _give_up(self._stream)
            if isinstance(error, BrokenPipeError):
                raise
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its closed pipe.
                raise BrokenPipeError from error
            cause = describe_os_error(error)
            raise W2VError(tr("Cannot write to standard output: {cause}.", cause=cause)) from error


@contextlib.contextmanager
def checked_output() -> Iterator[None]:
    output: Any = _Output(sys.stdout)
    with contextlib.redirect_stdout(output):
        try:
            yield
        finally:
            output.flush()


@contextlib.contextmanager
def progress_bar() -> Iterator[Monitor]:
    if not sys.stderr.isatty():
        yield Monitor()
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}|{postfix}"
    with tqdm(total=1.0, leave=False, bar_format=layout, miniters=0, dynamic_ncols=True) as bar:

        def show(message: object) -> None:
            if isinstance(message, Progress):
                bar.set_description_str(message.stage, refresh=False)
                bar.set_postfix_str(message.detail, refresh=False)
                bar.n = min(1.0, message.fraction or 0)
                bar.update(0)

        yield Monitor(show)


def print_notes(notes: Iterable[str]) -> None:
    try:
        for note in filter(None, notes):
            print(note, file=sys.stderr)
    except OSError:  # A full log is no reason to lose the result.
        _give_up(sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False))
