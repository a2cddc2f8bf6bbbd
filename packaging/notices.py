"""The licences of all that the packaged app contains, as one text."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from w2vgui.assets import resource

_HERE = Path(__file__).parent
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|copyright)", re.IGNORECASE)


def _of_packages(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {file: Path(file.locate()).resolve() for file in package.files or ()}
        if bundled.isdisjoint(files.values()):
            continue
        texts = [
            path.read_text("utf-8", "replace")
            for file, path in files.items()
            if _LICENCE.search(str(file)) and path.suffix not in (".py", ".pyc")
        ]
        stated = package.metadata["License-Expression"] or package.metadata["License"] or ""
        links = package.metadata.get_all("Project-URL", [])[:3]
        yield f"{package.name} {package.version}", "\n\n".join([*(texts or [stated]), *links])


def _of_system_libraries(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    """Those that were copied from a Debian build machine."""
    names = [f"*/{p.name}" for p in bundled if p.is_relative_to("/usr/lib") and ".so" in p.name]
    if not names or not shutil.which("dpkg"):
        return
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
    for owner in sorted({line.partition(":")[0] for line in owners.splitlines()}):
        if (path := Path("/usr/share/doc", owner, "copyright")).exists():
            yield owner, path.read_text("utf-8", "replace")


def write_notices(sources: Iterable[str], target: Path) -> None:
    bundled = {Path(source).resolve() for source in sources}
    python = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    sections = [
        ("w2vgui", resource("credits.md").read_text("utf-8")),
        *(("Python", path.read_text("utf-8")) for path in python if path.exists()),
        *_of_packages(bundled),
        *_of_system_libraries(bundled),
        *((path.stem, path.read_text("utf-8")) for path in sorted(_HERE.glob("licences/*"))),
    ]
    rule = "=" * 80
    target.write_text(
        "".join(f"{rule}\n{name}\n{rule}\n\n{text}\n\n" for name, text in sections), "utf-8"
    )
