"""Survival in the real window, under Xvfb. Run as a script, this file is the player."""

import json

import pytest
from support import input_scripts
from support.real_window import played_by, real_window
from support.survival_tour import fight, state_of

from riftrune.modes.survival.rules.builds.offers import DEALING_FRAMES
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import B

pytestmark = pytest.mark.slow


@pytest.mark.long
def test_real_keys_lead_from_the_main_menu_through_a_level_up_to_a_saved_run(tmp_path):
    result = played_by(__file__, tmp_path)
    assert result["gained"] == result["offer"][2:]
    assert result["bright_pixels"] > 300
    (saved,) = saves_of(Home(tmp_path), "survival").listed()
    assert (saved.seed, saved.skills) == ("1", result["skills"])


def ranks_of(survivor):
    owned = {"skill": survivor.skills, "boon": survivor.boons}
    return {f"{kind}.{name}": rank for kind in owned for name, rank in owned[kind].items()}


def play():
    with real_window() as window:
        game, display = window.game, window.display
        window.play(input_scripts.choose(game, "main.survival"))
        window.play(input_scripts.choose(game, "camp.seed"))
        window.reach("TextEntryScreen")
        display.press("1", "Return")
        window.reach("CouchLobby")
        window.play(input_scripts.tap(B))
        window.reach("RunScreen")
        survivor = state_of(game.top).survivors[0]
        window.play(fight(game.top, lambda: survivor.offer))
        window.wait_for(lambda: survivor.choice_frames > DEALING_FRAMES + 20)
        offer = [option.key for option in survivor.offer]
        before, bright_pixels = ranks_of(survivor), window.bright_pixels()
        display.press("3")
        window.wait_for(lambda: ranks_of(survivor) != before)
        gained = [key for key, rank in ranks_of(survivor).items() if rank != before.get(key)]
        display.press("Escape")
        window.reach("PauseScreen")
        window.play(input_scripts.choose(game, "run.save_and_quit"))
        window.reach("HubScreen")
    return {
        "offer": offer,
        "gained": gained,
        "skills": survivor.skills,
        "bright_pixels": bright_pixels,
    }


if __name__ == "__main__":
    print(json.dumps(play()))
