import subprocess
import sys

import pytest

from w2vgui.storage.atomic import atomic_write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="drafts are cleared by age there")
WRITER = """
import pathlib, sys
from w2vgui.storage.atomic import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])) as file:
    file.write(b"whole")
    print(flush=True)
    sys.stdin.read()
"""


def write(path):
    with atomic_write(path) as file:
        file.write(b"other")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def writer(tmp_path):
    """Another process, in the middle of a write."""
    command = [sys.executable, "-c", WRITER, tmp_path / "a"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def test_the_next_write_clears_what_a_killed_one_left(tmp_path, writer):
    writer.kill()
    writer.wait()
    assert len(list(tmp_path.glob(".*.part"))) == 1
    (tmp_path / "film.part").touch()
    write(tmp_path / "b")
    assert names_in(tmp_path) == ["b", "film.part"]


def test_a_live_write_in_another_process_is_left_alone(tmp_path, writer):
    write(tmp_path / "b")
    writer.stdin.close()
    assert writer.wait() == 0
    assert names_in(tmp_path) == ["a", "b"] and (tmp_path / "a").read_bytes() == b"whole"


def test_a_live_write_in_this_process_is_left_alone(tmp_path):
    with atomic_write(tmp_path / "a") as file:
        write(tmp_path / "b")
        file.write(b"whole")
    assert (tmp_path / "a").read_bytes() == b"whole"
