"""Playing on from a frame of a replay."""

from pathlib import Path
from typing import NamedTuple

import pytest
from support import lab_tour, replay_tour
from support.later import NEW_CONTENT

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.match import mode_specs
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.replay.files.reader import Replay
from riftrune.replay.takeover import CannotTakeOverError, take_over
from riftrune.sim.buttons import DOWN, RIGHT, SELECT, START, B, Y
from riftrune.sim.combat.statuses import instance_of
from riftrune.sim.world import step


class Recorded(NamedTuple):
    path: Path
    checksums: list[str]  # by position


def recorded(path, ticks, setup):
    session = replay_tour.bot_session(setup)
    first = session.world.checksum()
    rest = replay_tour.record(path, ticks, setup, session, lambda world, _: world.checksum())
    return Recorded(path, [first, *rest])


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("lab") / "brawl.replay", 1300, replay_tour.BRAWL)


@pytest.fixture(scope="module")
def horde(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("lab") / "horde.replay", 60, replay_tour.HORDE)


def watch(couch, path):
    couch.game.router.watch_replay(Replay(path))
    couch.wait_for("ReplayViewer")
    return couch.game.top


@pytest.mark.parametrize("position", [0, 37, 240, 241, 1250, 1300])
def test_any_frame_goes_on_as_it_was_recorded(brawl, position):
    world, is_exact, future = take_over(Replay(brawl.path), built_in_catalog(), position)
    assert (is_exact, len(future)) == (True, 1300 - position)
    assert world.checksum() == brawl.checksums[position]
    for inputs in future[:50]:
        step(world, inputs)
    assert world.checksum() == brawl.checksums[min(1300, position + 50)]


@pytest.mark.slow
def test_under_other_rules_all_is_kept_but_the_time_left_of_statuses(brawl, monkeypatch):
    replay, catalog, statuses = Replay(brawl.path), built_in_catalog(), 0
    exact = [take_over(replay, catalog, position).world for position in range(40, 1300, 200)]
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + 1)
    for true in exact:
        world, is_exact, _ = take_over(replay, catalog, true.state.tick)
        assert (is_exact, world.state, world.mode.state) == (False, true.state, true.mode.state)
        for table in ("bodies", "shots", "tiles"):
            assert (world.tables[table].words == true.tables[table].words).all()
        for seat in range(4):
            for status in catalog.statuses_of(world.bodies.at[seat]):
                statuses += 1
                assert instance_of(world, seat, status.id).frames_left == max(1, status.frames)
    assert statuses


def test_new_content_that_renumbers_everything_leaves_the_floor_as_it_was(brawl, tmp_path):
    def grounds(catalog):
        world = take_over(Replay(brawl.path), catalog, 100).world
        return [catalog.tiles[number].id for number in world.tiles.array["ground"].tolist()]

    (tmp_path / "new.toml").write_text(NEW_CONTENT)
    assert grounds(load_catalog([tmp_path / "new.toml", BUILT_IN])) == grounds(built_in_catalog())


def test_a_replay_of_the_first_release_is_taken_over_with_a_notice(couch):
    watch(couch, Path(__file__).parents[2] / "fixtures" / "replays" / "arena_v1.replay")
    couch.tap(RIGHT)
    lab = lab_tour.take_over(couch)
    tick = lab.world.state.tick
    couch.tick(120)
    assert (couch.screen, lab.world.state.tick > tick) == ("LabScreen", True)
    assert "other rules" in couch.texts()


def test_a_pad_takes_over_a_seat_tries_again_and_returns(couch, brawl):
    viewer = watch(couch, brawl.path)
    couch.tick(20)
    lab = lab_tour.take_over(couch, seat=2)
    start = brawl.checksums[viewer.cursor]
    assert (lab.world.checksum(), lab.people) == (start, [2])
    couch.play([0] * lab.wait_ticks + [RIGHT] * 5)
    fighters, future = lab.world.state.fighters, lab.session._future
    assert fighters[2].input_state.direction == RIGHT
    assert [fighters[seat].input_state.bits for seat in (0, 1, 3)] == [
        future[4][n] for n in (0, 1, 3)
    ]
    couch.tap(SELECT)
    assert lab.world.checksum() == start
    lab_tour.turn(couch, "lab", "rivals", RIGHT)
    assert lab.session.rivals == "beginner"
    couch.tick(100)
    couch.tap(START)
    couch.choose("lab.back_to_replay")
    assert couch.game.top is viewer


def test_a_run_is_taken_over_exactly_and_earns_nothing(couch, horde):
    viewer = watch(couch, horde.path)
    couch.tick(20)
    lab = lab_tour.take_over(couch)
    assert lab.world.checksum() == horde.checksums[viewer.cursor]
    couch.play([0] * 60 + [B | DOWN] * 90)
    couch.tap(Y)
    assert not lab.is_frozen  # Y is the hotbar's
    lab_tour.chord(couch, Y)
    tick = lab.world.state.tick
    lab_tour.step(couch)
    assert lab.world.state.tick == tick + 1 > viewer.cursor + 90
    couch.game.router.go_home()
    couch.game.home.save()
    record = couch.game.home.progress._saved
    assert (record.counters, record.marks, record.peaks) == ({}, {}, {})
    assert not list(couch.folder.glob("saves/*"))


def test_a_tavern_run_is_taken_over_exactly(couch, tmp_path):
    tavern = recorded(tmp_path / "inn.replay", 200, TavernSetup(entrants=(TavernEntrant(),) * 2))
    viewer = watch(couch, tavern.path)
    couch.tick(150)
    lab = lab_tour.take_over(couch, seat=1)
    assert lab.world.checksum() == tavern.checksums[viewer.cursor]
    couch.play([0] * 60 + [RIGHT] * 60)
    assert lab.world.state.tick > viewer.cursor + 50
    couch.tap(SELECT)
    assert lab.world.checksum() == tavern.checksums[viewer.cursor]


def test_a_run_of_other_rules_is_refused_with_the_reason(couch, horde, monkeypatch):
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + 1)
    viewer = watch(couch, horde.path)
    assert lab_tour.take_over(couch) is viewer
    couch.tick(30)
    assert "stored only roughly" in couch.texts()


def test_a_state_that_is_not_valid_today_is_refused(brawl, monkeypatch):
    monkeypatch.setattr(mode_specs, "RULES_VERSION", mode_specs.RULES_VERSION + 1)
    monkeypatch.setattr("riftrune.sim.validation.world_checks.LARGEST", 5)
    with pytest.raises(CannotTakeOverError) as refusal:
        take_over(Replay(brawl.path), built_in_catalog(), 100)
    assert refusal.value.reason == "invalid"
