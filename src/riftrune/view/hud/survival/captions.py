"""A run's sounds as text, and the hint with which each boss and maze begins."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.modes.coop.bosses import state as bosses
from riftrune.modes.survival import boss_state as fight
from riftrune.modes.survival import state as run
from riftrune.sim import events
from riftrune.sim.units import FPS
from riftrune.view import palette
from riftrune.view.gl.canvas import Canvas
from riftrune.view.gl.frame import Rect
from riftrune.view.horde.threats import is_low
from riftrune.view.hud import notices
from riftrune.view.hud.scene import Scene
from riftrune.view.palette import Color, fade

HINT_FRAMES: Final = 6 * FPS

_OF_BOSSES: Final[dict[type[events.Event], str]] = {
    bosses.BossEnraged: "enraged",
    bosses.BossDazed: "dazed",
    bosses.ArmourBroke: "armour_broke",
    bosses.ArmourGrew: "armour_grew",
    bosses.BossTookOff: "took_off",
}


class Line(NamedTuple):
    text: str
    color: Color
    frames: int = notices.CAPTION_FRAMES


class Captions:
    def __init__(self) -> None:
        self._shown: dict[events.Event, int] = {}  # and since when

    def observe(self, scene: Scene, happened: Sequence[events.Event]) -> None:
        for event in happened:
            if line := _line(scene, event):
                others = [e for e in self._shown if _line(scene, e) != line]
                kept = others[1 - notices.MOST_CAPTIONS :]
                self._shown = {e: self._shown[e] for e in kept} | {event: scene.now}

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        taken = []
        for event, born in list(self._shown.items()):
            line = _line(scene, event)
            if line and (left := born + line.frames - scene.now) > 0:
                color = fade(line.color, min(1.0, left / 15))
                taken.append(notices.draw(canvas, scene, top + 4, line.text, color))
                top += taken[-1].height + 3
            else:
                del self._shown[event]
        return taken


def _line(scene: Scene, event: events.Event) -> Line | None:
    words = scene.style.words
    match event:
        case bosses.BossAppeared(boss):
            return Line(words.name("about", boss), palette.TEXT, HINT_FRAMES)
        case fight.MazeBegan(attempt=1):
            return Line(words("horde_hud.maze_hint"), palette.TEXT, HINT_FRAMES)
    return _caption(scene, event) if scene.style.settings.captions else None


def _caption(scene: Scene, event: events.Event) -> Line | None:
    words, world = scene.style.words, scene.world

    def of_player(key: str, player: int) -> Line:
        return Line(words(key, name=scene.style.looks[player].name.upper()), scene.color_of(player))

    match event:
        case events.Death(body) if world.fighter_of(body):
            return of_player("horde_hud.caption.fallen", body)
        case run.Revived(player):
            return of_player("horde_hud.caption.revived", player)
        case events.MagicEmptied(player) if player in scene.layout.people:
            return of_player("hud.caption.magic_empty", player)
        case events.WoundUp(_, move) if is_low(
            world.catalog.moves[world.catalog.move_number[move]]
        ):
            return Line(words("horde_hud.caption.hop"), palette.LOW_DANGER, FPS * 3 // 2)
        case bosses.BossEvent(boss) if key := _OF_BOSSES.get(type(event)):
            name = words.name("boss", boss).upper()
            return Line(words(f"horde_hud.caption.{key}", name=name), palette.RIFT_ORANGE)
        case fight.MazeTicked(seconds_left=10):
            return Line(words("horde_hud.caption.hurry"), palette.HP_CRITICAL)
    return None
