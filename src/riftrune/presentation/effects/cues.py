"""Starts the visual effect for each of the simulation's events."""

from collections.abc import Callable, Sequence
from functools import partial
from math import atan2, cos, hypot, tau
from typing import Any, Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, Color, additive, fade
from riftrune.presentation import palette
from riftrune.presentation.devices.cues import play_device
from riftrune.presentation.drawings.emitter import Emitter, emitter_of
from riftrune.presentation.effects.element_cues import play_charges, play_clash, play_reaction
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.effects.vfx_system import VfxSystem
from riftrune.presentation.figures.body import CHEST, SPENT, paint_ghost, weapon_glow
from riftrune.presentation.hud.icon_library import icons_of
from riftrune.presentation.palette import ELEMENTS, RIFT_ORANGE
from riftrune.presentation.strokes import pale
from riftrune.presentation.visibility import is_concealed
from riftrune.sim import events
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, HIDDEN, NOBODY
from riftrune.sim.units import ONE, PX
from riftrune.sim.world import World

_DECAL_FRAMES: Final = 150
_GHOST_SPEED: Final = 7 * PX  # a tick; faster than anyone walks
_TILE_CUES_PER_TICK: Final = 16
# The impact's size, its sparks and the size of its number.
_WEIGHTS: Final = {"light": (26, 9, 15), "heavy": (42, 16, 19), "spell": (46, 15, 19)}

_TWINKLE: Final = Spray("spark", 12, 4.5, 22, 1.8)
_RISING: Final = Spray("ember", 12, 1.2, 44, 6, lift=56, fills=True)
_RUBBLE: Final = Spray("shard", 2, 2, 40, 8, lift=42, fills=True, tinted=0)
_REMAINS: Final = (
    Spray("spark", 70, 22, 54, 2.2, tinted=0.75),
    Spray("shard", 16, 7, 64, 10, lift=40, tinted=1),
    Spray("ember", 20, 4, 90, 9, lift=60, tinted=1),
)


