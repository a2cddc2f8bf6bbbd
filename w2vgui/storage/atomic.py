"""Writing a file so that a failure at any moment leaves the earlier one whole."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from w2vgui.errors import W2VError, describe_os_error
from w2vgui.i18n import tr


def _cannot_write(path: Path, cause: str) -> W2VError:
    return W2VError(tr("Cannot write “{path}”: {cause}.", path=path, cause=cause))


@contextlib.contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A name beside the target, so that the final rename stays on one disk."""
    draft = Path(os.path.realpath(path)).with_name(f".w2vgui-{secrets.token_hex(4)}.part")
    try:
        if path.is_dir():
            raise _cannot_write(path, tr("it is a folder"))
        if not draft.parent.is_dir():
            raise _cannot_write(path, tr("its folder does not exist"))
        if path.exists() and not os.access(path, os.W_OK):
            raise _cannot_write(path, tr("it is read-only"))
        yield draft
    except OSError as error:
        raise _cannot_write(path, describe_os_error(error)) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Fail now, not after an hour of training."""
    with _draft(path) as draft:
        draft.touch()


@contextlib.contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    with _draft(path) as draft:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(os.path.realpath(path))
