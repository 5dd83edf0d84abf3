"""Saving and resuming Survival and the Tavern, through the screens."""

import errno
import shutil
import threading
from functools import cache
from pathlib import Path

import pytest
from support import tavern_tour
from support.couch import couch_in
from support.saved_tour import edited, play_on, shards_in
from support.survival_tour import fight, give_up, start_run, state_of

from riftrune.engine.files import atomic
from riftrune.modes.tavern.rewards import SHARDS_PER_DUNGEON
from riftrune.modes.tavern.rules import floors, saving
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import RIGHT, START, A, B, Y
from tests.support.specs import patch_save_format

SAMPLES = Path(__file__).parents[1] / "fixtures" / "saves"
SAVES = {"survival": "saves/*.run", "tavern": "saves/tavern/*.run"}


both_modes = pytest.mark.parametrize("mode", ["survival", "tavern"])


def resume(couch, mode="survival"):
    couch.choose(f"main.{mode}", "camp.continue")
    return couch.game.stack[1]


def play_to_wave_2(couch):
    run = start_run(couch)
    couch.play(fight(run, lambda: state_of(run).wave == 2))
    return run


def clear_a_dungeon(couch):
    run = tavern_tour.start_run(couch)
    tavern_tour.clear_a_dungeon(couch, run)
    return run


def fight_in_a_wave(couch):
    run = start_run(couch)
    couch.play(fight(run, lambda: state_of(run).kills and run.world.state.shot_count))
    return run


def fight_in_a_dungeon(couch):
    run = tavern_tour.start_run(couch)
    couch.play(tavern_tour.venture(run, lambda: floors.of(run.world, 0) != floors.LAND))
    frames = tavern_tour.state_of(run).frames
    couch.play(tavern_tour.venture(run, lambda: tavern_tour.state_of(run).frames > frames + 200))
    return run


@pytest.fixture
def mode():
    """For the tests that name no other."""
    return "survival"


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    """For a mode, a home whose window was closed in a run, with the checksum of that moment."""

    @cache
    def play(mode):
        folder = tmp_path_factory.mktemp(mode)
        with couch_in(folder) as couch:
            run = {"survival": play_to_wave_2, "tavern": clear_a_dungeon}[mode](couch)
        return folder, run.world.checksum()

    return play


@pytest.fixture
def played(homes, mode):
    return homes(mode)


@pytest.fixture
def home(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "home")


@pytest.mark.slow
@both_modes
def test_closing_the_window_saves_the_run_and_it_resumes_paused(home, played, mode):
    with couch_in(home) as couch:
        run = resume(couch, mode)
        couch.tick(30)
        assert (couch.screen, run.world.checksum()) == ("PauseScreen", played[1])


@pytest.mark.slow
@both_modes
def test_a_resumed_run_has_the_checksums_of_one_that_never_stopped(tmp_path, mode):
    def until_paused(couch):
        run = {"survival": fight_in_a_wave, "tavern": fight_in_a_dungeon}[mode](couch)
        couch.tap(START)
        return run

    with couch_in(tmp_path / "straight") as couch:
        straight = play_on(couch, until_paused(couch))
    with couch_in(tmp_path / "stopped") as couch:
        until_paused(couch)
        couch.choose("run.save_and_quit")
    with couch_in(tmp_path / "stopped") as couch:
        assert play_on(couch, resume(couch, mode)) == straight
    assert len(set(straight.values())) >= 400


@pytest.mark.slow
def test_a_copied_save_pays_no_shard_twice(home):
    (save,) = home.glob("saves/*.run")
    copy, balances = save.read_bytes(), []
    for name in ("one.run", "other.run"):
        with couch_in(home) as couch:
            resume(couch)
            couch.tap(A)
            couch.tick(60)
            give_up(couch)
        assert not list(home.glob("saves/*.run"))
        balances.append(shards_in(home))
        (home / "saves" / name).write_bytes(copy)
    assert balances[0] == balances[1] > 0


