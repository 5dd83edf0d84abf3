"""The effects, sounds and captions of rooms entered, keys, locks, bars and secret walls."""

from functools import partial
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, additive, fade
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import events as found
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.scenery import WOOD
from riftrune.modes.tavern.view.watching import is_on_screen
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_at
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import Caption
from riftrune.presentation.sound.emissions import Emission
from riftrune.presentation.strokes import pale
from riftrune.sim.events import Event
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, PX
from riftrune.sim.world import World

_NAME_FRAMES: Final = 2 * FPS
_CAPTION_FRAMES: Final = 3 * FPS
_SPLINTERS: Final = Spray("shard", 5, 4, 40, 8, lift=50, tinted=0)
_SOUNDS: Final[dict[type[Event], str]] = {
    found.KeyTaken: "key_taken",
    found.DoorUnlocked: "door_unlocked",
    found.LockTried: "lock_tried",
    found.DoorBarred: "door_barred",
    found.DoorBattered: "door_battered",
    found.DoorClawed: "door_clawed",
    found.DoorBroke: "door_broke",
    found.CrackNoticed: "draught",
    found.SecretOpened: "secret_opened",
}


def sound_of(event: Event) -> Emission | None:
    return Emission(_SOUNDS[type(event)], event.at) if isinstance(event, found.PlaceEvent) else None


def caption_of(scene: Scene, event: Event) -> Caption | None:
    if not isinstance(event, found.PlaceEvent):
        return None
    if not is_on_screen(scene, floors.at(event.at[1])):
        return None
    match event:
        case found.KeyTaken(lock=lock):
            key, icon = f"found_key.{lock}", f"{lock}_key"
        case found.LockTried(lock=lock):
            key, icon = f"locked.{lock}", f"{lock}_key"
        case found.CrackNoticed():
            key, icon = "dungeon.draught", "secret"
        case found.SecretOpened():
            key, icon = "dungeon.secret", "secret"
        case found.DoorBattered() | found.DoorClawed() if scene.style.settings.captions:
            is_beast = isinstance(event, found.DoorClawed)
            return Caption(
                scene.style.tr("dungeon.clawed" if is_beast else "dungeon.battered"), WOOD
            )
        case _:
            return None
    return Caption(scene.style.tr(key), scene.icons[icon].color, _CAPTION_FRAMES)


def play(vfx: CoopVfxSystem, world: World, event: Event) -> bool:
    """Returns whether the event was one of these."""
    known = icons.icons_of(world.catalog)
    match event:
        case found.RoomEntered(player, room):
            _show_name(vfx, world, player, room)
        case found.KeyTaken(at, _, lock) | found.DoorUnlocked(at, _, lock):
            emitter = emitter_at(vfx, at, known[f"{lock}_key"].color, NOBODY, 70)
            vfx.highlight("shockwave", emitter, 24)
            vfx.spray(_SPLINTERS._replace(number=10), emitter)
        case found.SecretOpened(at):
            emitter = emitter_at(vfx, at, known["secret"].color, NOBODY, 110)
            vfx.highlight("shockwave", emitter, 34)
            vfx.spray(_SPLINTERS._replace(number=24, speed=7), emitter)
        case found.DoorBroke(at):
            vfx.spray(
                _SPLINTERS._replace(number=22, speed=8), emitter_at(vfx, at, WOOD, NOBODY, 40)
            )
        case found.DoorBattered(at) | found.DoorClawed(at) | found.DoorBarred(at):
            vfx.spray(_SPLINTERS, emitter_at(vfx, at, WOOD, NOBODY, 20))
    return isinstance(event, found.RoomEntered | found.PlaceEvent)


def _show_name(vfx: CoopVfxSystem, world: World, player: int, name: str) -> None:
    """The entrance and the lair have banners instead."""
    floor, room = floors.of(world, player), world.catalog[ROOMS].get(name)
    dungeon = tavern_of(world).state.portals[floor - 1].dungeon
    if dungeon and room and room.kind not in ("entrance", "lair"):
        color = pale(biomes_of(world.catalog).of_dungeon(dungeon.theme).light, 0.45)
        for placed in (placed for placed in dungeon.rooms if placed.id == name):
            x, y = placed.centre
            emitter = Emitter(x / PX, y / PX - 40, color, radius=21)
            text = vfx.style.tr.name("room", name).upper()
            vfx.highlight(partial(_paint_name, text), emitter, _NAME_FRAMES)


def _paint_name(text: str, canvas: Canvas, e: Emitter, t: float) -> None:
    opacity = min(1.0, 8 * t, 4 - 4 * t)
    color, rim = fade(e.color, 0.9 * opacity), fade(BLACK, opacity)
    half = canvas.text(e.x, e.y, text, e.radius, color, "center", True, rim=rim, width=2) / 2
    half *= ease_out(min(1.0, 4 * t))
    canvas.line(
        e.x - half, e.y + 16, e.x + half, e.y + 16, additive(e.color, 0.6 * opacity), 1.2, 3
    )
