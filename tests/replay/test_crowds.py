"""A crowd is exact while the simulation can run, and close to it from the track."""

import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec import msgpack
from support.deep_run import deep_run, deep_setup
from support.replay_fuzz import rewritten
from support.replay_tour import HORDE, record

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.match import mode_specs
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.playback import Playback
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD
from riftrune.sim.units import TILE

TICKS = 1800


def sight(world, events):
    catalog, state = world.catalog, world.state
    crowd = world.bodies.array[FIRST_OF_CROWD : state.body_count]
    crowd = crowd[crowd["traits"] & ALIVE != 0]
    zones = [*state.zones, *state.telegraphs]
    return SimpleNamespace(
        exact=(
            events,
            [(body.x, body.y, body.hp) for body in world.bodies.at[:2]],
            np.array([creature.id for creature in catalog.creatures])[crowd["kind"]].tolist(),
            [catalog.effects[zone.effect] for zone in zones],
        ),
        hits=crowd["hurt_tick"] == state.tick,
        places=np.array([crowd["x"], crowd["y"]]),
        shots=world.shots.array[: state.shot_count][["id", "x", "y"]].tolist(),
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "horde.replay"
    ticks = record(path, TICKS, HORDE, note=lambda *now: (now[0].checksum(), sight(*now)))
    checksums, sights = zip(*ticks, strict=True)
    return SimpleNamespace(path=path, checksums=checksums, sights=sights)


def assert_close(run, playback):
    misses, shot_misses, hits = [], [], []
    for wanted in run.sights[playback.position :]:
        seen = sight(playback.world, playback.advance())
        assert seen.exact == wanted.exact
        misses.append(np.hypot(*(seen.places - wanted.places)))
        hits += seen.hits[wanted.hits].tolist()
        shots = {number: (x, y) for number, x, y in seen.shots}
        shot_misses += [
            np.hypot(*np.subtract(shots[n], at)) for n, *at in wanted.shots if n in shots
        ]
    assert not playback.is_simulating
    assert np.mean(hits) > 0.7
    assert np.percentile(np.concatenate(misses), 99) < TILE / 2
    assert np.percentile(shot_misses, 90) < TILE / 4


@pytest.mark.slow
def test_a_run_verifies(run):
    assert verify(Replay(run.path), built_in_catalog()) == []


@pytest.mark.slow
def test_under_equal_rules_it_is_exact_from_the_start_and_from_the_keyframe_after_a_seek(run):
    playback = Playback(Replay(run.path), built_in_catalog())
    for start in (0, 1000):
        playback.seek(start)
        for checksum in run.checksums[start:]:
            playback.advance()
            assert not playback.is_simulating or playback.world.checksum() == checksum
            assert start or playback.is_simulating
        assert playback.is_simulating


@pytest.mark.slow
def test_under_other_rules_the_same_enemies_are_in_nearly_the_same_places(run, monkeypatch):
    monkeypatch.setattr(mode_specs, "RULES_VERSION", 999)
    assert_close(run, Playback(Replay(run.path), built_in_catalog()))


@pytest.mark.slow
def test_enemies_and_effects_keep_their_kinds_when_others_are_added(run, tmp_path):
    data = shutil.copytree(BUILT_IN, tmp_path / "data")
    for name, entry in [
        ("enemies", '[enemy.ant]\ninherits = "spider"\n'),
        ("spells", '[spell.aardvark]\ninherits = "fireball"\nmotion = "↑↓↑↓"\nassist = "↘"\n'),
    ]:
        (data / name / "added.toml").write_text(f"{entry}order = 0\n", "utf-8")
    assert_close(run, Playback(Replay(run.path), load_catalog([data])))


@pytest.mark.slow
def test_a_simulation_that_goes_astray_hands_over_to_the_track(run, tmp_path):
    """As if rules had changed, and nobody had raised their version."""
    path = tmp_path / "astray"
    path.write_bytes(rewritten(run.path.read_bytes(), Kind.BLOCK, lambda b: b["inputs"].reverse()))
    assert_close(run, Playback(Replay(path), built_in_catalog()))


@pytest.mark.slow
def test_a_deep_run_verifies_and_its_track_has_the_builds_elites_sites_and_chasms(tmp_path):
    def note(world, events):
        return msgpack.encode(world.mode.state), world.tiles.array["flags"].tobytes()

    setup = deep_setup(wave=11)
    session, path = deep_run(setup), tmp_path / "deep.replay"
    notes = record(path, 300, setup, session, note)
    assert session.world.mode.state.floor.fallen and verify(Replay(path), built_in_catalog()) == []
    playback = Playback(Replay(path), built_in_catalog())
    for position in (290, 130):
        playback.seek(position)
        assert note(playback.world, ()) == notes[position - 1]
