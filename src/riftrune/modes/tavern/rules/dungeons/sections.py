"""The content section of the rooms."""

from typing import Final

from riftrune.modes.tavern.rules.dungeons.definitions import RoomDef
from riftrune.sim.definitions.catalog import NAMED, Section

ROOMS: Final[Section[RoomDef]] = Section("room", RoomDef, "rooms", most_added=256, labels=NAMED)
