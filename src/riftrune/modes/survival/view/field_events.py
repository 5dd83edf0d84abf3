"""Shows and sounds Survival's field events, and tells the players of them and of elites."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, additive, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.enemies import director_state as told
from riftrune.modes.survival.rules.enemies import formations
from riftrune.modes.survival.rules.enemies.director_state import ActiveEvent
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS, FieldEvent, Group
from riftrune.modes.survival.rules.enemies.field_events import frames_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.view import elites
from riftrune.presentation import palette
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.encounter_looks import encounter_look
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.feedback import Feedback, Jolt
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import BannerText, Caption, NoticeLine, draw_notices
from riftrune.presentation.sound.emissions import sound_of
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

HINT_FRAMES: Final = 6 * FPS
_MOST_HINTS: Final = 3
_FADE_FRAMES: Final = 40
_LANE_FRAMES: Final = 70  # for which a lane stays marked once its first rank has entered
_CHEVRON_PX: Final = 96  # from one to the next
_RUMBLE_FRAMES: Final = 20
_DUST: Final = Spray("shard", 8, 5, 30, 7, lift=30, fills=True)
_SIGNALS: Final[dict[type[Event], str]] = {
    told.EliteSlain: "elite_slain",
    told.EliteGuarded: "elite_guarded",
    told.EliteClimbedOut: "boss_slam",
    told.ThiefStole: "thief_stole",
    told.ThiefCaught: "thief_caught",
    told.ThiefEscaped: "maze_failed",
    told.FormationCrashed: "boss_rubble",
}
_CAPTIONS: Final[dict[type[Event], tuple[str, Color]]] = {
    told.ThiefStole: ("horde_hud.thief_stole", palette.COMBO_ACTIVE),
    told.ThiefCaught: ("horde_hud.thief_caught", palette.HP_FULL),
    told.ThiefEscaped: ("horde_hud.thief_escaped", palette.RIFT_ORANGE),
    told.EliteClimbedOut: ("horde_hud.elite_climbed_out", palette.RIFT_ORANGE),
}


def running(world: World) -> Iterator[tuple[ActiveEvent, FieldEvent]]:
    """A replay may name an event that today's content lacks."""
    for active in survival_of(world).state.director.active:
        if event := world.catalog[EVENTS].get(active.event):
            yield active, event


def paint_lanes(canvas: Canvas, world: World, clock: float) -> None:
    """Where formations are about to march, with the way through each in green."""
    for active, event in running(world):
        color = encounter_look(world.catalog, f"event.{event.id}").color
        for group in event.formation:
            age = active.frame - group.delay_frames
            left = event.warning_frames + _LANE_FRAMES - age
            if (opacity := min(1.0, age / 12, left / _LANE_FRAMES)) > 0:
                paint = _paint_ring if group.shape == "ring" else _paint_lane
                paint(canvas, formations.lane_of(active, group), group, color, opacity, clock)


def with_sky(picture: Canvas, world: World, vfx: CoopVfxSystem, area: Rect, clock: float) -> Canvas:
    """Adds the weather of the events, over the middle of one pane."""
    skies = []
    for active, event in running(world):
        look = encounter_look(world.catalog, f"event.{event.id}")
        left = event.warning_frames + frames_of(active, event) - active.frame
        if look.sky:
            color = fade(look.color, max(0.0, min(_FADE_FRAMES, active.frame, left)) / _FADE_FRAMES)
            emitter = Emitter(*area.centre, color, color, 0, 64, radians(active.degrees))
            skies.append(look.sky.instance(emitter, 0, 60))
    if not skies:
        return picture
    canvas = Canvas()
    vfx.drawings.paint(canvas, skies, clock)
    canvas.extend(picture)
    return canvas


def play(vfx: CoopVfxSystem, happened: Sequence[Event]) -> None:
    for event in happened:
        if isinstance(event, told.FormationCrashed):
            emitter = Emitter(event.at[0] / PX, event.at[1] / PX, palette.NEUTRAL, radius=44)
            vfx.play("impact", emitter, 12)
            vfx.spray(_DUST, emitter)


def rumble(feedback: Feedback, world: World) -> None:
    for active, event in () if survival_of(world).is_paused else running(world):
        shake = encounter_look(world.catalog, f"event.{event.id}").shake
        if shake and active.frame % _RUMBLE_FRAMES == 0:
            feedback.jolt(world, Jolt(shake, 2 * _RUMBLE_FRAMES, 40, 0.0, 0, 0), active.at)


def banner_of(scene: Scene, event: Event) -> BannerText | None:
    if not isinstance(event, told.EventAnnounced):
        return None
    color = encounter_look(scene.world.catalog, f"event.{event.event}").color
    return BannerText("", scene.style.tr.name("event", event.event).upper(), 32, color, 100)


