"""w2vgui [PATH...]"""

from argparse import Namespace

from w2vgui.gui.startup import prepare_process


def run(options: Namespace) -> None:
    prepare_process()
    from w2vgui.gui.app import run_window

    run_window(options.paths)
