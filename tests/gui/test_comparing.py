"""The Compare tab: runs, scores, and a word across periods and groups."""

from PySide6.QtWidgets import QApplication

from w2vgui.gui import prompts
from w2vgui.gui.shell.feature import COMPARE
from w2vgui.gui.shell.search_box import SearchBox
from w2vgui.project.model import Project


def test_runs_are_compared_and_scored(user, tmp_path, monkeypatch):
    (tmp_path / "set.txt").write_text(
        ": royals\nman king woman queen\nman king cat dog\nman king elf orc\n"
    )
    monkeypatch.setattr(prompts, "files_to_open", lambda _: [str(tmp_path / "set.txt")])
    user.menu("tab-compare")
    tab = user.window.tab_pages[COMPARE]
    user.click(tab.switch.buttons["scores"])
    user.scores_page._open()
    user.settle()
    user.scores_page.plot.click()
    user.click(tab.switch.buttons["runs"])
    user.click(user.runs_page.all_four)
    user.type(tab.findChild(SearchBox), "cat")
    user.settle()
    assert [loss is None for loss in user.runs_page.table.cells("HS loss")] == [
        True,
        False,
        True,
        False,
    ]
    assert all(
        set(table.cells("Nearest", 4)) == {"dog", "horse", "goat", "fox"}
        for table in user.runs_page.sides.tables
    )
    assert all(run.score_curves for run in user.session.project.runs)
    user.click(tab.switch.buttons["scores"])
    user.click(user.scores_page.score_button)
    assert (
        "50.0% on the 2 of 3" in user.scores_page.summary.text()
        and user.scores_page.misses.cells("Right answer") == ["dog"]
    )


def test_two_periods_are_compared_with_the_mouse(user, toy, tmp_path):
    lines = toy.documents[0].text.decode().splitlines()
    for number in range(24):
        text = "\n".join(lines[number * 125 : (number + 1) * 125])
        swapped = text.replace("goat", "@").replace("friday", "goat").replace("@", "friday")
        (tmp_path / f"{1900 + number}.txt").write_text(swapped if number >= 12 else text)
    user.open(*sorted(tmp_path.glob("*.txt")))
    user.session.change_settings(dim=16, sample=0, threads=1, epochs=5, window=5)
    user.menu("tab-compare")
    tab = user.window.tab_pages[COMPARE]
    user.click(tab.switch.buttons["corpora"])
    user.click(user.corpora_page.compare_button)
    top = user.corpora_page.ranking.cells("Word", 2)
    assert set(top) == {"goat", "friday"}
    user.click_row(user.corpora_page.ranking, top.index("goat"))
    before, after = (excerpts.toPlainText() for excerpts in user.corpora_page.sides.excerpts)
    assert "goat sleeps" in before and "on goat" in after
    user.menu("export-figure")
    user.will_save_as(tmp_path / "figure.svg")
    user.click(user.dialog.save_button)
    assert "1912–1923" in (tmp_path / "figure.svg").read_text("utf-8")
    user.menu("copy-methods")
    assert "“1900–1911” (12 documents" in QApplication.clipboard().text()
    user.corpora_page.pickers[0].last.set_value("1905")
    project = user.session.project
    user.session.replace_project(Project())
    user.session.replace_project(project)
    user.settle()
    assert user.corpora_page.pickers[0].last.value == "1911"
