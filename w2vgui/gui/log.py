"""Where tracebacks go, instead of to the user."""

import contextlib
import logging
import logging.handlers
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from w2vgui.assets import APP_NAME, user_folder
from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.version import VERSION

_logger = logging.getLogger(APP_NAME)


def log_path() -> Path:
    return user_folder("log") / f"{APP_NAME}.log"


def start() -> None:
    with contextlib.suppress(OSError):  # The app works without a log.
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(
            log_path(), "a", 10**6, 1, "utf-8", errors="backslashreplace"
        )
        handler.setFormatter(logging.Formatter(f"%(asctime)s {VERSION} %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.captureWarnings(True)


def report_uncaught(report: Callable[[Exception], None]) -> None:
    def hook(_kind: Any, error: BaseException, _traceback: Any) -> None:
        if isinstance(error, Exception):
            report(error)

    sys.excepthook = hook


def explain(error: Exception) -> str:
    """A sentence for the user. What was not foreseen is logged."""
    if isinstance(error, W2VError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("Out of memory. Delete some runs, or use less text or fewer dimensions.")
    _logger.error("Unexpected error", exc_info=error)
    return tr(
        "That failed unexpectedly ({kind}). Your work is unharmed, and "
        "Help › Show the log has the details.",
        kind=type(error).__name__,
    )
