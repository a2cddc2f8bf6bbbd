import functools
import hashlib
import http.server
import os
import threading

import pytest

from w2vgui.errors import Cancelled, W2VError
from w2vgui.progress import Monitor
from w2vgui.storage.downloads import Download, fetch

CONTENT = b"some text " * 50_000


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VGUI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "text.gz").write_bytes(CONTENT)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        url = f"http://127.0.0.1:{server.server_port}/text.gz"
        yield Download("Text", "", url, len(CONTENT), hashlib.md5(CONTENT).hexdigest())
        server.shutdown()
        thread.join()


def test_a_download_reports_progress_and_is_then_cached(served, tmp_path):
    seen = []
    assert fetch(served, Monitor(seen.append)).read_bytes() == CONTENT
    assert seen[-1].fraction == 1 and len(seen) > 3
    (tmp_path / "text.gz").unlink()
    assert fetch(served, Monitor()).read_bytes() == CONTENT


def test_a_wrong_checksum_or_a_missing_file_is_named_and_keeps_nothing(served, tmp_path):
    (tmp_path / "text.gz").write_bytes(b"something else")
    with pytest.raises(W2VError, match="checksum"):
        fetch(served, Monitor())
    (tmp_path / "text.gz").unlink()
    with pytest.raises(W2VError, match="404"):
        fetch(served, Monitor())
    assert not list(served.path.parent.iterdir())


def test_a_cancelled_download_keeps_nothing(served):
    monitor = Monitor(lambda progress: progress.fraction and monitor.cancel())
    with pytest.raises(Cancelled):
        fetch(served, monitor)
    assert not list(served.path.parent.iterdir())


def test_what_a_killed_download_left_is_cleared_and_a_live_one_is_not(served):
    killed, live = served.path.with_name("tmp1"), served.path.with_name("tmp2")
    served.path.parent.mkdir(parents=True)
    killed.touch()
    live.touch()
    os.utime(killed, (0, 0))
    fetch(served, Monitor())
    assert set(served.path.parent.iterdir()) == {served.path, live}
