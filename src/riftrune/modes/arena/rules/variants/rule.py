"""Chooses each round's variants, and runs the rules of their modifiers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from riftrune.bots.levels import Forbidden
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.arena.rules.variants import floors, forces, hazards, horde, loadouts, modifiers
from riftrune.modes.arena.rules.variants.behaviour import Behaviour, memory_of
from riftrune.modes.arena.rules.variants.conflicts import conflicts, fault_in
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.modes.arena.rules.variants.state import Bearer, VariantState
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import MOVE, check_ids, require
from riftrune.sim.world import World

MOST_SEED: Final = 1 << 30
LONGEST_CHAIN: Final = 400 * TILE

BEHAVIOURS: Final[dict[type[modifiers.VariantModifier], type[Behaviour[Any]]]] = {
    modifiers.Stats: loadouts.StatsRule,
    modifiers.FullMagic: loadouts.FullMagicRule,
    modifiers.Forbid: loadouts.ForbidRule,
    modifiers.OwnElement: loadouts.OwnElementRule,
    modifiers.DealWeapons: loadouts.DealWeaponsRule,
    modifiers.Lifesteal: loadouts.LifestealRule,
    modifiers.Ground: floors.GroundRule,
    modifiers.Crack: floors.CrackRule,
    modifiers.Erode: floors.ErodeRule,
    modifiers.Cover: floors.CoverRule,
    modifiers.Trail: floors.TrailRule,
    modifiers.Wave: floors.WaveRule,
    modifiers.Slide: forces.SlideRule,
    modifiers.Wind: forces.WindRule,
    modifiers.Knockback: forces.KnockbackRule,
    modifiers.Ricochet: forces.RicochetRule,
    modifiers.Chain: forces.ChainRule,
    modifiers.Swap: forces.SwapRule,
    modifiers.Darkness: hazards.DarknessRule,
    modifiers.Strikes: hazards.StrikesRule,
    modifiers.Trigger: hazards.TriggerRule,
    modifiers.RedLight: hazards.RedLightRule,
    modifiers.Bomb: hazards.BombRule,
    modifiers.Horde: horde.HordeRule,
}


def behaviours_of(world: World) -> Sequence[Behaviour[Any]]:
    """The rules of this round's modifiers. The picture and the bots ask them what is coming."""
    return _behaviours(world.catalog, memory_of(world).active)


@lru_cache(maxsize=8)
def _behaviours(catalog: Catalog, active: tuple[str, ...]) -> Sequence[Behaviour[Any]]:
    variants = catalog[VARIANTS]  # a replay may name one that is gone
    return [
        BEHAVIOURS[type(modifier)](name, modifier)
        for name in active
        if name in variants
        for modifier in variants[name].modifiers
    ]


class Variants(RoundRule):
    def __init__(self, setup: ArenaSetup) -> None:
        self.setup = setup

    def before_round(self, world: World) -> None:
        for behaviour in behaviours_of(world):
            behaviour.before_round(world)
        active, drawn_before = self._draw(world)
        seed, bearers = (
            world.state.rng.between(0, MOST_SEED),
            [Bearer() for _ in self.setup.entrants],
        )
        state_of(world).variants = VariantState(active, drawn_before, seed, bearers)

    def _draw(self, world: World) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """None comes twice until all that fit have come, and none in two rounds running."""
        last, active = memory_of(world), self.setup.variants
        before = last.drawn_before
        is_plain = self.setup.plain_first_round and not state_of(world).round
        for _ in range(0 if is_plain else self.setup.drawn_variants):
            fitting = [
                name
                for name in world.catalog[VARIANTS]
                if name not in (*active, *last.active)
                and not conflicts(world.catalog, self.setup.goal, (*active, name))
            ]
            if not fitting:
                break
            if all(name in before for name in fitting):
                before = ()
            name = world.state.rng.pick([name for name in fitting if name not in before])
            active, before = (*active, name), (*before, name)
        return active, before

    def begin_round(self, world: World) -> None:
        for behaviour in behaviours_of(world):
            behaviour.begin_round(world)

    def respawned(self, world: World, player: int) -> None:
        for behaviour in behaviours_of(world):
            behaviour.respawned(world, player)

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        for behaviour in behaviours_of(world):
            behaviour.before_play(world, inputs)

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        for behaviour in behaviours_of(world):
            behaviour.after_play(world, inputs)

    def end_round(self, world: World) -> None:
        for behaviour in behaviours_of(world):
            behaviour.end_round(world)

    def objective_of(self, world: World, player: int) -> Objective | None:
        objectives = (one.objective_of(world, player) for one in behaviours_of(world))
        return next(filter(None, objectives), None)

    def forbidden_to_bots(self, world: World) -> Sequence[Forbidden]:
        return [kind for one in behaviours_of(world) for kind in one.forbidden_to_bots(world)]

    def check(self, world: World) -> None:
        memory, setup, catalog = memory_of(world), self.setup, world.catalog
        fixed, players = len(setup.variants), range(NOBODY, len(setup.entrants))
        check_ids("variant", (*memory.active, *memory.drawn_before), catalog[VARIANTS])
        require(memory.active[:fixed] == setup.variants, "variants")
        require(len(memory.active) <= fixed + setup.drawn_variants, "variants")
        require(not fault_in(catalog, setup.goal, memory.active), "variants")
        require(0 <= memory.seed <= MOST_SEED and memory.carrier in players, "variants")
        require(len(memory.bearers) == len(setup.entrants), "bearers")
        for bearer in memory.bearers:
            require(bearer.own_weapon in ("", *catalog.weapons), "own_weapon")
            require(bearer.chained_to in players, "chained_to")
            require(0 <= bearer.chain_length <= LONGEST_CHAIN, "chain_length")
            require(all(MOVE[0] <= part <= MOVE[1] for part in bearer.velocity), "velocity")
