"""Draws ghosts, what they are about to do, and their two powers on the player's card."""

from collections.abc import Sequence
from math import atan2, ceil, hypot, pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, Color, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.modes.arena.rules.ghosts import powers, returning
from riftrune.modes.arena.rules.ghosts.rule import CRACK_BUTTON, GUST_BUTTON, RISE_FRAMES
from riftrune.modes.arena.rules.ghosts.state import (
    Ghost,
    GhostCracked,
    GhostReturned,
    GustBlew,
    SpiritGained,
)
from riftrune.modes.arena.rules.state import state_of
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import viewport_of
from riftrune.presentation.drawings.emitter import Emitter, emitter_of
from riftrune.presentation.effects.cues import emitter_at, emitter_on
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.hud import icons, markers, side_notes, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine, player_caption
from riftrune.presentation.hud.player_card import PAD, parts_of
from riftrune.presentation.strokes import TILE_PX, pale
from riftrune.presentation.view import DrawContext
from riftrune.presentation.view_part import ViewPart
from riftrune.presentation.visibility import is_concealed
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

PROMPT_FRAMES: Final = 4 * FPS  # for which the buttons are shown beside a new ghost
NEWS_FRAMES: Final = 2 * FPS

_DIAL: Final = 10.5
_METER_PX: Final = 23
_METER_GAP: Final = 0.5  # between its parts, in radians
_PIP: Final = 13


