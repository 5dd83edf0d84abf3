"""The Tavern's bots play by the same rules as people, and each knows its part."""

import pytest
from support.fray import CATALOG
from support.realm import ROAD, Realm, guest

from riftrune.bots.levels import SKILLS
from riftrune.modes.tavern.bots import party
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import floors, fog, land, progress
from riftrune.modes.tavern.rules.events import (
    DungeonCleared,
    InvasionBeaten,
    PortalBroke,
    TrapTripped,
    Travelled,
)
from riftrune.modes.tavern.rules.heroes import items, loot
from riftrune.modes.tavern.rules.heroes.state import GroundItem, ItemUsed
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
    return Realm(guest(script, at=ROAD, **person), bot(1, role, at=(ROAD[0], 2)))


def apart(realm, one=0, other=1):
    one, other = realm.body(one), realm.body(other)
    return length(one.x - other.x, one.y - other.y) / TILE


def used(realm):
    return {event.ability for event in realm.all(events.AbilityUsed)}


def pack(realm, *names, player=1):
    hero = realm.run.party.heroes[player]
    for name in names:
        items.stow(CATALOG, hero, items.new_item(CATALOG, name))
    return hero


def test_a_bot_only_presses_a_pad_and_its_presses_alone_give_the_same_run():
    pressed, player = [], TavernBot(0, "master", 1)

    def recorded(world):
        pressed.append(player(world))
        return pressed[-1]

    played = Realm(guest(recorded, dungeon=1)).play(15 * FPS)
    assert played.run.kills and {bits & ~PAD for bits in pressed} == {buttons.BY_BOT}
    again = Realm(guest(lambda world: pressed[world.state.tick], dungeon=1)).play(15 * FPS)
    assert again.world.checksum() == played.world.checksum()


def test_the_same_seed_gives_the_same_play_and_another_seed_does_not():
    first, again, other = (Realm(bot(seed=seed)).play(8 * FPS) for seed in (1, 1, 2))
    assert first.world.checksum() == again.world.checksum() != other.world.checksum()


