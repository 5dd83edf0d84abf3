"""One line for each local player, which names the loot that they have just gained."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.modes.tavern.rules.heroes.state import PickedUp
from riftrune.modes.tavern.view import items
from riftrune.presentation.hud import notices
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

FRAMES_PER_ITEM: Final = 2 * FPS

_MOST_ITEMS: Final = 4  # in a line: as many kinds as the richest boss gives
_FADE_FRAMES: Final = 15


class LootFeed:
    def __init__(self) -> None:
        self._gains: dict[int, Counter[str]] = {}  # by player, the oldest item first
        self._until: dict[int, int] = {}

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, PickedUp) and event.player in scene.layout.people:
                if self._until.get(event.player, 0) <= scene.now:
                    self._gains[event.player] = Counter()
                gains = self._gains[event.player]
                gains[event.item] = gains.pop(event.item, 0) + 1
                if len(gains) > _MOST_ITEMS:
                    del gains[next(iter(gains))]
                self._until[event.player] = scene.now + FRAMES_PER_ITEM * len(gains)

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        tr, taken = scene.style.tr, []
        for player, gains in sorted(self._gains.items()):
            if (left := self._until[player] - scene.now) <= 0:
                continue
            who = f"{scene.style.looks[player].name}: " * (len(scene.layout.people) > 1)
            names = (tr.name("item", item) + f" ×{n}" * (n > 1) for item, n in gains.items())
            best = max((scene.world.catalog.items[item] for item in gains), key=lambda k: k.tier)
            color = fade(items.color_of(best), min(1.0, left / _FADE_FRAMES))
            taken.append(notices.draw(canvas, scene, top + 4, f"{who}+ {', '.join(names)}", color))
            top += taken[-1].height + 3
        return taken