SURVIVAL_DAMAGE = {
    "empty": (lambda data: b"", "it is empty"),
    "cut": (lambda data: data[:-40], ""),
    "flipped": (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], ""),
    "skill": (edited(lambda _, w: w["run"]["survivors"][0]["skills"].append(["wish", 1])), "wish"),
    "crew": (edited(lambda b, _: b["crew"].append({"seat": 1})), "players do not fit"),
    "bots": (edited(lambda b, _: b["crew"][0].update(bot="master")), "players do not fit"),
    "online": (edited(lambda _, w: w["setup"].update(online=True)), "players do not fit"),
}
TAVERN_DAMAGE = {
    "cut": (lambda data: data[:-40], "cut short"),
    "role": (edited(lambda _, w: w["run"]["band"]["heroes"][0].update(role="bard")), "bard"),
    "crew": (edited(lambda b, _: b["crew"].append({"seat": 1})), "players do not fit"),
    "online": (edited(lambda _, w: w["setup"].update(online=True)), "players do not fit"),
    "survival": (lambda _: (SAMPLES / "golem_v1.run").read_bytes(), "is missing"),
}
DAMAGE = {"survival": SURVIVAL_DAMAGE, "tavern": TAVERN_DAMAGE}


@pytest.mark.parametrize(("mode", "kind"), [(mode, k) for mode in DAMAGE for k in DAMAGE[mode]])
def test_a_damaged_save_is_refused_with_the_reason_and_kept_aside(home, mode, kind):
    (save,), (damage, reason) = home.glob(SAVES[mode]), DAMAGE[mode][kind]
    save.write_bytes(damaged := damage(save.read_bytes()))
    save.with_suffix(".run.good").write_bytes(damaged)
    profile = (home / "progress.json").read_bytes()
    with couch_in(home) as couch:
        couch.choose(f"main.{mode}")
        if kind != "empty":  # without a header it is not even listed
            couch.choose("camp.continue")
        assert (couch.screen, couch.game.top.saved) == ("HubScreen", [])
        refusal, aside = (toast.text for toast in couch.game.services.toasts.waiting)
    assert save.relative_to(home).as_posix() in refusal
    assert reason in refusal.partition("cannot be resumed: ")[2] != ""
    assert save.with_name(aside.split()[-1]).read_bytes() == damaged
    assert (home / "progress.json").read_bytes() == profile


def test_a_run_that_cannot_be_saved_stays_open(couch):
    (couch.folder / "saves").write_text("in the way")
    start_run(couch)
    couch.tap(START)
    couch.choose("run.save_and_quit")
    assert couch.screen == "PauseScreen"
    assert all("could not be saved" in toast.text for toast in couch.game.services.toasts.waiting)
    (couch.folder / "saves").unlink()
    couch.tap(B)
    assert (couch.screen, len(couch.game.top.saved)) == ("HubScreen", 1)


