"""The game-feel table, row by row."""

from itertools import pairwise
from math import dist, hypot

import pytest
from support.arena_view_harness import FIREBALL, PERFECT_FIREBALL, ArenaViewHarness, fighter

from riftrune.engine.render.colors import CLEAR
from riftrune.modes.arena.rules.state import RoundEnded
from riftrune.presentation.feedback import Feedback
from riftrune.sim import events
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE

BLOWS = {"light": "B:1", "heavy": "RT:1", "spell": FIREBALL}


def duel(script, hp=100, **options):
    return ArenaViewHarness(
        fighter(-6, 4, script, facing="right"), fighter(-4.5, 4, hp=hp), **options
    )


def struck(weight, **options):
    """A show just after a blow, and a twin that differs only in having no shake."""
    script = BLOWS[weight].replace("R+down:6 R+right:6", "R+down:2 R+right:8")
    shows = duel(script, **options), duel(script, **options | {"shake": 0})
    for show in shows:
        assert show.until(events.Hit).weight == weight
    return shows


def shake_px(show, still):
    return dist(show.on_screen(0), still.on_screen(0))


def rumble_of(show, player):
    return [rumble for rumble in show.rumbles if rumble.player == player][-1]


def paces(show):
    """As the game's loop sees them."""
    seen = []
    for _ in range(70):
        seen.append(show.view.pace)
        show.view.pass_time(show.world)
    return seen


@pytest.mark.parametrize(
    ("weight", "least", "most"), [("light", 1, 2), ("heavy", 4, 6), ("spell", 8, 10)]
)
def test_a_hit_shakes_the_screen_by_its_weight_and_briefly(weight, least, most):
    show, still = struck(weight)
    assert least <= round(shake_px(show, still), 3) <= most
    show.run(20), still.run(20)
    assert shake_px(show, still) == 0


def test_the_shake_setting_scales_the_shake():
    assert shake_px(*struck("spell", shake=50)) == pytest.approx(shake_px(*struck("spell")) / 2)


def test_rumble_grows_from_light_to_heavy_to_spell_and_ignores_its_setting():
    percents = [rumble_of(struck(weight, rumble=0)[0], 1).percent for weight in BLOWS]
    assert percents == [25, 50, 80]


def test_only_people_get_rumble():
    show, _ = struck("heavy", people=1)
    assert [rumble.player for rumble in show.rumbles] == [0]


def test_a_broken_tile_is_felt_only_nearby():
    show = ArenaViewHarness(fighter(-12, 4), fighter(12, 4))
    body, feel = show.world.bodies.at[0], Feedback(show.style)
    rumbles = feel.observe(show.world, [events.TileDestroyed(NOBODY, (body.x + TILE, body.y))] * 30)
    assert [(rumble.player, rumble.percent) for rumble in rumbles] == [(0, 50)]
    assert hypot(*feel.offset([0])) == pytest.approx(3)
    assert feel.offset([1]) == (0, 0)


def test_a_rounds_last_death_freezes_and_greys_the_game_for_a_second():
    show = duel("B:1", hp=1)
    show.until(RoundEnded)
    assert rumble_of(show, 1).percent == 100
    assert show.frame().grade.desaturation > 0
    assert paces(show) == [0] * 60 + [1] * 10
    paces(show)
    assert show.frame().grade.desaturation == 0


def test_a_matchs_last_death_plays_a_second_of_slow_motion():
    show = duel("B:1", hp=1, rules={"best_of": 1})
    show.until(RoundEnded)
    assert paces(show) == [0.3] * 60 + [1] * 10


def test_other_deaths_and_the_clock_leave_the_pace_alone():
    show = duel("B:1", hp=1, rules={"lives": 2})
    show.until(events.Death)
    assert show.frame().grade.flash != CLEAR
    show.view.observe(show.world, [RoundEnded(0, False, timed_out=True)])
    assert set(paces(show)) == {1}


def test_a_light_hit_does_not_cut_a_deaths_rumble_short():
    show = duel("B:1", hp=1)
    show.until(events.Death)
    hit = events.Hit(0, 1, 1, "blade.light", "light", (0, 0), (1, 0))
    assert show.view.observe(show.world, [hit]) == []


def test_perfect_timing_gives_a_short_rumble_and_no_shake():
    show, still, sloppy = duel(PERFECT_FIREBALL), duel(PERFECT_FIREBALL, shake=0), duel(FIREBALL)
    assert [one.until(events.Cast).perfect for one in (show, still, sloppy)] == [True, True, False]
    assert rumble_of(show, 0).frames <= 3
    assert shake_px(show, still) == 0
    assert not sloppy.rumbles


def test_the_flashes_setting_scales_the_flash():
    full, half, off = (struck("spell", flashes=n)[0].frame().grade.flash for n in (100, 50, 0))
    assert full[0] > 0
    assert half[0] == pytest.approx(full[0] / 2)
    assert off == CLEAR


def test_the_screen_never_flashes_more_than_three_times_a_second():
    show = duel("")
    feel, brightness = Feedback(show.style), [0.0]
    blows = [
        events.Hit(0, 1, 1, "fireball", "spell", (0, 0), (1, 0)),
        events.Death(1, 0, False, (0, 0)),
    ]
    for frame in range(300):
        feel.observe(show.world, [blows[frame % 2]])
        feel.pass_time()
        brightness.append(sum(feel.flash))
    rises = [after > before for before, after in pairwise(brightness)]
    assert max(sum(rises[start : start + 61]) for start in range(240)) == 3
