"""Draws chests, and their contents on the bearer and on the bearer's card."""

from collections.abc import Sequence
from math import atan2, pi, sin, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, fade, from_hex
from riftrune.engine.render.frame import WIDTH, Point, Rect
from riftrune.engine.widgets.theme import GLASS
from riftrune.modes.arena.rules.chests.definition import CHESTS
from riftrune.modes.arena.rules.chests.rule import (
    LYING_FRAMES,
    OPENING_FRAMES,
    REACH,
    WARNING_FRAMES,
)
from riftrune.modes.arena.rules.chests.state import (
    Chest,
    ChestAnnounced,
    ChestLanded,
    ChestLost,
    ChestTaken,
    PowerUp,
)
from riftrune.modes.arena.rules.state import state_of
from riftrune.presentation.cameras.viewports import Viewport, viewport_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_at, emitter_on
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.hud import icons, markers, motion_chain, side_notes, widgets
from riftrune.presentation.hud.icon_library import Icon, icons_of
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.presentation.visibility import is_concealed
from riftrune.sim import buttons, events
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

GOLD: Final = from_hex("#FFC040")
NAMED_FRAMES: Final = 2 * FPS  # on its bearer
EXPLAINED_FRAMES: Final = 4 * FPS  # beside the card, if a person took it

_DROP_FRAMES: Final = 14
_DROP_PX: Final = 300
_FADING_FRAMES: Final = 2 * FPS
_BADGE: Final = 20
_TAB_HEIGHT: Final = 26
_TAB_TEXT_WIDTH: Final = 96
_SPARKS: Final = Spray("spark", 26, 8, 30, 2.2, tinted=0)


class ChestsView(ViewPart):
    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            match event:
                case ChestAnnounced(content):
                    _prepare(vfx, world, content)
                case ChestLanded(_, at):
                    vfx.leave("shockwave", emitter := emitter_at(vfx, at, GOLD, NOBODY, 70), 20)
                    vfx.play("dust", emitter._replace(radius=44), 22)
                case ChestTaken(player, content, at):
                    emitter = emitter_at(vfx, at, _icon(world, content).color, player, 80)
                    vfx.play("beacon", emitter, 30)
                    vfx.play("shockwave", emitter, 24)
                    vfx.spray(_SPARKS, emitter._replace(radius=14))
                case ChestLost(_, at):
                    vfx.play("implosion", emitter := emitter_at(vfx, at, GOLD, NOBODY, 44), 20)
                    vfx.spray(Spray("shard", 8, 2.5, 34, 7, lift=20, tinted=0), emitter)
                case events.AbilityUsed(player, ability):
                    look, color, _ = vfx.look_and_colors(
                        world, player, world.catalog.move_number[ability]
                    )
                    if look.release:
                        vfx.play(look.release, emitter_on(vfx, world, player, color), look.frames)

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        now = world.state.tick + between - 1
        if chest := _chest(world):
            _paint_chest(canvas, vfx, world, chest, now)
        for index, held in _bearers(world):
            body, look = world.bodies.at[index], status_looks_of(world.catalog)
            aura = own.aura if (own := look.get(f"chest.{held.content}")) else None
            if aura and not is_concealed(world, body):
                x, y = body.x + body.moved_x * (between - 1), body.y + body.moved_y * (between - 1)
                colors = _icon(world, held.content).color, vfx.tint_of(body.owner)
                emitter = Emitter(x / PX, y / PX, *colors, angle=atan2(body.face_y, body.face_x))
                frames = world.catalog[CHESTS][held.content].frames
                playing = aura.instance(emitter, 0, frames)
                vfx.drawings.paint(canvas, [playing], max(0, now - held.last_tick + frames))

    def notices(self, scene: Scene) -> list[NoticeLine]:
        tr, lines = scene.style.tr, []
        if (chest := _chest(scene.world)) and chest.landing_tick > scene.world.state.tick:
            text = tr("hud.chest.coming", content=tr.name("chest", chest.content))
            lines.append(NoticeLine(text, GOLD, "chest"))
        return lines

    def notes(self, scene: Scene) -> list[side_notes.Note]:
        tr, notes = scene.style.tr, []
        for player, held in _power_ups(scene.world):
            about = tr.name("about_chest", held.content)
            is_new = _age_of(scene.world, held) < EXPLAINED_FRAMES
            if about and is_new and player in scene.layout.people:
                title = f"{scene.style.looks[player].name} · {tr.name('chest', held.content)}"
                notes.append(side_notes.Note(player, title, about, tab_height=_TAB_HEIGHT + 7))
        return notes

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        for player, _ in _power_ups(scene.world):
            labels.avoid(_tab_room(scene, player))
        for viewport in context.viewports:
            if chest := _chest(scene.world):
                _mark_chest(context.overlay, scene, viewport, chest, labels)
        for index, held in _bearers(scene.world):
            spot = context.position(index)
            for viewport in context.viewports:
                at = viewport.pane.to_screen(*spot)
                if viewport.shows(at, _BADGE) and not markers.is_hidden(scene, viewport, index):
                    _draw_badge(context.overlay, scene, viewport, at, held, labels)
        for player, held in _power_ups(scene.world):
            viewport = viewport_of(context.viewports, player, spot := context.position(player))
            if not markers.is_hidden(scene, viewport, player):
                _name_on_bearer(scene, viewport, player, spot, held, labels)

    def draw_on_card(self, canvas: Canvas, scene: Scene, player: int) -> None:
        if held := dict(_power_ups(scene.world)).get(player):
            _draw_tab(canvas, scene, player, held)

    def camera_points(self, world: World, people: Sequence[int]) -> Sequence[Point]:
        chest = _chest(world)
        return [(chest.x / PX, chest.y / PX)] if chest else []


