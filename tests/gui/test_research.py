"""From a folder to passages, scores and a comparison."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.helpers import counts_of
from w2vgui.gui import prompts
from w2vgui.gui.shell.feature import COMPARE
from w2vgui.gui.shell.search_box import SearchBox
from w2vgui.project.model import Project


def test_the_files_dialog_accounts_previews_and_applies(user, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_bytes("Привет мир 42".encode("koi8-r"))
    (folder / "b.csv").write_text("question,answer\nwhy is it so,it just is so\n")
    (folder / "c.txt").write_text("The 7 seas")
    user.open(folder)
    assert "Read 2 of 3 files" in user.notice
    user.click(user.window.banner.buttons[0])
    dialog = user.dialog
    assert "“question”, “answer”" in dialog.files.cells("Outcome")[1]
    user.pick(dialog.encoding, "Cyrillic (KOI8-R)")
    user.settle()
    assert dialog.preview.toPlainText() == "привет · мир · 42"
    dialog.options.editors["drop_numbers"].click()
    dialog.options.editors["stop_words"].setPlainText("мир, the")
    assert dialog.preview.toPlainText() == "привет"
    user.click_row(dialog.files, 1)
    user.pick(dialog.text_column, "answer")
    user.settle()
    user.click(dialog.use_button)
    assert set(counts_of(user.session.corpus)) == {"привет", "it", "just", "is", "so", "seas"}


def test_an_ambiguous_table_leads_to_the_choice_of_a_column(user, tmp_path):
    (tmp_path / "b.csv").write_text("question,answer\nwhy is it so,it just is so\n")
    user.open(tmp_path / "b.csv")
    user.click(user.window.banner.buttons[0])
    user.pick(user.dialog.text_column, "question")
    user.settle()
    user.click(user.dialog.use_button)
    assert "why" in counts_of(user.session.corpus)


def test_the_vocabulary_sorts_filters_and_follows_the_settings(user, toy):
    user.menu("tab-corpus")
    page = user.vocabulary
    assert page.table.cells("Word") == list(toy.stream.words)
    page.table.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    assert page.table.cells("Word") == sorted(toy.stream.words)
    QTest.keyClicks(page.filter, "DAY")
    user.session.change_settings(min_count=500)
    user.settle()
    assert page.table.cells("Word") == ["friday", "monday", "sunday", "tuesday"]
    assert f"leaves {(toy.stream.counts >= 500).sum()} words" in page.removed.text()


def test_passages_collocates_and_a_subset_of_the_addresses(open_window, addresses):
    user = open_window("sample:sotu")
    user.search("france")
    user.click(user.excerpts.see_all)
    page = user.passages
    assert page.concordance.count == addresses.stream.count("france")
    user.click_row(page.concordance, 0)
    assert "treaty of commerce with France" in user.dialog.text.toPlainText()
    user.close_dialogs()
    user.search("france, spain")
    user.click_row(page.collocates, 0)
    assert (
        page.concordance.count
        == page.collocates.cells("With france")[0] + page.collocates.cells("With spain")[0]
    )
    user.corpora.choose_subset()
    user.pick(user.dialog.picker.last, "1799")
    user.click(user.dialog.use_button)
    assert len(user.session.corpus.used_documents) == sum(
        int(d.metadata["year"]) < 1800 for d in addresses.documents
    )


def test_a_table_is_copied_and_exported_with_formulas_as_text(user, tmp_path):
    user.corpora.paste("=SUM(A1) café rest\n")
    user.settle()
    user.search("café")
    user.click(user.excerpts.see_all)
    table = user.passages.concordance
    user.will_save_as(tmp_path / "t.csv")
    table.export()
    table.copy()
    user.settle()
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [
        ["Source", "Before", "Word", "After"],
        ["Pasted text", "'=SUM(A1)", "café", "rest"],
    ]
    assert QApplication.clipboard().text().splitlines()[1] == "\t".join(rows[1])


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
