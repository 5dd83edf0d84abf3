"""Surfaces and reactions on crowds, and all of it under rollback and in saves."""

import numpy as np
import pytest
from support.duel import Duel, cast, timed
from support.elements import CATALOG, charged, heavy, modded, reactions, surfaces_in
from support.survival_harness import SurvivalHarness, tough
from support.tavern_harness import TavernHarness, guest

from riftrune.match import snapshots
from riftrune.match.session import SyncTestSession
from riftrune.sim import events, status_sets
from riftrune.sim.combat import statuses
from riftrune.sim.rng import Rng
from riftrune.sim.rows import HELPLESS, LASTING_DUE
from riftrune.sim.units import ONE


def row_of_dummies(script, count=8):
    run = SurvivalHarness(tough(script, at=(0.5, 0.5)))
    return run, [run.dummy(3.5 + place, 0.5) for place in range(count)]


def all_have(run, rows, status):
    bits = CATALOG.status_bits([status])
    return status_sets.holders(run.world.bodies.array[rows], bits).all()


def test_flames_burn_a_crowd_that_walks_in_and_credit_their_maker():
    run = SurvivalHarness(tough(charged("fire", "light_beam"), at=(0.5, 0.5))).play(60)
    rows = [run.dummy(3.5 + place, 0.5) for place in range(6)]
    beside = run.dummy(5.5, 3.5)
    run.play(61)
    assert all_have(run, rows, "burn") and run.lost(beside) == 0
    assert run.dealt("burn") == sum(map(run.lost, rows)) > 6 * 2


def test_a_reaction_on_a_crowd_is_reported_once_for_the_blow():
    script = timed(1, charged("fire", "light_beam"), 150, charged("ice", "light_beam"))
    run, rows = row_of_dummies(script)
    run.play(215)
    assert sorted(reactions(run, player=0)) == ["quench", "snuff"] and all_have(run, rows, "wet")


def test_lightning_in_water_strikes_the_whole_crowd_in_it():
    steps = charged("fire", "light_beam"), charged("ice", "light_beam"), cast("plasma_bolt")
    run, rows = row_of_dummies(timed(1, steps[0], 150, steps[1], 230, steps[2]))
    before = [*map(run.play(229).lost, rows)]
    run.play(40)
    assert reactions(run).count("conduct") == 1
    assert all(run.lost(row) > lost for row, lost in zip(rows, before, strict=True))
    assert run.body(rows[-1]).traits & HELPLESS


def test_a_skills_shot_thaws_many_and_reports_once():
    run, rows = row_of_dummies(timed(1, cast("glacier"), 70, "B:1"), count=1)
    rows.append(run.dummy(3.5, 0.9))
    assert all_have(run.play(55), rows, "freeze")
    run.play(45)
    assert run.used() and reactions(run).count("thaw") == 1 and all_have(run, rows, "wet")


def test_a_crowd_slides_twice_as_far_on_ice():
    def pushed(first):
        run = SurvivalHarness(tough(timed(1, first, 70, cast("plasma_bolt")), at=(0.5, 0.5))).play(
            69
        )
        row = run.put("slime", 3.5, 0.5, hp=100_000)
        statuses.apply(run.world, row, "root")
        return run.play(50).at(row)[0] - 3.5

    assert pushed(charged("ice", "light_beam")) == pytest.approx(2 * pushed("none:1"), rel=0.1)


def test_a_crowd_falls_with_the_bridge_that_is_melted_under_it():
    script = timed(1, charged("ice", "light_beam"), 100, charged("fire", "ice_shield"))
    run = TavernHarness(guest(script, at=(6.5, 0.5)))
    run.pave("chasm", *(run.point(x + 0.5, 0.5) for x in range(8, 12)))
    run.play(70)
    rows = [run.foe("slime", x, 0.5, hp=1000) for x in (9.5, 10.5)]
    for row in rows:
        statuses.apply(run.world, row, "root")
    run.play(80)
    assert "sink" in reactions(run) and len(run.all(events.Plunged)) == len(rows)
    assert not any(map(run.is_alive, rows))


def test_a_skills_reaction_spares_the_player(tmp_path):
    storm = '{ type = "area", radius = 3, blow = { damage = 1 } }'
    text = f'[ability.teleport]\nelement = "lightning"\neffects = [{storm}]'
    script = timed(1, charged("ice", "ice_shield"), 70, cast("fireball"), 130, "right:10 Y+up:1")
    player = tough(script, at=(0.5, 0.5), skills={"teleport": 1})
    run = SurvivalHarness(player, catalog=modded(tmp_path, text)).play(150)
    assert "wet" in run.statuses() and "conduct" in reactions(run) and run.lost() == 0


def mage(seed, casts):
    """Casts charged spells at random, with steps, swings, dodges and bursts between them."""
    rng, spells = Rng(seed), [spell.id for spell in CATALOG.spells_of_mode["R"]]
    others = [cast("steam_cloud"), cast("plasma_bolt"), heavy(), "B:1", "A:1", "R+A:1"]
    walks = ["left:9", "right:9", "up:9", "down:9"]
    return " ".join(
        f"R:1 none:1 {charged(rng.pick(list(CATALOG.elements)), rng.pick(spells))} none:20 "
        f"{rng.pick(others)} {rng.pick(walks)}"
        for _ in range(casts)
    )


def refilled(game, frames):
    """Magic is topped up between sessions of rollback, so that the casting never stops."""
    for _ in range(frames // 150):
        for fighter in game.world.state.fighters:
            fighter.magic, fighter.magic_locked = 1440, False
        game.session = SyncTestSession(game.world, game.session.players)
        game.until(game.world.state.tick + 150)
        snapshots.unpack(game.world, snapshots.pack(game.world))
    return game


def arena_of_mages():
    places = [(-4, -8), (0, -8), (-4, -5), (-1, -5)]
    players = [{"at": at, "input": mage(n, 20), "hp": 2000} for n, at in enumerate(places)]
    return Duel(*players, lives=3, ticks=0)


def survival_of_mages():
    run = SurvivalHarness(*(tough(mage(n, 20), at=(n, 0)) for n in range(3)))
    run.swarm("slime", 150, 5, spread=4)
    run.world.bodies.array["hp"][run.enemies()] = 5000 * ONE
    run.world.bodies.array["max_hp"][run.enemies()] = 5000 * ONE
    return run


def tavern_of_mages():
    run = TavernHarness(*(guest(mage(n, 20), at=(6 + n, 0)) for n in range(3)))
    for place in range(10):
        run.foe("slime", 9 + place % 3, place // 3 - 1, hp=5000)
    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "frames"), [(arena_of_mages, 1500), (survival_of_mages, 900), (tavern_of_mages, 900)]
)
def test_rolling_back_changes_nothing_while_elements_react(start, frames):
    game = refilled(start(), frames)
    assert len(set(reactions(game))) >= 8 and surfaces_in(game)
    dues = game.world.tiles.array["surface_due"]
    # The lasting surfaces of a dungeon without a hero do not act.
    assert np.all(dues[dues < LASTING_DUE] <= game.world.state.surfaces_until)
