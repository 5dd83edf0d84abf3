"""The parts of the standalone folder that need no build. scripts/check_install.py plays a build."""

import configparser
import importlib
import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest

from riftrune.engine.system.processes import RUN_MODULE

pytestmark = pytest.mark.slow

PARTS = Path(__file__).parents[2] / "scripts" / "standalone"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="is for Linux's desktops")


@pytest.fixture
def licences(monkeypatch):
    monkeypatch.syspath_prepend(PARTS.parent)
    return importlib.import_module("standalone.licences")


def entered(*arguments, **env):
    command = [sys.executable, PARTS / "entry.py", *arguments]
    return subprocess.check_output(command, env=os.environ | env, text=True).strip()


def test_the_program_is_the_game_unless_it_is_asked_for_a_helpers_module(tmp_path):
    (tmp_path / "helper.py").write_text("import sys; print(__name__, *sys.argv[1:])")
    assert entered("--version").startswith("riftrune ")
    assert entered(*RUN_MODULE, "helper", "-m", PYTHONPATH=str(tmp_path)) == "__main__ -m"


@linux_only
@pytest.mark.parametrize(("players_own", "passed_on"), [("/own", "/own"), ("", "None")])
def test_ffmpeg_is_not_given_the_folders_libraries(tmp_path, players_own, passed_on):
    (tmp_path / "helper.py").write_text("import os; print(os.environ.get('LD_LIBRARY_PATH'))")
    as_the_loader_leaves_it = {"LD_LIBRARY_PATH": "/folder", "LD_LIBRARY_PATH_ORIG": players_own}
    said = entered(*RUN_MODULE, "helper", PYTHONPATH=str(tmp_path), **as_the_loader_leaves_it)
    assert said == passed_on


@linux_only
def test_the_menus_entry_names_the_folder_wherever_it_lies(tmp_path):
    folder = shutil.copytree(PARTS, tmp_path / 'my "Spiele" 100% $ä')
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", folder / "add-to-menu.sh"], env=env, check=True)
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(tmp_path / "applications" / "riftrune.desktop", "utf-8")
    entry = parser["Desktop Entry"]
    assert (entry["Exec"], entry["Path"]) == ("env ./riftrune", str(folder))
    assert entry["Icon"] == str(folder / "riftrune.png")


def test_a_wheels_native_libraries_get_their_terms(licences, tmp_path):
    pygame = distribution("pygame-ce")
    files = [Path(file.locate()) for file in pygame.files]
    libraries = {file for file in files if file.name.startswith(("libSDL2", "SDL2"))}
    terms = licences.python_package(pygame, set(files), libraries).terms
    assert any("Sam Lantinga" in file.read_text("utf-8") for file in terms)
    with pytest.raises(licences.MissingTermsError, match=r"libnew-1\.so in pygame-ce is not"):
        licences.python_package(pygame, set(files), {tmp_path / "libnew-1.so"})


def test_each_listed_text_is_there(licences):
    named = {name for table in licences.NATIVE.values() for row in table.values() for name in row}
    assert [name for name in named if not (licences.TERMS / f"{name}.txt").exists()] == []


@pytest.mark.parametrize(
    ("expression", "texts"),
    [
        ("Unknown-1.0 OR MIT", ["MIT"]),
        ("(MIT OR Apache-2.0) AND Unicode-3.0", ["MIT", "Unicode-3.0"]),
        ("Apache-2.0 WITH LLVM-exception", ["Apache-2.0", "LLVM-exception"]),
        ("MIT AND Unknown-1.0", None),
        ("", None),
    ],
)
def test_a_crate_needs_the_text_of_each_licence_it_requires(licences, tmp_path, expression, texts):
    crate = {"name": "a", "version": "1", "purl": "pkg:cargo/a@1"}
    crate["licenses"] = [{"expression": expression}] if expression else []
    (bill := tmp_path / "sboms" / "bill.json").parent.mkdir()
    bill.write_text(json.dumps({"components": [crate]}))
    package = distribution("xxhash"), {tmp_path / "LICENSE", bill}, set()
    if texts:
        assert [file.stem for file in licences.python_package(*package).terms[1:]] == texts
    else:
        with pytest.raises(licences.MissingTermsError, match="the crate a 1 in xxhash"):
            licences.python_package(*package)
