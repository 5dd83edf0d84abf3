"""Where the HUD's parts go on the screen, and the `Scene` that every part draws from.

There are two columns of player cards, with an area between them that is kept clear.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final, NamedTuple, TypeVar

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.match.menu_input import MenuInput
from riftrune.presentation.hud.icon_library import Icons, icons_of
from riftrune.presentation.style import Style
from riftrune.sim.state import Fighter
from riftrune.sim.world import World

MARGIN: Final = 12
GAP: Final = 6
TUTORIAL_BAND: Final = Rect(260, 596, 760, 124)

Kept = TypeVar("Kept")


class SeatArea(NamedTuple):
    """A player's card, and the `room` beside it for their spell guide or crafting panel."""

    card: Rect
    room: Rect

    def docked(self, height: float) -> Rect:
        """A rectangle of this height next to the card. If it does not fit, it covers the card."""
        card, room = self
        if room.top > card.top:
            top = room.top if height <= room.height else card.top
        else:
            edge = room if height <= room.height else card
            top = edge.bottom - height
        return Rect(card.left, top, card.width, height)


class HudLayout(NamedTuple):
    scale: float  # of text
    people: tuple[int, ...]
    seats: dict[int, SeatArea]
    clear: Rect
    shows_score: bool


def lay_out(style: Style, shows_score: bool, taller_by: float = 0.0) -> HudLayout:
    scale, side = style.settings.text_size / 100, style.settings.hud_side
    everyone = range(len(style.looks))
    people = tuple(player for player in everyone if style.looks[player].is_person)
    # People come first, so that each card lies in the corner of its owner's grid cell.
    order = [*people, *(player for player in everyone if player not in people)]
    in_corners = side == "both"
    lefts = order[::2] if in_corners else order * (side == "left")
    rights = [player for player in order if player not in lefts]
    width, height = 160 + 56 * scale, card_height(scale) + taller_by
    bottom = HEIGHT - MARGIN if shows_score else TUTORIAL_BAND.top
    seats: dict[int, SeatArea] = {}
    for players, x in ((lefts, MARGIN), (rights, WIDTH - MARGIN - width)):
        seats |= _column(players, people, Rect(x, MARGIN, width, height), bottom, in_corners)

    column = MARGIN + width
    left, right = (MARGIN if side == "right" else column), (MARGIN if side == "left" else column)
    top = MARGIN + top_bar_height(scale) if shows_score else MARGIN
    clear = Rect(left, top, WIDTH - left - right, bottom - top)
    return HudLayout(scale, people, seats, clear, shows_score)


def card_height(scale: float) -> float:
    return 70 + 16 * scale


def top_bar_height(scale: float) -> float:
    """The height of the strip at the top of the screen."""
    return 12 + 18 * scale


def _column(
    players: list[int], people: tuple[int, ...], card: Rect, bottom: float, in_corners: bool
) -> dict[int, SeatArea]:
    """People share the height that the cards leave. In corners, the second card is at the foot."""
    spare = bottom - card.top + GAP - len(players) * (card.height + GAP)
    share = spare / max(1, sum(player in people for player in players))
    seats, top = {}, card.top
    for index, player in enumerate(players):
        room = share - GAP if player in people else 0
        if in_corners and index:
            top = bottom - card.height
            room_top = top - GAP - room
        else:
            room_top = top + card.height + GAP
        beside = Rect(card.left, room_top, card.width, room)
        seats[player] = SeatArea(card._replace(top=top), beside)
        top += card.height + GAP + (share if player in people else 0)
    return seats


class DrawingCache:
    """Canvases that are drawn again only when what they show has changed."""

    def __init__(self, record_text: bool) -> None:
        self._record_text = record_text
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def get(self, name: Hashable, shows: object, draw: Callable[[Canvas], object]) -> Canvas:
        kept = self._kept.get(name)
        if kept is None or kept[0] != shows:
            draw(blank := Canvas(self._record_text))
            kept = self._kept[name] = shows, blank
        canvas: Canvas = kept[1]
        return canvas

    def draw(
        self, canvas: Canvas, name: Hashable, shows: object, draw: Callable[[Canvas], object]
    ) -> None:
        canvas.extend(self.get(name, shows, draw))

    def remember(self, name: Hashable, shows: object, make: Callable[[], Kept]) -> Kept:
        kept = self._kept.get(name)
        if kept is None or kept[0] != shows:
            kept = self._kept[name] = shows, make()
        value: Kept = kept[1]
        return value


class Scene(NamedTuple):
    """All that a part of the HUD reads to draw itself."""

    world: World
    style: Style
    layout: HudLayout
    drawings: DrawingCache
    now: int  # frames of real time
    ghosts: Sequence[float]  # by player: the share that their `GhostBar` shows
    panels: Sequence[Rect] = ()  # the cards, guides and crafting panels that cover the field
    is_between_rounds: bool = False  # then the crafting panels fill the screen
    figures: Sequence[Rect] = ()  # where the fighters are on the screen, but for hidden ones

    @property
    def icons(self) -> Icons:
        return icons_of(self.world.catalog)

    def tapped_buttons(self, player: int) -> int:
        """Those that do nothing on the crafting panel until the player stops tapping them."""
        return self.style.menus_of(player, MenuInput).taps.blocked * self.is_between_rounds

    def shown_weapon(self, fighter: Fighter) -> str:
        """The one under the cursor of their crafting panel."""
        cursor = self.style.menus_of(fighter.index, MenuInput).weapon
        return cursor if cursor and fighter.is_crafting else fighter.weapon

    def color_of(self, player: int) -> Color:
        return self.style.looks[player].identity.primary
