"""An online match has one replay, however often this machine joins it."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from support.line import Party

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.link import MemoryLink
from riftrune.online.connection import OnlineSession
from riftrune.online.guest import Guest
from riftrune.profile.home import Home
from riftrune.replay.files import library
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.playback import Playback


def running(seed=1):
    party = Party(2, ticks=10_000, seed=seed, skip_countdown=True)
    party.join(people=2)
    party.play_to(10)
    return party


def visit(party, folder):
    """Joins as a newly started game would, and stays for some frames."""

    def dial():
        party.host.accept((link := MemoryLink()).other)
        return link

    guest = Guest(built_in_catalog(), dial, lambda mode: [])
    online = OnlineSession(Home(folder), SimpleNamespace(close=lambda: None), guest, None, "host")
    while not guest.match:
        stay(party, [online], 1)
        assert not guest.ending
    stay(party, [online], 12)
    return online


def stay(party, visitors, ticks):
    for _ in range(ticks):
        party.tick()
        for online in visitors:
            online.tick()


def replays_in(folder):
    return [Replay(stored.path) for stored in library.stored_replays(folder)]


def visits_in(folder):
    """Each visit begins with a given state."""
    return sorted(len(verify(replay, built_in_catalog())) for replay in replays_in(folder))


@pytest.mark.slow
def test_thirty_rejoins_make_one_replay_that_holds_every_visit(tmp_path):
    party, last_ticks = running(), []
    for _ in range(30):
        online = visit(party, tmp_path)
        last_ticks.append(online.guest.match.sync_layer.confirmed.state.tick)
        online.close()
        party.tick(5)
    (replay,) = replays_in(tmp_path)
    assert (replay.is_complete, len(verify(replay, built_in_catalog()))) == (True, 30)
    playback, ticks = Playback(replay, built_in_catalog()), []
    while playback.position < playback.frames:
        playback.advance()
        ticks.append(playback.world.state.tick)
    assert ticks == sorted(set(ticks))
    assert set(last_ticks) <= set(ticks)


@pytest.mark.parametrize("tail", [b"", bytes(500)], ids=["killed", "power cut"])
def test_a_cut_replay_goes_on_after_its_last_whole_block(tmp_path, tail):
    party = running()
    stay(party, [online := visit(party, tmp_path)], 40)
    online.close()
    (path,) = (tmp_path / "replays").iterdir()
    path.write_bytes(path.read_bytes()[:-100] + tail)
    frames = Replay(path).frames
    visit(party, tmp_path).close()
    (replay,) = replays_in(tmp_path)
    assert (replay.frames > frames > 0, len(verify(replay, built_in_catalog()))) == (True, 2)


def test_each_match_has_its_own_replay(tmp_path):
    first, second = running(seed=1), running(seed=2)
    for party in (first, second, first, second):
        visit(party, tmp_path).close()
    visit(running(seed=1), tmp_path).close()  # the same seed, played anew
    assert visits_in(tmp_path) == [1, 2, 2]


def test_two_copies_of_the_game_in_one_match_write_a_file_each(tmp_path):
    party = running()
    stay(party, [first := visit(party, tmp_path)], 40)
    second = visit(party, tmp_path)
    stay(party, [first, second], 20)
    first.close()
    second.close()
    assert visits_in(tmp_path) == [1, 1]
    assert not list(tmp_path.glob("locks/*"))


def test_a_legend_lists_the_same_events_whatever_was_opened_before():
    script = """
import pkgutil, importlib, riftrune.modes
from riftrune.replay.track import schema
before = list(schema.event_kinds())
for module in pkgutil.walk_packages(riftrune.modes.__path__, "riftrune.modes."):
    importlib.import_module(module.name)
assert set(before) == set(schema._subclasses(schema.Event))
"""
    subprocess.run([sys.executable, "-c", script], check=True)
