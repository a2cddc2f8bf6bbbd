"""Writing a file so that a failure at any moment leaves the earlier one whole."""

import contextlib
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from w2vgui.errors import W2VError, describe_os_error
from w2vgui.i18n import tr

_DRAFT_NAME = re.compile(r"\.w2vgui-[0-9a-f]{8}\.part")


def _cannot_write(path: Path, cause: str) -> W2VError:
    return W2VError(tr("Cannot write “{path}”: {cause}.", path=path, cause=cause))


if sys.platform == "win32":

    @contextlib.contextmanager
    def _claimed(draft: Path) -> Iterator[None]:
        """Windows itself refuses to delete an open file."""
        yield

    def _remove_if_abandoned(draft: Path) -> None:
        if time.time() - draft.stat().st_mtime > 60:  # Not one that is closed to be renamed.
            draft.unlink()

else:
    import fcntl

    @contextlib.contextmanager
    def _claimed(draft: Path) -> Iterator[None]:
        """Holds a lock, which the system lifts however the process ends."""
        while True:
            with draft.open("ab") as file:
                with contextlib.suppress(OSError):  # A disk without locks is never cleared.
                    fcntl.flock(file, fcntl.LOCK_EX)
                if draft.exists():  # Or else it was cleared in the instant before the lock.
                    yield
                    return

    def _remove_if_abandoned(draft: Path) -> None:
        with draft.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            draft.unlink()


def clear_abandoned_drafts(folder: Path) -> None:
    """Removes what killed writes have left there. Every write does so for its own folder."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _DRAFT_NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with contextlib.suppress(OSError):
                    _remove_if_abandoned(Path(entry.path))


@contextlib.contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A name beside the target, so that the final rename stays on one disk."""
    draft = Path(os.path.realpath(path)).parent / f".w2vgui-{secrets.token_hex(4)}.part"
    try:
        if path.is_dir():
            raise _cannot_write(path, tr("it is a folder"))
        if not draft.parent.is_dir():
            raise _cannot_write(path, tr("its folder does not exist"))
        if path.exists() and not os.access(path, os.W_OK):
            raise _cannot_write(path, tr("it is read-only"))
        clear_abandoned_drafts(draft.parent)
        with _claimed(draft):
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
