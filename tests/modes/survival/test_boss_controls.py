"""A boss takes a quarter of any control's duration."""

import pytest
from support.duel import cast
from support.fray import tough
from support.lair import Lair

from riftrune.modes.coop.rules.bosses.state import BossDazed
from riftrune.sim import events
from riftrune.sim.combat import statuses


def under(status, lair):
    statuses.apply(lair.world, lair.row, status, 0)
    return lair


def frames_of(status, lair):
    return 1 + sum(lair.trace(400, lambda: statuses.has(lair.world, lair.row, status)))


@pytest.mark.parametrize(
    ("status", "frames"),
    [("stun", 6), ("freeze", 11), ("blind", 22), ("root", 37), ("terror", 75), ("paralysis", 90)],
)
def test_a_control_lasts_a_quarter_as_long(status, frames):
    assert frames_of(status, under(status, Lair("golem", only=[]))) == frames


def test_a_burn_lasts_as_long_as_on_anyone():
    assert frames_of("burn", under("burn", Lair("golem", only=[]))) == 180


def test_a_lightning_strike_stuns_a_boss_and_leaves_it_immune():
    lair = Lair("kraken", tough(cast("lightning_strike")), only=[]).stand(0, 3.5)
    lair.until_event(events.StatusApplied, status="stun").play(10)
    assert not statuses.has(under("freeze", lair).world, lair.row, "freeze")


def test_a_held_boss_lands_its_blow_so_much_later():
    def landing(lair):
        return lair.play_until(lambda: lair.taken("golem_slam")).tick

    free, held = (
        Lair("golem", tough(at=(0, 3.5)), only=["golem_slam"]).until_marked("golem_slam")
        for _ in range(2)
    )
    assert landing(under("paralysis", held)) == landing(free) + 90
    assert not held.all(BossDazed)


@pytest.mark.parametrize(("status", "frames"), [("blind", 22), ("terror", 75), ("root", 0)])
def test_a_blind_or_terrified_boss_begins_no_move(status, frames):
    lair = under(status, Lair("golem", tough(at=(0, 9)), only=["golem_rock"]))
    began = lair.tick
    assert lair.until_marked("golem_rock").starts("golem_rock") == [began + frames + 1]


@pytest.mark.parametrize(("status", "way"), [("burn", -1), ("root", 0), ("terror", 1)])
def test_a_rooted_boss_stands_and_a_terrified_one_backs_off(status, way):
    lair = under(status, Lair("golem", tough(at=(0, 9)), only=[]))
    before = lair.gap(lair.row)
    assert lair.play(30).gap(lair.row) - before == pytest.approx(way * 35 / 32, abs=0.05)
