"""The sign of the special room that a hero is in, and the rooms' marks on the minimap."""

from collections.abc import Callable
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.special_rooms import deals, fights
from riftrune.modes.tavern.rules.special_rooms.definitions import Fight, SpellStep
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, rooms_on
from riftrune.modes.tavern.view.special_rooms.furniture import HINT_FRAMES, icon_of, is_spent
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import fading, icons, widgets
from riftrune.presentation.hud.labels import Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.motion_chain import motion_of
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons, spatial
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS

_WIDTHS: Final = 270, 440  # without and with the riddle
_PAD: Final = 8
_SHOULDERS: Final = {"R": (buttons.R,), "L": (buttons.L,), "B": (buttons.L, buttons.R)}
_DIRECTION_OF: Final[dict[str, int]] = {name: bits for bits, name in ELEMENT_BY_DIRECTION.items()}

_Part = str | Key | int  # a word, a key cap or an arrow's direction


def title_of(scene: Scene, player: int, offer: Offer) -> str:
    return scene.style.tr.name("room", offer.key)


def subtitle_of(scene: Scene, player: int, offer: Offer) -> str:
    return scene.style.tr.name("about_special", offer.key)


def mark_on_map(
    canvas: Canvas, scene: Scene, floor: int, place: Callable[[int, int], Point]
) -> None:
    """A room shows once its plaque has been seen. It dims when it has nothing left."""
    world = scene.world
    for room in rooms_on(world, floor):
        tiles = [tile for tile, _ in room.entrances]
        if world.catalog[ROOMS][room.state.id].access != "secret":
            tiles += room.area.doorways
        if any(fog.is_explored(world, spatial.centre_of(world, tile)) for tile in tiles):
            at, icon = place(*room.area.centre), icon_of(room)
            canvas.disc(*at, 7, BLACK)
            icons.draw(canvas, *at, 12, icon, widgets.DIM if is_spent(room) else None)


def draw_sign(canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    world, drawn = scene.world, set()
    for player in viewport.follows:
        if party_of(world).heroes[player].menu or not world.bodies.at[player].traits & ALIVE:
            continue
        for room in rooms_on(world, floors.of(world, player)):
            is_due = room.holds(player) and (room.step or deals.deals_left(room, player))
            if is_due and room.state.id not in drawn:
                drawn.add(room.state.id)
                _draw(canvas, scene, viewport, labels, room, player)


def _draw(
    canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels, room: SpecialRoom, player: int
) -> None:
    tr, scale, clear, icon = scene.style.tr, scene.layout.scale, viewport.clear, icon_of(room)
    about = tr.name("about_special", room.state.id) if _needs_words(room) else ""
    is_wide = about or isinstance(room.step, SpellStep)
    size, width = 12 * scale, min(_WIDTHS[bool(is_wide)] * scale, clear.width - 2 * _PAD)
    inner, pitch = width - 2 * _PAD, size * 1.35
    lines, parts = widgets.wrapped(about, size, inner), _status_of(scene, room, player)
    if not (lines or parts):
        return
    height = 2 * _PAD + pitch * (1.2 + len(lines) + 1.5 * bool(parts))
    # On the side of the door, so that it does not cover what lies ahead.
    door_y = spatial.centre_of(scene.world, room.area.doorways[0])[1] if room.area.doorways else 0
    is_above = door_y < room.area.centre[1]
    top = clear.top + _PAD if is_above else clear.bottom - height - _PAD
    wanted = Rect(clear.centre[0] - width / 2, top, width, height)
    if not (rect := labels.claim(wanted, clear, downward=is_above)):
        return
    sign, x, y = Canvas(canvas.record_text), rect.centre[0], rect.top + _PAD + pitch / 2
    widgets.plate(sign, rect, icon.color, widgets.PLATE)
    name = tr.name("room", room.state.id).upper()
    widgets.write(sign, x, y, name, size * 1.15, inner - 4 * size, icon.color, "center", True)
    for side in (rect.left + _PAD + size, rect.right - _PAD - size):
        icons.draw(sign, side, y, size * 1.3, icon)
    for number, line in enumerate(lines, start=1):
        widgets.write(sign, x, y + pitch * (number + 0.2), line, size, inner, align="center")
    if parts:
        _draw_row(sign, x, rect.bottom - _PAD - pitch * 0.65, parts, size * 1.1, inner)
    if (step := room.step) and step.limit_frames and any(room.state.marks):
        share = 1 - room.state.clock_frames / step.limit_frames
        color = icon.color if share > 0.3 else palette.DANGER
        widgets.bar(sign, Rect(rect.left, rect.bottom - 4, width, 4), share, color, 3)
    fading.extend(canvas, sign, [rect], scene.figures)


def _needs_words(room: SpecialRoom) -> bool:
    """Not in a fight or against the clock, and not when only the chest is left."""
    state = room.state
    is_timed = room.step and room.step.limit_frames and any(state.marks)
    is_past = state.done_ticks and room.step and not isinstance(room.step, SpellStep)
    return not (state.is_barred or is_past or (is_timed and not isinstance(room.step, SpellStep)))


def _status_of(scene: Scene, room: SpecialRoom, player: int) -> list[_Part]:
    tr, state, step = scene.style.tr, room.state, room.step
    if isinstance(step, Fight):
        left = fights.enemies_in(room) if state.has_spawned else 0
        return [tr("special_hud.enemies", number=left)] if left else []
    if isinstance(step, SpellStep):
        return _hint(scene, room, step, player) if state.waited_frames >= HINT_FRAMES else []
    if step and step.limit_frames:
        seconds = -(-(step.limit_frames - state.clock_frames) // FPS)
        done = sum(map(bool, state.marks))
        return [tr("special_hud.clock", done=done, total=len(state.marks), seconds=seconds)]
    if step and state.done_ticks:
        return [tr("special_hud.free" if step.rescues and state.captive else "special_hud.open")]
    return []


def _hint(scene: Scene, room: SpecialRoom, step: SpellStep, player: int) -> list[_Part]:
    """The spell's name and buttons, as this player has to press them."""
    if not (solution := room.solution_of(step)):
        return []
    (spell, charge), label = solution, scene.style.looks[player].label
    state = scene.world.state.fighters[player].input_state
    motion = motion_of(spell, state, bool(state.bits & buttons.COMBO_ASSIST)) or spell.directions
    parts: list[_Part] = [scene.style.tr.name("spell", spell.id)]
    if charge:
        parts += [Key(label(buttons.L)), _DIRECTION_OF[charge], Key(label(buttons.Y)), "+"]
    parts += [Key(label(button)) for button in _SHOULDERS[spell.mode]]
    return [*parts, *motion, Key(label(buttons.B))]


def _draw_row(
    canvas: Canvas, x: float, y: float, parts: list[_Part], size: float, room: float
) -> None:
    def widths_at(size: float) -> list[float]:
        return [
            size * 1.5 if isinstance(part, int) else widgets.phrase_width([part], size) + size * 0.6
            for part in parts
        ]

    size = min(size, room / sum(widths_at(1.0)))
    x -= sum(widths := widths_at(size)) / 2
    for part, width in zip(parts, widths, strict=True):
        if isinstance(part, int):
            icons.arrow(canvas, x + width / 2, y, size * 1.35, part, palette.COMBO_ACTIVE)
        else:
            widgets.phrase(canvas, x + width / 2, y, [part], size, width, palette.COMBO_ACTIVE)
        x += width
