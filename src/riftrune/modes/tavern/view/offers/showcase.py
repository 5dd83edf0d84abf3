"""Shows the card of a relic for a few seconds when a person picks it up."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes.state import Item, ItemPickedUp, party_of
from riftrune.modes.tavern.view.offers import card_face, cards
from riftrune.modes.tavern.view.panel_painter import PanelPainter
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.events import Event
from riftrune.sim.units import FPS

SHOWN_FRAMES: Final = 5 * FPS

_FADE_FRAMES: Final = 15
_WIDTH, _HEIGHT, _CURSE_HEIGHT = 400, 102, 32


class Showcase:
    def __init__(self) -> None:
        self._waiting: list[tuple[int, str]] = []  # the player and the item
        self._since = 0

    def observe(self, scene: Scene, happened: Sequence[Event]) -> None:
        for event in happened:
            if isinstance(event, ItemPickedUp) and event.player in scene.layout.people:
                # Whoever has taken it from a panel has read it there.
                is_unread = not party_of(scene.world).heroes[event.player].menu
                if is_unread and scene.world.catalog[ITEMS][event.item].relic:
                    self._since = self._since if self._waiting else scene.now
                    self._waiting.append((event.player, event.item))

    def draw(self, canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
        """Returns the room that it took, beneath `top`."""
        if self._waiting and scene.now - self._since >= SHOWN_FRAMES:
            self._waiting, self._since = self._waiting[1:], scene.now
        if not self._waiting:
            return []
        (player, name), age = self._waiting[0], scene.now - self._since
        zoom = min(scene.layout.scale, 1.25)
        is_cursed = bool(scene.world.catalog[ITEMS][name].curse)
        own = Rect(0, 0, _WIDTH, _HEIGHT + _CURSE_HEIGHT * is_cursed)
        rect = Rect((WIDTH - _WIDTH * zoom) / 2, top + 6, _WIDTH * zoom, own.height * zoom)

        def draw_card(blank: Canvas) -> None:
            card = cards.item_card(scene, player, Item(name))
            who = scene.style.looks[player].name * (len(scene.layout.people) > 1)
            card = card._replace(details=who, compared="", changes=())
            card_face.draw(PanelPainter(blank, scene, rect, zoom), card, own, 12, False, None)

        drawn = scene.drawings.get("showcase", (player, name, rect), draw_card)
        canvas.extend(drawn, opacity=min(1.0, min(age + 1, SHOWN_FRAMES - age) / _FADE_FRAMES))
        return [rect]
