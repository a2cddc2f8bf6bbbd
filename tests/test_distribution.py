"""Whether the docs hang together."""

import re
from pathlib import Path

import w2vgui

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_link_in_the_docs_leads_somewhere():
    targets = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [target for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) <= set(targets)


def test_the_docs_name_the_whole_public_api():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in w2vgui.__all__ if f"`{name}" not in page] == []