def _prepare(vfx: VfxSystem, world: World, content: str) -> None:
    """Compile its drawings now, so that neither the game's start nor its first use has to."""
    if known := world.catalog[CHESTS].get(content):
        status_looks_of(world.catalog).get(f"chest.{content}")
        vfx.looks.prepare(lambda move: move.id == known.ability)


def _chest(world: World) -> Chest | None:
    state = state_of(world).chests
    return state.chest if state else None


def _power_ups(world: World) -> list[tuple[int, PowerUp]]:
    """With their players. A replay may hold any content."""
    state, known = state_of(world).chests, world.catalog[CHESTS]
    held = zip(range(len(world.state.fighters)), state.power_ups if state else (), strict=False)
    return [(player, one) for player, one in held if one and one.content in known]


def _bearers(world: World) -> list[tuple[int, PowerUp]]:
    """With their bodies. A decoy shows its owner's, or it would fool nobody."""
    by_player = dict(_power_ups(world))
    return [
        (index, by_player[body.owner])
        for index in range(min(world.state.body_count, FIRST_OF_CROWD) if by_player else 0)
        if (body := world.bodies.at[index]).owner in by_player
        and body.traits & OWN_TRAITS == ALIVE
        and body.kind == NOBODY
    ]


def _icon(world: World, content: str) -> Icon:
    return icons_of(world.catalog).get(f"chest.{content}", "chest", GOLD)


def _age_of(world: World, held: PowerUp) -> int:
    return world.state.tick - held.last_tick + world.catalog[CHESTS][held.content].frames


def _share_left(world: World, held: PowerUp) -> float:
    share = 1 - _age_of(world, held) / world.catalog[CHESTS][held.content].frames
    return min(1.0, max(0.0, share))


def _paint_chest(canvas: Canvas, vfx: VfxSystem, world: World, chest: Chest, now: float) -> None:
    x, y, wait = chest.x / PX, chest.y / PX, chest.landing_tick - now
    color, reach = _icon(world, chest.content).color, REACH / PX
    if wait > 0:
        vfx.drawings["chest_mark"].paint(canvas, Emitter(x, y), max(0, 1 - wait / WARNING_FRAMES))
        if wait < _DROP_FRAMES:
            above = y - _DROP_PX * wait / _DROP_FRAMES
            vfx.drawings["chest"].paint(canvas, Emitter(x, above, color), 0)
        return
    opened = min(1.0, chest.opening_frames / OPENING_FRAMES)
    canvas.ring(x, y, reach, fade(GOLD, 0.6), 1.5, dashes=16, angle=now / 60)
    if opened:
        canvas.arc(x, y, reach, -pi / 2, tau * opened, vfx.tint_of(chest.opener), 5, 6)
    is_fading = LYING_FRAMES + wait < _FADING_FRAMES
    opacity = 0.6 + 0.4 * sin(now / 4) if is_fading else 1.0
    vfx.drawings["chest"].paint(canvas, Emitter(x, y, fade(color, opacity)), opened)


