"""What is seen and heard of the goals."""

import pytest
from support.arena_view_harness import ArenaViewHarness, check_text, fighter
from support.listening import Scene

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules.goals.ball import orb_of
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.sim.units import FPS

ALL = list(built_in_catalog()[GOALS])


@pytest.mark.parametrize("goal", ALL)
def test_the_countdown_says_what_to_do(goal):
    show = ArenaViewHarness({}, {}, rules={"goal": goal, "skip_countdown": False})
    show.run(10)
    assert show.style.tr.name("about_arena_goal", goal) in show.texts()


def test_the_goal_is_not_written_over_a_spawn_under_the_top_bar():
    show = ArenaViewHarness({}, {}, {}, {}, rules={"arena": "void_ring", "skip_countdown": False})
    show.run(10)
    about = show.style.tr.name("about_arena_goal", "last_standing")
    (box,) = (box for box in show.boxes() if box.text == about)
    assert box.top > show.on_screen(0)[1] + 60


def test_on_a_shared_screen_all_pits_stay_in_view():
    players = [fighter(x, 9) for x in (-3, -1, 1, 3)]
    show = ArenaViewHarness(*players, rules={"goal": "rift_ball", "arena": "sundial"})
    show.run(2 * FPS)
    show.frame()
    clear = show.view.mode.hud.players.layout.clear
    assert all(clear.holds(show.view.to_screen(0, pit)) for pit in orb_of(show.world).pits)


def test_a_point_shows_where_it_was_won_and_in_the_top_bar():
    players = fighter(-10, -10, "B:1", facing="right"), fighter(-9, -10, hp=1)
    show = ArenaViewHarness(*players, rules={"goal": "knockouts"})
    show.run(30)
    top_bar = [box.text for box in show.boxes() if box.bottom < 45 and 300 < box.left < 980]
    assert "+1" in show.texts() and top_bar[-4:] == ["1", "/3", "0", "/3"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_four_scores_and_the_briefing_fit(language):
    for goal in ("hold_the_rune", "sumo"):
        rules = {"goal": goal, "skip_countdown": False, "best_of": 7}
        show = ArenaViewHarness({}, {}, {}, {}, people=1, language=language, rules=rules)
        show.run(20)
        check_text(show, sizes=(80, 150))


def test_the_orb_and_a_point_are_heard():
    entrants = Entrant(), Entrant()
    setup = ArenaSetup(entrants=entrants, goal="rift_ball", arena="void_ring", skip_countdown=True)
    heard = Scene(setup, [Bot(0, "master", 1), lambda world: 0]).run(12 * FPS)
    assert {"orb_struck", "orb_sunk", "point_won"} <= set(heard.names)
