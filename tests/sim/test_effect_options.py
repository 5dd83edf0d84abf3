"""The options of effects, and what becomes of an effect when its user or its place is gone."""

import pytest
from msgspec import msgpack
from support.duel import LOCK, Duel, cast, foe, hero, motion
from support.effect_harness import MODES, USERS, EffectHarness, catalog_for
from support.hero_harness import HeroHarness
from support.hero_harness import hero as plain_hero
from support.survival_harness import SurvivalHarness, survivor, tough
from support.tavern_harness import TavernHarness, guest

from riftrune.content.mods import catalog_with
from riftrune.modes.survival.rules import saving
from riftrune.modes.tavern.rules import floors, seats
from riftrune.sim import events
from riftrune.sim.combat import health, statuses
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.geometry import BY_DEGREE
from riftrune.sim.kernels.arithmetic import heading
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, HUNTING, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

BLOW = "blow = { damage = 10, staggers = false }"
SHOT = f'type = "projectile", speed = 600, range = 8, radius = 0.2, {BLOW}'
RING = '{ type = "ring", radius = 6, speed = 400, blow = { damage = 10, push = 1 } }'
RUSH = (
    '{ type = "rush", length = 9, overshoot = 1, speed = 600, crash = "stun", '
    f'cracks_into = "ruin", {BLOW} }}'
)
SPIDERS = '{ type = "summon", enemy = "spider", count = 2, most = 3, radius = 1 }'
CREATURES = [(user, mode) for user, mode in USERS if user in ("enemy", "boss")]


def modded(text):
    return catalog_with((Mod("m", (("a.toml", text),)),))


def test_a_ring_spell_hurts_the_foe_and_not_its_caster():
    duel = Duel(hero(cast("fireball")), foe(2.5), catalog=catalog_for(RING))
    assert (duel.hp(0), duel.hp(1)) == (100, 90)


def test_a_ring_skill_strikes_each_of_a_crowd_once_though_it_pushes_them_ahead():
    game = SurvivalHarness(tough("Y+up:1", skills={"trick": 1}), catalog=catalog_for(RING))
    game.swarm("post", 150, 0, spread=3)
    game.play(40)
    assert [game.lost(row) for row in game.enemies()] == [10] * 150


def test_someone_stranded_over_a_crater_can_cast_their_way_out():
    meteor = hero(motion("L+R", "←↓→", 6, 13), at=(-4, 9), options=["auto_lock"])
    duel = Duel(meteor, hero("none:200 " + cast("shadow_jump"), at=(1, 9)), ticks=200)
    assert duel.tile(*duel.at(1)) == "hole"
    assert duel.until(260).hp(1) > 0 and duel.tile(*duel.at(1)) != "hole"


@pytest.mark.parametrize(("user", "mode"), USERS)
def test_a_shot_chases_a_foe_who_has_stepped_aside(user, mode):
    slow = SHOT.replace("600", "300")
    scene = EffectHarness(f'{{ {slow}, chases = "quarry", turn_share = 0.5 }}', user, mode).use()
    health.place(scene.world, scene.body(scene.foes[0]), scene.point(1.5, -2.5))
    assert scene.play(30).gain(scene.foes[0]) < 0 and not scene.hurt_ticks[scene.user]


def test_a_shot_comes_back_to_its_user_in_the_arena():
    back = f'{{ {SHOT}, pierces = 5, chases = "user", turn_share = 0.5, straight_frames = 10 }}'
    scene = EffectHarness(back.replace("range = 8", "range = 40"), "spell", "arena").use().play(40)
    assert not scene.world.state.shot_count
    assert abs(scene.game.all(events.Burst)[-1].shape.x - scene.origin[0]) < TILE


@pytest.mark.parametrize(("user", "mode"), [("spell", "arena"), *CREATURES])
def test_a_shot_that_does_not_pierce_stops_at_the_first_foe(user, mode):
    scene = EffectHarness(f"{{ {SHOT} }}", user, mode).use().play(20)
    assert [bool(scene.hurt_ticks[foe]) for foe in scene.foes] == [True, False]


@pytest.mark.parametrize(("user", "mode"), CREATURES)
def test_a_creatures_shot_splashes_where_its_range_ends(user, mode):
    short = SHOT.replace("range = 8", "range = 1")
    scene = EffectHarness(f"{{ {short}, splash = 1.2 }}", user, mode).use().play(8)
    assert scene.gain(scene.foes[0]) < 0


