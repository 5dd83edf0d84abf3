"""Draws elites: their figures with the marks of their traits, their plates and their arrows."""

from collections.abc import Sequence
from math import atan2
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import BLACK, WHITE, Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view import bosses
from riftrune.modes.coop.view.cues import RISING
from riftrune.modes.coop.view.stage import CLEARING
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.enemies import director_state as told
from riftrune.modes.survival.rules.enemies.director_state import Elite
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.enemies.elites import is_regrowing
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import standing
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.encounter_looks import encounter_look
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.hud import icons, markers, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import PX
from riftrune.sim.world import World

MARK_PX: Final = 40  # the `radius` of a trait's drawings
_PLATE_ABOVE_PX: Final = 70
_CLINCH: Final = 80 * PX
_BAR_WIDTH: Final = 76
_SHARDS: Final = Spray("shard", 26, 8, 46, 10, lift=50, tinted=0.5)
_SPARKS: Final = Spray("spark", 60, 16, 50, 2.6, tinted=0.5)


def living(world: World) -> list[Elite]:
    known = survival_of(world).state.director.elites
    return [elite for elite in known if world.bodies.at[elite.body].traits & ALIVE]


def color_of(catalog: Catalog, traits: Sequence[str]) -> Color:
    return encounter_look(catalog, f"elite.{''.join(traits[:1])}").color


class EliteRenderer:
    def __init__(self, world: World, vfx: CoopVfxSystem) -> None:
        self._vfx = vfx
        self._actors = bosses.follow({}, world, [elite.ai for elite in living(world)])

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, told.EliteEvent):
                self._play(world, event)
        self._actors = bosses.follow(self._actors, world, [elite.ai for elite in living(world)])

    def position(self, body: int, between: float) -> Point | None:
        return self._actors[body].position(between) if body in self._actors else None

    def paint(self, canvas: Canvas, world: World, clock: float, between: float) -> None:
        vfx, catalog = self._vfx, world.catalog
        for elite in living(world):
            actor = self._actors.get(elite.body) or bosses.BossActor(world, elite.ai)
            (x, y), body = actor.position(between), world.bodies.at[elite.body]
            if not vfx.sees(x, y):
                continue
            actor.paint(canvas, world, elite.ai, clock, between, vfx.style.settings.flashes / 100)
            y, facing = y - bosses.CEILING_PX * actor.height, atan2(body.face_y, body.face_x)
            marks = []
            for name in () if body.fall_frames else elite.traits:
                look = encounter_look(catalog, f"elite.{name}")
                emitter = Emitter(x, y, look.color, look.color, elite.body, MARK_PX, facing)
                drawings = look.aura, look.guard if _is_up(world, elite, name) else None
                marks += [drawing.instance(emitter, 0, 60) for drawing in drawings if drawing]
            vfx.drawings.paint(canvas, marks, clock)
            for fighter in (world.bodies.at[player] for player in standing(world)):
                if gap_between(fighter, body) < _CLINCH:  # or the fighter is lost in its figure
                    canvas.glow(fighter.x / PX, fighter.y / PX - 8, 58, CLEARING)

    def _play(self, world: World, event: told.EliteEvent) -> None:
        vfx, color = self._vfx, color_of(world.catalog, event.traits)
        wide = Emitter(event.at[0] / PX, event.at[1] / PX, color, WHITE, vfx.now, 150)
        close = wide._replace(radius=MARK_PX * 1.5)
        match event:
            case told.EliteAppeared():
                vfx.play("beacon", wide, 44)
                vfx.play("shockwave", wide, 36)
                vfx.spray(RISING, close)
            case told.EliteExposed():
                vfx.highlight("shockwave", wide, 24)
                vfx.spray(_SHARDS, close)
            case told.EliteGuarded() | told.ThiefStole() | told.ThiefEscaped():
                vfx.highlight("implosion", close, 30)
            case told.EliteClimbedOut():
                vfx.play("slam", close._replace(color=palette.RIFT_ORANGE), 30)
                vfx.spray(_SHARDS, close)
            case told.EliteSlain() | told.ThiefCaught():
                has_fallen = isinstance(event, told.EliteSlain) and event.fell
                if (actor := self._actors.get(event.body)) and not has_fallen:
                    vfx.highlight(actor.dying, wide._replace(x=actor.at[0], y=actor.at[1]), 44)
                vfx.play("nova", wide, 40)
                vfx.spray(_SPARKS, close)
                vfx.spray(_SHARDS, close)


def draw_plates(canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    """Over each elite its traits and its health, or an arrow to it at the picture's edge."""
    for elite in living(scene.world):
        body, color = scene.world.bodies.at[elite.body], color_of(scene.world.catalog, elite.traits)
        spot = body.x / PX, body.y / PX
        if markers.is_in_view(scene, viewport, spot):
            _draw_plate(canvas, scene, viewport, labels, elite)
        elif viewport.follows and (at := markers.edge_arrow(canvas, scene, viewport, spot, color)):
            icons.draw(canvas, *at, 15, scene.icons[f"elite.{''.join(elite.traits[:1])}"])


def _draw_plate(
    canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels, elite: Elite
) -> None:
    world, size = scene.world, 11 * scene.layout.scale
    body, line = world.bodies.at[elite.body], size * 1.35
    names = [scene.style.tr.name("elite", name).upper() for name in elite.traits]
    width = max([_BAR_WIDTH, *(text_width(name, size) + line + 4 for name in names)]) + 10
    height, room = line * len(names) + 13, viewport.clear
    x, y = viewport.pane.to_screen(body.x / PX, body.y / PX - _PLATE_ABOVE_PX)
    left = min(max(x - width / 2, room.left), room.right - width)
    top = min(max(y - height, room.top), room.bottom - height)
    if not (plate := labels.claim(Rect(left, top, width, height), room, downward=False)):
        return
    canvas.rect(*plate, fade(BLACK, 0.6))
    for row, (trait_id, name) in enumerate(zip(elite.traits, names, strict=True)):
        color = color_of(world.catalog, [trait_id])
        start = plate.left + (width - text_width(name, size) - line - 2) / 2
        middle = plate.top + 2 + line * (row + 0.5)
        icons.draw(canvas, start + size / 2, middle, size, scene.icons[f"elite.{trait_id}"], color)
        widgets.write(canvas, start + line + 2, middle, name, size, width, color, bold=True)
    bar = Rect(plate.left + 5, plate.bottom - 9, width - 10, 4)
    traits = [trait for name in elite.traits if (trait := world.catalog[TRAITS].get(name))]
    is_guarded = any(trait.guard for trait in traits) and not elite.exposed_frames
    canvas.rect(*bar, palette.SLOT_EMPTY)
    color = palette.NEUTRAL if is_guarded else palette.DANGER
    widgets.bar(canvas, bar, widgets.health_share(body), color, 2)
    for theft in (trait.theft for trait in traits if trait.theft and elite.fled_frames):
        left_share = 1 - elite.fled_frames / max(1, theft.escape_frames)
        widgets.bar(canvas, bar._replace(top=bar.bottom + 1, height=2), left_share, palette.TEXT)


def _is_up(world: World, elite: Elite, name: str) -> bool:
    trait = world.catalog[TRAITS].get(name)
    if trait and trait.regrowth:
        return is_regrowing(world, elite, trait)
    return not elite.exposed_frames
