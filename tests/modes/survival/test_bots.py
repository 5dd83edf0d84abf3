"""Survival's bots play by the same rules as people, and know what each threat asks for."""

import pytest
from support.boss_harness import BossHarness, in_maze
from support.survival_harness import CATALOG, SurvivalHarness, survivor, tough

from riftrune.bots.levels import BOT_PROFILES
from riftrune.engine.inputs import bits_of
from riftrune.modes.coop.rules.bosses.state import BossLanded, BossTookOff
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules import rewards
from riftrune.modes.survival.rules.builds import drafting
from riftrune.modes.survival.rules.state import (
    CardPicked,
    MazeSolved,
    MazeTimedOut,
    Option,
    PickedUp,
    Revived,
)
from riftrune.sim import buttons, events
from riftrune.sim.units import FPS, ONE

HOTBAR = {"chain_lightning": 1, "trap": 1, "gas_cloud": 1}
NOT_FOR_BOTS = ~buttons.PLAYER_BITS | buttons.LT | buttons.START | buttons.SELECT


def bot(level="master", player=0, seed=1):
    return SurvivalBot(player, level, seed)


def horde(player, **rules):
    return SurvivalHarness(
        tough(player, skills=HOTBAR), wave=43, spawns=True, earns_xp=True, **rules
    )


def recorded(player, pressed):
    return lambda world: pressed.append(bits_of(player(world))) or pressed[-1]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["normal", "master"])
def test_a_bot_only_presses_a_pad_and_its_presses_alone_give_the_same_run(level):
    pressed = []
    played = horde(recorded(bot(level), pressed)).play(10 * FPS)
    assert played.run.kills and not any(bits & NOT_FOR_BOTS for bits in pressed)
    again = horde(lambda world: pressed[world.state.tick]).play(10 * FPS)
    assert again.world.checksum() == played.world.checksum()


def test_the_same_seed_gives_the_same_play_and_another_seed_does_not():
    first, again, other = (horde(bot("normal", seed=s)).play(6 * FPS) for s in (1, 1, 2))
    assert first.world.checksum() == again.world.checksum() != other.world.checksum()


@pytest.mark.slow
def test_a_better_level_lasts_longer():
    def frames_lived(level, boss):
        game = BossHarness(boss, survivor(bot(level), at=(0, 6)))
        game.play_until(lambda: game.run.phase != "boss" or game.tick == 40 * FPS, 41 * FPS)
        return game.tick

    beginner, normal, master = (
        sum(frames_lived(level, boss) for boss in ("kraken", "frost_giant", "necromancer"))
        for level in ("beginner", "normal", "master")
    )
    assert beginner < normal < master


@pytest.mark.slow
def test_a_master_casts_many_spells_and_uses_its_hotbar_and_ultimate():
    game = horde(bot()).play(25 * FPS)
    assert len({cast.spell for cast in game.all(events.Cast)}) >= 4
    assert {*HOTBAR, "nova"} <= set(game.used())
    assert len(game.all(events.Fizzle)) * 4 < len(game.all(events.Cast))


def test_quick_swings_of_a_slow_weapon_leave_room_for_spells():
    fast = {"skills": {"haste": 5}, "workshop": {"tempo": 5}}
    game = BossHarness("golem", tough(bot(), at=(0, 3), weapon="shield_arm", **fast), only=[])
    assert len(game.play(10 * FPS).all(events.Cast)) >= 6


def test_a_bot_takes_an_evolution_wherever_it_lies():
    for place in range(drafting.OFFERED):
        game = SurvivalHarness(survivor(bot("normal"), skills={"fireball": 5})).play(1)
        seat = game.run.survivors[0]
        seat.picks, seat.offer = 1, [Option("skill", "might", 1), Option("skill", "vigor", 1)]
        seat.offer.insert(place, Option("skill", "comet", 1))
        assert [card.skill for card in game.play(40).all(CardPicked)] == ["comet"]


def test_a_bot_forges_when_all_is_quiet():
    game = SurvivalHarness(survivor(bot()))
    game.world.state.fighters[0].materials = 9
    fighter = game.play(2 * FPS).world.state.fighters[0]
    assert (fighter.nodes, fighter.is_crafting) == ({"blade": 2}, False)