def test_a_piercing_shot_chains_through_a_crowd():
    chaining = SHOT.replace("damage = 10", "damage = 10, chains = 1")
    scene = EffectHarness(f"{{ {chaining}, pierces = 3 }}", "skill", "survival")
    aside = scene.game.put("post", 2, 2)
    assert scene.use().play(15).game.lost(aside) == 5 + 5  # a jump from each foe


@pytest.mark.parametrize(("user", "mode"), [("skill", "survival"), ("item", "tavern")])
def test_an_abilitys_effect_may_be_telegraphed(user, mode):
    area = f'{{ type = "area", radius = 4, telegraphed = true, delay_frames = 5, {BLOW} }}'
    scene = EffectHarness(area, user, mode).use()
    assert scene.world.state.telegraphs and not scene.gain(scene.foes[0])
    assert scene.play(5).gain(scene.foes[0]) < 0


@pytest.mark.parametrize("effect", [RING, f"{{ {SHOT}, pierces = 3 }}"])
def test_a_guard_on_one_of_the_crowd_stops_a_blow(effect):
    scene = EffectHarness(effect, "skill", "survival")
    statuses.apply(scene.world, scene.foes[0], "ice_shield")
    assert not scene.use().play(20).gain(scene.foes[0])
    assert not statuses.has(scene.world, scene.foes[0], "ice_shield")


