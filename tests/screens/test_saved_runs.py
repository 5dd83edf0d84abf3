"""Saving and resuming, through the screens."""

import errno
import shutil
from pathlib import Path

import pytest
from support.couch import couch_in
from support.saved_tour import edited, play_on, shards_in
from support.survival_tour import fight, give_up, start_run, state_of

from riftrune.engine.files import atomic
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import RIGHT, START, A, B, Y

SAMPLE = Path(__file__).parents[1] / "fixtures" / "saves" / "golem_v1.run"


def resume(couch):
    couch.choose("main.survival", "camp.continue")
    return couch.game.stack[1]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A home whose window was closed in wave 2, with the checksum of that moment."""
    folder = tmp_path_factory.mktemp("played")
    with couch_in(folder) as couch:
        run = start_run(couch)
        couch.play(fight(run, lambda: state_of(run).wave == 2))
    return folder, run.world.checksum()


@pytest.fixture
def home(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "home")


@pytest.mark.slow
def test_closing_the_window_saves_the_run_and_it_resumes_paused(home, played):
    with couch_in(home) as couch:
        run = resume(couch)
        couch.tick(30)
        assert (couch.screen, run.world.checksum()) == ("PauseScreen", played[1])


@pytest.mark.slow
def test_a_resumed_run_has_the_checksums_of_one_that_never_stopped(tmp_path):
    def until_paused(couch):
        run = start_run(couch)
        couch.play(fight(run, lambda: state_of(run).kills and run.world.state.shot_count))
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


DAMAGE = {
    "empty": (lambda data: b"", "it is empty"),
    "cut": (lambda data: data[:-40], ""),
    "flipped": (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], ""),
    "skill": (edited(lambda _, w: w["run"]["survivors"][0]["skills"].append(["wish", 1])), "wish"),
    "crew": (edited(lambda b, _: b["crew"].append({"seat": 1})), "players do not fit"),
    "bots": (edited(lambda b, _: b["crew"][0].update(bot="master")), "players do not fit"),
    "online": (edited(lambda _, w: w["setup"].update(online=True)), "players do not fit"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_is_refused_with_the_reason_and_kept_aside(home, kind):
    (save,), (damage, reason) = home.glob("saves/*.run"), DAMAGE[kind]
    save.write_bytes(damaged := damage(save.read_bytes()))
    save.with_suffix(".run.good").write_bytes(damaged)
    profile = (home / "progress.json").read_bytes()
    with couch_in(home) as couch:
        couch.choose("main.survival")
        if couch.game.top.saved:
            couch.tap(B)
        assert (couch.screen, couch.game.top.saved) == ("HubScreen", [])
        refusal, aside = (toast.text for toast in couch.game.services.toasts.waiting)
    assert reason in refusal.partition("cannot be resumed: ")[2] != ""
    assert (home / "saves" / aside.split()[-1]).read_bytes() == damaged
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
    shutil.copy(SAMPLE, tmp_path / "saves")
    with couch_in(tmp_path) as couch:
        run = resume(couch)
        state = state_of(run)
        assert (run.hooks.seed, state.wave, state.phase) == ("Zoë's seed", 10, "boss")
        assert [foe.boss_id for foe in state.fight.bosses] == ["golem"]
        assert [each.bot for each in run.contenders] == [None, "master"]
        assert state.survivors[0].loadout.cards == ("whetstone", "frost_aura")
        assert len(play_on(couch, run, 120)) >= 120


def test_a_cut_save_resumes_from_its_good_copy(home, played):
    (save,) = home.glob("saves/*.run")
    save.write_bytes(save.read_bytes()[:-40])
    with couch_in(home) as couch:
        assert resume(couch).world.checksum() == played[1]
        assert "last good copy applies" in couch.game.services.toasts.waiting[0].text
