"""Every file has a limit, which the manual states, and costs no more than that to refuse."""

import os
import re
import tracemalloc
import zlib
from functools import cache
from pathlib import Path

import msgspec
import pytest

from riftrune.app.crashes.match_history import first_world, history_of
from riftrune.content import mods
from riftrune.content.loader import built_in_catalog
from riftrune.content.mod_files import read_mod
from riftrune.devtools.scenario_files import open_scenario
from riftrune.engine.audio import bank, pieces
from riftrune.engine.errors import BadInputError
from riftrune.engine.files import toml_reading
from riftrune.engine.render import atlas
from riftrune.env import policy, saved_states
from riftrune.env.agent import load_policy
from riftrune.match.mode_specs import new_world
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.profile import crash_reports, saves
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.replay.files import chunks, reader
from riftrune.replay.files.reader import Replay

TESTS = Path(__file__).parents[2]
BOOKMARK = b'{"version": 1, "run": "a", "seed": "", "crew": [{"seat": 0}]}\n'
MOST_MEMORY = 100 << 20
UNITS = {"KiB": 10, "MiB": 20, "GiB": 30}
# By the first column of the manual's table: the sizes in its second.
LIMITS = {
    "Settings, controls, progress, presets, the bracket, a profile's file, a draft, "
    "`online.json`, `rotation.json`": [toml_reading.MAX_BYTES],
    "Saved run": [saves.MAX_HEADER_BYTES, saves.MAX_PACKED_BYTES, saves.MAX_UNPACKED_BYTES],
    "Replay": [chunks.MAX_FILE_BYTES, reader.MAX_HEADER_BYTES, reader.MAX_BLOCK_BYTES],
    "Mods": [mods.MAX_BYTES],
    "Scenario": [toml_reading.MAX_BYTES],
    "Policy": [policy.MAX_BYTES],
    "An environment's saved state": [saved_states.MAX_BYTES],
    "Crash report": [crash_reports.MAX_BYTES],
    "Cached sounds and glyphs": [bank.MAX_CACHE_BYTES, atlas.MAX_CACHE_BYTES],
    "A cached piece of music": [pieces.MAX_PIECE_BYTES],
}


def open_home(path):
    home = Home(path.parents[1] if path.suffix == ".run" else path.parent)
    if path.suffix == ".run":
        saves_of(home, "survival").load("a", lambda *_: None)
    notice = home.take_notices()[0]
    raise BadInputError(f"{notice.file}: {notice.detail}")


READERS = {
    **dict.fromkeys(("settings.toml", "controls.toml", "progress.json", "online.json"), open_home),
    "saves/a.run": open_home,
    "a.replay": Replay,
    "mod/a.toml": lambda path: read_mod(path.parent),
    "scenario.toml": open_scenario,
    "policy.json": load_policy,
    "crash.json": crash_reports.read,
}


def huge(path):
    """It begins as a good one would. Most disks do not store its zeros."""
    path.write_bytes({".run": BOOKMARK, ".replay": chunks.SIGNATURE}.get(path.suffix, b""))
    os.truncate(path, 1 + (chunks.MAX_FILE_BYTES if path.suffix == ".replay" else MOST_MEMORY))


WRONG = {"huge": huge, "folder": Path.mkdir}
if os.name == "posix":
    WRONG |= {"pipe": os.mkfifo, "device": lambda path: path.symlink_to("/dev/zero")}


def refusal_of(read, *arguments):
    tracemalloc.start()
    try:
        with pytest.raises((BadInputError, ValueError)) as refused:
            read(*arguments)
        assert tracemalloc.get_traced_memory()[1] < MOST_MEMORY
    finally:
        tracemalloc.stop()
    return str(refused.value)


def test_the_manual_states_each_limit():
    table = (
        (TESTS.parent / "docs/players/files.md")
        .read_text("utf-8")
        .split("## Limits")[1]
        .split("\n#")[0]
    )
    rows = re.findall(r"^\| (.+?) \| (.* [KMG]iB.*) \|$", table, re.M)
    sizes = {name: re.findall(r"(\d+) ([KMG]iB)", text) for name, text in rows}
    assert {n: [int(size) << UNITS[unit] for size, unit in sizes[n]] for n in sizes} == LIMITS


CASES = [(name, kind) for name in READERS for kind in WRONG]
CASES.remove(("mod/a.toml", "folder"))  # a mod may have folders


@pytest.mark.parametrize(("name", "kind"), CASES)
def test_what_is_too_large_or_no_file_is_refused_by_name(tmp_path, name, kind):
    built_in_catalog()
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    WRONG[kind](path)
    refusal = refusal_of(READERS[name], path)
    assert path.name in refusal
    assert re.search("the limit of" if kind == "huge" else "not a file|leaves the mod", refusal)


@pytest.mark.parametrize("kind", WRONG)
def test_such_a_cache_is_passed_over(tmp_path, monkeypatch, kind):
    monkeypatch.setenv("RIFTRUNE_CACHE", str(tmp_path))
    monkeypatch.setattr(atlas, "_build", lambda: memoryview(b"anew"))
    monkeypatch.setattr(bank, "MAX_CACHE_BYTES", MOST_MEMORY)
    monkeypatch.setattr(bank, "_digest", pytest.fail)
    atlas.load_atlas()
    (path,) = tmp_path.iterdir()
    path.unlink()
    WRONG[kind](path)
    assert (bank.read_cache(path), atlas.load_atlas()) == ({}, b"anew")


@cache
def bomb():
    """A gigabyte of zeros in a megabyte."""
    packer = zlib.compressobj()
    first, again = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return first + again * 1023


def test_a_saved_run_that_unpacks_to_a_gigabyte_is_refused(tmp_path):
    (path := tmp_path / "saves/a.run").parent.mkdir()
    path.write_bytes(BOOKMARK + bomb())
    assert "when unpacked" in refusal_of(open_home, path)


@pytest.mark.parametrize("kind", [chunks.Kind.HEADER, chunks.Kind.BLOCK, chunks.Kind.MARKS])
def test_a_replay_that_unpacks_to_a_gigabyte_is_refused(tmp_path, kind):
    sample, parts = TESTS / "fixtures/replays/arena_v1.replay", [chunks.SIGNATURE]
    with sample.open("rb") as file:
        for chunk in chunks.scan(file, sample.stat().st_size, 0):
            payload = bomb() if chunk.kind == kind else chunks.payload_of(file, chunk)
            parts.append(chunks.framed(chunk.kind, chunk.first, chunk.frames, payload))
    (path := tmp_path / "a.replay").write_bytes(b"".join(parts))
    assert "when unpacked" in refusal_of(lambda: (Replay(path).block(0), Replay(path).marks()))


def test_a_crash_report_that_unpacks_to_a_gigabyte_is_refused():
    world = new_world(built_in_catalog(), ArenaSetup(entrants=(Entrant(), Entrant())))
    world.keep_history()
    history = history_of(world, [0])
    first_world(history)
    spoiled = msgspec.structs.replace(history, state=bomb())
    assert "when unpacked" in refusal_of(first_world, spoiled)
