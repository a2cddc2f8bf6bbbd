"""Every text and training setting, as the JSON file that `--settings` reads."""

import json
from pathlib import Path
from typing import Any

from w2vgui.errors import W2VError
from w2vgui.settings import TextSettings, TrainingSettings, as_plain, from_plain
from w2vgui.storage.atomic import atomic_write
from w2vgui.text.sources import read_small_file

_VERSION = 1


def write_settings(text: TextSettings, training: TrainingSettings, path: Path) -> None:
    content = {"version": _VERSION, "text": as_plain(text), "training": as_plain(training)}
    with atomic_write(path) as file:
        file.write((json.dumps(content, indent=2) + "\n").encode())


def read_settings(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The text settings and the training settings that the file gives, checked."""
    refusal, text = f"Cannot use the settings in “{path.name}”", read_small_file(path)
    try:
        content = json.loads(text)
        if not isinstance(content, dict) or content.keys() - {"version", "text", "training"}:
            raise W2VError("They must stand under “text” and “training”.")
        if content.get("version", _VERSION) != _VERSION:
            raise W2VError("They were written by a newer w2vgui.")
        from_plain(TextSettings, content.get("text", {}))
        from_plain(TrainingSettings, content.get("training", {}))
    except json.JSONDecodeError as error:
        raise W2VError(f"{refusal}: line {error.lineno} is not valid JSON.") from error
    except W2VError as error:
        raise W2VError(f"{refusal}. {error}") from error
    return content.get("text", {}), content.get("training", {})
