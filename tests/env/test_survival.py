"""Survival's environment: what an agent sees of a run, takes from an offer, and is paid."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test
from pytest import approx
from support.agents import held, started, step

from riftrune.env import SURVIVAL_FIELDS, parallel_env
from riftrune.modes.survival.rules import levels, rewards
from riftrune.sim.combat import health
from riftrune.sim.crowd import spawns
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import ONE, TILE

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def seen(env):
    return dict(zip(SURVIVAL_FIELDS, env.state().tolist(), strict=False))


@pytest.mark.slow
def test_both_libraries_checkers_pass():
    check_env(gymnasium.make("riftrune/Survival-v0").unwrapped, skip_render_check=True)
    parallel_api_test(parallel_env("survival", 4, actions="discrete"), num_cycles=20)


def test_an_agent_sees_enemies_allies_pickups_and_the_run():
    env, world = started(2, mode="survival", wave=3)
    me = world.bodies.at[0]
    spawns.spawn(world, next(iter(world.catalog.enemies)), (me.x, me.y + 5 * TILE), 2, 0)
    heart = next(n for n, one in enumerate(world.catalog.pickups) if one.heals_percent)
    rewards.leave_drop(world, heart, (me.x - 4 * TILE, me.y))
    expected = {
        "foe0.y": 0.5,
        "enemy1.y": 0.5,
        "enemy1.health_share": 1,
        "enemy2.present": 0,
        "ring1.2": 0.1,
        "ring0.2": 0,
        "large0.present": 0,
        "ally0.x": 0.2,
        "ally1.present": 0,
        "pickup0.toward_x": -1,
        "pickup0.heals": 1,
        "run.wave": 0.03,
        "run.enemies": 0.002,
        "run.health_share": 1,
    }
    values = seen(env)
    assert {name: values[name] for name in expected} == approx(expected, abs=1e-3)


@pytest.mark.parametrize(("names", "card"), [(["left"], 0), (["B"], 1), (["right", "up"], 2)])
def test_an_offer_takes_one_step_whose_direction_picks_the_card(names, card):
    env, world = started(1, mode="survival", frame_skip=4)
    state = world.mode.state
    levels.gain(world, state, levels.cost_of(1) + levels.cost_of(2) // 2)
    info = step(env)[4]["player_0"]
    assert info["reward_parts"]["experience"] == approx(1.5)
    assert len(info["offer"]) == sum(seen(env)[f"card{n}.present"] for n in range(3)) == 3
    taken, frames = state.survivors[0].offer[card], state.frames
    assert step(env, player_0=held(*names))[4]["player_0"]["offer"] == ()
    held_cards = state.survivors[0].skills | state.survivors[0].boons
    assert (held_cards[taken.id], state.frames) == (taken.rank, frames)


def test_who_is_down_stays_in_until_nobody_stands():
    env, world = started(2, mode="survival")
    for seat, is_over in enumerate((False, True)):
        health.apply_damage(world, seat, 10_000 * ONE, NOBODY)
        _, paid, terminated, _, infos = step(env)
        assert (paid[f"player_{seat}"], [*terminated.values()]) == (-2, [is_over] * 2)
        assert infos[f"player_{seat}"]["killer"] == -1
    assert (infos["player_0"]["won"], env.agents) == (False, [])


def test_a_cleared_wave_pays_one_and_a_won_run_ends():
    env, world = started(1, mode="survival")
    world.mode.state.waves_cleared, world.mode.state.is_won = 1, True
    _, paid, terminated, _, infos = step(env)
    assert (paid["player_0"], terminated["player_0"], infos["player_0"]["won"]) == (11, True, True)
