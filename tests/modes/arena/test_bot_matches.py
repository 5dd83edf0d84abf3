from itertools import pairwise

import pytest
from support.duel import Duel

from riftrune.bots.levels import BOT_PROFILES
from riftrune.content.loader import built_in_catalog
from riftrune.engine.inputs import bits_of
from riftrune.match.session import SyncTestSession
from riftrune.sim import buttons, events
from riftrune.sim.geometry import BY_BUTTONS, dot
from riftrune.sim.units import FPS
from riftrune.sim.world import step

ARENAS, WEAPONS = list(built_in_catalog().plain_arenas), list(built_in_catalog().weapons)
ALL_LEVELS = [
    {"bot": level, "weapon": weapon} for level, weapon in zip(BOT_PROFILES, WEAPONS, strict=False)
]

PAD = buttons.DIRECTIONS | buttons.SHOULDERS | buttons.A | buttons.B | buttons.X | buttons.Y
PAD |= buttons.RT
STICK = buttons.aim_bits(buttons.AIM_STEPS - 1)


def play_out(duel, minutes=5):
    while duel.match.phase != "score":
        assert duel.world.state.tick < minutes * 60 * FPS
        duel.until(duel.world.state.tick + FPS)
    return duel


def test_bots_press_only_what_a_pad_can_and_leave_the_world_alone():
    session = Duel(*ALL_LEVELS, lives=3, ticks=0).session
    pressed = 0
    for _ in range(30 * FPS):
        before = session.world.checksum()
        inputs = session.poll()
        assert session.world.checksum() == before
        for bits in map(bits_of, inputs):
            pressed |= bits
            assert bits & buttons.DIRECTIONS in (0, *BY_BUTTONS)
        step(session.world, inputs)
    assert pressed == PAD | STICK | buttons.AUTO_LOCK


def test_the_same_seed_gives_the_same_match_and_another_seed_another():
    first, again, other = (Duel(*ALL_LEVELS, seed=seed, ticks=600) for seed in (1, 1, 2))
    assert first.log == again.log != other.log


@pytest.mark.slow
@pytest.mark.parametrize("arena", ARENAS)
def test_four_masters_pass_the_sync_test(arena):
    duel = Duel(*[{"bot": "master", "weapon": w} for w in WEAPONS[1:]], arena=arena, ticks=360)
    duel.session = SyncTestSession(duel.world, duel.session.players)
    assert duel.until(720).all(events.Hit)


def test_a_bot_fights_on_after_the_world_is_set_far_back():
    duel = Duel({"bot": "normal"}, {"hp": 10_000}, ticks=0)
    start = duel.world.snapshot()
    duel.until(20 * FPS).world.restore(start)
    duel.log.clear()
    assert duel.until(15 * FPS).all(events.Hit)


@pytest.mark.parametrize("arena", ARENAS)
def test_a_team_match_with_respawns_ends(arena):
    # The Expert and the Master are one team.
    players = [player | {"team": seat // 2} for seat, player in enumerate(ALL_LEVELS)]
    duel = play_out(Duel(*players, arena=arena, lives=2, best_of=1, skip_countdown=False, ticks=0))
    assert duel.match.winner == duel.body(3).team


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(BOT_PROFILES)))
def test_each_level_beats_the_one_below(weaker, stronger):
    wins = 0
    for seed in range(16):
        seat = seed // 4 % 2
        players = [{"bot": level, "weapon": WEAPONS[seed % 5]} for level in (weaker, weaker)]
        players[seat]["bot"] = stronger
        duel = Duel(*players, arena=ARENAS[seed % 4], seed=seed, best_of=1, ticks=0)
        wins += play_out(duel).match.winner == seat
    assert wins >= 11


@pytest.mark.parametrize("level", BOT_PROFILES)
def test_a_walking_bot_does_not_jitter(level):
    duel = Duel({"bot": level}, {"bot": level}, arena="collapsed_foundry", lives=9, ticks=0)
    walk = []
    for tick in range(1, 30 * FPS):
        input_state = duel.until(tick).fighter().input_state
        state = duel.world.state
        # A sidestep or a dodge may turn sharply.
        is_pressed = state.shot_count or state.telegraphs or duel.fighter(1).action
        is_busy = input_state.bits & (buttons.SHOULDERS | buttons.A) or duel.fighter().dodge_frames
        walk.append(0 if is_pressed or is_busy else input_state.direction)
    turns = [dot(BY_BUTTONS[a], BY_BUTTONS[b]) for a, b in pairwise(walk) if a and b and a != b]
    assert 0 < len(turns) < 3 * 30
    assert sum(turn < 0 for turn in turns) < 10
