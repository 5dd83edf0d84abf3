"""Where the maps go: in a column of cards if there is room, and else in a corner of the field."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.modes.tavern.view.hud import minimap
from riftrune.modes.tavern.view.stage import floor_of
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud.layout import MARGIN, Layout
from riftrune.presentation.hud.scene import Scene

_SIZES: Final = 84, 176
_GAP: Final = 8
_HINT_PX: Final = 44  # that a hint takes at the foot of the field


def places_of(
    scene: Scene, viewports: Sequence[Viewport], guides: Sequence[float]
) -> list[tuple[int, Rect]]:
    """Each floor in view once, and its place. Spell guides, of these heights, come first."""
    layout, places = scene.layout, {}
    for viewport in viewports:
        if (floor := floor_of(scene.world, viewport)) in places or not viewport.follows:
            continue
        player = viewport.follows[0]
        if len(layout.people) <= 1 and (rect := _in_free_column(layout, floor)):
            places[floor] = rect
        elif rect := _beyond_the_guide(layout, floor, player):
            if guides[player] + rect.height <= layout.seats[player].room.height:
                places[floor] = rect
        else:
            places[floor] = _in_the_field(layout, floor, viewport)
    return list(places.items())


def _sized(layout: Layout, floor: int, column: Rect, size: float) -> Rect:
    left = column.left + (column.width - size) * (column.left > WIDTH / 2)
    return Rect(left, column.top, size, minimap.height_of(size, floor, layout.scale))


def _in_free_column(layout: Layout, floor: int) -> Rect | None:
    """On a side without a person, beneath the upper card."""
    cards = {player: seat.card for player, seat in layout.seats.items()}
    width = cards[0].width
    for left in (WIDTH - MARGIN - width, MARGIN):
        there = [player for player, rect in cards.items() if abs(rect.left - left) < 1]
        if not any(player in layout.people for player in there):
            upper = [cards[player] for player in there if cards[player].top < HEIGHT / 2]
            top = max((rect.top + rect.height + _GAP for rect in upper), default=MARGIN)
            return _sized(layout, floor, Rect(left, top, width, 0), _SIZES[1])
    return None


def _beyond_the_guide(layout: Layout, floor: int, player: int) -> Rect | None:
    """At the far end of the room beside their card, which leaves space for a guide's hint."""
    card, room = layout.seats[player]
    height = (
        room.height - _GAP - (10 + 17 * layout.scale) - minimap.height_of(0, floor, layout.scale)
    )
    size = min(_SIZES[1], height / minimap.height_of(1, floor, 0))
    rect = _sized(layout, floor, room, size)
    if room.top > card.top:
        rect = rect._replace(top=room.top + room.height - rect.height)
    return rect if size >= _SIZES[0] else None


def _in_the_field(layout: Layout, floor: int, viewport: Viewport) -> Rect:
    (left, top, width, height), size = viewport.clear, _SIZES[0] + _GAP
    tall = minimap.height_of(size, floor, layout.scale)
    x = left + _GAP if viewport.pane.rect.left < WIDTH / 2 else left + width - size - _GAP
    foot = top + height - _GAP - _HINT_PX * layout.scale * (top + height > HEIGHT / 2 + 1)
    return Rect(x, foot - tall, size, tall)
