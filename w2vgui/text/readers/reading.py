"""What a reader is given, and where it leaves its remarks."""

import io
from dataclasses import dataclass, field

from w2vgui.errors import W2VError
from w2vgui.progress import Monitor
from w2vgui.text.document import Document, as_utf8

_BLOCK_CHARACTERS = 1 << 20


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

    def utf8(self) -> bytes:
        """The content decoded, a block at a time so that other threads get their turn."""
        self.encoding = self.encoding or self._detected_encoding()
        source = io.TextIOWrapper(io.BytesIO(self.content), self.encoding, errors="replace")
        result, broken = io.BytesIO(), 0
        while block := source.read(_BLOCK_CHARACTERS):
            self.monitor.checkpoint()
            broken += block.count("\ufffd")
            block = block if result.tell() else block.removeprefix("\ufeff")
            result.write(block.encode(errors="replace"))
        if broken:
            self.notes.append(f"{broken:,} characters could not be read as {self.encoding}")
        return result.getvalue()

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
            kind = found["mime_type"]
            detail = f" ({kind})" if kind and kind != "application/octet-stream" else ""
            raise W2VError(f"it is a binary file{detail}, not text")
        if not found["encoding"].startswith("utf") and not self.content.isascii():
            self.notes.append(
                f"it is not valid UTF-8, and its encoding was guessed: {found['encoding']}"
            )
        return found["encoding"]


def read_plain(reading: Reading) -> list[Document]:
    return [Document(reading.name, reading.utf8(), reading.metadata)]
