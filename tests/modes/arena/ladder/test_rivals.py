"""Rivals' habits, a boss's phases, and what a mod may say about them."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import catalog_with
from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.ladder import fights
from riftrune.modes.arena.ladder.fights import DIFFICULTIES, PLAYER, RIVAL
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.rivals.definition import RIVALS
from riftrune.modes.arena.rules.rivals.state import RivalActed
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import buttons, events, spatial
from riftrune.sim.buttons import RT, B, R, Y
from riftrune.sim.combat import health
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.rows import FOOTING
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import step

CATALOG = built_in_catalog()
BOSS = fights.draw_ladder(CATALOG, 0)[-1]
GUIDE = Path(__file__).parents[4] / "docs/modders/rivals.md"


class Fight:
    """One rival faces the player on open ground, so many tiles away."""

    def __init__(self, name, gap=1.25, is_passive=False, **changes):
        self.rival = CATALOG[RIVALS][name]
        alone = replace(self.rival, allies=(), partners=())
        setup = fights.fight_setup(CATALOG, alone, "adept", Entrant(team=0), seed=3)
        if not self.rival.phases:
            places = (-10 * TILE, -13 * TILE), (int((gap - 10) * TILE), -13 * TILE)
            entrants = tuple(
                replace(one, at=at, facing=(way, 0))
                for one, at, way in zip(setup.entrants, places, (ONE, -ONE), strict=True)
            )
            plain = {"arena": "crucible", "goal": "last_standing", "variants": ()}
            setup = replace(setup, entrants=entrants, **plain)
        setup = replace(setup, skip_countdown=True, **changes)
        self.world, self.log = new_match(CATALOG, setup), []
        bot = fights.rival_bot(CATALOG, setup, "adept", RIVAL)
        self._bot = (lambda world: 0) if is_passive else bot
        self.player, self.body = self.world.bodies.at[PLAYER], self.world.bodies.at[RIVAL]

    @property
    def memory(self):
        return state_of(self.world).rivals[RIVAL]

    def play(self, frames, bits=0):
        for _ in range(frames):
            self.log += step(self.world, [bits, self._bot(self.world)])
        return self

    def until(self, condition, bits=0):
        for _ in range(20 * FPS):
            if condition():
                return self
            self.play(1, bits)
        raise AssertionError("waited in vain")

    def until_habit(self, bits=0):
        self.until(lambda: self.memory.habit_tick, bits).log.clear()
        return self

    def all(self, kind, **fields):
        found = (event for event in self.log if type(event) is kind)
        return [e for e in found if all(getattr(e, k) == v for k, v in fields.items())]


def test_a_rival_who_gloats_stops_attacking_after_a_hit():
    fight = Fight("pip").until_habit()
    assert fight.player.hp < fight.player.max_hp
    fight.play(fight.rival.habit.frames - 1)
    assert not fight.all(events.Swing) + fight.all(events.Cast)
    assert not fight.play(1).memory.habit_tick


@pytest.mark.parametrize(("button", "kind", "factor"), [(RT, "heavy", 3), (B, "light", 1)])
def test_any_hit_ends_a_habit_and_a_heavy_one_does_triple_damage(button, kind, factor):
    fight = Fight("aurelia", is_passive=True).until_habit()
    (hit,) = fight.play(1, button).play(30).all(events.Hit, target=RIVAL)
    usual = getattr(CATALOG.weapons["blade"], kind).effects[0].hit.damage
    assert hit.damage == fight.body.max_hp - fight.body.hp == factor * usual
    assert bool(fight.all(RivalActed, moment="caught")) == (factor > 1)
    assert not fight.memory.habit_tick


def test_the_bonus_of_a_catch_can_knock_out():
    fight = Fight("aurelia", is_passive=True).until_habit()
    fight.body.hp = 40 * ONE
    assert len(fight.play(1, RT).play(40).all(events.Death, body=RIVAL, killer=PLAYER)) == 1


def test_a_parry_comes_on_a_steady_beat():
    fight, beats = Fight("aurelia", gap=20), []
    fight.player.invulnerable_until = 1 << 20
    for _ in range(2):
        fight.until_habit().play(10)
        beats += fight.all(events.Swing, player=RIVAL, attack="special")
        fight.until(lambda: not fight.memory.habit_tick)
    assert len(beats) == 2


def test_a_feint_makes_a_nervous_rival_dodge_her_usual_way():
    fight = Fight("zephyr", gap=6).until_habit(R)
    x, y = fight.body.x, fight.body.y
    fight.play(30)
    assert fight.all(events.Dodge, player=RIVAL)
    assert fight.body.y - y > 2 * TILE > abs(fight.body.x - x)


def test_only_the_element_that_she_fears_makes_a_rival_back_away():
    fight = Fight("ysolde", gap=4, is_passive=True)
    for element in CATALOG.elements:
        fight.memory.habit_tick = fight.memory.triggers = 0
        fight.play(1, Y).play(1)
        assert bool(fight.memory.habit_tick) == (element == fight.rival.habit.element)
    fight = Fight("ysolde", gap=2).play(1, Y).until_habit().play(45)
    assert fight.body.x - fight.player.x > 5 * TILE


def test_a_hurt_monk_stops_to_heal():
    fight = Fight("oswin", gap=15).play(5)
    fight.body.hp = hurt = fight.body.max_hp // 3
    assert fight.until_habit().play(fight.rival.habit.frames).body.hp > hurt


def test_a_rival_chases_whoever_keeps_away():
    fight = Fight("grukka", gap=14).until_habit().play(100)
    assert fight.body.x - fight.player.x < 3 * TILE
    assert not fight.all(events.Swing)


def test_a_greedy_rival_goes_straight_to_a_marked_chest():
    fight = Fight("vesper", gap=20)
    fight.player.invulnerable_until = 1 << 20
    chests = state_of(fight.until_habit().world).chests
    assert fight.until(lambda: chests.power_ups[RIVAL]).memory.habit_tick


def test_a_gunner_reloads_after_his_count_of_shots():
    fight = Fight("marrow", gap=6)
    fight.until(lambda: fight.memory.habit_tick)
    shots = [e for e in fight.all(events.Released, player=RIVAL) if e.move not in CATALOG.spells]
    assert len(shots) == fight.rival.habit.times


def test_a_miss_sets_off_a_tantrum():
    for gap, misses in ((1, False), (8, True)):
        fight = Fight("cinder", gap=gap, is_passive=True)
        step(fight.world, [0, B])
        assert bool(fight.play(30).memory.habit_tick) == misses


def test_nothing_hurts_the_boss_in_a_volley_which_leaves_her_spent():
    fight = Fight(BOSS.id, is_passive=True)
    fight.until(lambda: fight.all(RivalActed, moment="volley"))
    health.place(fight.world, fight.player, (fight.body.x - TILE, fight.body.y))
    fight.play(1, B | buttons.AUTO_LOCK).play(20)
    assert fight.all(events.Swing, player=PLAYER)
    assert fight.body.hp == fight.body.max_hp
    fight.until(lambda: fight.memory.habit_tick)
    assert fight.all(events.Hit, target=PLAYER, move=BOSS.phases[0].volleys[0].attack)


def test_each_life_of_the_boss_is_a_phase_with_less_floor_and_a_snapshot_keeps_it():
    fight = Fight(BOSS.id, is_passive=True)
    world, (x, y) = fight.world, fight.world.state.floors[0].centre
    fight.player.invulnerable_until = 1 << 20
    for number, phase in enumerate(BOSS.phases[1:], 1):
        rim = x + phase.floor_radius + TILE, y
        assert spatial.flags_at(world, *rim) & FOOTING
        health.kill(world, RIVAL)
        standing = state_of(world).standings[RIVAL]
        standing.lives, standing.respawn_tick = standing.lives - 1, world.state.tick + 2
        fight.play(100)
        assert fight.memory.phase == number
        assert not spatial.flags_at(world, *rim) & FOOTING
    saved = world.snapshot()
    later = fight.play(FPS).world.snapshot()
    world.restore(saved)
    assert fight.play(FPS).world.snapshot() == later
    fight.memory.phase = len(BOSS.phases)
    with pytest.raises(ValueError, match=r"rivals\.phase"):
        world.mode.check(world)


def test_each_difficulty_makes_rivals_stronger():
    skills, handicaps = zip(*DIFFICULTIES.values(), strict=True)
    assert (list(skills), list(handicaps)) == (sorted(set(skills)), sorted(handicaps))


def modded(text):
    return catalog_with((Mod("mine", (("rival.toml", text),)),))


def test_the_guide_s_rival_shares_a_rung_and_a_mistake_in_it_is_named():
    text = "\n".join(re.findall(r"```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL))
    catalog = modded(text)
    ladders = [[rival.id for rival in fights.draw_ladder(catalog, seed)] for seed in range(12)]
    assert {ladder[4] for ladder in ladders} == {"marrow", "nerida"}
    with pytest.raises(BadInputError, match=r"rival\.toml: rival\.nerida\.habit.*spell"):
        modded(text.replace('does = "stand"', 'does = "cast"'))


def test_every_built_in_rival_has_the_choices_that_their_file_names():
    for rival in CATALOG[RIVALS].values():
        assert set(rival.choices) <= set(fights.rival_entrant(CATALOG, rival, 1).choices)


def test_a_mod_that_gives_every_weapon_other_nodes_keeps_every_rival():
    nodes = 'nodes = [{ cost = 4, modifiers = [{ stats = ["weapon_damage"], flat = 5 }] }]'
    text = "\n".join(f"[weapon.{weapon}]\n{nodes}" for weapon in CATALOG.weapons)
    catalog = catalog_with((Mod("m", (("a.toml", text),)),))
    assert (list(catalog[RIVALS]), catalog.mod_notices) == (list(CATALOG[RIVALS]), [])
    world = new_match(catalog, fights.fight_setup(catalog, BOSS, "adept", Entrant(team=0), seed=3))
    assert world.state.fighters[RIVAL].nodes == {BOSS.weapon: 1}
