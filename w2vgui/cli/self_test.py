"""w2vgui self-test"""

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from w2vgui.gui.startup import prepare_process


def run(_options: Namespace) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # The user's own recent files, layout and autosaves are left alone.
        os.environ.setdefault("W2VGUI_HOME", folder)
        prepare_process()
        from w2vgui.gui.self_test.script import run_self_test

        run_self_test(Path(folder))
