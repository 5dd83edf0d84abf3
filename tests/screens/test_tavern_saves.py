"""Saving and resuming the Tavern, through the screens."""

import shutil
import threading
from pathlib import Path

import pytest
from support.couch import couch_in
from support.saved_tour import edited, play_on, shards_in
from support.survival_tour import give_up
from support.tavern_tour import clear_a_dungeon, start_run, state_of, venture

from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON
from riftrune.modes.tavern.rules import floors, saving
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import START, A, B
from tests.support.specs import patch_save_format

SAMPLE = Path(__file__).parents[1] / "fixtures" / "saves" / "tavern_v1.run"


def resume(couch):
    couch.choose("main.tavern", "camp.continue")
    return couch.game.stack[1]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A home whose window was closed after one dungeon."""
    folder = tmp_path_factory.mktemp("played")
    with couch_in(folder) as couch:
        clear_a_dungeon(couch, start_run(couch))
    return folder


@pytest.fixture
def home(played, tmp_path):
    return shutil.copytree(played, tmp_path / "home")


def test_a_clear_saves_the_run_apart_from_survival_and_no_frame_waits(couch, monkeypatch):
    may_go_on, serialize = threading.Event(), saving.SCHEMA.serialize
    patch_save_format(
        monkeypatch, "tavern", serialize=lambda world: may_go_on.wait(60) and serialize(world)
    )
    run = start_run(couch)
    clear_a_dungeon(couch, run)
    couch.tick(10)
    assert not list(couch.folder.glob("saves/**/*.run"))
    may_go_on.set()
    (saved,) = saves_of(couch.game.home, "tavern").listed()
    assert (saved.level, saved.mode_stats["dungeons"]) == (2, 1)
    assert (saves_of(couch.game.home, "survival").listed(), shards_in(couch.folder)) == (
        [],
        SHARDS_PER_DUNGEON,
    )


def test_a_run_saves_itself_every_minute(couch):
    run, saves = start_run(couch), saves_of(couch.game.home, "tavern")
    for minute in (1, 2):
        state_of(run).frames = run.world.state.tick = minute * 3600 - 5
        couch.tick(10)
        assert [saved.seconds // 59 for saved in saves.listed()] == [minute]


@pytest.mark.slow
def test_a_run_resumed_in_a_dungeon_has_the_checksums_of_one_that_never_stopped(tmp_path):
    def until_paused(couch):
        run = start_run(couch)
        couch.play(venture(run, lambda: floors.of(run.world, 0) != floors.LAND))
        frames = state_of(run).frames
        couch.play(venture(run, lambda: state_of(run).frames > frames + 200))
        couch.tap(START)
        return run

    with couch_in(tmp_path / "straight") as couch:
        straight = play_on(couch, until_paused(couch))
    with couch_in(tmp_path / "stopped") as couch:
        until_paused(couch)
        couch.choose("run.save_and_quit")
    with couch_in(tmp_path / "stopped") as couch:
        assert play_on(couch, resume(couch)) == straight
    assert len(set(straight.values())) >= 400


@pytest.mark.slow
def test_a_dungeon_cleared_again_from_a_copied_save_pays_nothing(home):
    (save,) = home.glob("saves/tavern/*.run")
    copy = save.read_bytes()
    for name in ("one.run", "other.run"):
        with couch_in(home) as couch:
            run = resume(couch)
            couch.tap(A)
            clear_a_dungeon(couch, run)
            give_up(couch)
        assert not list(save.parent.glob("*.run"))
        assert shards_in(home) == 2 * SHARDS_PER_DUNGEON
        save.with_name(name).write_bytes(copy)


DAMAGE = {
    "cut": (lambda data: data[:-40], "cut short"),
    "role": (edited(lambda _, w: w["run"]["band"]["heroes"][0].update(role="bard")), "bard"),
    "crew": (edited(lambda b, _: b["crew"].append({"seat": 1})), "players do not fit"),
    "online": (edited(lambda _, w: w["setup"].update(online=True)), "players do not fit"),
    "survival": (lambda _: SAMPLE.with_name("golem_v1.run").read_bytes(), "is missing"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_is_refused_with_the_reason_and_kept_aside(home, kind):
    (save,), (damage, reason) = home.glob("saves/tavern/*.run"), DAMAGE[kind]
    save.write_bytes(damaged := damage(save.read_bytes()))
    save.with_suffix(".run.good").write_bytes(damaged)
    profile = (home / "progress.json").read_bytes()
    with couch_in(home) as couch:
        couch.choose("main.tavern", "camp.continue")
        assert (couch.screen, couch.game.top.saved) == ("HubScreen", [])
        refusal, aside = (toast.text for toast in couch.game.services.toasts.waiting)
    assert f"saves/tavern/{save.name}" in refusal
    assert reason in refusal.partition("cannot be resumed: ")[2]
    assert save.with_name(aside.split()[-1]).read_bytes() == damaged
    assert (home / "progress.json").read_bytes() == profile


def test_a_bookmark_that_names_nothing_known_is_still_listed(home):
    (save,) = home.glob("saves/tavern/*.run")
    crew = [{"seat": 0, "role": "bard"}, {"seat": 1, "role": "tank", "weapon": "lute"}]
    save.write_bytes(edited(lambda b, _: b.update(crew=crew, figures={}))(save.read_bytes()))
    with couch_in(home) as couch:
        couch.choose("main.tavern")
        assert "Player 2" in couch.texts()


def test_the_sample_of_version_1_resumes_in_its_dungeon(tmp_path):
    (tmp_path / "saves" / "tavern").mkdir(parents=True)
    shutil.copy(SAMPLE, tmp_path / "saves" / "tavern")
    with couch_in(tmp_path) as couch:
        couch.choose("main.tavern")
        couch.tap(B)
        run = couch.game.stack[1]
        state = state_of(run)
        assert (state.level, state.dungeons_cleared) == (2, 1)
        assert floors.of(run.world, 0) != floors.LAND
        assert [hero.role for hero in state.party.heroes] == ["damage", "tank"]
        assert [each.bot for each in run.contenders] == [None, "master"]
        assert len(play_on(couch, run, 120)) >= 120
