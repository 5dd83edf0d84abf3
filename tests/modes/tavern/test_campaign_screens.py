"""Choosing the campaign, its tiers and Endless, and what a win adds to the profile."""

import pytest
from support import campaign_tour
from support.couch import couch_in
from support.tavern_tour import lose_the_tavern, set_out, start_run

from riftrune.modes.tavern import records
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import VICTORY_FRAMES
from riftrune.profile.career.goals import achievements_in
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import B

pytestmark = pytest.mark.slow


@pytest.fixture
def couch(tmp_path):
    with couch_in(tmp_path) as couch:
        yield couch


def test_a_lost_runs_summary_tells_how_much_health_the_invading_boss_had_left(couch):
    run = start_run(couch)
    state = tavern_of(run.world).state
    state.frames_left = 1
    couch.tick(2)
    boss = run.world.bodies.at[state.invader.body]
    boss.hp = boss.max_hp // 4
    lose_the_tavern(couch, run)
    couch.tick(120)
    assert "won, with 25% left" in couch.texts()


def test_a_new_run_is_the_campaign_and_a_win_opens_a_tier_and_keeps_the_records_of_endless(couch):
    progress = couch.game.services.home.progress
    progress.reach("tavern.best.wave", 2)
    run = start_run(couch)
    campaign_tour.win(couch, run)
    tavern_of(run.world).state.phase_frames = VICTORY_FRAMES - 1
    couch.wait_for("SummaryScreen")
    couch.tick(INPUT_LOCKOUT_TICKS)
    assert records.record_at(progress, 0).seconds and progress.peak("tavern.best.wave") == 2
    assert "last_orders" in achievements_in(progress)
    couch.tap(B)
    couch.choose("camp.new")
    assert tavern_of(set_out(couch).world).state.tier == 1
