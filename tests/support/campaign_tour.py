"""A walk through the campaign's signs, its victory and its summary, with one pad."""

from support import input_scripts
from support.tavern_tour import set_out, state_of

from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules.portals import exits, lifecycle
from riftrune.modes.tavern.rules.state import VICTORY_FRAMES, WaveLog
from riftrune.modes.tavern.screens.options import rules_of
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import A, B, Y
from riftrune.sim.combat import health
from riftrune.sim.units import FPS, TILE


def win(couch, run):
    """The last wave's invaders die as they come."""
    world, state = run.world, state_of(run)
    state.wave, state.frames_left = campaign.wave_count(world.catalog), 1
    while state.phase != "won":
        assert state.campaign and state.phase in ("wave", "invasion")
        lifecycle.kill_creatures(world, floors.LAND)
        couch.tick(1)


def tour(couch):
    couch.choose("main.tavern")
    if not rules_of(couch.game.services).campaign:  # as an earlier walk has left it
        couch.choose("inn.kind")
    couch.choose("camp.new")
    run = set_out(couch)
    world, state = run.world, state_of(run)
    hero, portal = world.bodies.at[0], state.portals[0]
    portal.twist, portal.growth, portal.reward = "crumbling", 3, "repair"
    lifecycle.break_open(world, state, portal)
    health.place(world, hero, (portal.at[0], portal.at[1] + 2 * TILE))
    couch.tick(40)
    yield "portal_sign"
    health.place(world, hero, portal.at)
    couch.play(input_scripts.wait_for(lambda: floors.of(world, 0)))
    health.place(world, hero, floors.lair_of(world, 1).centre)
    health.kill(world, portal.dungeon.boss.body)
    couch.tick(exits.OPENING_FRAMES)
    yield "exits"
    theme, state.frames = portal.theme, 3700 * FPS
    state.logs = [
        WaveLog(n, (n - 1) * 700 * FPS, 3 * n, n, 3, theme, n % 2, n > 2, 20 * n)
        for n in (1, 2, 3, 4)
    ]
    win(couch, run)
    state.phase_frames = VICTORY_FRAMES - 40
    couch.tick(30)
    yield "victory"
    couch.wait_for("SummaryScreen")
    couch.tick(INPUT_LOCKOUT_TICKS + FPS)
    input_scripts.dismiss_toasts(couch.game)
    yield "campaign_won"
    couch.tap(Y)
    yield "campaign_gear"
    couch.tap(B)
    yield "inn_next_tier"
    couch.tap(A)
