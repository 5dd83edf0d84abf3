"""A boss takes a quarter of any control's duration."""

import pytest
from support.boss_harness import BossHarness
from support.duel import cast
from support.survival_harness import CATALOG, tough

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossDazed
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.units import TILE


def under(status, game):
    statuses.apply(game.world, game.row, status, 0)
    return game


def frames_of(status, game):
    return 1 + sum(game.trace(400, lambda: statuses.has(game.world, game.row, status)))


@pytest.mark.parametrize(
    ("status", "frames"),
    [("stun", 6), ("freeze", 11), ("blind", 22), ("root", 37), ("terror", 75), ("paralysis", 90)],
)
def test_a_control_lasts_a_quarter_as_long(status, frames):
    assert frames_of(status, under(status, BossHarness("golem", only=[]))) == frames


def test_a_burn_lasts_as_long_as_on_anyone():
    assert frames_of("burn", under("burn", BossHarness("golem", only=[]))) == 180


def test_a_lightning_strike_stuns_a_boss_and_leaves_it_immune():
    game = BossHarness("kraken", tough(cast("lightning_strike")), only=[]).stand(0, 3.5)
    game.until_event(events.StatusApplied, status="stun").play(10)
    assert not statuses.has(under("freeze", game).world, game.row, "freeze")


def test_a_held_boss_lands_its_blow_so_much_later():
    def landing(game):
        return game.play_until(lambda: game.taken("golem_slam")).tick

    free, held = (
        BossHarness("golem", tough(at=(0, 3.5)), only=["golem_slam"]).until_marked("golem_slam")
        for _ in range(2)
    )
    assert landing(under("paralysis", held)) == landing(free) + 90
    assert not held.all(BossDazed)


@pytest.mark.parametrize(("status", "frames"), [("blind", 22), ("terror", 75), ("root", 0)])
def test_a_blind_or_terrified_boss_begins_no_move(status, frames):
    game = under(status, BossHarness("golem", tough(at=(0, 9)), only=["golem_rock"]))
    began = game.tick
    assert game.until_marked("golem_rock").starts("golem_rock") == [began + frames + 1]


@pytest.mark.parametrize(("status", "way"), [("burn", -1), ("root", 0), ("terror", 1)])
def test_a_rooted_boss_stands_and_a_terrified_one_backs_off(status, way):
    game = under(status, BossHarness("golem", tough(at=(0, 9)), only=[]))
    before = game.gap(game.row)
    walked = 30 * game.stat("move_speed", CATALOG[BOSSES]["golem"].speed, game.row) / TILE
    assert game.play(30).gap(game.row) - before == pytest.approx(way * walked, abs=0.05)
