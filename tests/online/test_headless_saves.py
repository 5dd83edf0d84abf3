"""A host without a window saves its runs, and resumes them."""

import pytest
from support.line import Party

from riftrune.online.saved_runs import HostAutosaver, latest_headless_run
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.units import FPS


class SavingParty(Party):
    def __init__(self, home, mode, ticks=100_000):
        super().__init__(2, ticks, mode=mode)
        self.autosaver = HostAutosaver(home, self.host)

    def tick(self, ticks=1):
        for _ in range(ticks):
            super().tick()
            self.autosaver.tick()


def playing(home, mode="survival", **options):
    party = SavingParty(home, mode, **options)
    party.join(), party.join()
    party.play_to(20)
    return party, party.hosted.session.world


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.mark.parametrize("mode", ["survival", "tavern"])
def test_a_run_is_saved_as_its_last_guest_leaves_and_resumes_once_all_are_back(home, mode):
    party, world = playing(home, mode)
    for member in party.members:
        member.guest.leave()
    party.tick(10)
    saves_of(home, mode).wait()
    later = SavingParty(later_home := Home(home.folder), mode)
    later.host.options.resumed = resumed = latest_headless_run(later_home, later.host.options)
    assert resumed.world.checksum() == world.checksum()
    second = later.join(identity=party.members[1].guest.identity)
    later.tick(2 * FPS)
    assert later.hosted is None
    later.join(identity=party.members[0].guest.identity)
    later.play_to(world.state.tick + 10)
    assert (second.match.own_seats, later.autosaver.close()) == ((1,), True)
    assert len(saves_of(later_home, mode).listed()) == 1


def test_a_run_is_saved_each_minute_and_its_file_goes_when_it_is_lost(home, monkeypatch):
    monkeypatch.setattr("riftrune.profile.saved_runs.AUTOSAVE_TICKS", 30)
    party, world = playing(home)
    assert saves_of(home, "survival").listed() == []
    party.play_to(30)
    assert len(saves_of(home, "survival").listed()) == 1
    world.mode.state.phase = "game_over"
    party.tick()
    assert (party.autosaver.close(), saves_of(home, "survival").listed()) == (True, [])


def test_another_seed_or_a_last_tick_that_is_past_starts_a_new_run_and_keeps_the_old(home):
    party, _ = playing(home, ticks=40)
    party.finish()
    options = party.host.options
    assert latest_headless_run(home, options) is None
    options.last_tick, options.seed = 80, 2
    assert latest_headless_run(home, options) is None
    options.seed = 1
    assert latest_headless_run(home, options).world.state.tick == 40


def test_after_a_crash_the_run_is_saved_as_it_was_before(home, monkeypatch):
    monkeypatch.setattr("riftrune.sim.history.LEG_FRAMES", 10)
    party, _ = playing(home)
    party.play_to(35)
    party.autosaver.rescue()
    party.autosaver.close()
    assert latest_headless_run(home, party.host.options).world.state.tick == 20
