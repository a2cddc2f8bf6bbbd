"""Parsing rows of decimal numbers, which are nearly all of a text vectors file."""

import numpy as np

from w2vgui.compiling import compiled, inlined

_POWERS_OF_TEN = 10.0 ** np.arange(100)
_MOST_DIGITS = 10**17
_NEWLINE, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _LOWER_E = b"\n +-.0e"
UNPARSED = -1
_IN_NUMBERS, _CONTROLS = b"0123456789+-.eE \t\r", bytes(range(_SPACE))


@inlined
def _at(text: np.ndarray, position: int) -> int:
    return np.int64(text[np.uint64(position)])  # type: ignore[return-value]


@inlined
def _is_digit(byte: int) -> bool:
    return _ZERO <= byte <= _ZERO + 9


@inlined
def _number(text: np.ndarray, at: int) -> tuple[float, int]:
    """The number that starts here, and where it ends; UNPARSED unless it is a plain decimal."""
    negative = _at(text, at) == _MINUS
    at += negative | (_at(text, at) == _PLUS)
    start, digits, exponent = at, 0, 0
    while _is_digit(_at(text, at)) and digits < _MOST_DIGITS:
        digits = 10 * digits + _at(text, at) - _ZERO
        at += 1
    if _at(text, at) == _POINT:
        at, start = at + 1, start + 1
        while _is_digit(_at(text, at)):
            if digits < _MOST_DIGITS:
                digits = 10 * digits + _at(text, at) - _ZERO
                exponent -= 1
            at += 1
    if at > start and _at(text, at) | 32 == _LOWER_E:
        sign = -1 if _at(text, at + 1) == _MINUS else 1
        at += 1 + (sign < 0 or _at(text, at + 1) == _PLUS)
        start, written = at, 0
        while _is_digit(_at(text, at)) and written < len(_POWERS_OF_TEN):
            written = 10 * written + _at(text, at) - _ZERO
            at += 1
        exponent += sign * written
    if at == start or _at(text, at) > _SPACE or abs(exponent) >= len(_POWERS_OF_TEN):
        return 0.0, UNPARSED
    scale = _POWERS_OF_TEN[abs(exponent)]
    return (1 - 2 * negative) * (digits / scale if exponent < 0 else digits * scale), at


@compiled
def parse_rows(text: np.ndarray, has_words: bool, matrix: np.ndarray, places: np.ndarray) -> None:
    """Parse one line into each row of `matrix`. `text` ends with a newline.

    `places` gets each line's start, the end of its word, and its end. The word's end is UNPARSED
    for any line but a plain word and exactly enough numbers: the caller looks at those.
    """
    at = 0
    for row in range(len(matrix)):
        places[row, 0] = at
        while has_words and _at(text, at) > _SPACE:
            at += 1
        word_end, filled = at, 0
        is_plain = not has_words or word_end > places[row, 0]
        while _at(text, at) != _NEWLINE:
            if _at(text, at) <= _SPACE or not is_plain:
                at += 1
                continue
            value, end = _number(text, at)
            is_plain = end != UNPARSED and filled < matrix.shape[1]
            if is_plain:
                matrix[row, np.uint64(filled)] = value
                filled, at = filled + 1, end
        places[row, 1] = word_end if is_plain and filled == matrix.shape[1] else UNPARSED
        places[row, 2] = at
        at += 1


def parse_plain_rows(text: bytes, has_words: bool, matrix: np.ndarray, places: np.ndarray) -> bool:
    """`parse_rows` without the compiler. Gives up, with False, at any line that is not plain."""
    start, bare = 0, []
    for row, line in enumerate(text.split(b"\n")[:-1]):
        word, _, numbers = line.partition(b" ") if has_words else (b"", b"", line)
        is_word = bool(word) == has_words and word == word.translate(None, _CONTROLS)
        if not is_word or not numbers.strip() or numbers.translate(None, _IN_NUMBERS):
            return False
        places[row] = start, start + len(word), start + len(line)
        start += len(line) + 1
        bare.append(numbers)
    try:
        parsed = np.loadtxt(bare, ndmin=2)
    except ValueError:
        return False
    if parsed.shape != matrix.shape:
        return False
    with np.errstate(over="ignore"):
        matrix[:] = parsed
    return True
