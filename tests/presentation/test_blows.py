"""Edges, long pushes, counter-hits, cancels and bursts can be seen and felt."""

import pytest
from support.arena_view_harness import ArenaViewHarness, fighter
from support.duel import cast, foe, hero
from support.staging import Scene, pixels_apart

from riftrune.engine.render.colors import CLEAR
from riftrune.presentation.feedback import JOLTS
from riftrune.sim import events
from riftrune.sim.fighter.edges import COOLDOWN_FRAMES

CANYON = {"arena": "rift_canyon"}  # the drop is between x = -3 and x = 3
OVER_THE_EDGE = "none:40 right:10"
CANCEL = "B:3 none:5 R+down:2 R+right:2 R+B:1"
EXCHANGES = {
    events.Countered: ("B:1", "RT:1"),
    events.Cancelled: (CANCEL, "none:1"),
    events.BurstOut: ("B:3", "none:11 R+A:1"),
}


def white(scene):
    return (scene.close_up().min(axis=2) > 200).sum()


def orange(scene):
    red, green, blue = scene.close_up().transpose(2, 0, 1)
    return ((red > 200) & (green < 130) & (blue < 40)).sum()


def test_a_ring_runs_out_with_the_moment_to_get_back():
    scene = Scene(hero(OVER_THE_EDGE, at=(-3.2, 0)), **CANYON).run(40)
    standing = white(scene)
    early = white(scene.until(events.WentOverEdge).run(2))
    assert early > standing + 800
    assert early > white(scene.run(12)) > white(scene.run(30))


def test_stripes_show_until_the_chance_to_get_back_returns():
    scene = Scene(hero(f"{OVER_THE_EDGE} none:20 A:1", at=(-3.2, 0)), **CANYON)
    fresh = orange(scene.until(events.Recovered).run(60))
    assert fresh > orange(scene.run(COOLDOWN_FRAMES // 2)) > 0
    assert orange(scene.run(COOLDOWN_FRAMES // 2)) == 0


def test_a_decoy_does_not_teeter_with_its_owner():
    script = f"{cast('mirror_clone')} none:40 right:60"
    scene = Scene(hero(script, at=(-6, 0), facing="left"), **CANYON).until(events.WentOverEdge)
    owner, decoy = scene.stage._fight.actor_renderer.actors.values()
    assert owner.edge_share > decoy.edge_share == 0


def test_only_a_long_push_leaves_a_streak_and_it_rumbles_harder():
    def pushed(share):
        show = ArenaViewHarness(fighter(-6, 4, "RT:1", facing="right"), fighter(-4.5, 4))
        body = show.world.bodies.at[1]
        body.hp = int(body.max_hp * share)
        show.until(events.Hit)
        streak = show.view.mode.stage._fight.actor_renderer.actors[1].streak
        return streak, [one.percent for one in show.rumbles if one.player == 1][-1]

    assert pushed(1) == (0, JOLTS["heavy"].rumble_percent)
    assert pushed(0.3) == (1, JOLTS["long push"].rumble_percent)


@pytest.mark.parametrize("kind", EXCHANGES, ids=lambda kind: kind.__name__)
def test_each_exchange_has_an_effect_of_its_own(kind):
    first, second = (f"none:40 {script}" for script in EXCHANGES[kind])
    scene, blind = (Scene(hero(first), foe(1.5, second)) for _ in range(2))
    scene.until(kind).run(4)
    while blind.world.state.tick < scene.world.state.tick:
        happened = blind.session.tick()
        is_shown = not any(isinstance(event, kind) for event in happened)
        own = (kind, events.Burst)
        blind.stage.observe(
            blind.world, [e for e in happened if is_shown or not isinstance(e, own)]
        )
    assert pixels_apart(scene.close_up(4), blind.close_up(4)) > 150


@pytest.mark.parametrize(("percent", "is_felt"), [(100, True), (0, False)])
def test_a_burst_shakes_and_flashes_as_far_as_the_settings_allow(percent, is_felt):
    first, second = EXCHANGES[events.BurstOut]
    players = fighter(-6, 4, first, facing="right"), fighter(-4.5, 4, second)
    show = ArenaViewHarness(*players, shake=percent, flashes=percent)
    show.until(events.BurstOut)
    feedback = show.view.feedback
    assert (feedback.offset([1]) != (0, 0), feedback.flash != CLEAR) == (is_felt, is_felt)


def test_going_over_an_edge_rumbles_the_pad():
    show = ArenaViewHarness(fighter(-3.2, 0, OVER_THE_EDGE), fighter(10, 4), rules=CANYON)
    show.until(events.WentOverEdge)
    assert show.rumbles[-1][:2] == (0, JOLTS["edge"].rumble_percent)
