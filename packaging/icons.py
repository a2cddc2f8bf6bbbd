"""python icons.py FOLDER: the app's icon in the forms that Windows and macOS want."""

import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from w2vgui.assets import resource

for name, pixels in (("icon.ico", 256), ("icon.icns", 1024)):
    reader = QImageReader(str(resource("icon.svg")))
    reader.setScaledSize(QSize(pixels, pixels))
    if not reader.read().save(str(Path(sys.argv[1]) / name)):
        sys.exit(f"Qt could not write {name}.")
