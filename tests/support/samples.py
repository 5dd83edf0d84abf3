"""The files that release 0.1.0 wrote, and what it said of them."""

import json
import shutil

from support.promises import FIXTURES

HOMES = FIXTURES / "homes_v1"
HOME_NAMES = "plain", "modded"
SAVES = sorted([*FIXTURES.glob("saves/*.run"), *HOMES.rglob("*.run")])
REPLAYS = sorted([*FIXTURES.glob("replays/*.replay"), *HOMES.rglob("*.replay")])


def copy_of_home(name, folder):
    return shutil.copytree(HOMES / name, folder / name)


def said_of_home(name):
    return json.loads((HOMES / f"{name}.json").read_bytes())


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def resume_scenario(folder, save, more="ticks = 30"):
    path = folder / "resume.toml"
    path.write_text(f"resume = {json.dumps(str(save))}\n{more}", "utf-8")
    return path