class GhostsView(ViewPart):
    def __init__(self) -> None:
        self._returned: dict[int, int] = {}  # each player's tick

    def observe(self, vfx: VfxSystem, world: World, happened: Sequence[Event]) -> None:
        for event in happened:
            match event:
                case GustBlew(player, at, way, pushed):
                    lane, color = powers.gust_shape(at, way), _color_of(vfx, player)
                    vfx.play("gust", emitter_of(lane, color, color, vfx.now), 24)
                    for index in pushed:
                        if not is_concealed(world, world.bodies.at[index]):
                            vfx.play("dust", emitter_on(vfx, world, index, color, 30), 18)
                case GhostCracked(player, at):
                    emitter = emitter_at(vfx, at, _color_of(vfx, player), player, 60)
                    vfx.leave("implosion", emitter, 24)
                case SpiritGained(player, at):
                    vfx.play("shockwave", emitter_at(vfx, at, vfx.tint_of(player), player, 40), 18)
                case GhostReturned(player, at):
                    self._returned[player] = world.state.tick
                    emitter = emitter_at(vfx, at, vfx.tint_of(player), player, 90)
                    vfx.play("beacon", emitter, 40)
                    vfx.play("shockwave", emitter, 28)

    def notices(self, scene: Scene) -> list[NoticeLine]:
        now = scene.world.state.tick
        back = (player for player, tick in self._returned.items() if 0 <= now - tick < NEWS_FRAMES)
        captions = (player_caption(scene, "hud.ghost.returned", player) for player in back)
        return [NoticeLine(caption.text, caption.color, "life") for caption in captions]

    def notes(self, scene: Scene) -> list[side_notes.Note]:
        """Tells a person how to come back, for as long as they can."""
        tr, notes = scene.style.tr, []
        for player, ghost in _ghosts(scene.world):
            if player in scene.layout.people and returning.may_return(scene.world, player):
                hint = tr("hud.ghost.pick_place" if ghost.return_tick else "hud.ghost.how")
                notes.append(side_notes.Note(player, tr("hud.ghost.goal"), hint, is_docked=True))
        return notes

    def paint_beneath(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        tick = world.state.tick
        for player, ghost in _ghosts(world):
            color = _color_of(vfx, player)
            if ghost.gust_tick:
                lane = powers.gust_shape(ghost.at, ghost.facing)
                emitter = emitter_of(lane, color, color, 0)
                vfx.drawings["gust_warning"].paint(canvas, emitter, _breath(ghost, tick + between))
            elif vfx.style.looks[player].is_person and tick >= ghost.crack_ready_tick:
                # What a press would crack.
                x, y = corner = powers.corner_under(ghost)
                if powers.breakable_tiles(world, corner):
                    side = 2 * TILE_PX - 3
                    canvas.box(x / PX, y / PX, side, side, CLEAR, additive(color, 0.3), 1, corner=3)

    def paint_above(self, canvas: Canvas, vfx: VfxSystem, world: World, between: float) -> None:
        now = world.state.tick + between
        for player, ghost in _ghosts(world):
            risen = min(1.0, max(0.0, (now - ghost.born) / RISE_FRAMES))
            (x, y), color = _spot_of(ghost, between), fade(WHITE, risen * risen)
            angle, trail = atan2(ghost.facing[1], ghost.facing[0]), hypot(*ghost.velocity) / PX
            emitter = Emitter(
                x, y + 16 * (1 - risen), color, vfx.tint_of(player), 0, 16, angle, trail
            )
            # Its `t` is the breath, and its age must run on regardless.
            breath = max(1e-3, _breath(ghost, now))
            age = now % 3600 + 1
            vfx.drawings.paint(
                canvas, [vfx.drawings["ghost"].instance(emitter, 0, age / breath)], age
            )
            shape = vfx.style.looks[player].identity.shape
            canvas.emblem(x, y - 35, 3.5, shape, fade(vfx.tint_of(player), 0.8 * risen))
            if risen == 1 and returning.may_return(world, player):
                _paint_spirit(canvas, ghost, (x, y - 8), vfx.tint_of(player), now)
            if vfx.style.looks[player].is_person and risen == 1:
                _paint_readiness(canvas, world, ghost, (x, y), emitter)

    def draw_markers(self, context: DrawContext, scene: Scene, labels: Labels) -> None:
        """Ghosts flock, so only the newest has its buttons beside it. The cards have them too."""
        ghosts = [one for one in _ghosts(scene.world) if one[0] in scene.layout.people]
        newest = max(ghosts, key=lambda one: one[1].born, default=None)
        for player, ghost in ghosts:
            spot, age = _spot_of(ghost, context.between), scene.world.state.tick - ghost.born
            viewport = viewport_of(context.viewports, player, spot)
            x, y = viewport.pane.to_screen(*spot)
            if not viewport.shows((x, y)):
                color = scene.color_of(player)
                if viewport.owner == player and (
                    at := markers.edge_arrow(context.overlay, scene, viewport, spot, color)
                ):
                    icons.draw(context.overlay, *at, 13, scene.icons["gust"], color)
            elif (
                viewport.owner == player or (player, ghost) == newest
            ) and RISE_FRAMES <= age < RISE_FRAMES + PROMPT_FRAMES:
                parts = [part for power in _prompts(scene, player) for part in power]
                size, room = 12 * scene.layout.scale, markers.room_for_label(viewport, (x, y))
                at = x, y + 24 * viewport.pane.camera.zoom + size
                labels.place_phrase(
                    at, parts, size, widgets.paler(scene.color_of(player), 0.6), room
                )

    def fills_card(self, world: World, player: int) -> bool:
        return player in dict(_ghosts(world))

    def draw_on_card(self, canvas: Canvas, scene: Scene, player: int) -> None:
        if not (ghost := dict(_ghosts(scene.world)).get(player)):
            return
        card, tick, tr = scene.layout.seats[player].card, scene.world.state.tick, scene.style.tr
        parts, color = parts_of(card), scene.color_of(player)
        frames = state_of(scene.world).standings[player].respawn_tick - tick
        title = tr("hud.respawn", seconds=ceil(frames / FPS)) if frames > 0 else tr("hud.ghost")
        at = parts.burst.left, parts.burst.top + parts.burst.height / 2
        room = parts.burst.width
        if returning.may_return(scene.world, player):
            room -= _PIP * returning.FULL_SPIRIT
            widgets.pips(
                canvas, at[0] + room, at[1], _PIP, ghost.spirit, returning.FULL_SPIRIT, color
            )
        widgets.write(canvas, *at, title, 10, room, color, bold=True)
        half, y = card.width / 2 - PAD, parts.slots.top + parts.slots.height / 2
        rows = zip(("gust", "crack"), _readiness(ghost, tick), _prompts(scene, player), strict=True)
        for number, (icon, share, prompt) in enumerate(rows):
            x, tint = card.left + PAD + number * half + _DIAL, color if share == 1 else widgets.DIM
            canvas.ring(x, y, _DIAL, palette.SLOT_EMPTY)
            canvas.arc(x, y, _DIAL, -pi / 2, tau * share, color, 1.8, 3 * (share == 1))
            icons.draw(canvas, x, y, 12, scene.icons[icon], tint)
            words = prompt if player in scene.layout.people else prompt[1:]
            width = min(half - 2 * _DIAL - 7, widgets.phrase_width(words, 11))
            text_color = palette.TEXT if share == 1 else widgets.DIM
            widgets.phrase(canvas, x + _DIAL + 4 + width / 2, y, words, 11, width, text_color)

    def camera_points(self, world: World, people: Sequence[int]) -> Sequence[Point]:
        return [_spot_of(ghost, 1) for player, ghost in _ghosts(world) if player in people]


def _ghosts(world: World) -> list[tuple[int, Ghost]]:
    pairs = zip(range(len(world.state.fighters)), state_of(world).ghosts, strict=False)
    return [(player, ghost) for player, ghost in pairs if ghost]


def _color_of(vfx: VfxSystem, player: int) -> Color:
    return pale(vfx.tint_of(player), 0.5)


def _spot_of(ghost: Ghost, between: float) -> Point:
    dx, dy = ghost.velocity
    return (ghost.x + dx * (between - 1)) / PX, (ghost.y + dy * (between - 1)) / PX


def _breath(ghost: Ghost, now: float) -> float:
    """How much of a gust's wind-up has passed."""
    share = 1 - (ghost.gust_tick - now) / powers.GUST_WINDUP_FRAMES
    return min(1.0, max(0.0, share)) if ghost.gust_tick else 0.0


def _readiness(ghost: Ghost, tick: int) -> tuple[float, float]:
    """Of the gust and the crack, from 0 to 1."""
    gust = 1 - (ghost.gust_ready_tick - tick) / powers.GUST_COOLDOWN_FRAMES
    crack = 1 - (ghost.crack_ready_tick - tick) / powers.CRACK_COOLDOWN_FRAMES
    return min(1.0, max(0.0, gust)), min(1.0, max(0.0, crack))


def _paint_spirit(canvas: Canvas, ghost: Ghost, at: Point, color: Color, now: float) -> None:
    """A ring in parts. Once it is full, a second closes in on it until the ghost comes back."""
    step = tau / returning.FULL_SPIRIT
    for part in range(returning.FULL_SPIRIT):
        start, is_lit = -pi / 2 + part * step + _METER_GAP / 2, part < ghost.spirit
        ink, width = (pale(color, 0.3), 3.5) if is_lit else (fade(color, 0.35), 1.5)
        canvas.arc(*at, _METER_PX, start, step - _METER_GAP, ink, width, 5 * is_lit)
    if ghost.return_tick:
        left = min(1.0, max(0.0, (ghost.return_tick - now) / returning.RETURN_FRAMES))
        canvas.ring(*at, _METER_PX * (1 + 3 * left), additive(color, 1 - 0.7 * left), 3, 6)


def _paint_readiness(canvas: Canvas, world: World, ghost: Ghost, at: Point, own: Emitter) -> None:
    """An arrow where the gust would go, which is hollow until that is ready."""
    share, color = _readiness(ghost, world.state.tick)[0], pale(own.tint, 0.4)
    if not ghost.gust_tick:
        tip = own._replace(x=at[0], y=at[1] - 8).at(34)
        fill = fade(color, 0.9 if share == 1 else 0)
        canvas.kite(*tip, 7, -2, 10, fill, fade(color, 0.15 + 0.5 * share), 1, angle=own.angle)


def _prompts(scene: Scene, player: int) -> list[list[str | widgets.Key]]:
    tr, label = scene.style.tr, scene.style.looks[player].label
    return [
        [widgets.Key(label(GUST_BUTTON)), tr("hud.ghost.gust")],
        [widgets.Key(label(CRACK_BUTTON)), tr("hud.ghost.crack")],
    ]
