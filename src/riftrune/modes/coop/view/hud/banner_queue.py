"""Shows the banners of a run one at a time, and keeps the next ones waiting."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.rules.countdown import COUNTDOWN_FRAMES
from riftrune.presentation.hud import banners
from riftrune.presentation.hud.banners import Banner, BannerText
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

Entry = TypeVar("Entry")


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
            banner = banners.placed(banner_text, top, self._age, scene.layout.scale)
        return [banners.draw(canvas, scene, banner)] if banner else []


def countdown_at(phase_frames: int) -> tuple[str, int]:
    """The number to show, and for how many frames it has been shown."""
    elapsed, age = divmod(max(0, phase_frames - 1), FPS)
    return str(max(1, COUNTDOWN_FRAMES // FPS - elapsed)), age
