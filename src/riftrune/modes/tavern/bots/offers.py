"""Walks to the stations that are worth it, and works the offer panel by its buttons."""

from typing import Final

from riftrune.modes.tavern.bots.offer_ratings import RATINGS, Rating, item_gain
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.dungeons import fog
from riftrune.modes.tavern.rules.heroes.state import Offer, Station, party_of
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.sim import buttons
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SURVEY_FRAMES: Final = 2 * FPS  # between two ratings of the stations
WALKING_FRAMES: Final = 20 * FPS  # after which it gives a station up, for as long again
STANDING_GAP: Final = TILE


def best_option(
    world: World, player: int, offer: Offer, ratings: dict[str, Rating] = RATINGS
) -> tuple[int, int] | None:
    """The rating and the place of the best option that can be taken."""
    rate = ratings.get(offer.source, item_gain)
    rated = [
        (rate(world, player, offer, option), number)
        for number, option in enumerate(choosing.options_of(world, player, offer))
        if not option.refusal
    ]
    return max(rated, key=lambda pair: pair[0], default=None)


class OfferTaker:
    def __init__(self, player: int) -> None:
        self._player = player
        self.ratings = RATINGS
        self._station: Station | None = None
        self._survey_tick = 0
        self._set_out_ticks: dict[Vector, int] = {}

    def place_to_visit(self, world: World, anchor: Vector, leash: int) -> Vector | None:
        """The nearest known station within `leash` of the anchor that has something it wants."""
        if (tick := world.state.tick) >= self._survey_tick:
            self._survey_tick, self._station = tick + SURVEY_FRAMES, None
            body, floor = world.bodies.at[self._player], floors.of(world, self._player)
            near = [
                station
                for station in party_of(world).stations
                if station.floor == floor and distance_between(station.at, anchor) <= leash
            ]
            near.sort(key=lambda station: distance_between(station.at, (body.x, body.y)))
            self._station = next((one for one in near if self._is_wanted(world, one)), None)
            if self._station:
                self._set_out_ticks.setdefault(self._station.at, tick)
        return self._station.at if self._station else None

    def wants_to_open(self, world: World) -> bool:
        if not (self._station or party_of(world).heroes[self._player].offers):
            return False
        if not (menu := choosing.menu_for_tap(world, self._player)) or not menu.offer:
            return False
        if menu.station:
            return menu.station == self._station
        return best_option(world, self._player, menu.offer, self.ratings) is not None

    def next_press(self, world: World, offer: Offer, cursor: int) -> int:
        menu = party_of(world).heroes[self._player].menu
        best, station = best_option(world, self._player, offer, self.ratings), menu and menu.station
        self._survey_tick, self._station = 0, None
        if not best or (station and best[0] <= 0):
            return buttons.A
        if best[1] != cursor:
            return buttons.RIGHT if best[1] > cursor else buttons.LEFT
        if station:
            self._set_out_ticks.pop(station.at, None)
        return buttons.B

    def _is_wanted(self, world: World, station: Station) -> bool:
        waited = world.state.tick - self._set_out_ticks.get(station.at, world.state.tick)
        if waited >= 3 * WALKING_FRAMES:
            del self._set_out_ticks[station.at]
        elif waited >= WALKING_FRAMES:
            return False
        best = fog.is_explored(world, station.at) and best_option(
            world, self._player, station.offer, self.ratings
        )
        if not (is_wanted := bool(best and best[0] > 0)):
            self._set_out_ticks.pop(station.at, None)
        return is_wanted
