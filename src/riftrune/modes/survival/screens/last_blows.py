"""Remembers what felled each player, since the row of that enemy is soon used for another."""

from riftrune.engine.text.translator import Translator
from riftrune.presentation.creatures.library import section_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.world import World


class LastBlows:
    def __init__(self) -> None:
        self._creatures: dict[int, str] = {}  # by fallen player; "" if it was no creature
        self._standing: set[int] = set()

    def observe(self, world: World) -> None:
        bodies = world.bodies.at
        standing = {one.index for one in world.state.fighters if bodies[one.index].traits & ALIVE}
        for player in self._standing - standing:
            attacker = bodies[player].attacker
            kind = NOBODY if attacker == NOBODY else bodies[attacker].kind
            self._creatures[player] = "" if kind == NOBODY else world.catalog.creatures[kind].id
        self._standing = standing

    def text(self, tr: Translator, catalog: Catalog, player: int) -> str:
        """Nothing for a player who stands."""
        if player in self._standing or player not in self._creatures:
            return ""
        if creature := self._creatures[player]:
            return tr("summary.last_blow", name=tr.name(section_of(catalog, creature), creature))
        return tr("summary.last_blow_of_field")
