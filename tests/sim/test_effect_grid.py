"""Every type of effect works for every user in every mode, and is seen and heard."""

from typing import NamedTuple

import pytest
from support.effect_harness import USERS, EffectHarness
from support.listening import Recorder

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.presentation.effects.cues import play_cues
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.sound.director import Director, Listener, Soundtrack
from riftrune.presentation.sound.moods import SILENCE
from riftrune.presentation.style import plain_style
from riftrune.profile.settings import Settings
from riftrune.sim import (
    effects,  # noqa: F401  (it defines the types)
    events,
    spatial,
)
from riftrune.sim.combat import statuses
from riftrune.sim.definitions.moves import Effect
from riftrune.sim.elements import surfaces
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, WALL
from riftrune.sim.units import PX, TILE
from riftrune.sim.validation.world_checks import check_world

TYPES = sorted(kind.__struct_config__.tag for kind in Effect.__subclasses__())
BLOW = "blow = { damage = 10, staggers = false }"


def hurts_each_foe(scene):
    assert all(scene.gain(foe) < 0 for foe in scene.foes)


def hurts_each_foe_once(scene):
    hurts_each_foe(scene)
    assert [len(scene.hurt_ticks[foe]) for foe in scene.foes] == [1, 1]


def pierces(scene):
    """The first foe is also splashed where a mode gives shots a splash."""
    hurts_each_foe(scene)
    assert len(scene.hurt_ticks[scene.foes[1]]) == 1


def pulses(scene):
    hurts_each_foe(scene)
    assert all(len(scene.hurt_ticks[foe]) >= 2 for foe in scene.foes)


def runs_through(scene):
    hurts_each_foe_once(scene)
    assert scene.at(scene.user)[0] > 3.5


def drags(scene):
    hurts_each_foe_once(scene)
    is_boss = scene.is_of_players and scene.mode != "arena"  # whom nothing moves
    assert scene.at(scene.foes[0])[0] < 2 and (scene.at(scene.foes[1])[0] < 2.9) != is_boss


def heals_friend(scene):
    assert scene.gain(scene.friend) >= 10


def heals_user(scene):
    assert scene.gain(scene.user) >= 10


def aids_both(scene):
    for row in (scene.user, scene.friend):
        assert scene.gain(row) >= 25 and statuses.has(scene.world, row, "rage")


def gives_status(scene):
    assert statuses.has(scene.world, scene.user, "rage")
    assert not statuses.has(scene.world, scene.friend, "rage")


def kills_user(scene):
    deaths = scene.game.all(events.Death, body=scene.user)
    assert deaths or scene.game.all(events.CrowdDied, enemy="caster")


def hides(scene):
    assert not spatial.can_see(scene.world, scene.body(scene.foes[1]), scene.body(scene.user))


def covers_floor(scene):
    assert surfaces.surface_at(scene.world, *scene.point(1.5, 0.5)).id == "water"


def raises_wall(scene):
    assert scene.world.tiles.at[spatial.tile_at(scene.world, *scene.point(5.2, 0.5))].flags & WALL


def makes_double(scene):
    (double,) = map(scene.body, scene.newcomers())
    user = scene.body(scene.user)
    assert (double.team, double.kind, double.radius) == (user.team, user.kind, user.radius)


def calls_allies(scene):
    called = [scene.body(row) for row in scene.newcomers()]
    is_fewer = scene.mode == "tavern" and not scene.is_of_players
    assert len(called) == (1 if is_fewer else 2)
    for body in called:
        assert scene.world.catalog.creatures[body.kind].id == "spider"
        assert body.team == scene.body(scene.user).team
    assert any(scene.hurt_ticks[foe] for foe in scene.foes)


def moves_user(least):
    def check(scene):
        assert scene.at(scene.user)[0] >= least

    return check


class Row(NamedTuple):
    keys: str
    check: object
    frames: int = 4
    is_shown_by_figure: bool = False  # of a fighter


ROWS = {
    "area": Row(f"radius = 4, {BLOW}", hurts_each_foe_once),
    "projectile": Row(f"speed = 600, range = 8, radius = 0.2, pierces = 3, {BLOW}", pierces, 20),
    "bolt": Row("range = 5, blow = { damage = 10, chains = 1 }", hurts_each_foe_once),
    "hazard": Row(f"radius = 4, frames = 60, pulse_frames = 4, {BLOW}", pulses, 8),
    "trap": Row(f"radius = 4, trigger_radius = 2, frames = 60, {BLOW}", hurts_each_foe_once, 8),
    "ring": Row(
        "radius = 6, speed = 600, blow = { damage = 10, push = 1 }", hurts_each_foe_once, 20
    ),
    "sweep": Row(f"length = 4, radius = 0.5, frame_degrees = 10, {BLOW}", hurts_each_foe_once, 16),
    "rush": Row(
        f'length = 5, overshoot = 3, speed = 900, crash = "stun", cracks_into = "ruin", {BLOW}',
        runs_through,
        14,
    ),
    "grab": Row(f"radius = 3, {BLOW}", drags, 10),
    "snare": Row(f"radius = 3, frames = 60, {BLOW}", hurts_each_foe_once),
    "mend": Row("radius = 4, share = 0.25", heals_friend),
    "heal_field": Row("radius = 4, hp_per_second = 30, pause_frames = 0", heals_friend, 32),
    "heal": Row("amount = 15", heals_user),
    "restore": Row("health = 15, magic = 10, cooldown_frames = 10", heals_user),
    "aid": Row('radius = 4, heals = 15, shields = 15, status = "rage"', aids_both),
    "gain": Row('status = "rage"', gives_status, is_shown_by_figure=True),
    "perish": Row("", kills_user, is_shown_by_figure=True),
    "cloud": Row("radius = 1, range = 2, frames = 60", hides),
    "coat": Row('surface = "water", radius = 3', covers_floor),
    "wall": Row('block = "frost_wall", length = 3, offset = 5.2', raises_wall),
    "decoy": Row("hp = 10, offset = 5, frames = 60", makes_double),
    "summon": Row('enemy = "spider", count = 2, most = 2, radius = 1', calls_allies, 40),
    "teleport": Row("distance = 5", moves_user(4.9)),
    "dash": Row("distance = 1", moves_user(0.25), 10, is_shown_by_figure=True),
}
# Each of these has its own test among the boons'. Here they share a move, since a mod loads slowly.
TOGETHER = {
    "drift": f'radius = 4, speed = 60, course = "hunt", frames = 60, stops_shots = true, {BLOW}',
    "rotor": f'radius = 1, length = 4, pivot = "facing", frames = 60, {BLOW}',
    "tether": f'radius = 1, offset = 4, anchor = "decoy", frames = 60, {BLOW}',
    "barrage": f'pattern = "enemies", reach = 4, radius = 1, count = 2, every_frames = 2, {BLOW}',
    "harvest": f"reach = 4, radius = 1, count = 1, frames = 60, {BLOW}",
    "tear": f"radius = 4, break_frames = 60, {BLOW}",
    "undertow": f"radius = 4, frames = 60, drag = 1, {BLOW}",
    "double": "frames = 60, repeats = 1",
}
# What shows a move's start, or a wound, and would do so even if the effect itself had no picture.
NOT_THE_EFFECT = events.Cast, events.Released, events.Hit, events.ModeEntered
STARTS = events.Cast, events.Swing, events.AbilityUsed, events.Released


