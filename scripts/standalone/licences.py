"""Gathers the licences of all that a standalone build took from others."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

LICENCE_FILE = re.compile(r"(licen[sc]es?|copying|notice|l?gpl)\b(?!.*\.pyc?$)", re.IGNORECASE)
HEAD = """Riftrune contains the following work of others. Each folder here holds its terms.

pygame-ce brings SDL and further libraries. Their terms, and its source code, are at
https://github.com/pygame-community/pygame-ce (docs/licenses). All libraries under the
LGPL are separate files, which you may replace.
"""


class Work(NamedTuple):
    name: str
    version: str
    terms: list[Path]


def write_licences(sources: list[Path], folder: Path) -> None:
    """`sources` are the files that went into the build, at their places on this machine."""
    taken = {source.resolve() for source in sources}
    font = Work("JetBrains-Mono", "", [file for file in taken if file.name == "OFL.txt"])
    works = [_python(), font, *_python_packages(taken), *_system_packages(taken)]
    for work in works:
        if not work.terms:
            sys.exit(f"No licence was found for {work.name}, so it cannot be shipped.")
        (folder / work.name).mkdir(parents=True)
        for number, file in enumerate(work.terms, start=1):
            shutil.copyfile(file, folder / work.name / f"{number}-{file.name}")
    lines = sorted((f"{work.name} {work.version}".strip() for work in works), key=str.lower)
    (folder / "README.txt").write_text("\n".join([HEAD, *lines, ""]), "utf-8")


def _python() -> Work:
    places = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    return Work("Python", platform.python_version(), [file for file in places if file.exists()])


def _python_packages(taken: set[Path]) -> Iterator[Work]:
    for package in distributions():
        files = [Path(file.locate()).resolve() for file in package.files or ()]
        # PyInstaller's loader and hooks are in every build, without being among its sources.
        is_used = package.name == "pyinstaller" or not taken.isdisjoint(files)
        if is_used and package.name != "riftrune":
            terms = [file for file in files if LICENCE_FILE.match(file.name)]
            yield Work(package.name, package.version, terms)


def _system_packages(taken: set[Path]) -> Iterator[Work]:
    """Libraries that Python links to, such as OpenSSL. Only Debian's family is asked."""
    if not shutil.which("dpkg-query"):
        return
    libraries = [f"*/{file.name}" for file in taken if file.match("/usr/lib/*/lib*.so*")]
    owners = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True)
    for name in {line.partition(":")[0] for line in owners.stdout.splitlines()}:
        yield Work(name, "", list(Path("/usr/share/doc", name).glob("copyright")))
