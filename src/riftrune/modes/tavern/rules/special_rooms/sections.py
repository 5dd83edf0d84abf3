"""The content sections of the special rooms' rules and deals."""

from typing import Final

from riftrune.modes.tavern.rules.special_rooms import solvability
from riftrune.modes.tavern.rules.special_rooms.definitions import Deal, SpecialDef
from riftrune.sim.definitions.catalog import NAMED, Catalog, PlaceOf, Section


def _check(catalog: Catalog, place_of: PlaceOf) -> None:
    for special in catalog[SPECIALS].values():
        solvability.check(catalog, special, place_of("special", special.id))


DEALS: Final[Section[Deal]] = Section("deal", Deal, "deals", most_added=256, labels=NAMED)
SPECIALS: Final[Section[SpecialDef]] = Section(
    "special",
    SpecialDef,
    "specials",
    describes="rooms",
    check=_check,
    most_added=256,
    labels=("description",),
)
SECTIONS: Final = DEALS, SPECIALS
