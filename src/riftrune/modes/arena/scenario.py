"""The keys of a scenario with `mode = "arena"`."""

from typing import Annotated, Literal

from riftrune.engine.files.markers import Number
from riftrune.engine.files.schema import Place
from riftrune.match.scenario_parts import Scenario, ScenarioPlayer
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.tiles import ArenaId, Layout
from riftrune.sim.units import Count


class ArenaPlayer(ScenarioPlayer, frozen=True, kw_only=True):
    nodes: Annotated[int, Number(0, 3)] = 0
    materials: Count = 0
    team: Count | None = None

    def entrant(self) -> Entrant:
        return Entrant(
            weapon=self.weapon,
            team=self.team,
            nodes=self.nodes,
            materials=self.materials,
            at=self.at,
            facing=self.direction,
            hp=self.hp,
        )


class ArenaScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[ArenaPlayer, ...]
    mode: Literal["arena"] = "arena"
    arena: ArenaId = "crucible"
    best_of: Literal[1, 3, 5, 7] = 3
    lives: Annotated[int, Number(1, 99)] = 1
    timer_minutes: Annotated[int, Number(0, 60)] = 0

    def check(self, catalog: Catalog, place: Place) -> Layout:
        return catalog.arenas[self.arena]

    def setup(self) -> ArenaSetup:
        return ArenaSetup(
            entrants=tuple(player.entrant() for player in self.player),
            arena=self.arena,
            seed=self.seed,
            best_of=self.best_of,
            lives=self.lives,
            timer_minutes=self.timer_minutes,
            skip_countdown=self.skip_countdown,
        )