def test_a_shield_on_one_of_the_crowd_is_lost_before_its_health():
    scene = EffectHarness(RING, "skill", "survival")
    body = scene.body(scene.foes[0])
    body.shield = 4 * ONE
    scene.use().play(20)
    assert (body.shield, body.max_hp // 2 - body.hp) == (0, 6 * ONE)


def test_a_shield_from_aid_stays_in_survival():
    scene = EffectHarness('{ type = "aid", shields = 15 }', "skill", "survival").use().play(40)
    assert scene.body(0).shield == 15 * ONE


def test_terror_makes_survivals_crowd_flee_and_keeps_a_fighter_from_attacking():
    game = SurvivalHarness(tough("B:1")).play(0)
    spider = game.put("spider", 4)
    for row in (0, spider):
        statuses.apply(game.world, row, "terror")
    assert game.play(20).gap(spider) > 4 and not game.all(events.Swing)


def test_no_enemy_shoots_through_a_cloud():
    game = SurvivalHarness(tough(cast("steam_cloud")))
    game.put("turret", 7)
    game.play_until(lambda: game.world.state.zones).play(90)
    assert not game.all(events.WoundUp)
    game.play_until(lambda: game.all(events.WoundUp))


@pytest.mark.parametrize(
    "effect",
    ['"teleport", distance = 3', '"dash", distance = 1', '"aid", shields = 5', '"perish"'],
)
def test_a_delayed_effect_on_a_dead_user_leaves_the_next_in_its_row_alone(effect):
    scene = EffectHarness(f"{{ type = {effect}, delay_frames = 6 }}", "enemy", "survival").use()
    scene.body(scene.user).hp = 0
    heir = scene.play(2).game.put("post", 0, 5)
    assert heir == scene.user and scene.play(10).at(heir) == (0, 5)
    assert scene.body(heir).hp and not scene.body(heir).shield


@pytest.mark.parametrize("mode", MODES[1:])
def test_a_bosss_double_goes_with_it(mode):
    scene = EffectHarness('{ type = "decoy", hp = 9, offset = 5, frames = 900 }', "boss", mode)
    (double,) = scene.use().newcomers()
    health.apply_damage(scene.world, scene.user, 10**9, NOBODY)
    scene.play(3)
    assert scene.game.all(events.Death, body=double)


def test_the_double_of_one_of_the_crowd_can_be_saved_whichever_way_it_faces():
    decoy = '{ type = "decoy", hp = 9, offset = 5, frames = 900 }'
    scene = EffectHarness(decoy, "enemy", "survival").use()
    use, user = scene.world.state.zones[0].source, scene.body(scene.user)
    (use.dx, use.dy), (user.face_x, user.face_y) = BY_DEGREE[7], heading(4, 1)
    check_world(scene.play(1).world)


@pytest.mark.parametrize("mode", MODES[1:])
def test_an_enemy_summons_however_many_of_other_kinds_are_about(mode):
    scene = EffectHarness(SPIDERS, "enemy", mode)
    for number in range(4):
        (scene.game.put if mode == "survival" else scene.game.foe)(
            "post", 8, number, *([HUNTING] * (mode == "tavern"))
        )
    assert scene.use().newcomers()


def test_a_rush_stops_before_a_hole_and_crashes_at_a_wall():
    catalog = catalog_for(RUSH)
    duel = Duel({"input": "X:1"}, {}, arena="void_ring", ticks=80, catalog=catalog)
    assert duel.hp() == 100 and duel.tile(*duel.at()) != "void"
    duel = Duel(hero("X:1", facing="left"), foe(9), ticks=40, catalog=catalog)
    assert duel.all(events.StatusApplied, target=0, status="stun")


def test_a_rush_does_not_fetch_back_a_hero_who_has_gone_to_another_floor():
    game = TavernHarness(guest("X:1", dungeon=1, in_lair=True), catalog=catalog_for(RUSH))
    game.play_until(lambda: game.world.state.zones)
    seats.move_to_floor(game.world, 0, floors.LAND, game.point(8, 0))
    assert game.play(5).at() == (8, 0)


def test_a_melee_weapons_ring_rolls_that_weapons_damage_in_the_tavern():
    def dealt(*wears):
        game = HeroHarness(plain_hero("X:1", wears=wears), catalog=catalog_for(RING))
        row = game.foe(2, enemy="post")
        return game.play(20).lost(row)

    assert dealt(("short_sword", 50)) > 2 * dealt()


@pytest.mark.parametrize("mode", MODES)
def test_summons_fight_for_their_player_and_go_when_they_die(mode):
    scene = EffectHarness(SPIDERS, "spell", mode).use()
    called = scene.newcomers()
    scene.play(40)
    assert scene.game.all(events.Hit, player=0, move="contact") or scene.game.all(
        events.CrowdHit, player=0, source="contact"
    )
    health.apply_damage(scene.world, 0, 10**9, scene.foes[0])
    assert len(called) == 2 and not any(scene.play(2).body(row).traits & ALIVE for row in called)


@pytest.mark.parametrize("is_locked", [False, True])
def test_summons_attack_a_portal_only_if_their_player_locks_it(is_locked):
    game = TavernHarness(guest(), catalog=catalog_for(SPIDERS))
    x, y = game.portal().at
    game.place(0, (x - 4 * TILE, y)).press(f"{LOCK * is_locked} none:2 X:1").play(70)
    assert game.world.state.zones
    assert bool(game.all(events.Hit, target=game.portal().body)) == is_locked


def test_summons_keep_to_their_most_follow_and_leave_rows_for_a_boss():
    again = "[ability.trick]\ntrigger = 'timer'\ncooldown_frames = 1\neffects = {}\n"
    again += "[skill.trick]\nkind = 'active'\nabilities = 'trick'"
    game = SurvivalHarness(
        tough("left:90", skills={"trick": 1}), catalog=modded(again.format(SPIDERS))
    )
    rows = [zone.body for zone in game.play(130).world.state.zones]
    assert len(rows) == 3 and all(game.gap(row) < 6 for row in rows)
    many = modded(again.format(SPIDERS.replace("most = 3", "most = 99")))
    game = SurvivalHarness(survivor(skills={"trick": 1}), catalog=many).play(30)
    assert len(game.world.state.zones) == spawns.MOST_IN_FIELDS
    assert 0 < health.spawn_creature(game.world, "golem", game.point(9, 9), ONE) < FIRST_OF_CROWD


@pytest.mark.parametrize("gone", ["imp", "call"])
def test_a_summon_leaves_a_saved_run_with_its_kind_or_its_move(gone):
    text = """
    enemy.imp = { hp = 9, radius = 0.3 }
    skill.trick = { kind = "active", abilities = ["call"] }
    [ability.call]
    trigger = "hotbar"
    cooldown_frames = 900
    effects = [{ type = "summon", enemy = "imp", count = 1, most = 1, radius = 1 }]
    """
    game = SurvivalHarness(tough("Y+up:1", skills={"trick": 1}), catalog=modded(text)).play(20)
    (zone,) = game.world.state.zones
    world = saving.SCHEMA.load(
        modded(text.replace(gone, "other")), saving.SCHEMA.serialize(game.world)
    ).world
    step(world, [0])
    assert (world.state.zones, world.bodies.at[zone.body].traits) == ([], 0)


def test_the_crowd_hunts_a_summon_and_a_saved_run_plays_on_alike():
    game = SurvivalHarness(
        tough("Y+up:1", skills={"trick": 1}),
        catalog=catalog_for(f"{SPIDERS}, {RING}"),
        earns_xp=True,
    )
    game.swarm("brute", 40, 5)
    saved = msgpack.decode(msgpack.encode(saving.SCHEMA.serialize(game.play(20).world)))
    assert any(zone.struck_crowd for zone in game.world.state.zones)
    resumed = saving.SCHEMA.load(game.world.catalog, saved).world
    for _ in range(60):
        step(resumed, [0])
    assert game.play(60).all(events.Hit, target=1)
    assert resumed.checksum() == game.world.checksum()
