"""numba's decorators as this project uses them, with a disk cache that is never stale."""

import contextlib
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from w2vgui.assets import user_folder
from w2vgui.version import VERSION


class _ForgivingCache(FunctionCache):
    """A damaged or unwritable cache costs a compile, never an error."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(sig, data)


@functools.cache
def _cache_folder(source_folder: Path) -> Path:
    # numba watches only a function's own file, so key on every file that it might inline.
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(source_folder.glob("*.py")):
        digest.update(source.read_bytes())
    return user_folder("cache") / "compiled" / f"{VERSION}-{digest.hexdigest()[:12]}"


def compiled(function: Callable[..., Any]) -> Any:
    """An entry point from Python: releases the GIL, allocates nothing, and is cached on disk."""
    dispatcher = numba.njit(nogil=True, _nrt=False, error_model="numpy")(function)
    host_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_folder(Path(function.__code__.co_filename).parent))
    try:
        with contextlib.suppress(RuntimeError):  # No writable folder anywhere.
            dispatcher._cache = _ForgivingCache(function)
    finally:
        numba.config.CACHE_DIR = host_folder
    return dispatcher


def inlined(function: Callable[..., Any]) -> Any:
    """A helper that melts into its compiled caller, so that vectors stay in registers."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return numba.njit(forceinline=True, _nrt=False, error_model="numpy", **options)(function)
