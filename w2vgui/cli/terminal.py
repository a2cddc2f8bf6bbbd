"""Results go to standard output. Progress and notes go to standard error."""

import contextlib
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from w2vgui.progress import Monitor, Progress


@contextlib.contextmanager
def progress_bar() -> Iterator[Monitor]:
    if not sys.stderr.isatty():
        yield Monitor()
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}|{postfix}"
    with tqdm(total=1.0, leave=False, bar_format=layout, miniters=0, dynamic_ncols=True) as bar:

        def show(message: object) -> None:
            if isinstance(message, Progress):
                bar.set_description_str(message.stage, refresh=False)
                bar.set_postfix_str(message.detail, refresh=False)
                bar.n = min(1.0, message.fraction or 0)
                bar.update(0)

        yield Monitor(show)


def print_notes(notes: Iterable[str]) -> None:
    for note in filter(None, notes):
        print(note, file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False))
