"""What a reader is given, and where it leaves its remarks."""

import codecs
import io
import re
from dataclasses import dataclass, field

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_count
from w2vgui.progress import Monitor
from w2vgui.text.document import Document, as_utf8
from w2vgui.text.likeness import likeness_to_utf8

_CHARACTERS_AT_A_TIME = 1 << 20
_LARGE_BYTES = 1 << 22
_SEVEN_BIT_ESCAPE = re.compile(rb"\x1b|~\{|\+[A-Za-z0-9+/]{3,8}-")  # ISO 2022, HZ and UTF-7.


@dataclass
class Reading:
    name: str
    content: bytes
    metadata: dict[str, str]
    monitor: Monitor
    encoding: str | None = None  # As asked for; once decoded, as used.
    text_column: str | None = None  # Likewise.
    column_is_required: bool = True
    columns: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    _decoded: bytes | None = None

    def utf8(self) -> bytes:
        if self._decoded is None:
            self._decoded = self._decode()
        return self._decoded

    def _decode(self) -> bytes:
        """The content decoded, a little at a time so that other threads get their turn."""
        if not self.encoding and self._is_large_plain_utf8():
            self.encoding = "cp1252" if self.content.isascii() else "utf-8"  # As a guess would.
            return self.content
        self.encoding = self.encoding or self._detected_encoding()
        codec = "utf-8-sig" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
        source = io.TextIOWrapper(io.BytesIO(self.content), codec, errors="replace")
        result, broken = io.BytesIO(), 0
        while text := source.read(_CHARACTERS_AT_A_TIME):
            self.monitor.checkpoint()
            broken += text.count("\ufffd")
            result.write(text.encode(errors="replace"))
        if broken:
            self.notes.append(
                tr_count(
                    "{count:,} character could not be read as {encoding}.",
                    "{count:,} characters could not be read as {encoding}.",
                    broken,
                    encoding=self.encoding,
                )
            )
        return result.getvalue()

    def _is_large_plain_utf8(self) -> bool:
        """Then there is nothing to guess or to change, and guessing alone keeps 40 MB of models."""
        content, decoder = self.content, codecs.getincrementaldecoder("utf-8")()
        if len(content) < _LARGE_BYTES or content.startswith(codecs.BOM_UTF8):
            return False
        if content.isascii() and _SEVEN_BIT_ESCAPE.search(content, 0, _CHARACTERS_AT_A_TIME):
            return False
        try:
            for start in range(0, len(content), _CHARACTERS_AT_A_TIME):
                self.monitor.checkpoint()
                end = start + _CHARACTERS_AT_A_TIME
                text = decoder.decode(content[start:end], final=end >= len(content))
                if any(sign in text for sign in "\0\r\ufffd"):
                    return False
        except UnicodeDecodeError:
            return False
        return True

    def text(self) -> str:
        return self.utf8().decode()

    def as_document(self, text: str) -> list[Document]:
        return [Document(self.name, as_utf8(text), self.metadata)]

    def _detected_encoding(self) -> str:
        import chardet

        found = chardet.detect(
            self.content, max_bytes=len(self.content), prefer_superset=True, compat_names=False
        )
        if found["encoding"] is None:
            kind = found["mime_type"] or "application/octet-stream"
            raise W2VError(tr("It is a binary file ({kind}), not text.", kind=kind))
        if not found["encoding"].startswith("utf") and not self.content.isascii():
            self.notes.append(
                tr(
                    "It is not valid UTF-8, and its encoding was guessed: {encoding}.",
                    encoding=found["encoding"],
                )
            )
            self.notes.append(likeness_to_utf8(self.content))
        return found["encoding"]
