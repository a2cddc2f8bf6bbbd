import pytest

from w2vgui import compiling
from w2vgui.compiling import cache


def doubled(number):
    return 2 * number


@pytest.fixture
def cache_hits(tmp_path, monkeypatch):
    """Compiles afresh, as a new process would, and tells whether the cache served."""
    monkeypatch.setattr(cache, "_cache_folder", lambda _: tmp_path)

    def cache_hits(number=21):
        function = compiling.compiled(doubled)
        assert function(number) == 2 * number
        return sum(function.stats.cache_hits.values())

    return cache_hits


@pytest.mark.parametrize("place", [0, 0.1, 0.5, 0.99])
def test_code_with_a_flipped_bit_is_compiled_again(tmp_path, cache_hits, place):
    assert [cache_hits(), cache_hits()] == [0, 1]
    (file,) = tmp_path.rglob("*.nbc")
    content = bytearray(file.read_bytes())
    content[int(place * len(content))] ^= 1
    file.write_bytes(content)
    assert [cache_hits(), cache_hits()] == [0, 1]


def test_code_for_other_types_is_never_run(tmp_path, cache_hits):
    assert [cache_hits(21), cache_hits(0.25)] == [0, 0]
    first, second = tmp_path.rglob("*.nbc")
    second.write_bytes(first.read_bytes())
    assert cache_hits(21) + cache_hits(0.25) == 1
