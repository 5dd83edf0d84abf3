"""The scenario keys and the parts of `simulate --json` that the co-op modes share."""

from collections.abc import Iterable
from typing import Annotated, Protocol

from msgspec import field

from riftrune.engine.files.schema import Id, Place
from riftrune.match.mode_specs import Json
from riftrune.match.scenario_parts import ScenarioPlayer
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.rules.mode import GameOver, LevelGained
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import Count
from riftrune.sim.world import World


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


def run_summary(
    world: World, phase: str, wave: int, level: int, bosses: Iterable[BossState]
) -> Json:
    living_bosses = sum(world.bodies.at[boss.body].traits & ALIVE for boss in bosses)
    return {
        "state": phase if phase in ("countdown", "game_over") else "combat",
        "winner": None,
        "wave": wave,
        "level": level,
        "enemies": world.state.crowd_count + living_bosses,
    }


def describe_coop_event(event: Event) -> Json | None:
    match event:
        case LevelGained(level):
            return {"type": "level_up", "level": level}
        case GameOver(wave):
            return {"type": "game_over", "wave": wave}
        case BossAppeared(boss):
            return {"type": "boss", "id": boss}
        case BossBeaten(boss):
            return {"type": "boss_beaten", "id": boss}
    return None
