"""Sounds as text, and the hint with which a boss begins, in the co-op modes."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.threats import is_low
from riftrune.presentation import palette
from riftrune.presentation.hud import notices
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events
from riftrune.sim.units import FPS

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
    def __init__(self, line_of: Callable[[Scene, events.Event], Line | None]) -> None:
        self._line = line_of
        self._shown: dict[events.Event, int] = {}  # and since when

    def observe(self, scene: Scene, happened: Sequence[events.Event]) -> None:
        for event in happened:
            if line := self._line(scene, event):
                others = [e for e in self._shown if self._line(scene, e) != line]
                kept = others[1 - notices.MOST_CAPTIONS :]
                self._shown = {e: self._shown[e] for e in kept} | {event: scene.now}

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        taken = []
        for event, born in list(self._shown.items()):
            line = self._line(scene, event)
            if line and (left := born + line.frames - scene.now) > 0:
                color = fade(line.color, min(1.0, left / 15))
                taken.append(notices.draw(canvas, scene, top + 4, line.text, color))
                top += taken[-1].height + 3
            else:
                del self._shown[event]
        return taken


def of_player(scene: Scene, key: str, player: int) -> Line:
    name = scene.style.looks[player].name.upper()
    return Line(scene.style.tr(key, name=name), scene.color_of(player))


def shared_line(scene: Scene, event: events.Event) -> Line | None:
    tr, world = scene.style.tr, scene.world
    match event:
        case bosses.BossAppeared(boss):
            return Line(tr.name("about", boss), palette.TEXT, HINT_FRAMES)
        case _ if not scene.style.settings.captions:
            return None
        case events.Death(body) if world.fighter_of(body):
            return of_player(scene, "horde_hud.caption.fallen", body)
        case events.MagicEmptied(player) if player in scene.layout.people:
            return of_player(scene, "hud.caption.magic_empty", player)
        case events.WoundUp(_, move) if is_low(
            world.catalog.moves[world.catalog.move_number[move]]
        ):
            return Line(tr("horde_hud.caption.hop"), palette.LOW_DANGER, FPS * 3 // 2)
        case bosses.BossEvent(boss) if key := _OF_BOSSES.get(type(event)):
            name = tr.name("boss", boss).upper()
            return Line(tr(f"horde_hud.caption.{key}", name=name), palette.RIFT_ORANGE)
    return None
