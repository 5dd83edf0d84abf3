"""The ways to install. Each takes a clone's last commit, and returns the program that it made."""

import os
import shutil
from pathlib import Path

from install_check.program import output_of

# Or uv would use the environment that this script runs in.
_OWN = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}


def from_wheel(clone: Path, folder: Path) -> Path:
    source = _last_commit(clone, folder)
    output_of("uv", "build", f"--out-dir={folder}", cwd=source, env=_OWN)
    shutil.rmtree(source)
    return _tool(str(next(folder.glob("*.whl"))), folder)


def from_git(clone: Path, folder: Path) -> Path:
    return _tool(f"git+{clone.as_uri()}", folder)


def standalone(clone: Path, folder: Path) -> Path:
    source = _last_commit(clone, folder)
    build = ("uv", "run", "--no-dev", "--group=standalone", "scripts/build_standalone.py")
    output_of(*build, cwd=source, env=_OWN)
    output_of("tar", "--extract", f"--file={next(source.glob('dist/*.tar.gz'))}", cwd=folder)
    shutil.rmtree(source)
    return folder / "Riftrune" / "riftrune"


def _last_commit(clone: Path, folder: Path) -> Path:
    output_of("git", "clone", "--quiet", clone, folder / "source")
    return folder / "source"


def _tool(package: str, folder: Path) -> Path:
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    output_of("uv", "tool", "install", package, cwd=folder, env=_OWN | places)
    return folder / "bin" / "riftrune"


WAYS = {"wheel": from_wheel, "git": from_git, "standalone": standalone}
