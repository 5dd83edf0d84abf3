"""Where the HUD's parts go: two columns of player cards beside an area that is kept clear."""

from typing import Final, NamedTuple

from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.presentation.style import Style

MARGIN: Final = 12
GAP: Final = 6
TUTORIAL_BAND: Final = Rect(260, 596, 760, 124)


class Seat(NamedTuple):
    """A player's card, and the `room` beside it for their spell guide or crafting panel."""

    card: Rect
    room: Rect

    def docked(self, height: float) -> Rect:
        """So high a part of the room, next to the card. If it does not fit, it covers the card."""
        card, room = self
        if room.top > card.top:
            top = room.top if height <= room.height else card.top
        else:
            edge = room if height <= room.height else card
            top = edge.top + edge.height - height
        return Rect(card.left, top, card.width, height)


class Layout(NamedTuple):
    scale: float  # of text
    people: tuple[int, ...]
    seats: dict[int, Seat]
    clear: Rect
    shows_score: bool


def lay_out(style: Style, shows_score: bool, taller_by: float = 0.0) -> Layout:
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
    seats: dict[int, Seat] = {}
    for players, x in ((lefts, MARGIN), (rights, WIDTH - MARGIN - width)):
        seats |= _column(players, people, Rect(x, MARGIN, width, height), bottom, in_corners)

    column = MARGIN + width
    left, right = (MARGIN if side == "right" else column), (MARGIN if side == "left" else column)
    top = MARGIN + strip_height(scale) if shows_score else MARGIN
    clear = Rect(left, top, WIDTH - left - right, bottom - top)
    return Layout(scale, people, seats, clear, shows_score)


def card_height(scale: float) -> float:
    return 67 + 16 * scale


def strip_height(scale: float) -> float:
    """The height of the strip at the top of the screen."""
    return 12 + 18 * scale


def _column(
    players: list[int], people: tuple[int, ...], card: Rect, bottom: float, in_corners: bool
) -> dict[int, Seat]:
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
        seats[player] = Seat(card._replace(top=top), Rect(card.left, room_top, card.width, room))
        top += card.height + GAP + (share if player in people else 0)
    return seats
