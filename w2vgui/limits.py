"""What the app refuses to attempt, and the check against free memory."""

import psutil

from w2vgui.errors import W2VError
from w2vgui.wording import format_bytes

MAX_TEXT_BYTES = 8 * 10**9
MAX_TOKENS = 2 * 10**9
MAX_VOCABULARY = 10_000_000
# Prose packs about fourfold. Far beyond that, a large archive is not what its owner thinks it is.
MAX_UNPACK_RATIO, ALWAYS_UNPACKED_BYTES = 100, 250 * 10**6


def free_memory() -> int:
    return int(psutil.virtual_memory().available)


def require_memory(size: int, subject: str, advice: str) -> None:
    free = free_memory()
    if size > free:
        raise W2VError(
            f"{subject} needs about {format_bytes(size)} of memory, "
            f"and {format_bytes(free)} is free. {advice}"
        )
