"""The scenario keys that the co-op modes share."""

from collections.abc import Iterable
from typing import Annotated, Protocol

from msgspec import field

from riftrune.engine.files.markers import Id
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import ScenarioPlayer
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import Count


class CoopPlayer(ScenarioPlayer, frozen=True, kw_only=True):
    workshop: dict[Annotated[str, Id("upgrade")], Count] = field(default_factory=dict)
    cards: tuple[Annotated[str, Id("card")], ...] = ()
    ultimate: Annotated[str, Id("ultimate")] = Loadout().ultimate

    @property
    def loadout(self) -> Loadout:
        return Loadout(workshop=self.workshop, cards=self.cards, ultimate=self.ultimate)


class _Entrant(Protocol):
    def check(self, catalog: Catalog) -> None: ...


def check_entrants(entrants: Iterable[_Entrant], catalog: Catalog, place: Place) -> None:
    """Reports a refused entrant as an error in its player's table."""
    for index, entrant in enumerate(entrants):
        try:
            entrant.check(catalog)
        except ValueError as error:
            raise place.at("player", index).error(str(error)) from None
