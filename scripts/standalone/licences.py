"""Gathers the licences of all that a standalone build took from others."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

TERMS = Path(__file__).with_name("terms")
NATIVE = tomllib.loads(Path(__file__).with_name("native.toml").read_text("utf-8"))
LICENCE_FILE = re.compile(r"(licen[sc]es?|copying|notice|l?gpl)(\b|_)(?!.*\.pyc?$)", re.IGNORECASE)
BINARY = re.compile(r"\.(so(\.\d+)*|dll|dylib|pyd)$", re.IGNORECASE)
EXTENSION_MODULE = re.compile(r"\.(cpython-.*|abi3\.so|pyd)$")
COMMON_LICENCE = re.compile(r"common-licenses/([\w.-]*\w)")
HEAD = """Riftrune contains the following work of others. Each folder holds its terms, and those
of the libraries inside it. A file `crates.txt` lists the Rust crates inside, with their authors.

The libraries under the LGPL are in separate files, which you may replace. The source code of each
Python package is in the Python Package Index, and that of each crate in Rust's package registry,
under its name and version.

Portions of this software are copyright The FreeType Project (www.freetype.org). It is based in
part on the work of the Independent JPEG Group.
"""


class MissingTermsError(Exception):
    pass


class Work(NamedTuple):
    name: str
    version: str
    terms: list[Path]
    libraries: Iterable[str] = ()  # the names of its shared libraries' files
    crates: Iterable[str] = ()  # a line for each


def write_licences(sources: list[Path], folder: Path) -> None:
    """`sources` are the files that went into the build, at their places on this machine."""
    taken = {source.resolve() for source in sources}
    unclaimed = {file for file in taken if BINARY.search(file.name)}
    font = Work("JetBrains-Mono", "", [file for file in taken if file.name == "OFL.txt"])
    works = [font]
    for package in distributions():
        files = {Path(file.locate()).resolve() for file in package.files or ()}
        # PyInstaller's loader and hooks are in every build, without being among its sources.
        if package.name != "riftrune" and (package.name == "pyinstaller" or taken & files):
            works.append(python_package(package, files, unclaimed & files))
            unclaimed -= files
    works += [_python(), *_system_packages({file for file in unclaimed if not _is_python(file)})]
    lines = []
    for work in sorted(works, key=lambda work: work.name.lower()):
        _write(work, folder / work.name)
        lines += [f"{work.name} {work.version}".strip(), *(f"    {n}" for n in work.libraries)]
    (folder / "README.txt").write_text("\n".join([HEAD, *lines, ""]), "utf-8")


def python_package(package: Distribution, files: set[Path], binaries: set[Path]) -> Work:
    """`files` are all that it installed, and `binaries` its native code that is in the build."""
    if not (terms := sorted(file for file in files if LICENCE_FILE.match(file.name))):
        raise MissingTermsError(f"{package.name} has no licence file")
    if binaries:
        terms += _listed("packages", re.sub("[_.]", "-", package.name.lower()), package.name)
    libraries = sorted(file.name for file in binaries if not EXTENSION_MODULE.search(file.name))
    for library in libraries:
        name = re.split("[.-]", library.lower().removeprefix("lib"))[0]
        terms += _listed("libraries", name, f"{library} in {package.name}")
    crates = []
    for crate, expression in _crates(file for file in files if file.parent.name == "sboms"):
        terms += _standard_terms(expression, f"the crate {crate} in {package.name}")
        crates.append(f"{crate}: {expression}")
    return Work(package.name, package.version, terms, libraries, crates)


def _write(work: Work, folder: Path) -> None:
    if not work.terms:
        raise MissingTermsError(f"{work.name} has no licence file")
    folder.mkdir(parents=True)
    for number, file in enumerate(dict.fromkeys(work.terms), start=1):
        shutil.copyfile(file, folder / f"{number}-{file.name}")
    if work.crates:
        (folder / "crates.txt").write_text("\n".join([*work.crates, ""]), "utf-8")


def _listed(table: str, name: str, what: str) -> list[Path]:
    for pattern, terms in NATIVE[table].items():
        if fnmatchcase(name, pattern):
            return [TERMS / f"{each}.txt" for each in terms]
    raise MissingTermsError(f"{what} is not among the {table} of scripts/standalone/native.toml")


def _crates(bills: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """Each with its licence expression, from a wheel's bills of materials."""
    for bill in sorted(bills):
        for part in json.loads(bill.read_bytes()).get("components", ()):
            if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
                authors = f" ({part['author']})" if "author" in part else ""
                licences = part.get("licenses", ())
                named = (each.get("expression") or each["license"]["id"] for each in licences)
                yield f"{part['name']} {part['version']}{authors}", " AND ".join(named)


def _standard_terms(expression: str, what: str) -> Iterator[Path]:
    """For an SPDX expression. Of licences that are joined by OR, the first with a text will do."""
    for required in re.sub("[()]", "", expression).split(" AND "):
        choices = (
            [TERMS / "spdx" / f"{name.strip()}.txt" for name in choice.split(" WITH ")]
            for choice in required.split(" OR ")
        )
        if not (texts := next((each for each in choices if all(map(Path.exists, each))), None)):
            raise MissingTermsError(f"{what} needs the text of '{required}' in terms/spdx")
        yield from texts


def _python() -> Work:
    places = (Path(each, "LICENSE.txt") for each in (sysconfig.get_path("stdlib"), sys.base_prefix))
    own = [file for file in places if file.exists()]
    terms = own and own + _listed("packages", "python", "Python")
    return Work("Python", platform.python_version(), terms)


def _is_python(binary: Path) -> bool:
    """Python's licence file for Windows also covers the libraries that come with it."""
    if sys.platform == "win32":
        return binary.is_relative_to(Path(sys.base_prefix).resolve())
    return binary.parent.name == "lib-dynload" or binary.name.startswith("libpython3")


def _system_packages(libraries: set[Path]) -> Iterator[Work]:
    """Libraries that Python links to, such as OpenSSL. Only Debian's family can be asked."""
    owned: dict[str, list[str]] = {}
    for library in sorted(libraries):
        owned.setdefault(_debian_package(library), []).append(library.name)
    for name, files in owned.items():
        terms = list(Path("/usr/share/doc", name).glob("copyright"))
        # It only names the standard licences.
        text = "".join(file.read_text("utf-8") for file in terms)
        common = (Path("/usr/share/common-licenses", n) for n in COMMON_LICENCE.findall(text))
        yield Work(name, "", terms + sorted(filter(Path.is_file, common)), files)


def _debian_package(library: Path) -> str:
    # Its list may have the path from before /lib moved into /usr.
    command = ["dpkg-query", "--search", str(library), str(library).removeprefix("/usr")]
    if shutil.which(command[0]):
        found = subprocess.run(command, capture_output=True, text=True).stdout
        if name := found.partition(":")[0]:
            return name
    raise MissingTermsError(f"{library} belongs to no package")
