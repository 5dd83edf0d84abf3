"""What a player sees and hears of sites, a maze's map, and wounds."""

import pytest
from support.legibility import faults_in
from support.listening import BUILT_IN, Recorder
from support.survival_view_harness import ROAMING, STURDY, SurvivalViewHarness

from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.view import sounds
from riftrune.sim import events
from riftrune.sim.units import FPS


def showing(sites, *players, **settings):
    run = SurvivalViewHarness(
        *(players or [STURDY]), rules={"spawns": False, "sites": sites}, **settings
    )
    run.run(2)
    return run


def test_a_site_that_is_near_says_what_it_asks_and_gives():
    texts = showing({"pact_stone": [4, 0]}).texts()
    assert "PACT STONE: Boon ×2" in texts and any("maximum" in text for text in texts)


def test_the_prompt_of_a_site_at_the_bottom_stays_above_the_hotbar_and_in_order():
    run = showing({"pact_stone": [0, 6]})
    title, about = (
        next(box for box in run.boxes() if word in box.text) for word in ("PACT STONE", "maximum")
    )
    assert title.top < about.top < about.bottom <= run.view.mode.hud.players.layout.clear.bottom


def test_a_running_task_shows_its_count_and_its_clock():
    run = showing({"vigil_shrine": [0, 0]})
    run.run(2 * FPS)
    assert "HOLD THE CIRCLE  1/9  ·  0:19" in run.texts()


def test_each_pane_of_a_split_screen_counts_down_a_far_site_s_last_seconds():
    run = showing({"anvil": [0, 40]}, {"at": [-30, 0]}, {"at": [30, 0]})
    before = run.texts().count("7")
    run.state.sites.placed[0].frames_left = 7 * FPS
    assert run.texts().count("7") == before + 2


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "ru"])
def test_every_prompt_fits(language):
    run = showing({"element_shrine": [4, 0]}, language=language, text_size=150)
    for name in run.world.catalog[SITES]:
        run.state.sites.placed[0].id = name
        assert not list(faults_in(run.boxes())), name


def test_an_anvil_rings_as_it_fills_and_as_it_pays():
    run, speaker = showing({"anvil": [0, 0]}), Recorder()
    BUILT_IN.load_into(speaker)
    for _ in range(3 * FPS):
        sounds.announce(speaker, run.world, run.session.tick())
    played = [name for name in speaker.names if name.startswith("site.")]
    assert played == ["site.anvil.step"] * 5 + ["site.anvil.complete"]


def playing(run, pool, name):
    vfx = run.view.mode.stage.vfx
    return [one for one in getattr(vfx, pool).playing if one.drawing is vfx.drawings[name]]


def test_only_a_hurt_player_bleeds():
    run = showing({})
    assert not playing(run, "decals", "blood")
    run.world.bodies.at[0].hp //= 4
    run.run(FPS)
    assert len(playing(run, "decals", "blood")) > 1


def test_the_wall_that_stuns_the_minotaur_is_seen_to_crack():
    run = SurvivalViewHarness(STURDY | {"at": [0, 9], "input": ROAMING}, rules={"wave": 30})
    run.run(2)
    run.state.fight.bosses[0].cooldowns = {"minotaur_axe": 9999, "minotaur_leap": 9999}
    run.until(events.BlockHit)
    assert playing(run, "highlights", "wall_crack")
