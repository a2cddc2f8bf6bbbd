import pytest

from w2vgui.errors import W2VError
from w2vgui.lessons.lesson_files import read_lesson


def lesson_with(tmp_path, line):
    (tmp_path / "a.toml").write_text(f'title = "A"\ncorpus = "b"\n[[scene]]\ntext = "c"\n{line}')
    return read_lesson(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("tab", "panel"),
    [("Explore", "map"), ("Curves", "curves"), ("Step by step", "step"), ("Corpus", "vocabulary"),
     ("Passages", "passages"), ("Compare", "runs"), ("step", "step")],
)  # fmt: skip
def test_a_tab_is_named_by_its_id_or_by_its_first_label(tmp_path, tab, panel):
    assert lesson_with(tmp_path, f'tab = "{tab}"').pages[0].panel == panel


@pytest.mark.parametrize(
    ("line", "cause"),
    [("tab = 'Nowhere'", "Nowhere"), ("colour = 1", "colour"),
     ("train = [{ dim = 0 }]", "Dimensions"),
     ("map = { axes = ['a'] }", "axes"), ("pins = [1]", "pins"), ("updates = 99999", "updates"),
     ("= =", "not valid TOML")],
)  # fmt: skip
def test_a_fault_is_named(tmp_path, line, cause):
    with pytest.raises(W2VError, match=cause):
        lesson_with(tmp_path, line)
