"""Builds dist/Riftrune, a folder that runs without Python, and an archive of it.

uv run --no-dev --group standalone scripts/build_standalone.py [--no-archive]

It builds for the system that it runs on. docs/players/installing.md says what the folder holds.
"""

import compileall
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from py_compile import PycInvalidationMode

import pygame
import PyInstaller.__main__
from PIL import Image
from standalone.licences import MissingTermsError, write_licences

import riftrune
from riftrune.presentation.app_icon import icon

ROOT = Path(__file__).resolve().parent.parent
PARTS = ROOT / "scripts" / "standalone"
WORK = ROOT / "build"
FOLDER = ROOT / "dist" / "Riftrune"
ICON_SIZES = (1024, 512, 256, 128, 64, 48, 32, 16)


def stage_game() -> None:
    """The game travels as plain files, because its caches are keyed on their text."""
    staged = WORK / "game" / "riftrune"
    shutil.rmtree(staged, ignore_errors=True)
    source = Path(riftrune.__file__).parent
    shutil.copytree(source, staged, ignore=shutil.ignore_patterns("__pycache__"))
    # Unchecked, because unpacking an archive may change the files' times.
    mode = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(staged, quiet=1, stripdir=staged.parent, invalidation_mode=mode):
        sys.exit("The game does not compile.")


def draw_icons() -> None:
    """Each size is drawn anew, which is sharper than shrinking the largest."""
    largest, *others = (
        Image.frombytes("RGBA", (size, size), pygame.image.tobytes(icon(size), "RGBA"))
        for size in ICON_SIZES
    )
    for suffix in ("ico", "icns"):
        largest.save(WORK / f"riftrune.{suffix}", append_images=others)
    pygame.image.save(icon(256), WORK / "riftrune.png")


def freeze() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    frozen = WORK / "frozen"
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={frozen}"]
    PyInstaller.__main__.run([*options, str(PARTS / "riftrune.spec")])
    if sys.platform == "darwin":
        shutil.copytree(frozen / "Riftrune.app", FOLDER / "Riftrune.app", symlinks=True)
    else:
        shutil.copytree(frozen / "Riftrune", FOLDER, symlinks=True)


def add_extras() -> None:
    for name in ("docs", "examples"):
        shutil.copytree(ROOT / name, FOLDER / name, ignore=shutil.ignore_patterns("__pycache__"))
    for page in ROOT.glob("*.md"):
        shutil.copy(page, FOLDER)
    sources = (WORK / "riftrune" / "sources.txt").read_text("utf-8").splitlines()
    try:
        write_licences([Path(source) for source in sources], FOLDER / "licences")
    except MissingTermsError as error:
        shutil.rmtree(FOLDER)
        sys.exit(f"The folder cannot be shipped: {error}.")
    if sys.platform == "linux":
        for file in (PARTS / "riftrune.desktop", PARTS / "add-to-menu.sh", WORK / "riftrune.png"):
            shutil.copy(file, FOLDER)


def pack() -> Path:
    """Each system's usual kind of archive, which keeps its links and permissions."""
    system = f"{platform.system()}-{platform.machine()}".lower()
    name = FOLDER.with_name(f"riftrune-{version('riftrune')}-{system}")
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", FOLDER, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(name), kind, FOLDER.parent, FOLDER.name))


if __name__ == "__main__":
    stage_game()
    draw_icons()
    freeze()
    add_extras()
    print(FOLDER)
    if "--no-archive" not in sys.argv:
        print(pack())
