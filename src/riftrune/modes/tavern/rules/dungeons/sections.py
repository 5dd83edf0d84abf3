"""The content section of the rooms."""

from typing import Final

from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.modes.tavern.rules.dungeons.room_checks import check_room
from riftrune.sim.definitions.catalog import NAMED, Catalog, PlaceOf, Section


def _check_rooms(catalog: Catalog, place_of: PlaceOf) -> None:
    rooms = list(catalog[ROOMS].values())
    for room in rooms:
        try:
            check_room(catalog, room)
        except ValueError as fault:
            raise place_of("room", room.id).at("grid").error(str(fault)) from None
    for kind in ("entrance", "lair"):
        if rooms and not any(room.kind == kind for room in rooms):
            raise place_of("room", rooms[-1].id).error(f"no room of the kind {kind!r} is left")


ROOMS: Final[Section[RoomDef]] = Section(
    "room", RoomDef, "rooms", id_space="rooms", check=_check_rooms, most_added=256, labels=NAMED
)
