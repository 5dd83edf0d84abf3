"""The ladder: its screen, a lost fight, and the climb to the ending and the records."""

from support import input_scripts

from riftrune.modes.arena.ladder.fights import PLAYER
from riftrune.modes.arena.rules.breaks import ROUND_END_FRAMES
from riftrune.modes.arena.rules.mode import COUNTDOWN_FRAMES
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.screens.ladder.defeat import LOCKOUT_TICKS
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, START, UP, A, B, L, R
from riftrune.sim.combat import health
from riftrune.sim.units import FPS


def skip_countdown(couch):
    state_of(couch.game.top.world).phase_frames = COUNTDOWN_FRAMES - 1
    couch.tick(2)


def decide_fight(couch, wins):
    """Cuts a fight short: after a moment, one side is out of lives or at the winning score."""
    screen = couch.game.top
    skip_countdown(couch)
    couch.tick(FPS // 10)
    world, state = screen.world, state_of(screen.world)
    arena = world.mode
    winner = PLAYER if wins else PLAYER + 1
    if state.contest:
        state.contest.scores[winner] = arena.goal.points_to_win
    for player, team in enumerate(() if state.contest else arena.teams):
        if team != winner:
            state.standings[player].lives = 0
            health.remove(world, player)
    couch.play(input_scripts.wait_for(lambda: state.phase == "round_end"))
    state.phase_frames = ROUND_END_FRAMES
    couch.play(input_scripts.wait_for(lambda: couch.game.top is not screen))
    couch.tick(LOCKOUT_TICKS)


def win_fight(couch):
    couch.tap(START)
    decide_fight(couch, wins=True)


def ladder(couch):
    couch.choose("main.ladder")
    screen = couch.game.top
    for _ in screen.session.ladder:
        yield "ladder"
        couch.tap(R)
    couch.tap(B)
    couch.tick(FPS // 2)
    yield "ladder_countdown"
    decide_fight(couch, wins=False)
    yield "ladder_defeat"
    couch.tap(A, UP, B)
    yield "ladder_start_over"
    couch.tick(INPUT_LOCKOUT_TICKS)
    couch.tap(B, UP, UP, B)
    yield "ladder_profiles"
    couch.tap(A)
    # The other fights look no different from here.
    session = screen.session
    session.climbs.keep(session.climb.after_win(session.ladder[-3].rung, 500 * FPS, session.weapon))
    win_fight(couch)
    couch.tap(DOWN, DOWN)
    yield "ladder_top"
    couch.tap(L, R)
    win_fight(couch)
    couch.tick(INPUT_LOCKOUT_TICKS)
    yield "ladder_ending"
    couch.tap(B)
    couch.choose("ladder.records")
    yield "ladder_records"
    couch.tap(A, A)