def test_a_bot_knows_nothing_of_what_the_fog_hides():
    def presses(is_emptied):
        realm, player = Realm(guest(dungeon=1)).play(FPS), TavernBot(0, "master", 1)
        for row in realm.creatures(1) if is_emptied else ():
            body = realm.body(row)
            if row >= FIRST_OF_CROWD and not fog.is_explored(realm.world, (body.x, body.y)):
                body.traits = body.hp = 0
        pressed = []
        realm.press(lambda world: pressed.append(player(world)) or pressed[-1]).play(FPS // 2)
        return len(realm.creatures(1)), pressed

    (many, one), (few, other) = presses(False), presses(True)
    assert many > few and one == other and any(bits & buttons.DIRECTIONS for bits in one)


@pytest.mark.slow
def test_a_party_breaks_a_portal_clears_its_dungeon_together_and_levels_up():
    realm = Realm(*trio())
    realm.play_until(lambda: realm.run.level == 2, 300 * FPS)
    (broke,), (cleared,) = realm.all(PortalBroke), realm.all(DungeonCleared)
    assert broke.floor == cleared.floor != floors.RED
    assert floors.heroes_on(realm.world, cleared.floor) == [0, 1, 2]
    assert not [death for death in realm.all(events.Death) if death.fell]


@pytest.mark.parametrize("level", SKILLS)
def test_a_bot_finds_the_lair_without_a_fall_or_a_trap(level):
    realm = Realm(bot(level=level, dungeon=1), seed=list(SKILLS).index(level)).empty(1)
    lair, body = realm.dungeon().rooms[-1], realm.body(0)
    realm.log.clear()
    realm.play_until(lambda: lair.holds(body.x, body.y), 90 * FPS)
    assert realm.dungeon().traps and not realm.all(TrapTripped) and not realm.run.seats[0].deaths


def test_a_tank_taunts_a_foe_off_a_friend():
    realm = escort("tank")
    foe = realm.foe("brute", ROAD[0] + 2, -1, HUNTING, hp=5000)
    realm.run.party.heroes[0].threat = 500 * ONE
    assert realm.play(8).mind(foe).target == 0
    assert realm.play(2 * FPS).mind(foe).target == 1 and "taunt" in used(realm)


def test_a_healer_heals_only_the_hurt():
    hurt, well = escort("healer", hp=30 * ONE).play(FPS), escort("healer").play(FPS)
    assert "mending_wave" in used(hurt) - used(well) and hurt.body(0).hp >= 60 * ONE


def test_a_healer_shields_a_friend_under_attack():
    realm = escort("healer")
    realm.foe("brute", ROAD[0] + 2, -1, HUNTING, hp=5000)
    realm.body(0).shield = realm.run.party.heroes[0].calm_frames = 0
    realm.play_until(lambda: "group_shield" in used(realm), FPS)
    assert realm.play(1).body(0).shield > 25 * ONE


def test_a_striker_bursts():
    realm = escort()
    foe = realm.foe("brute", ROAD[0] + 5, 0, HUNTING, hp=5000)
    assert "burst" in used(realm.play(2 * FPS)) and realm.body(foe).hp < 4940 * ONE


def test_better_loot_is_fetched_equipped_and_upgraded_and_worse_is_salvaged():
    realm = escort()
    hero = pack(realm, "dagger")
    loot.leave(
        realm.world, GroundItem(items.new_item(CATALOG, "runeblade"), *realm.point(14, 0), 1)
    )
    realm.play(8 * FPS)
    pack(realm, "upgrade_scroll")
    realm.play(4 * FPS)
    assert (hero.worn[0].id, hero.worn[0].upgrades, hero.menu) == ("runeblade", 1, None)
    assert [item.id for item in hero.bag] == ["healing_potion"] and hero.scrap


def test_a_wand_is_used_in_a_fight_and_a_potion_in_need():
    realm = escort()
    pack(realm, "missile_wand")
    foe = realm.play(3 * FPS).foe("brute", ROAD[0] + 5, 0, HUNTING, hp=5000)
    assert {use.item for use in realm.play(3 * FPS).all(ItemUsed)} == {"missile_wand"}
    realm.slay(foe).body(1).hp = 20 * ONE
    assert realm.play(4 * FPS).all(ItemUsed)[-1].item == "healing_potion"


def test_bots_follow_a_person_and_start_nothing_themselves():
    realm = escort(script="right:90 down:20")
    sleeper = realm.foe("brute", ROAD[0] + 3, -8, SLEEPING)
    assert apart(realm.play(10 * FPS)) < 4 and realm.body(0).x > realm.point(18, 0)[0]
    assert realm.mind(sleeper).behaviour == SLEEPING
    assert not any(portal.defender_waves for portal in realm.run.portals)


def test_a_bot_helps_with_a_persons_portal_and_follows_in_and_out():
    realm = Realm(guest(), bot(1, "tank", "master"))
    portal, (x, y) = realm.portal(2), realm.portal(2).at
    realm.place(0, (x + 4 * TILE, y)).body(portal.body).hp = 100 * ONE
    realm.body(0).invulnerable_until = 100 * FPS
    realm.play_until(lambda: portal.stage == "open", 60 * FPS).empty(floors.LAND).empty(2)
    assert not realm.play(3 * FPS).all(Travelled)
    realm.enter(2).play_until(lambda: realm.floor(1) == 2, 5 * FPS)
    realm.place(0, realm.dungeon(2).stairs).play_until(
        lambda: realm.floor(1) == floors.LAND, 9 * FPS
    )


@pytest.mark.parametrize(
    ("level", "red_level", "minutes_left", "is_time"),
    [(1, 1, 60, False), (2, 1, 50, False), (3, 1, 50, True), (7, 6, 50, True), (1, 1, 20, True)],
)
def test_red_is_tried_with_a_lead_or_when_levels_are_dear_or_time_is_short(
    level, red_level, minutes_left, is_time
):
    realm = Realm(level=red_level, seconds_left=60 * minutes_left)
    realm.run.party.level = level
    assert party.next_portal(realm.world).is_red == is_time


def test_bots_leave_their_dungeon_to_beat_an_invasion():
    realm = Realm(*trio(dungeon=1), seconds_left=1)
    for _ in range(5):
        realm.run.xp = progress.cost_of(realm.run.level) - 1
        progress.reward(realm.world, realm.run, realm.portal(2))
    realm.play_until(lambda: realm.all(InvasionBeaten), 90 * FPS)
    assert realm.run.wave == 2


def test_a_fallen_bot_returns_to_its_friends():
    realm = Realm(*trio(dungeon=1)).empty(1).slay(0).play(2)
    realm.play_until(lambda: land.is_home(realm.world, 0), 9 * FPS)
    realm.play_until(lambda: realm.floor(0) == 1 and apart(realm) < 5, 20 * FPS)


@pytest.mark.slow
def test_a_bot_plays_on_after_being_set_back_in_time():
    realm = Realm(bot()).play(FPS)
    earlier = realm.world.snapshot()
    realm.play(10 * FPS).world.restore(earlier)
    assert not any(portal.defender_waves for portal in realm.run.portals)
    assert any(portal.defender_waves for portal in realm.play(5 * FPS).run.portals)


@pytest.mark.parametrize("script", ["X:60", "X:35 up:2 R:2", "R:12 R+down:48", "Y:10 B:50"])
def test_a_bot_takes_over_a_seat_whatever_was_held(script):
    realm = Realm(guest(script)).play(FPS - 1).press(TavernBot(0, "normal", 1)).play(8 * FPS)
    assert any(portal.defender_waves for portal in realm.run.portals)
