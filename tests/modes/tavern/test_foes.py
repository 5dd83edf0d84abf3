"""What sets each of the Tavern's own enemies and bosses apart."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.match.session import SyncTestSession
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import garrison
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.death import PartyFell
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.floors import LAND, RED
from riftrune.modes.tavern.rules.foes import mechanics
from riftrune.modes.tavern.rules.foes.behaviours import THINK_FRAMES
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS, ENCOUNTERS, Channel, Soak
from riftrune.modes.tavern.rules.foes.state import EnemyActed, MechanicEnded, PhaseBegan
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.town import defences
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import Defence
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.rows import ASLEEP, HUNTING, SLEEPING, WANDERING
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.world_checks import check_world

THINKING = 2 * THINK_FRAMES
FIREBALL = "R:12 R+down:3 R+right:3 R+B:1"


def on_the_road(*more, script="", **hero):
    return TavernHarness(guest(script, at=(10, 0), **hero), *more)


def hurt(game, row):
    return game.body(row).max_hp - game.body(row).hp


def in_lair(theme, percent=100, *more, script="", **rules):
    """The boss has so much health left, and does not use its moves."""
    game = TavernHarness(guest(script, dungeon=1, in_lair=True), *more, theme=theme, **rules)
    boss = game.dungeon().boss
    game.body(boss.body).hp = game.body(boss.body).max_hp * percent // 100
    boss.rest_frames = 10**6
    game.world.bodies.array["invulnerable_until"][: 1 + len(more)] = -1
    game.play_until(lambda: game.run.foes.fights)
    return game, game.run.foes.fights[0]


def start(game, fight, kind):
    fight.timers = {kind: 0}
    return game.play(1)


def test_none_of_them_comes_in_survival():
    lesser = [theme.miniboss for theme in CATALOG[THEMES].values()]
    assert not any(CATALOG.enemies[name].share for name in CATALOG[BEHAVIOURS])
    assert not any(CATALOG[BOSSES][name].wave for name in (*CATALOG[ENCOUNTERS], *lesser))


def test_a_shield_bearer_is_hurt_only_from_behind_and_covers_its_neighbours():
    for facing, is_hurt in (-ONE, False), (ONE, True):
        game = on_the_road(script="b:2 none:20 b:2")
        bearer = game.foe("shield_bearer", 11.2, behaviour=HUNTING, facing=(facing, 0))
        game.body(bearer).rest_frames = game.body(bearer).hitstun_frames = 1000
        near, far = (game.foe("turtle", x, behaviour=WANDERING) for x in (13, 18))
        assert (hurt(game.play(16), bearer) > 0) == is_hurt
    assert (game.body(near).damage_taken, game.body(far).damage_taken) == (ONE // 2, ONE)


def test_a_plague_doctor_heals_the_most_wounded_until_it_is_hit():
    game = on_the_road(script="none:40 Y+up:1")
    doctor = game.foe("plague_doctor", 15, behaviour=HUNTING, hp=200)
    worst, other = (game.foe("turtle", 22, y, hp=1000) for y in (-1, 1))
    game.body(worst).hp, game.body(other).hp = 100 * ONE, 900 * ONE
    assert game.play(THINKING).body(worst).hp > 100 * ONE and game.body(other).hp == 900 * ONE
    game.play_until(lambda: hurt(game, doctor), FPS)
    assert not game.play(THINK_FRAMES).run.foes.beams


def test_a_sapper_runs_past_a_hero_to_blow_up_a_tower():
    game = TavernHarness(guest(at=(14, 1.5)))
    plot = next(n for n, one in enumerate(PLOTS) if one.kind == "tower")
    tower = Defence(plot, PLOTS[plot].at(game.world), "ballista", 0, 0, ready_frame=10**6)
    tower.hp = full = defences.rank_of(game.world, tower).hp
    game.run.town.defences.append(tower)
    sapper = game.foe("sapper", 14, behaviour=HUNTING)
    game.mind(sapper).attacks_structures = True
    game.play_until(lambda: game.all(events.Released, move="powder_keg"), 5 * FPS)
    assert game.at(sapper)[0] < 11 and not game.lost() and tower.hp <= full // 2


@pytest.mark.parametrize("is_caught", [True, False])
def test_a_cutpurse_robs_the_richest_hero_and_drops_the_gold_if_it_is_caught(is_caught):
    game = on_the_road(guest(at=(14, 2)))
    gold.earn(game.world, 0, 100)
    thief = game.foe("cutpurse", 15, behaviour=HUNTING)
    game.play_until(lambda: game.run.foes.thefts, 5 * FPS)
    assert gold.carried(game.world, 0) == 50
    if is_caught:
        game.slay(thief)
    else:
        game.run.foes.thefts[0].frames_left = 1
    check_world(game.play(THINKING).world)
    assert gold.of(game.world).lost == (0 if is_caught else 50) and not game.is_alive(thief)


def test_a_mimic_lies_still_in_plain_sight_until_a_hero_comes_close():
    game = on_the_road()
    mimic = game.foe("mimic", 13, behaviour=WANDERING)
    assert game.play(100).mind(mimic).behaviour == SLEEPING
    game.press("right:14").play_until(lambda: game.all(EnemyActed, act="reveal"), FPS)
    game.play_until(lambda: game.all(events.WoundUp, move="mimic_bite"), FPS)


def test_a_stalker_passes_the_tank_for_the_healer_until_it_is_taunted():
    game = on_the_road(guest(at=(6, 0), role="healer"), role="tank")
    stalker = game.foe("stalker", 13, behaviour=HUNTING)
    assert game.play(THINKING).mind(stalker).target == 1 and game.all(EnemyActed, act="mark")
    assert game.press("Y+up:1").play(THINKING + 8).mind(stalker).target == 0


def test_a_miniboss_wakes_for_a_hero_in_sight_and_is_no_floors_boss():
    game = on_the_road()
    theme = CATALOG[THEMES]["nest"]
    row = garrison.add_miniboss(game.world, theme, game.point(18, 0), LAND, Strength(1))
    assert game.play(10).body(row).act == ASLEEP
    game.place(0, game.point(14, 0)).play_until(lambda: game.all(events.WoundUp, body=row), 200)
    assert game.all(BossAppeared, boss=theme.miniboss)
    check_world(game.slay(row).play(3).world)
    assert not (game.run.foes.minibosses or game.all(BossBeaten))


def test_the_forgemaster_is_hurt_only_from_behind():
    for side, is_hurt in (1, False), (-1, True):
        game, fight = in_lair("forge", script="none:8 Y+right:1")
        boss = game.body(fight.body)
        game.place(0, (boss.x, boss.y + side * 2 * TILE)).play(12)
        assert (hurt(game, fight.body) > 0) == is_hurt


def test_a_boss_that_was_beaten_lately_is_neither_below_nor_behind_a_new_portal():
    game = TavernHarness(guest(dungeon=1))
    first = game.portal().theme
    usual = garrison.theme_below(CATALOG, first)
    game.run.recent_themes = [usual]
    game.beat_boss().take_exit(1, "stairs").play_until(lambda: game.portal().depth == 2)
    second = game.portal().theme
    assert second not in (first, usual, game.portal(RED).theme)
    game.beat_boss().take_exit(1, "home").play(2)
    assert game.portal().depth == 1 and game.portal().theme not in (first, usual, second)


def test_the_three_floors_of_a_dungeon_have_three_bosses():
    for first in CATALOG[THEMES]:
        second = garrison.theme_below(CATALOG, first)
        names = first, second, garrison.theme_below(CATALOG, second)
        assert len({CATALOG[THEMES][name].boss for name in names}) == len(names)
    game = TavernHarness(guest(dungeon=1), theme="quarry").beat_boss().take_exit(1, "stairs")
    game.play_until(lambda: game.portal().depth == 2)
    assert game.dungeon().boss.boss_id == CATALOG[THEMES][CATALOG[THEMES]["quarry"].below].boss


def test_a_boss_keeps_to_the_moves_of_its_phase():
    game, fight = in_lair("belfry")
    assert list(game.play(5).dungeon().boss.cooldowns) == ["bell_peal"]
    game.body(fight.body).hp //= 2
    assert game.play(5).all(PhaseBegan, phase=2)
    assert list(game.dungeon().boss.cooldowns) == ["bell_toll"]


@pytest.mark.parametrize("is_caught", [True, False])
def test_the_falling_bell_is_shared_and_thrown_back_or_else_hits_everyone(is_caught):
    game, fight = in_lair("belfry", 100, guest(dungeon=1, in_lair=True))
    soak, boss = mechanics.find(CATALOG, fight, Soak), start(game, fight, "soak").body(fight.body)
    for hero in (0, 1):
        game.place(hero, fight.circles[0] if is_caught else (boss.x, boss.y + TILE))
    fight.circle_frames = 1
    taken = [hit.damage for hit in game.play(1).all(Struck, type="magic") if hit.target < 2]
    assert taken == [soak.damage // 2 if is_caught else soak.miss_damage] * 2
    assert (hurt(game, fight.body) > 0) == is_caught


def test_the_bellkeeper_is_shielded_until_its_chimes_are_broken():
    game, fight = in_lair("belfry", 60)
    assert game.play(2).body(fight.body).damage_taken < ONE and len(fight.pylons) > 1
    assert game.slay(fight.pylons[0]).play(3).body(fight.body).damage_taken < ONE
    assert game.slay(*fight.pylons).play(4).dungeon().boss.stance == "dazed"


@pytest.mark.parametrize("is_broken", [True, False])
def test_a_channel_strikes_the_room_unless_enough_damage_breaks_it(is_broken):
    game, fight = in_lair("belfry", 30)
    channel = mechanics.find(CATALOG, fight, Channel)
    start(game, fight, "channel")
    fight.channel_frames = 2
    game.body(fight.body).hp -= game.body(fight.body).max_hp * channel.share // ONE * is_broken
    assert game.play(2).all(MechanicEnded, is_answered=is_broken)
    assert bool(game.all(Struck, target=0, damage=channel.damage)) != is_broken


def test_a_healer_lifts_the_hags_curse():
    game, fight = in_lair("mire", 100, guest(dungeon=1, in_lair=True, role="healer"))
    start(game, fight, "curse")
    ((victim, _),) = fight.curses
    assert statuses.has(game.play(FPS).world, victim, "withering")
    assert not statuses.has(game.press("Y+up:1", 1).play(5).world, victim, "withering")


@pytest.mark.parametrize("is_broken", [True, False])
def test_only_its_element_breaks_a_ward(is_broken):
    game, fight = in_lair("mire", 30)
    game.play(2)
    fight.wards += not is_broken
    assert (mechanics.ward_element(CATALOG, fight) == "fire") == is_broken
    fight.ward_hits = 1
    boss = game.body(fight.body)
    game.place(0, (boss.x - 3 * TILE, boss.y)).press(FIREBALL)
    game.play_until(lambda: game.all(Struck, target=fight.body, type="fire"), FPS)
    assert (fight.ward_hits == 0) == is_broken


def test_the_lords_uncaught_blow_hits_the_tavern_and_he_regains_no_lost_phase():
    game = TavernHarness(guest(at=(20, 0)), seconds_left=1).play(FPS)
    lord = CATALOG[BOSSES][config_of(CATALOG).lord]
    game.slay(game.run.invader.body).play(2)
    game.run.invader = garrison.spawn_boss(
        game.world, lord, lord.hp, game.point(0, 20), LAND, Strength(1)
    )
    garrison.wake_boss(game.world, game.run.invader)
    fight = game.play(5).run.foes.fights[0]
    start(game, fight, "soak")
    fight.circle_frames = 1
    assert hurt(game.play(1), game.run.tavern) > game.tavern.max_hp // 25
    body = game.body(fight.body)
    body.hp = body.max_hp * 70 // 100
    game.play(2).slay(0).play_until(lambda: game.all(PartyFell))
    assert 70 < 100 * body.hp // body.max_hp <= 75


@pytest.mark.slow
def test_a_bot_stands_in_the_circle_and_breaks_a_ward_with_its_element():
    game, fight = in_lair("belfry", script=TavernBot(0, "expert", 1))
    start(game, fight, "soak").play_until(lambda: not fight.circles)
    assert game.all(MechanicEnded, is_answered=True)
    game, fight = in_lair("mire", 30, script=TavernBot(0, "expert", 1))
    game.play_until(lambda: game.all(MechanicEnded, is_answered=True), 10 * FPS)


@pytest.mark.slow
def test_rollback_repeats_a_fight_with_behaviours_and_mechanics():
    heroes = guest(dungeon=1, in_lair=True), guest(at=(10, 0), role="healer")
    game = TavernHarness(*heroes, theme="belfry", session=SyncTestSession)
    game.body(game.dungeon().boss.body).hp //= 2
    for enemy in CATALOG[BEHAVIOURS]:
        game.foe(enemy, 12, behaviour=HUNTING)
    run = game.play(FPS).run
    assert run.foes.fights[0].pylons and run.foes.focus
