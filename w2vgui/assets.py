"""Where the app's own files live."""

import os
from importlib import resources
from pathlib import Path

import platformdirs

APP_NAME = "w2vgui"


def resource(name: str) -> Path:
    return Path(str(resources.files("w2vgui_resources") / name))


def user_folder(kind: str) -> Path:
    """The platform's "cache", "config", "log" or "state" folder, unless W2VGUI_HOME is set."""
    if home := os.environ.get("W2VGUI_HOME"):
        return Path(home) / kind
    return getattr(platformdirs.PlatformDirs(APP_NAME, appauthor=False), f"user_{kind}_path")


def manual_folder() -> Path:
    return Path(str(resources.files("w2vgui_docs")))
