import math

import pytest
from support.duel import LOCK, Duel, cast, foe, hero

from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BOT_PROFILES
from riftrune.bots.move_analysis import known_spells
from riftrune.content.loader import built_in_catalog
from riftrune.modes.versus.menu_input import VersusMenuInput
from riftrune.sim import buttons, events, spatial
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS

CATALOG = built_in_catalog()
SEEDS = range(8)
DUELLING_MOVES = {move.id for move in CATALOG.moves if move.is_swing or move.kind == "spell"}


def bot(level, **more):
    return {"bot": level, "at": (-10, -10)} | more


def without_magic(duel):
    duel.fighter().magic, duel.fighter().magic_locked = 0, True
    return duel


@pytest.mark.parametrize("level", ["normal", "expert", "master"])
def test_every_motion_casts_its_own_spell_from_any_walk_and_only_a_master_is_perfect(level):
    rng = Rng(1)
    for spell in known_spells(CATALOG, BOT_PROFILES[level]):
        for walk in buttons.ARROWS:
            duel, pad = Duel(hero(), ticks=0), ButtonOutput(BOT_PROFILES[level], rng)
            duel.session.players = [lambda world, pad=pad: pad.next_frame()]
            pad.walking = walk
            duel.until(3)
            duel.until(3 + pad.perform(spell) + 4)
            assert duel.all(events.Cast) == [events.Cast(0, spell.id, level == "master")]


def test_a_beginner_knows_no_spell_and_a_normal_only_the_short_motions_of_mode_r():
    assert known_spells(CATALOG, BOT_PROFILES["beginner"]) == []
    simple = {spell.id for spell in known_spells(CATALOG, BOT_PROFILES["normal"])}
    assert simple == {"fireball", "ice_shield", "earth_stomp", "shadow_jump", "light_beam"}


@pytest.mark.slow
def test_experts_use_every_spell_and_every_attack_of_every_weapon():
    weapons, used = list(CATALOG.weapons), set()
    for seed in range(20, 80):
        players = [{"bot": "expert", "weapon": weapons[(seed + seat) % 5]} for seat in range(4)]
        duel = Duel(*players, seed=seed, lives=9, ticks=30 * FPS)
        used |= {event.move for event in duel.all(events.Released)}
        if used >= DUELLING_MOVES:
            break
    assert DUELLING_MOVES - used == set()


def test_an_expert_takes_to_its_weapon_when_its_magic_is_spent_and_then_casts_again():
    duel = Duel(bot("expert"), foe(5, hp=10_000), ticks=30 * FPS)
    emptied, restored = duel.when(events.MagicEmptied)[0], duel.when(events.MagicRestored)[0]
    assert any(emptied < tick < restored for tick in duel.when(events.Swing))
    assert any(tick > restored for tick in duel.when(events.Cast))


@pytest.mark.parametrize("spell", ["fireball", "meteor"])
def test_a_master_avoids_what_hits_a_beginner(spell):
    def hits(level):
        attacker = foe(10, f"{LOCK} {cast(spell, frames=3)}", hp=10_000)
        duels = (Duel(bot(level), attacker, seed=seed, ticks=0) for seed in SEEDS)
        return sum(len(without_magic(duel).until(75).hits(0)) for duel in duels)

    assert hits("master") <= 1 and hits("beginner") >= 5


def test_a_master_parries_a_heavy_blow():
    attacker = foe(2.5, "RT:1", weapon="staff")
    duel = without_magic(Duel(bot("master", weapon="shield_arm"), attacker, ticks=0)).until(20)
    assert duel.all(events.Blocked) == [events.Blocked(1, 0, "parry")]


def test_a_hurt_bot_backs_off_but_returns_to_the_fight():
    def gaps(hp):
        duel = Duel(bot("beginner", hp=hp), foe(3), ticks=0)
        return [math.dist(duel.until(tick).at(), duel.at(1)) for tick in range(60, 420, 30)]

    assert max(gaps(100)) < 5
    hurt = gaps(25)
    assert max(hurt) > 6 and hurt[-1] < 4


def test_a_hurt_bot_takes_cover_behind_a_pillar():
    duel = without_magic(Duel(bot("expert", at=(-7, -9), hp=25), {"at": (1, -7)}, ticks=0))
    in_sight = [
        spatial.can_see(duel.until(tick).world, duel.body(1), duel.body()) for tick in range(1, 110)
    ]
    assert in_sight[0] and not any(in_sight[-20:])


def test_the_cunning_push_a_foe_off_an_edge():
    def falls(level):
        players = {"bot": level, "at": (-6, 0)}, {"at": (-4.2, 0), "hp": 1000}
        duels = (Duel(*players, arena="rift_canyon", seed=seed, ticks=0) for seed in SEEDS)
        return sum(len(without_magic(d).until(45).all(events.WentOverEdge)) for d in duels)

    assert falls("master") >= 7 and falls("normal") <= 4


def nodes_between_rounds(level, seed):
    duel = without_magic(Duel(bot(level), foe(1, hp=1), seed=seed, ticks=0))
    while duel.match.phase == "combat":
        duel.until(duel.world.state.tick + 1)
    duel.fighter().materials = 9
    duel.session.players[1] = VersusMenuInput(1).reading(
        lambda world: buttons.A * (duel.match.phase == "crafting")  # ready
    )
    frames = duel.frames_while(lambda: duel.match.phase == "crafting")
    assert 0 < frames < 2 * FPS
    return duel.fighter().nodes.get("blade", 0)


@pytest.mark.parametrize(
    ("level", "nodes"), [("beginner", {0}), ("normal", {0, 1, 2}), ("expert", {2}), ("master", {2})]
)
def test_a_bot_crafts_by_its_level_between_rounds_and_is_soon_ready(level, nodes):
    assert {nodes_between_rounds(level, seed) for seed in range(12)} == nodes


def test_a_bot_takes_either_choice_of_a_node():
    duels = [Duel(bot("expert", materials=3), ticks=2 * FPS, seed=seed) for seed in range(6)]
    offered = duels[0].world.catalog.weapons["blade"].nodes[0].choices
    assert {name for duel in duels for name in duel.fighter().node_choices["blade"]} == set(offered)


@pytest.mark.parametrize(("level", "nodes"), [("normal", {}), ("expert", {"blade": 1})])
def test_the_keen_craft_in_a_quiet_moment(level, nodes):
    duel = Duel(bot(level, materials=3), ticks=2 * FPS)
    assert (duel.fighter().nodes, duel.fighter().is_crafting) == (nodes, False)