class Audience:
    def __init__(self, scene):
        world, self.scene = scene.world, scene
        style = plain_style(len(world.state.fighters), Settings(), "en")
        self.show = (VfxSystem if scene.mode == "arena" else CoopVfxSystem)(world.catalog, style)
        self.show.areas = [Rect(scene.origin[0] / PX - 400, scene.origin[1] / PX - 400, 800, 800)]
        self.heard, self.has_seen = Recorder(), False
        self.director = Director(self.heard, Soundtrack(lambda *_: SILENCE), [0])

    def watch(self, happened):
        world, show, canvas = self.scene.world, self.show, Canvas()
        starts = [event for event in happened if isinstance(event, STARTS)]
        self.director.hear(world, starts, Listener(*self.scene.origin, 20 * TILE))
        if self.has_seen:
            return
        show.advance(world, show.now + 1)
        play_cues(show, world, [one for one in happened if not isinstance(one, NOT_THE_EFFECT)])
        if self.scene.mode == "arena":
            show.paint_beneath(canvas, world, 1.0)
        else:
            show.paint_floor(canvas, canvas, world, 1.0, 1000)
            show.paint_spells(canvas, world, 1.0, lambda body: (0, 0))
            show.paint_fields(canvas, world, 1.0, lambda body: (0, 0), of_players=False)
            show.paint_shots(canvas, world, 1.0)
        show.paint_above(canvas, world, 1.0)
        self.has_seen = len(canvas.data) > self.size_of_bodies(world)

    def size_of_bodies(self, world):
        """A summon that uses the effect is painted among the effects."""
        if self.scene.kind != "summon":
            return 0
        canvas, zones = Canvas(), world.state.zones
        world.state.zones = [zone for zone in zones if zone.body == self.scene.user]
        self.show._paint_summons(canvas, world, 1.0)
        world.state.zones = zones
        return len(canvas.data)


def test_a_shield_shows_in_the_arena_for_as_long_as_it_lasts():
    scene = EffectHarness('{ type = "aid", shields = 15 }', "spell", "arena").use().play(60)
    for shield, is_seen in ((0, False), (1, True)):
        scene.body(0).shield, audience = shield, Audience(scene)
        audience.watch([])
        assert audience.has_seen == is_seen


def test_each_type_has_a_row():
    assert sorted(ROWS | TOGETHER) == TYPES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("user", "mode"), [("spell", "arena"), ("enemy", "survival"), ("summon", "tavern")]
)
def test_the_effects_of_boons_work_for_other_users_and_in_other_modes(user, mode):
    listed = ", ".join(f'{{ type = "{kind}", {keys} }}' for kind, keys in TOGETHER.items())
    scene = EffectHarness(listed, user, mode).use().play(12)
    hurts_each_foe(scene)
    assert not scene.hurt_ticks[scene.friend] and not scene.hurt_ticks[scene.user]
    check_world(scene.world)


@pytest.mark.slow
@pytest.mark.parametrize(("user", "mode"), USERS)
@pytest.mark.parametrize("kind", sorted(ROWS))
def test_it_works_spares_its_own_side_and_is_seen_and_heard(kind, user, mode):
    row = ROWS[kind]
    scene = EffectHarness(f'{{ type = "{kind}"{", " * bool(row.keys)}{row.keys} }}', user, mode)
    audience = Audience(scene)
    scene.watchers.append(audience.watch)
    scene.use().play(row.frames)

    row.check(scene)
    assert not scene.hurt_ticks[scene.friend] and not scene.hurt_ticks[scene.user]
    if kind != "perish":  # the Tavern's heroes are refreshed when its boss dies
        assert all(scene.gain(foe) < 5 for foe in scene.foes)
        assert scene.body(scene.user).traits & ALIVE
    check_world(scene.world)
    assert audience.heard.names
    is_figure = scene.world.fighter_of(scene.user) or (
        kind == "perish" and scene.user >= FIRST_OF_CROWD
    )
    assert audience.has_seen or (row.is_shown_by_figure and is_figure)
