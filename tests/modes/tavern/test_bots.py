"""The Tavern's bots play by the same rules as people, and each knows its part."""

from itertools import count

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import ROAD, TavernHarness, guest

from riftrune.bots.levels import BOT_PROFILES
from riftrune.engine.inputs import bits_of
from riftrune.modes.tavern.bots import descents
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.events import (
    DungeonCleared,
    InvasionBeaten,
    PortalBroke,
    TrapTripped,
    Travelled,
)
from riftrune.modes.tavern.rules.heroes import items, loot
from riftrune.modes.tavern.rules.heroes.state import GroundItem, ItemUsed
from riftrune.modes.tavern.rules.levels import gain_xp, level_cost
from riftrune.sim import buttons, events
from riftrune.sim.geometry import length
from riftrune.sim.rows import FIRST_OF_CROWD, HUNTING, SLEEPING
from riftrune.sim.units import FPS, ONE, TILE

ROLES = "tank", "damage", "healer"
PAD = buttons.PLAYER_BITS & ~(buttons.LT | buttons.START | buttons.SELECT)


def bot(player=0, role="damage", level="expert", seed=1, **more):
    return guest(TavernBot(player, level, seed), role=role, **more)


def trio(level="expert", seed=1, **more):
    return [bot(player, role, level, seed, **more) for player, role in enumerate(ROLES)]


def escort(role="damage", script="", **person):
    """A person on the road, and a bot beside them."""
    return TavernHarness(guest(script, at=ROAD, **person), bot(1, role, at=(ROAD[0], 2)))


def apart(game, one=0, other=1):
    one, other = game.body(one), game.body(other)
    return length(one.x - other.x, one.y - other.y) / TILE


def used(game):
    return {event.ability for event in game.all(events.AbilityUsed)}


def pack(game, *names, player=1):
    hero = game.run.party.heroes[player]
    for name in names:
        items.stow(CATALOG, hero, items.new_item(CATALOG, name))
    return hero


def test_a_bot_only_presses_a_pad_and_its_presses_alone_give_the_same_run():
    pressed, player = [], TavernBot(0, "master", 1)

    def recorded(world):
        pressed.append(bits_of(player(world)))
        return pressed[-1]

    played = TavernHarness(guest(recorded, dungeon=1)).play(15 * FPS)
    assert played.run.kills and {bits & ~PAD for bits in pressed} == {buttons.BY_BOT}
    again = TavernHarness(guest(lambda world: pressed[world.state.tick], dungeon=1)).play(15 * FPS)
    assert again.world.checksum() == played.world.checksum()


def test_the_same_seed_gives_the_same_play_and_another_seed_does_not():
    first, again, other = (TavernHarness(bot(seed=seed)).play(8 * FPS) for seed in (1, 1, 2))
    assert first.world.checksum() == again.world.checksum() != other.world.checksum()


def test_a_bot_knows_nothing_of_what_the_fog_hides():
    def presses(is_emptied):
        game, player = TavernHarness(guest(dungeon=1)).play(FPS), TavernBot(0, "master", 1)
        for row in game.creatures(1) if is_emptied else ():
            body = game.body(row)
            if row >= FIRST_OF_CROWD and not fog.is_explored(game.world, (body.x, body.y)):
                body.traits = body.hp = 0
        pressed = []
        game.press(lambda world: pressed.append(bits_of(player(world))) or pressed[-1]).play(
            FPS // 2
        )
        return len(game.creatures(1)), pressed

    (many, one), (few, other) = presses(False), presses(True)
    assert many > few and one == other and any(bits & buttons.DIRECTIONS for bits in one)


@pytest.mark.slow
def test_a_party_breaks_a_portal_clears_its_dungeon_together_and_levels_up():
    game = TavernHarness(*trio())
    game.play_until(lambda: game.run.level == 2, 300 * FPS)
    (broke,), (cleared,) = game.all(PortalBroke), game.all(DungeonCleared)
    assert broke.floor == cleared.floor != floors.RED
    assert floors.heroes_on(game.world, cleared.floor) == [0, 1, 2]
    assert not [death for death in game.all(events.Death) if death.fell]


@pytest.mark.slow
@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_bot_finds_the_lair_without_a_fall_or_a_trap(level):
    seeds = count(10 * list(BOT_PROFILES).index(level))
    games = (TavernHarness(bot(level=level, dungeon=1), seed=seed) for seed in seeds)
    game = next(game for game in games if game.dungeon().traps).empty(1)
    lair, body = game.dungeon().rooms[-1], game.body(0)
    game.log.clear()
    game.play_until(lambda: lair.holds(body.x, body.y), 150 * FPS)
    assert not game.all(TrapTripped) and not game.run.seats[0].deaths


def test_a_tank_taunts_a_foe_off_a_friend():
    game = escort("tank")
    foe = game.foe("brute", ROAD[0] + 2, -1, HUNTING, hp=5000)
    game.run.party.heroes[0].threat = 500 * ONE
    assert game.play(8).mind(foe).target == 0
    assert game.play(2 * FPS).mind(foe).target == 1 and "taunt" in used(game)


def test_a_healer_heals_only_the_hurt():
    hurt, well = escort("healer", hp=30 * ONE).play(FPS), escort("healer").play(FPS)
    assert "mending_wave" in used(hurt) - used(well) and hurt.body(0).hp >= 60 * ONE