def play_cues(vfx: VfxSystem, world: World, happened: Sequence[events.Event]) -> None:
    tiles = [event for event in happened if isinstance(event, events.TileEvent)]
    others = [event for event in happened if not isinstance(event, events.TileEvent)]
    for event in (*tiles[:: len(tiles) // _TILE_CUES_PER_TICK + 1], *others):
        if cue := _CUES.get(type(event)):
            cue(vfx, world, event)
    play_charges(vfx, world, others)
    if vfx.now % 2:
        _leave_afterimages(vfx, world)


def _leave_afterimages(vfx: VfxSystem, world: World) -> None:
    for player, look in enumerate(vfx.style.looks[: len(world.state.fighters)]):
        body = world.bodies.at[player]
        is_fast = hypot(body.moved_x, body.moved_y) > _GHOST_SPEED and not body.pause_frames
        if is_fast and body.traits & (ALIVE | HIDDEN) == ALIVE:
            behind = emitter_at(vfx, (body.x - body.moved_x, body.y - body.moved_y), WHITE, player)
            vfx.leave(partial(_afterimage, look.identity.shape), behind, 14)


def _afterimage(shape: str, canvas: Canvas, m: Emitter, t: float) -> None:
    paint_ghost(canvas, (m.x, m.y), shape, additive(m.tint, 0.7 * (1 - t)))


def _soul(shape: str, canvas: Canvas, m: Emitter, t: float) -> None:
    """A player's shape, bursting out of them."""
    light = additive(pale(m.tint, 0.3), 1.3 * (1 - t) ** 2)
    canvas.emblem(m.x, m.y, 20 + 50 * ease_out(t), shape, CLEAR, light, 3, 8)
    for ray in range(10):
        angle, reach = ray * tau / 10 + 0.2 * m.roll(ray), 150 + 60 * m.roll(ray + 20)
        start, end = m.out(24 + reach * t, angle), m.out(50 + reach * ease_out(t), angle)
        canvas.line(*start, *end, light, 4, 0, 0.5)


def emitter_at(
    vfx: VfxSystem, at: Vector, color: Color, player: int, radius: float = 16.0
) -> Emitter:
    return Emitter(
        at[0] / PX, at[1] / PX, color, vfx.tint_of(player), vfx.rng.getrandbits(10), radius
    )


def emitter_on(
    vfx: VfxSystem, world: World, body: int, color: Color | None, radius: float = 16.0
) -> Emitter:
    """An emitter on a body, turned as it faces. Without a colour it takes the body's own."""
    row = world.bodies.at[body]
    emitter = emitter_at(vfx, (row.x, row.y), color or vfx.tint_of(row.owner), row.owner, radius)
    return emitter._replace(angle=atan2(row.face_y, row.face_x))


def _flash(vfx: VfxSystem, emitter: Emitter, radius: float) -> None:
    light = fade(emitter.color, vfx.style.settings.flashes / 100)
    vfx.leave("flash", emitter._replace(color=light, radius=radius), 12)


def _burst(vfx: VfxSystem, world: World, event: events.Burst) -> None:
    look, color, tint = vfx.look_and_colors(
        world, event.player, world.catalog.move_number[event.move], event.charge
    )
    emitter = emitter_of(event.shape, color, tint, vfx.rng.getrandbits(10))
    if look.burst:
        vfx.play(look.burst, emitter, look.frames)
    for spray in look.sprays:
        vfx.spray(spray, emitter)
    if look.decal:
        vfx.leave(look.decal, emitter._replace(radius=max(emitter.radius, 30)), _DECAL_FRAMES)


def _release(vfx: VfxSystem, world: World, event: events.Released) -> None:
    number = world.catalog.move_number[event.move]
    look, color, _ = vfx.look_and_colors(world, event.player, number, event.charge)
    if look.release:
        vfx.play(look.release, emitter_on(vfx, world, event.player, color), look.frames)


def _ability_used(vfx: VfxSystem, world: World, event: events.AbilityUsed) -> None:
    _release(vfx, world, events.Released(event.player, event.ability))


def _cast(vfx: VfxSystem, world: World, event: events.Cast) -> None:
    number = world.catalog.move_number[event.spell]
    emitter = emitter_on(
        vfx, world, event.player, vfx.look_and_colors(world, event.player, number)[1], 52
    )
    if event.perfect:
        vfx.spray(_TWINKLE, emitter._replace(color=palette.COMBO_ACTIVE))


def _hit(vfx: VfxSystem, world: World, event: events.Hit) -> None:
    number = world.catalog.move_number[event.move]
    look, color, _ = vfx.look_and_colors(world, event.player, number, event.charge)
    size, sparks, text_size = _WEIGHTS[event.weight]
    angle = atan2(event.direction[1], event.direction[0])
    emitter = emitter_at(vfx, event.at, color, event.player, size)._replace(angle=angle)
    _flash(vfx, emitter, size * 2)
    vfx.play("impact", emitter, 9)
    vfx.spray(Spray("spark", sparks, size / 4, 26, 2.4, spread=0.9), emitter)
    if event.weight != "light":
        vfx.play("shockwave", emitter._replace(radius=size * 1.5), 13)
        vfx.leave("lit_seams", emitter._replace(radius=size * 3), 28)
    if look.strike:
        vfx.play(look.strike, emitter, look.frames)
    if damage := round(event.damage / ONE):
        label = emitter._replace(color=pale(emitter.tint), radius=text_size, angle=cos(angle))
        vfx.numbers.add(str(damage), label, vfx.now, 42)


def _countered(vfx: VfxSystem, world: World, event: events.Countered) -> None:
    emitter = emitter_on(vfx, world, event.target, pale(RIFT_ORANGE, 0.2), 56)
    vfx.play("counter", emitter._replace(y=emitter.y - CHEST), 18)


def _cancelled(vfx: VfxSystem, world: World, event: events.Cancelled) -> None:
    emitter = emitter_on(vfx, world, event.player, None, 46)
    vfx.play("cancel", emitter._replace(y=emitter.y - CHEST), 14)


def _went_over_edge(vfx: VfxSystem, world: World, event: events.WentOverEdge) -> None:
    vfx.spray(_RUBBLE._replace(number=5, lift=16), emitter_at(vfx, event.at, RIFT_ORANGE, NOBODY))


def _recovered(vfx: VfxSystem, world: World, event: events.Recovered) -> None:
    if not is_concealed(world, world.bodies.at[event.player]):
        vfx.play("dust", emitter_on(vfx, world, event.player, None, 40), 20)


def _element_charged(vfx: VfxSystem, world: World, event: events.ElementCharged) -> None:
    if event.element and not is_concealed(world, world.bodies.at[event.player]):
        emitter = emitter_on(vfx, world, event.player, pale(ELEMENTS[event.element], 0.2))
        vfx.spray(_TWINKLE._replace(tinted=0, speed=6), emitter)


def _blocked(vfx: VfxSystem, world: World, event: events.Blocked) -> None:
    color = icons_of(world.catalog).get(f"status.{event.guard}", "status.parry").color
    emitter = emitter_on(vfx, world, event.target, color)
    if world.fighter_of(event.player):
        attacker = world.bodies.at[event.player]
        emitter = emitter._replace(
            angle=atan2(attacker.y / PX - emitter.y, attacker.x / PX - emitter.x)
        )
    vfx.play("deflection", emitter, 18)
    vfx.spray(Spray("spark", 18, 10, 24, 2.2, spread=1.3, tinted=0), emitter)
    vfx.spray(Spray("shard", 6, 6, 30, 7, lift=14, tinted=0), emitter)


def _arc(vfx: VfxSystem, world: World, event: events.Arc) -> None:
    dx, dy = event.end[0] - event.start[0], event.end[1] - event.start[1]
    emitter = emitter_at(vfx, event.start, ELEMENTS["lightning"], event.player)
    vfx.play("arc_bolt", emitter._replace(angle=atan2(dy, dx), length=hypot(dx, dy) / PX), 18)


def _healed(vfx: VfxSystem, world: World, event: events.Healed) -> None:
    if is_concealed(world, world.bodies.at[event.target]):
        return
    for _ in range(min(4, 1 + event.amount // (3 * ONE))):
        vfx.highlight("cross", emitter_on(vfx, world, event.target, palette.HP_FULL), 36)


def _shielded(vfx: VfxSystem, world: World, event: events.Shielded) -> None:
    vfx.play("implosion", emitter_on(vfx, world, event.target, ELEMENTS["ice"], 56), 20)


def _death(vfx: VfxSystem, world: World, event: events.Death) -> None:
    owner = world.bodies.at[event.body].owner
    emitter = emitter_at(vfx, event.at, WHITE, owner, 190)
    own = emitter._replace(color=emitter.tint)
    if not world.fighter_of(event.body):
        vfx.spray(Spray("shard", 12, 5, 34, 8, lift=20, tinted=0.7), emitter)
        vfx.play("shockwave", emitter._replace(color=palette.SHADOW_OUTLINE, radius=44), 18)
    elif event.fell:
        vfx.play("beacon", own, 44)
        vfx.play("shockwave", own._replace(radius=70), 30)
        vfx.spray(_RISING._replace(number=28, lift=150), own._replace(radius=18))
    else:
        _flash(vfx, own, 100)
        vfx.leave("lit_seams", own._replace(radius=220), 50)
        vfx.play("shockwave", own, 40)
        vfx.play(partial(_soul, vfx.style.looks[owner].identity.shape), own, 44)
        vfx.leave("crater", own._replace(radius=50), _DECAL_FRAMES)
        for spray in _REMAINS:
            vfx.spray(spray, emitter)


def _spawned(vfx: VfxSystem, world: World, event: events.Spawned) -> None:
    if world.fighter_of(event.body):
        emitter = emitter_on(vfx, world, event.body, None, 64)
        vfx.leave("beacon", emitter, 34)
        vfx.leave("shockwave", emitter, 34)
        vfx.spray(_RISING, emitter._replace(radius=24))


def _crafted(vfx: VfxSystem, world: World, event: events.Crafted) -> None:
    glow = weapon_glow(vfx.style.looks[event.player], world.state.fighters[event.player])
    emitter = emitter_on(vfx, world, event.player, glow, 36 + 12 * event.node)
    vfx.play("shockwave", emitter, 24)
    vfx.spray(_TWINKLE._replace(number=8 + 10 * event.node, speed=7), emitter)


def _tile_destroyed(vfx: VfxSystem, world: World, event: events.TileDestroyed) -> None:
    emitter = emitter_at(vfx, event.at, RIFT_ORANGE, event.player)
    _flash(vfx, emitter, 40)
    vfx.spray(_RUBBLE, emitter)
    vfx.spray(_RISING._replace(number=2, tinted=0), emitter)


def _tile_rebuilt(vfx: VfxSystem, world: World, event: events.TileRebuilt) -> None:
    _flash(vfx, emitter_at(vfx, event.at, palette.RUNE_BLUE, event.player), 40)


def _block_hit(vfx: VfxSystem, world: World, event: events.BlockHit) -> None:
    melts = world.catalog.entries["tile"][event.kind].lasts_frames
    color = ELEMENTS["ice"] if melts else pale(palette.WALL, 0.45)
    emitter = emitter_at(vfx, event.at, color, event.player)
    vfx.spray(_RUBBLE._replace(number=7 if event.broke else 2, speed=4), emitter)


def _signal(
    color: Color | None, is_inward: bool = False, spray: Spray | None = None
) -> Callable[[VfxSystem, World, Any], None]:
    """A ring around the event's player."""

    def cue(vfx: VfxSystem, world: World, event: Any) -> None:
        if not world.bodies.at[event.player].traits & HIDDEN:
            emitter = emitter_on(vfx, world, event.player, color, 42)
            vfx.leave("implosion" if is_inward else "shockwave", emitter, 16)
            if spray:
                vfx.spray(spray, emitter._replace(radius=18))

    return cue


_CUES: Final[dict[type[events.Event], Callable[[VfxSystem, World, Any], None]]] = {
    events.Burst: _burst,
    events.Released: _release,
    events.AbilityUsed: _ability_used,
    events.Cast: _cast,
    events.Hit: _hit,
    events.Countered: _countered,
    events.Cancelled: _cancelled,
    events.WentOverEdge: _went_over_edge,
    events.Recovered: _recovered,
    events.ElementCharged: _element_charged,
    events.Blocked: _blocked,
    events.Arc: _arc,
    events.DeviceActed: play_device,
    events.Reacted: play_reaction,
    events.Clashed: play_clash,
    events.Healed: _healed,
    events.Shielded: _shielded,
    events.Death: _death,
    events.Spawned: _spawned,
    events.Crafted: _crafted,
    events.TileDestroyed: _tile_destroyed,
    events.TileRebuilt: _tile_rebuilt,
    events.BlockHit: _block_hit,
    events.Charged: _signal(WHITE, is_inward=True, spray=_TWINKLE),
    events.Fizzle: _signal(palette.COMBO_ERROR, is_inward=True),
    events.MagicEmptied: _signal(SPENT, is_inward=True, spray=_RUBBLE),
    events.MagicRestored: _signal(None, spray=_RISING),
}
