"""The parts of the standalone folder that need no build. scripts/check_install.py plays a build."""

import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from riftrune.engine.system.processes import RUN_MODULE

pytestmark = pytest.mark.slow

PARTS = Path(__file__).parents[2] / "scripts" / "standalone"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="is for Linux's desktops")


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
