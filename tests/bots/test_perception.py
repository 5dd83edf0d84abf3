import pytest
from support.duel import Duel, cast, foe, hero

from riftrune.bots.levels import BOT_PROFILES, varied
from riftrune.bots.perception import Perception
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.rng import Rng

REACTION_FRAMES = {"beginner": 36, "normal": 21, "expert": 9, "master": 5}


def seen_by_hero(duel):
    return [
        sighting.body for sighting in Perception(0, Rng(1)).look(duel.world, duel.body()).opponents
    ]


def presses(level, other, ticks, before_tick=lambda world: None):
    duel, pressed = Duel({"bot": level, "at": (-10, -10)}, other, ticks=0), []
    for tick in range(1, ticks + 1):
        before_tick(duel.world)
        pressed.append(duel.until(tick).fighter().input_state.bits)
    return pressed


def test_timings_vary_by_a_fifth_either_way():
    rng = Rng(1)
    assert {varied(rng, 20) for _ in range(500)} == set(range(16, 25))


@pytest.mark.parametrize(("level", "frames"), REACTION_FRAMES.items())
def test_what_a_bot_knows_is_a_reaction_old(level, frames):
    duel, eyes, ages = (
        Duel(hero(), foe(5), ticks=0),
        Perception(BOT_PROFILES[level].reaction_frames, Rng(1)),
        set(),
    )
    for tick in range(1, 900):
        glance = eyes.look(duel.until(tick).world, duel.body())
        if glance:
            ages.add(tick - glance.tick)
    assert len(ages) > 1
    assert round(frames * 0.8) <= min(ages) and max(ages) <= round(frames * 1.2)


@pytest.mark.parametrize(("level", "frames"), REACTION_FRAMES.items())
def test_a_bot_answers_a_step_no_sooner_than_its_reaction(level, frames):
    up, down = (presses(level, foe(19, f"none:60 {way}:40"), 180) for way in ("up", "down"))
    unaware = 60 + round(frames * 0.8)
    assert up[:unaware] == down[:unaware]
    assert up != down


def test_a_blind_bot_still_sees_the_screen_as_a_person_does():
    duel = Duel(hero(), foe(8), ticks=1)
    statuses.apply(duel.world, 0, "blind")
    assert seen_by_hero(duel) == [1]


def test_a_bot_plays_the_same_wherever_an_unseen_foe_is():
    def hide(world):
        statuses.apply(world, 1, "invisibility")

    here, there = foe(8, aside=-2), foe(-2, aside=8)
    assert presses("master", here, 120, hide) == presses("master", there, 120, hide)
    assert presses("master", here, 120) != presses("master", there, 120)


def test_a_pillar_hides_a_foe():
    assert seen_by_hero(Duel(hero(), foe(8), ticks=1)) == [1]
    assert seen_by_hero(Duel(hero(), foe(8, aside=8), ticks=1)) == []


def test_steam_hides_a_foe():
    duel = Duel(hero(), foe(8, cast("steam_cloud")), ticks=1)
    assert seen_by_hero(duel) == [1]
    assert seen_by_hero(duel.until(60)) == []


def test_a_team_mate_is_no_foe():
    assert seen_by_hero(Duel(hero(team=1), foe(4, team=1), foe(8), ticks=1)) == [2]


def test_a_decoy_draws_a_bots_attacks():
    bot = {"bot": "normal", "at": (-10, -10)}
    duels = [Duel(bot, foe(12, cast("mirror_clone")), ticks=240, seed=seed) for seed in range(6)]
    first_victims = [hit.target for duel in duels for hit in duel.all(events.Hit)[:1]]
    assert first_victims.count(2) >= 4
