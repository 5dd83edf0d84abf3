"""The Tavern in the real window, under Xvfb. Run as a script, this file is the player."""

import json

import pytest
from support import input_scripts
from support.real_window import played_by, real_window
from support.tavern_tour import state_of

from riftrune.modes.tavern.rules import floors
from riftrune.profile.career import seeds
from riftrune.profile.home import Home
from riftrune.profile.saved_runs import saves_of
from riftrune.sim.buttons import DOWN, UP, A, B, L, X

pytestmark = pytest.mark.slow


def test_real_keys_lead_from_the_main_menu_into_a_dungeon_and_back_to_a_saved_run(tmp_path):
    result = played_by(__file__, tmp_path)
    assert (result["role"], result["bag_opened"]) == ("tank", True)
    assert result["bright_pixels"] > 300
    (saved,) = saves_of(Home(tmp_path), "tavern").listed()
    assert (saved.seed, saved.members[0].role) == ("1", "tank")


def play():
    seeds.random_seed = lambda: "1"
    with real_window() as window:
        game = window.game
        window.play(input_scripts.choose(game, "main.tavern"))
        window.play(input_scripts.choose(game, "camp.new"))
        window.reach("CouchLobby")
        window.play(input_scripts.tap(L, B))
        window.reach("RunScreen")
        run = game.top
        portal = state_of(run).portals[0]
        run.world.bodies.at[portal.body].hp = 1  # a long fight would show no more
        window.play(travel(run, portal.at))
        window.play([*input_scripts.hold(0, 5), *input_scripts.hold(X, 40), 0])
        hero = state_of(run).party.heroes[0]
        result = {"role": hero.role, "bag_opened": bool(hero.menu)}
        window.play(input_scripts.tap(DOWN, UP, A))
        result["bright_pixels"] = window.bright_pixels()
        window.play(travel(run, portal.dungeon.stairs))
        window.play(input_scripts.hold(0, 5))
        window.display.press("Escape")
        window.reach("PauseScreen")
        window.play(input_scripts.choose(game, "run.save_and_quit"))
        window.reach("HubScreen")
    return result


def travel(run, gate):
    """Walk to it, and stay until the floor changes."""
    start = floors.of(run.world, 0)
    for _ in range(2000):
        if floors.of(run.world, 0) != start:
            return
        yield input_scripts.toward(run.world.bodies.at[0], *gate)
    raise AssertionError("never got through")


if __name__ == "__main__":
    print(json.dumps(play()))
