"""python packaging/build.py: the app for this system, from a fresh wheel, into dist/."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from shrink import TOOLS, shrink

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
VERSION = runpy.run_path(str(ROOT / "w2vgui" / "version.py"))["VERSION"]
STEM = f"w2vgui-{VERSION}-{platform.machine().lower()}"
MOST_BYTES = 400_000_000
NO_MAINTAINER = "The w2vgui contributors <nobody@w2vgui.invalid>"  # dpkg requires an address.


def run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, cwd=WORK)


def freeze() -> None:
    """In an environment of its own, so that nothing but the app's needs can get in."""
    venv.create(WORK / "env", with_pip=True)
    python = WORK / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", DIST, ROOT)
    wheel = DIST / f"w2vgui-{VERSION}-py3-none-any.whl"
    requirements = ("--requirement", HERE / "requirements.txt")
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", wheel, *requirements)
    run(python, HERE / "icons.py", WORK)
    options = ("--noconfirm", "--log-level", "WARN", "--workpath", WORK, "--distpath", DIST)
    run(python, "-m", "PyInstaller", *options, HERE / "w2vgui.spec")


def for_linux() -> list[Path]:
    archive = shutil.make_archive(str(DIST / f"{STEM}-linux"), "gztar", DIST, "w2vgui")
    return [Path(archive), *([debian_package()] if shutil.which("dpkg-deb") else [])]


def debian_package() -> Path:
    tree, share = WORK / "deb", WORK / "deb" / "usr" / "share"
    shutil.copytree(DIST / "w2vgui", tree / "opt" / "w2vgui", symlinks=True)
    for source, target in {
        HERE / "linux" / "w2vgui.desktop": share / "applications" / "w2vgui.desktop",
        HERE / "linux" / "w2vgui.xml": share / "mime" / "packages" / "w2vgui.xml",
        ROOT / "resources" / "icon.svg": share / "icons/hicolor/scalable/apps/w2vgui.svg",
        DIST / "w2vgui" / "NOTICES.txt": share / "doc" / "w2vgui" / "copyright",
    }.items():
        target.parent.mkdir(parents=True)
        shutil.copyfile(source, target)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "w2vgui").symlink_to("/opt/w2vgui/w2vgui")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (
        (HERE / "linux" / "control")
        .read_text("utf-8")
        .format(
            version=VERSION,
            architecture=architecture,
            maintainer=os.environ.get("W2VGUI_MAINTAINER", NO_MAINTAINER),
            kilobytes=size_of(tree) // 1024,
            glibc=platform.libc_ver()[1],
        )
    )
    (tree / "DEBIAN").mkdir()
    (tree / "DEBIAN" / "control").write_text(control, "utf-8")
    package = DIST / f"w2vgui_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z3", "--build", tree, package)
    return package


def for_windows() -> list[Path]:
    if not (compiler := shutil.which("iscc")):
        print("Put Inno Setup's iscc on the path to get an installer too.")
        return []
    facts = {"Version": VERSION, "App": DIST / "w2vgui", "Icon": WORK / "icon.ico"}
    defines = [f"/D{name}={value}" for name, value in facts.items()]
    run(compiler, *defines, f"/O{DIST}", f"/F{STEM}-setup", HERE / "windows" / "installer.iss")
    return [DIST / f"{STEM}-setup.exe"]


def for_macos() -> list[Path]:
    contents, image = WORK / "image", DIST / f"{STEM}.dmg"
    shutil.copytree(DIST / "w2vgui.app", contents / "w2vgui.app", symlinks=True)
    shutil.copy(DIST / "w2vgui" / "NOTICES.txt", contents)
    (contents / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "w2vgui", "-srcfolder", contents, image)
    return [image]


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path.rglob("*") if path.is_dir() else [path]))


def check_size(app: Path) -> None:
    if (size := size_of(app)) >= MOST_BYTES:
        sys.exit(f"The app takes {size / 1e6:.0f} MB, and must stay under {MOST_BYTES / 1e6:.0f}.")


def main() -> None:
    is_linux = sys.platform == "linux"
    if is_linux:
        os.environ["PATH"] += ":/usr/sbin"  # Where Debian puts icupkg.
    if is_linux and (missing := [tool for tool in TOOLS if not shutil.which(tool)]):
        sys.exit(f"The build needs {', '.join(missing)}. Run: bash .ci/system-packages")
    os.umask(0o022)  # The packages are for every user of a machine.
    # setuptools never clears build/lib, so a deleted module would stay in the wheel.
    for stale in (WORK, ROOT / "build" / "lib"):
        shutil.rmtree(stale, ignore_errors=True)
    WORK.mkdir(parents=True)
    freeze()
    shutil.copy(WORK / "NOTICES.txt", DIST / "w2vgui")
    if is_linux:
        shrink(DIST / "w2vgui" / "_internal")
        check_size(DIST / "w2vgui")
    package = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)
    for path in (DIST / "w2vgui", *package()):
        print(f"{size_of(path) / 1e6:5.0f} MB  {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