def test_a_healer_shields_a_friend_under_attack():
    game = escort("healer")
    game.foe("brute", ROAD[0] + 2, -1, HUNTING, hp=5000)
    game.body(0).shield = game.run.party.heroes[0].calm_frames = 0
    game.play_until(lambda: "group_shield" in used(game), FPS)
    assert game.play(1).body(0).shield > 25 * ONE


def test_a_striker_bursts():
    game = escort()
    foe = game.foe("brute", ROAD[0] + 5, 0, HUNTING, hp=5000)
    assert "burst" in used(game.play(2 * FPS)) and game.body(foe).hp < 4940 * ONE


def test_better_loot_is_fetched_equipped_and_upgraded_and_worse_is_salvaged():
    game = escort()
    hero = pack(game, "dagger")
    loot.leave(game.world, GroundItem(items.new_item(CATALOG, "runeblade"), *game.point(14, 0), 1))
    game.play(8 * FPS)
    pack(game, "upgrade_scroll")
    game.play(4 * FPS)
    assert (hero.worn[0].id, hero.worn[0].upgrades, hero.menu) == ("runeblade", 1, None)
    assert [item.id for item in hero.bag] == ["healing_potion"] and hero.scrap


def test_a_wand_is_used_in_a_fight_and_a_potion_in_need():
    game = escort()
    pack(game, "missile_wand")
    for portal in game.run.portals:  # a stray missile would bring out its defenders
        game.body(portal.body).invulnerable_until = 100 * FPS
    foe = game.play(3 * FPS).foe("brute", ROAD[0] + 5, 0, HUNTING, hp=5000)
    assert {use.item for use in game.play(3 * FPS).all(ItemUsed)} == {"missile_wand"}
    game.slay(foe).body(1).hp = 20 * ONE
    assert game.play(4 * FPS).all(ItemUsed)[-1].item == "healing_potion"


def test_bots_follow_a_person_and_start_nothing_themselves():
    game = escort(script="right:90 down:20")
    sleeper = game.foe("brute", ROAD[0] + 3, -8, SLEEPING)
    assert apart(game.play(10 * FPS)) < 4 and game.body(0).x > game.point(18, 0)[0]
    assert game.mind(sleeper).behaviour == SLEEPING
    assert not any(portal.defender_waves for portal in game.run.portals)


def test_a_bot_helps_with_a_persons_portal_and_follows_in_and_out():
    game = TavernHarness(guest(), bot(1, "tank", "master"))
    portal, (x, y) = game.portal(2), game.portal(2).at
    game.place(0, (x + 4 * TILE, y)).body(portal.body).hp = 100 * ONE
    game.body(0).invulnerable_until = 100 * FPS
    game.play_until(lambda: portal.stage == "open", 60 * FPS).empty(floors.LAND).empty(2)
    assert not game.play(3 * FPS).all(Travelled)
    game.enter(2).play_until(lambda: game.floor(1) == 2, 5 * FPS)
    game.place(0, game.dungeon(2).stairs).play_until(lambda: game.floor(1) == floors.LAND, 9 * FPS)


@pytest.mark.parametrize(
    ("level", "red_level", "minutes_left", "is_time"),
    [(1, 1, 60, False), (2, 1, 50, False), (3, 1, 50, True), (7, 6, 50, True), (1, 1, 20, True)],
)
def test_red_is_tried_with_a_lead_or_when_levels_are_dear_or_time_is_short(
    level, red_level, minutes_left, is_time
):
    game = TavernHarness(level=red_level, seconds_left=60 * minutes_left)
    game.run.party.level = level
    assert descents.next_portal(game.world).is_red == is_time


@pytest.mark.slow
def test_bots_leave_their_dungeon_to_beat_an_invasion():
    game = TavernHarness(*trio(dungeon=1), seconds_left=1)
    for _ in range(5):
        gain_xp(game.world, game.run, level_cost(game.run.level) - game.run.xp)
    game.play_until(lambda: game.all(InvasionBeaten), 90 * FPS)
    assert game.run.wave == 2


def test_a_fallen_bot_that_nobody_has_revived_returns_to_its_friends():
    game = TavernHarness(*trio(dungeon=1)).empty(1)
    game.place(0, floors.lair_of(game.world, 1).centre).slay(0).play(2)
    game.run.seats[0].respawn_frames = 1
    game.play_until(lambda: floors.is_home(game.world, 0), 2)
    game.play_until(lambda: game.floor(0) == 1 and apart(game) < 5, 20 * FPS)


@pytest.mark.slow
def test_a_bot_plays_on_after_being_set_back_in_time():
    game = TavernHarness(bot()).play(FPS)
    earlier = game.world.snapshot()
    game.play(10 * FPS).world.restore(earlier)
    assert not any(portal.defender_waves for portal in game.run.portals)
    assert any(portal.defender_waves for portal in game.play(5 * FPS).run.portals)


@pytest.mark.parametrize("script", ["X:60", "X:35 up:2 R:2", "R:12 R+down:48", "Y:10 B:50"])
def test_a_bot_takes_over_a_seat_whatever_was_held(script):
    game = TavernHarness(guest(script)).play(FPS - 1).press(TavernBot(0, "normal", 1)).play(8 * FPS)
    assert any(portal.defender_waves for portal in game.run.portals)
