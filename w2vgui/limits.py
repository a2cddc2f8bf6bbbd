"""What the app refuses to attempt, and the check against free memory."""

import psutil

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.wording import format_bytes

MAX_TEXT_BYTES = 8 * 10**9
MAX_TOKENS = 2 * 10**9
MAX_VOCABULARY = 10_000_000
# Prose packs about fourfold. Far beyond that, a large archive is not what its owner thinks it is.
MAX_UNPACK_RATIO, ALWAYS_UNPACKED_BYTES = 100, 250 * 10**6


def free_memory() -> int:
    return int(psutil.virtual_memory().available)


def require_memory(size: int, subject: str, advice: str) -> None:
    """`subject` names the work, and `advice` is a sentence. Both come translated."""
    free = free_memory()
    if size > free:
        message = tr(
            "{subject} needs about {size} of memory, and {free} is free. {advice}",
            subject=subject, size=format_bytes(size), free=format_bytes(free), advice=advice,
        )  # fmt: skip
        raise W2VError(message)
