"""What a wheel holds, and whether the docs hang together."""

import re
import tomllib
from pathlib import Path

import w2vgui

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("w2vgui/**/*.py")}
    assert set(listed["packages"]) == found | {"w2vgui_docs", "w2vgui_resources"}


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