@pytest.mark.parametrize(("hp", "taken"), [(30, ["heart"]), (100, [])])
def test_a_heart_is_fetched_only_when_it_is_needed(hp, taken):
    game = SurvivalHarness(survivor(bot(), hp=hp))
    kind = [pickup.id for pickup in CATALOG.pickups].index("heart")
    rewards.leave_drop(game.world, kind, game.point(-8, 3))
    assert [event.pickup for event in game.play(3 * FPS).all(PickedUp)] == taken


def test_a_bot_walks_round_a_wall_to_the_last_enemy():
    game = SurvivalHarness(tough(bot("normal")))
    game.wall(3, -4, 4)
    game.put("turret", 6)
    assert game.play(12 * FPS).enemies() == []


@pytest.mark.slow
@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_maze_is_solved_in_time(level):
    game = in_maze(tough(bot(level)), wave=5)
    game.play_until(lambda: game.run.phase == "rest", limit=75 * FPS)
    assert (len(game.all(MazeSolved)), game.all(MazeTimedOut)) == (1, [])


def facing(boss, move, player):
    return BossHarness(boss, tough(player, at=(0, 3.5)), only=[move]).play(16 * FPS)


@pytest.mark.parametrize(
    ("boss", "move"),
    [
        ("golem", "golem_ring"),
        ("kraken", "kraken_sweep"),
        ("frost_giant", "giant_stomp"),
        ("dragon", "dragon_breath"),
    ],
)
def test_a_low_attack_is_hopped(boss, move):
    idle, played = facing(boss, move, ""), facing(boss, move, bot())
    assert idle.taken(move) and played.starts(move) and played.all(events.Dodge)
    assert played.taken(move) == []


@pytest.mark.parametrize(("boss", "move"), [("golem", "golem_slam"), ("kraken", "kraken_ink")])
def test_a_mark_on_the_floor_is_left(boss, move):
    idle, played = facing(boss, move, ""), facing(boss, move, bot())
    assert idle.taken(move) and played.starts(move)
    assert played.taken(move) == []


def test_the_minotaur_is_struck_from_behind():
    game = BossHarness("minotaur", tough(bot(), at=(0, 6)), only=[]).play(10 * FPS)
    assert len(game.cuts()) > 5 and len(game.cuts()) > len(game.all(events.Blocked))


def test_no_spell_is_wasted_on_the_dragon_in_the_air():
    game = BossHarness("dragon", tough(bot(), at=(0, 6))).play(1)
    game.play_until(lambda: game.foe.stance == "air").play(FPS // 2)
    casts = len(game.all(events.Cast))
    game.play_until(lambda: game.foe.stance == "ground")
    assert game.all(BossTookOff) and game.all(BossLanded) and len(game.all(events.Cast)) == casts
    assert len(game.play(4 * FPS).all(events.Cast)) > casts


def test_a_partner_keeps_up_with_a_person():
    game = SurvivalHarness(
        survivor("right:80 down:80"), survivor(bot("normal", player=1), at=(-2, 0))
    )
    assert game.play(5 * FPS).gap(1) < 8


@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_fallen_friend_is_revived(level):
    game = SurvivalHarness(survivor(hp=1), survivor(bot(level, player=1), at=(-10, 4)))
    game.swarm("spider", 6, 1)
    assert game.play(10 * FPS).all(Revived) == [Revived(0, 1)]


@pytest.mark.slow
def test_a_bot_plays_on_after_being_set_back_in_time():
    game = horde(bot()).play(3 * FPS)
    earlier = game.world.snapshot()
    game.play(10 * FPS).world.restore(earlier)
    casts = len(game.all(events.Cast))
    assert len(game.play(4 * FPS).all(events.Cast)) > casts


@pytest.mark.parametrize("script", ["X:60", "R:12 R+down:48", "Y:10 B:50"])
def test_a_bot_takes_over_a_seat_whatever_was_held(script):
    game = SurvivalHarness(tough(script)).play(FPS - 1)
    dummy = game.dummy(5)
    assert game.press(bot("normal")).play(3 * FPS).body(dummy).hp < 100_000 * ONE
    assert not game.world.state.fighters[0].is_crafting


def test_a_bot_that_has_just_tapped_its_hotbar_waits_before_it_banishes():
    run = SurvivalHarness(tough("Y:2 none:2 Y:2", workshop={"exile": 1})).play(7).press(bot())
    own = run.run.survivors[0]
    own.picks, own.offer = 1, [Option("skill", name, 1) for name in ("tithe", "gale", "thorns")]
    run.play_until(lambda: not own.offer, limit=200)
    assert own.tokens_spent == {"banishments": 1}
