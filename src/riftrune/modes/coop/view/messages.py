"""The queue of banners in a co-op run, and the captions that both co-op modes have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Final, Generic, NamedTuple, TypeVar

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.rules.countdown import COUNTDOWN_FRAMES
from riftrune.modes.coop.view.telegraphs import is_low
from riftrune.presentation import palette
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import (
    CAPTION_FRAMES,
    MOST_CAPTIONS,
    Banner,
    BannerText,
    _draw_notice,
    banner_beneath,
    draw_banner,
)
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

Entry = TypeVar("Entry")

HINT_FRAMES: Final = 6 * FPS

_OF_BOSSES: Final[dict[type[events.Event], str]] = {
    bosses.BossEnraged: "enraged",
    bosses.BossDazed: "dazed",
    bosses.ArmourBroke: "armour_broke",
    bosses.ArmourGrew: "armour_grew",
    bosses.BossTookOff: "took_off",
}


class BannerQueue(ABC, Generic[Entry]):
    def __init__(self) -> None:
        self._queue: list[Entry] = []
        self._age = 0  # of the first entry, in frames

    @abstractmethod
    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        """Queues the banners for a tick's events."""

    @abstractmethod
    def _text_of(self, scene: Scene, entry: Entry) -> BannerText | None:
        """None drops an entry that is out of date."""

    @abstractmethod
    def _phase_banner(self, scene: Scene, top: float) -> Banner | None:
        """The banner of the countdown or of the run's end. It hides the queue."""

    def pass_time(self, scene: Scene) -> None:
        if self._queue:
            self._age += 1
            if (
                not (banner_text := self._text_of(scene, self._queue[0]))
                or self._age >= banner_text.frames
            ):
                self._queue, self._age = self._queue[1:], 0

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        banner = self._phase_banner(scene, top)
        if not banner and self._queue and (banner_text := self._text_of(scene, self._queue[0])):
            banner = banner_beneath(banner_text, top, self._age, scene.layout.scale)
        return [draw_banner(canvas, scene, banner)] if banner else []


def countdown_at(phase_frames: int) -> tuple[str, int]:
    """The number to show, and for how many frames it has been shown."""
    elapsed, age = divmod(max(0, phase_frames - 1), FPS)
    return str(max(1, COUNTDOWN_FRAMES // FPS - elapsed)), age


class Caption(NamedTuple):
    text: str
    color: Color
    frames: int = CAPTION_FRAMES


class Captions:
    def __init__(self, line_of: Callable[[Scene, events.Event], Caption | None]) -> None:
        self._line = line_of
        self._shown: dict[events.Event, int] = {}  # and since when

    def observe(self, scene: Scene, happened: Sequence[events.Event]) -> None:
        for event in happened:
            if line := self._line(scene, event):
                others = [e for e in self._shown if self._line(scene, e) != line]
                kept = others[1 - MOST_CAPTIONS :]
                self._shown = {e: self._shown[e] for e in kept} | {event: scene.now}

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        taken = []
        for event, born in list(self._shown.items()):
            line = self._line(scene, event)
            if line and (left := born + line.frames - scene.now) > 0:
                color = fade(line.color, min(1.0, left / 15))
                taken.append(_draw_notice(canvas, scene, top + 4, line.text, color))
                top += taken[-1].height + 3
            else:
                del self._shown[event]
        return taken


def player_caption(scene: Scene, key: str, player: int) -> Caption:
    name = scene.style.looks[player].name.upper()
    return Caption(scene.style.tr(key, name=name), scene.color_of(player))


def shared_caption(scene: Scene, event: events.Event) -> Caption | None:
    tr, world = scene.style.tr, scene.world
    match event:
        case bosses.BossAppeared(boss):
            return Caption(tr.name("about", boss), palette.TEXT, HINT_FRAMES)
        case _ if not scene.style.settings.captions:
            return None
        case events.Death(body) if world.fighter_of(body):
            return player_caption(scene, "horde_hud.caption.fallen", body)
        case events.MagicEmptied(player) if player in scene.layout.people:
            return player_caption(scene, "hud.caption.magic_empty", player)
        case events.WoundUp(_, move) if is_low(
            world.catalog.moves[world.catalog.move_number[move]]
        ):
            return Caption(tr("horde_hud.caption.hop"), palette.LOW_DANGER, FPS * 3 // 2)
        case bosses.BossEvent(boss) if key := _OF_BOSSES.get(type(event)):
            name = tr.name("boss", boss).upper()
            return Caption(tr(f"horde_hud.caption.{key}", name=name), palette.RIFT_ORANGE)
    return None