def caption_of(scene: Scene, event: Event) -> Caption | None:
    if isinstance(event, told.Ambushed) and event.count == 1:
        is_own = event.player in scene.layout.people
        return Caption(scene.style.tr("horde_hud.ambushed"), palette.DANGER) if is_own else None
    key, color = _CAPTIONS.get(type(event), ("", palette.TEXT))
    return Caption(scene.style.tr(key), color) if key else None


def draw_hints(canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
    """What answers each new event and trait."""
    world, tr = scene.world, scene.style.tr
    news = [("event", event.id, active.frame) for active, event in running(world)]
    for elite in elites.living(world):
        age = world.state.tick - world.bodies.at[elite.body].born
        news += [("elite", name, age) for name in elite.traits]
    lines = {}
    for section, name, age in news:
        if age < HINT_FRAMES and (text := tr.name(f"about_{section}", name)):
            color = encounter_look(world.catalog, address := f"{section}.{name}").color
            opacity = min(1.0, (HINT_FRAMES - age) / 15)
            lines[address] = NoticeLine(text, fade(widgets.paler(color, 0.4), opacity), address)
    return draw_notices(canvas, scene, top, list(lines.values())[:_MOST_HINTS])


def announcement(world: World, event: Event) -> str:
    match event:
        case told.EventAnnounced(name):
            return sound_of(world, "event", name, "warn")
        case told.EventBegan(name):
            return sound_of(world, "event", name, "start")
        case told.EliteAppeared(traits=(name, *_)):
            return sound_of(world, "elite", name, "arrive")
        case told.EliteExposed(traits=traits):
            known = world.catalog[TRAITS]
            guarded = (name for name in traits if name in known and known[name].guard)
            return next((sound_of(world, "elite", name, "break") for name in guarded), "")
    return _SIGNALS.get(type(event), "")


def _paint_lane(
    canvas: Canvas, lane: formations.Lane, group: Group, color: Color, opacity: float, clock: float
) -> None:
    start = Emitter(lane.start[0] / PX, lane.start[1] / PX, angle=radians(lane.degrees))
    length, half, gap = group.march / PX, lane.width / PX / 2 + 10, group.gap / PX / 2
    door = lane.gap_offset / PX
    for first, last in ((-half, door - gap), (door + gap, half)) if gap else ((-half, half),):
        middle, width = (first + last) / 2, last - first
        fill = (*additive(palette.DANGER, 0.1 * opacity)[:3], 0.2 * opacity)
        canvas.box(*start.at(length / 2, middle), length, width, fill, angle=start.angle)
        for side in (first, last):
            _paint_edge(canvas, start.at(0, side), start.at(length, side), opacity)
        columns = max(1, round(width / _CHEVRON_PX))
        for column in range(columns):
            aside = first + width * (column + 0.5) / columns
            for row in range(int(length / _CHEVRON_PX)):
                ahead = row * _CHEVRON_PX + clock * group.speed / PX / 2 % _CHEVRON_PX
                _paint_chevron(
                    canvas, start.at(ahead, aside), start.angle, fade(color, 0.6 * opacity)
                )
    if gap:
        ends = *start.at(0, door), *start.at(length, door)
        canvas.line(*ends, fade(palette.HP_FULL, opacity), 3, 4, dash=28, dash_offset=clock)


def _paint_ring(
    canvas: Canvas, lane: formations.Lane, group: Group, color: Color, opacity: float, clock: float
) -> None:
    middle, radius = Emitter(lane.start[0] / PX, lane.start[1] / PX), group.distance / PX
    way, gap = radians(lane.degrees), min(tau, group.gap / group.distance)
    ring = middle.x, middle.y, radius, way + gap / 2, tau - gap
    canvas.arc(*ring, fade(BLACK, 0.7 * opacity), 9)
    canvas.arc(*ring, fade(palette.DANGER, opacity), 3, 5)
    for number in range(18):
        angle = way + gap / 2 + (tau - gap) * (number + 0.5) / 18
        at = middle.out(radius - 16 - clock % 36, angle)
        _paint_chevron(canvas, at, angle + tau / 2, fade(color, 0.8 * opacity))
    for step in range(3 if gap else 0):
        lit = opacity * (0.7 + 0.3 * sin(clock / 6 - step))
        _paint_chevron(
            canvas, middle.out(radius + 28 * (step - 1), way), way, fade(palette.HP_FULL, lit)
        )


def _paint_edge(canvas: Canvas, start: Point, end: Point, opacity: float) -> None:
    canvas.line(*start, *end, fade(BLACK, 0.7 * opacity), 8)
    canvas.line(*start, *end, fade(palette.DANGER, opacity), 2.5, 4)


def _paint_chevron(canvas: Canvas, at: Point, angle: float, color: Color) -> None:
    x, y = at[0] - 9 * cos(angle), at[1] - 9 * sin(angle)
    canvas.kite(x, y, 18, -11, 34, color, angle=angle)
