"""Noticing that the user's words would show as boxes."""

import sys
import unicodedata
from collections.abc import Sequence

from PySide6.QtGui import QFontMetrics

from w2vgui.gui import theme
from w2vgui.i18n import sentences, tr

_WORDS_SAMPLED = 100


def missing_font_warning(words: Sequence[str]) -> str:
    metrics = QFontMetrics(theme.current().font())
    sample = [
        word[0] for word in words[:_WORDS_SAMPLED] if word[:1].isalpha() and not word.isascii()
    ]
    missing = [letter for letter in sample if not metrics.inFontUcs4(ord(letter))]
    if len(missing) < 3:
        return ""
    script = unicodedata.name(missing[0], "such").split()[0]
    is_cjk = script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
    script = tr("Chinese, Japanese or Korean") if is_cjk else script.capitalize()
    problem = tr("No font here has {script} letters, so they show as boxes.", script=script)
    if sys.platform != "linux":
        return sentences(problem, tr("Install one."))
    package = "fonts-noto-cjk" if is_cjk else "fonts-noto-core"
    return sentences(problem, tr("Install one, such as {package}.", package=package))
