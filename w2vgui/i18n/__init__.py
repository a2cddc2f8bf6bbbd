"""Every message that a person reads goes through here, as a whole sentence or a whole label.

Values go in by name, so that a translation can reorder them, and a user's text is never a format.
"""

import contextlib
import contextvars
import gettext
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from w2vgui.assets import APP_NAME, resource
from w2vgui.i18n.languages import ENGLISH, best_language, wishes_in_environment

_ENGLISH = gettext.NullTranslations()
_catalogue, _language = _ENGLISH, ENGLISH
_keeps_english = contextvars.ContextVar("keeps_english", default=False)


class _Translated(str):
    english: str


def use_language(language: str | None = None, folder: Path | None = None) -> None:
    """Without a `language`, the environment's. One that has no catalogue gives English."""
    global _catalogue, _language
    _language = language or best_language(wishes_in_environment())
    try:
        _catalogue = gettext.translation(APP_NAME, folder or resource("locale"), [_language])
    except OSError:
        _catalogue, _language = _ENGLISH, ENGLISH


def current_language() -> str:
    return _language


@contextlib.contextmanager
def speaking(language: str) -> Iterator[None]:
    """For one message to a user who has just asked for that language."""
    global _catalogue, _language
    before = _catalogue, _language
    use_language(language)
    try:
        yield
    finally:
        _catalogue, _language = before


@contextlib.contextmanager
def in_english() -> Iterator[None]:
    """For output that programs read."""
    token = _keeps_english.set(True)
    try:
        yield
    finally:
        _keeps_english.reset(token)


def english(text: Any) -> Any:
    """What `tr` would have given in English, as for the header of a CSV file."""
    return text.english if isinstance(text, _Translated) else text


def _filled(translation: str, source: str, values: dict[str, Any]) -> str:
    if _catalogue is _ENGLISH or _keeps_english.get():
        return source.format_map(values) if values else source
    text = _Translated(translation.format_map(values) if values else translation)
    in_source = {name: english(value) for name, value in values.items()}
    text.english = source.format_map(in_source) if values else source
    return text


def tr(message: str, /, **values: Any) -> str:
    """Never call it while a module is imported: the language may not be chosen yet."""
    return _filled(_catalogue.gettext(message), message, values) if message else ""


def tr_count(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """The form that fits `count`, which the message may show as {count}."""
    translation = _catalogue.ngettext(singular, plural, int(count))
    return _filled(translation, singular if count == 1 else plural, values | {"count": count})


def tr_later(message: str, /) -> str:
    """Marks a constant for extraction. Whoever shows it passes it to `tr`."""
    return message


def sentences(*whole: str) -> str:
    """Whole sentences in a row. Empty ones are left out. A Chinese stop has its own space."""
    parts = list(filter(None, whole))
    spaced = [part if part.endswith(("。", "！", "？")) else f"{part} " for part in parts[:-1]]
    return "".join([*spaced, *parts[-1:]])