def _mark_chest(
    canvas: Canvas, scene: Scene, viewport: Viewport, chest: Chest, labels: Labels
) -> None:
    """Its content's icon above it, or an arrow at the pane's edge."""
    spot, icon = (chest.x / PX, chest.y / PX), _icon(scene.world, chest.content)
    if markers.is_in_view(scene, viewport, spot):
        x, y = viewport.pane.to_screen(spot[0], spot[1] - 30)
        size = 28
        room = Rect(x - size / 2, y - size, size, size)
        if rect := labels.claim(room, viewport.pane.rect, downward=False):
            icons.medallion(canvas, x, rect.top + size / 2 + 2 * sin(scene.now / 10), size, icon)
    elif len(viewport.follows) == 1 and (
        at := markers.edge_arrow(canvas, scene, viewport, spot, GOLD)
    ):
        icons.draw(canvas, *at, 14, scene.icons["chest"])


def _draw_badge(
    canvas: Canvas, scene: Scene, viewport: Viewport, at: Point, held: PowerUp, labels: Labels
) -> None:
    """Beside the health bar, in a ring that shows the time left."""
    x, y = at[0] + 20 + _BADGE / 2, at[1] - motion_chain.headroom(viewport.pane.camera.zoom)
    _draw_dial(canvas, scene, x, y, held)
    labels.avoid(Rect(x - _BADGE / 2, y - _BADGE / 2, _BADGE, _BADGE))


def _draw_dial(canvas: Canvas, scene: Scene, x: float, y: float, held: PowerUp) -> None:
    icon = _icon(scene.world, held.content)
    canvas.disc(x, y, _BADGE / 2, widgets.PLATE)
    canvas.arc(x, y, _BADGE / 2, -pi / 2, tau * _share_left(scene.world, held), icon.color, 2, 3)
    icons.draw(canvas, x, y, _BADGE * 0.62, icon)


def _name_on_bearer(
    scene: Scene, viewport: Viewport, player: int, spot: Point, held: PowerUp, labels: Labels
) -> None:
    """A person is shown the button until they have pressed it."""
    at, age = viewport.pane.to_screen(*spot), _age_of(scene.world, held)
    content, size = scene.world.catalog[CHESTS][held.content], 14 * scene.layout.scale
    prompts = content.takes_button and player in scene.layout.people and not held.ready_tick
    if not viewport.shows(at) or not (prompts or age < NAMED_FRAMES):
        return
    name = scene.style.tr.name("chest", held.content).upper()
    color = widgets.paler(_icon(scene.world, held.content).color, 0.3)
    y = at[1] - motion_chain.headroom(viewport.pane.camera.zoom) - 12 - size * 0.75
    room = markers.room_for_label(viewport, at)
    if prompts:
        key = widgets.Key(scene.style.looks[player].label(buttons.X))
        labels.place_phrase((at[0], y), [key, name], size, color, room)
    else:
        color = fade(color, min(1.0, (NAMED_FRAMES - age) / 12))
        labels.place(Label(at[0], y, name, size, color), room, downward=False)


def _tab_room(scene: Scene, player: int) -> Rect:
    """What the widest tab takes, which floating labels keep off."""
    card, width = scene.layout.seats[player].card, _BADGE + 17 + _TAB_TEXT_WIDTH
    left = card.right if card.left < WIDTH / 2 else card.left - width
    return Rect(left, card.top, width, _TAB_HEIGHT)


def _draw_tab(canvas: Canvas, scene: Scene, player: int, held: PowerUp) -> None:
    """On the card's inner side: the time left, the button, the name and the uses left."""
    card, color = scene.layout.seats[player].card, _icon(scene.world, held.content).color
    content = scene.world.catalog[CHESTS][held.content]
    parts: list[str | widgets.Key] = [scene.style.tr.name("chest", held.content)]
    if content.takes_button and player in scene.layout.people:
        parts.insert(0, widgets.Key(scene.style.looks[player].label(buttons.X)))
    size = min(13.0, 11 * scene.layout.scale)
    room = min(_TAB_TEXT_WIDTH, widgets.phrase_width(parts, size))
    width, y = _BADGE + 14 + room, card.top + _TAB_HEIGHT / 2
    left = card.right + 3 if card.left < WIDTH / 2 else card.left - 3 - width
    canvas.rect(left, card.top, width, _TAB_HEIGHT, GLASS, fade(color, 0.6), 1, corner=3)
    _draw_dial(canvas, scene, left + 4 + _BADGE / 2, y, held)
    middle = left + _BADGE + 8 + room / 2
    widgets.phrase(canvas, middle, y - 1, parts, size, room, WHITE)
    pips_left = middle - 5 * content.uses
    widgets.pips(canvas, pips_left, card.top + _TAB_HEIGHT, 10, held.uses_left, content.uses, color)