def test_on_a_full_disk_one_can_leave_and_keep_the_last_save(home, played, monkeypatch):
    def write(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with couch_in(home) as couch:
        play_on(couch, resume(couch), 10)
        monkeypatch.setattr(atomic, "write", write)
        couch.tap(START)
        assert "keep last save" not in couch.texts()
        couch.choose("run.save_and_quit")
        assert "keep last save" in couch.texts()
        couch.choose("run.keep_last_save", "camp.continue")
        assert couch.game.stack[1].world.checksum() == played[1]


@pytest.mark.slow
def test_when_two_copies_resume_one_run_both_states_are_kept(home, played):
    with couch_in(home) as couch:
        run = resume(couch)
        before = {path: path.read_bytes() for path in home.glob("saves/*.run*")}
        play_on(couch, run, 90)
    further = {path: path.read_bytes() for path in before}
    for path, data in before.items():
        path.write_bytes(data)
    with couch_in(home) as couch:
        behind = resume(couch)
        play_on(couch, behind, 5)
        for path, data in further.items():  # the copy that played more closes first
            path.write_bytes(data)
    with couch_in(home) as couch:
        couch.choose("main.survival")
        assert "saved in 2 states" in couch.texts()
        couch.tap(B)
        assert couch.game.stack[1].world.checksum() == behind.world.checksum()
        couch.choose("run.save_and_quit")
        couch.tap(RIGHT, B)
        assert couch.game.stack[1].world.checksum() == run.world.checksum()


@pytest.mark.slow
def test_two_who_resume_each_take_their_seat_again(couch):
    second = couch.plug()
    start_run(couch, second)
    couch.tap(START)
    couch.choose("run.save_and_quit", "camp.continue", "pause.resume")
    assert "Player 2: confirm" in couch.texts()
    couch.tap(B, pad=second)
    couch.tap(B)
    couch.tap(A, pad=second)
    assert [survivor.tally.hops for survivor in state_of(couch.game.top).survivors] == [0, 1]


def test_several_runs_are_kept_and_deleting_one_takes_two_presses(home):
    with couch_in(home) as couch:
        start_run(couch)
        couch.tap(START)
        couch.choose("run.save_and_quit")
        assert [bookmark.wave for bookmark in couch.game.top.saved] == [1, 2]
        couch.tap(Y, RIGHT, Y)
        assert len(saves_of(couch.game.home, "survival").listed()) == 2
        couch.tap(Y)
        assert [bookmark.wave for bookmark in saves_of(couch.game.home, "survival").listed()] == [1]


@pytest.mark.slow
def test_the_sample_of_version_1_resumes_in_its_boss_fight(tmp_path):
    (tmp_path / "saves").mkdir()
    shutil.copy(SAMPLES / "golem_v1.run", tmp_path / "saves")
    with couch_in(tmp_path) as couch:
        run = resume(couch)
        state = state_of(run)
        assert (run.hooks.seed, state.wave, state.phase) == ("Zoë's seed", 10, "boss")
        assert [foe.boss_id for foe in state.fight.bosses] == ["golem"]
        assert [each.bot for each in run.participants] == [None, "master"]
        assert state.survivors[0].loadout.cards == ("whetstone", "frost_aura")
        assert len(play_on(couch, run, 120)) >= 120


@both_modes
def test_a_cut_save_resumes_from_its_good_copy(home, played, mode):
    (save,) = home.glob(SAVES[mode])
    save.write_bytes(save.read_bytes()[:-40])
    with couch_in(home) as couch:
        assert resume(couch, mode).world.checksum() == played[1]
        assert "last good copy applies" in couch.game.services.toasts.waiting[0].text


def test_a_clear_saves_the_run_apart_from_survival_and_no_frame_waits(couch, monkeypatch):
    may_go_on, serialize = threading.Event(), saving.SCHEMA.serialize
    patch_save_format(
        monkeypatch, "tavern", serialize=lambda world: may_go_on.wait(60) and serialize(world)
    )
    run = tavern_tour.start_run(couch)
    tavern_tour.state_of(run).xp_hundredths = 99  # an unexplored floor gives only part of a level
    tavern_tour.clear_a_dungeon(couch, run)
    couch.tick(10)
    assert not list(couch.folder.glob("saves/**/*.run"))
    may_go_on.set()
    (saved,) = saves_of(couch.game.home, "tavern").listed()
    assert (saved.level, saved.mode_stats["dungeons"]) == (2, 1)
    assert (saves_of(couch.game.home, "survival").listed(), shards_in(couch.folder)) == (
        [],
        SHARDS_PER_DUNGEON,
    )


def test_a_tavern_run_saves_itself_every_minute(couch):
    run, saves = tavern_tour.start_run(couch), saves_of(couch.game.home, "tavern")
    for minute in (1, 2):
        tavern_tour.state_of(run).frames = run.world.state.tick = minute * 3600 - 5
        couch.tick(10)
        assert [saved.seconds // 59 for saved in saves.listed()] == [minute]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["tavern"])
def test_a_dungeon_cleared_again_from_a_copied_save_pays_nothing(home):
    (save,) = home.glob("saves/tavern/*.run")
    copy = save.read_bytes()
    for name in ("one.run", "other.run"):
        with couch_in(home) as couch:
            run = resume(couch, "tavern")
            couch.tap(A)
            tavern_tour.clear_a_dungeon(couch, run)
            give_up(couch)
        assert not list(save.parent.glob("*.run"))
        assert shards_in(home) == 2 * SHARDS_PER_DUNGEON
        save.with_name(name).write_bytes(copy)


@pytest.mark.parametrize("mode", ["tavern"])
def test_a_header_that_names_nothing_known_is_still_listed(home):
    (save,) = home.glob("saves/tavern/*.run")
    crew = [{"seat": 0, "role": "bard"}, {"seat": 1, "role": "tank", "weapon": "lute"}]
    save.write_bytes(edited(lambda b, _: b.update(crew=crew, figures={}))(save.read_bytes()))
    with couch_in(home) as couch:
        couch.choose("main.tavern")
        assert "Player 2" in couch.texts()


def test_the_sample_of_version_1_resumes_in_its_dungeon(tmp_path):
    (tmp_path / "saves" / "tavern").mkdir(parents=True)
    shutil.copy(SAMPLES / "tavern_v1.run", tmp_path / "saves" / "tavern")
    with couch_in(tmp_path) as couch:
        couch.choose("main.tavern")
        couch.tap(B)
        run = couch.game.stack[1]
        state = tavern_tour.state_of(run)
        assert (state.level, state.dungeons_cleared) == (2, 1)
        assert floors.of(run.world, 0) != floors.LAND
        assert [hero.role for hero in state.party.heroes] == ["damage", "tank"]
        assert [each.bot for each in run.participants] == [None, "master"]
        assert len(play_on(couch, run, 120)) >= 120
