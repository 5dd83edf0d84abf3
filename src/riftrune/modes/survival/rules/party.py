"""Survival's players: their stats, and how they enter, leave, regenerate and are revived."""

from typing import Final

from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Source, repeated, source_of, sources_in
from riftrune.modes.coop.rules.mode import Left
from riftrune.modes.survival.rules.builds import boons, characters
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.depths.definitions import DEPTH_RULES
from riftrune.modes.survival.rules.depths.state import ResistedElement
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.state import PLAYERS, Revived, SurvivalState, Survivor
from riftrune.sim import spatial
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import abilities, actions
from riftrune.sim.geometry import Vector, gap_between
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.world import World

REVIVE_RANGE: Final = 2 * TILE
SAFE_FRAMES: Final = 3 * FPS
REGENERATION_FRAMES: Final = FPS // 2
SHIELD_WAIT_FRAMES: Final = 3 * FPS
SHIELD_REFILL_FRAMES: Final = 4 * FPS
DOWN: Final = 0, ONE


def sources_of(catalog: Catalog, survivor: Survivor, level: int = 1) -> list[Source]:
    """All that gives a player modifiers and abilities."""
    config, skills = survival_config_of(catalog), survivor.skills
    found = [
        source_of("mode", config, 1),
        Source("level", "level", level, repeated(config.per_level, level - 1)),
        *sources_in(catalog, survivor.loadout),
        *(source_of("boon", catalog[BOONS][name], rank) for name, rank in survivor.boons.items()),
        *(source_of("site", catalog[SITES][name], n) for name, n in survivor.pacts.items()),
    ]
    if survivor.character:
        found.append(characters.source_of(catalog, survivor.character, level))
    if survivor.resisted.element:
        found.append(_resistance_of(catalog, survivor.resisted))
    evolved = {catalog[SKILLS][name].evolves: catalog[SKILLS][name] for name in skills}
    for name, rank in skills.items():
        source = source_of("skill", catalog[SKILLS][name], rank)
        # An evolution takes its base's place on the hotbar.
        granted = evolved[name].abilities if name in evolved else source.abilities
        found.append(source._replace(abilities=granted))
    return found


def _resistance_of(catalog: Catalog, resisted: ResistedElement) -> Source:
    resistance = catalog[DEPTH_RULES][resisted.rule].resistance
    assert resistance
    modifier = Modifier((f"{resisted.element}_damage",), mult=resistance.damage_factor)
    return Source("depth_rule", resisted.rule, 1, (modifier,))


def equip(world: World, state: SurvivalState, player: int) -> None:
    """Bring a fighter's stats and abilities in line with their sources."""
    derive(world, state, player)
    if state.survivors[player].is_present:
        stat_sources.refresh(world, player)


def derive(world: World, state: SurvivalState, player: int) -> None:
    """Work out a fighter's modifiers and abilities in full from their sources."""
    survivor, fighter = state.survivors[player], world.state.fighters[player]
    found = sources_of(world.catalog, survivor, state.level)
    fighter.modifiers = tuple(modifier for source in found for modifier in source.modifiers)
    if survivor.extra_hp:
        fighter.modifiers += (Modifier(("max_hp",), survivor.extra_hp),)
    fighter.move_growth = boons.growth_of(world.catalog, survivor.boons)
    abilities.grant(fighter, {name: s.level for s in found for name in s.abilities})


def standing(world: World) -> list[int]:
    return [f.index for f in world.state.fighters if world.bodies.at[f.index].traits & ALIVE]


def present(state: SurvivalState) -> list[int]:
    return [player for player, survivor in enumerate(state.survivors) if survivor.is_present]


def enter(
    world: World, state: SurvivalState, player: int, at: Vector, facing: Vector = DOWN
) -> None:
    state.survivors[player].is_present = True
    health.spawn_fighter(world, player, PLAYERS, at, facing)
    equip(world, state, player)
    world.bodies.at[player].shield = stat_sources.sheet_of(world, player).value("shield")


def place_near_party(world: World) -> Vector:
    for friend in standing(world):
        at = world.bodies.at[friend].x, world.bodies.at[friend].y
        near = spawns.free_place(world, at, TILE, 3 * TILE)
        return near if near and spatial.is_clear(world, at, near) else at
    return world.state.floors[0].centre


def leave(world: World, state: SurvivalState, player: int) -> None:
    survivor = state.survivors[player]
    survivor.is_present = survivor.is_rewarded = False
    survivor.offer, survivor.choice_frames = [], 0
    actions.interrupt(world, world.state.fighters[player])
    health.remove(world, player)
    world.emit(Left(player))


def protect(world: World, player: int) -> None:
    world.bodies.at[player].invulnerable_until = world.state.tick + SAFE_FRAMES


def revive(world: World, state: SurvivalState, player: int, helper: int) -> None:
    body = world.bodies.at[player]
    at = (body.x, body.y) if helper != NOBODY else place_near_party(world)
    enter(world, state, player, at)
    body.hp = max(1, body.max_hp // 2)
    protect(world, player)
    state.survivors[player].revive_frames = 0
    world.emit(Revived(player, helper))


def revive_all(world: World, state: SurvivalState) -> None:
    for player in present(state):
        if not world.bodies.at[player].traits & ALIVE:
            revive(world, state, player, NOBODY)


def advance(world: World, state: SurvivalState) -> None:
    for player in present(state):
        if not world.bodies.at[player].traits & ALIVE:
            _await_revival(world, state, player)
        elif state.frames % REGENERATION_FRAMES == 0:
            _regenerate(world, state, player)


def _regenerate(world: World, state: SurvivalState, player: int) -> None:
    survivor, body = state.survivors[player], world.bodies.at[player]
    sheet = stat_sources.sheet_of(world, player)
    stolen = min(survivor.stolen_hp, sheet.value("lifesteal") * REGENERATION_FRAMES // FPS)
    survivor.stolen_hp = 0
    regained = max(0, stolen + sheet.value("regeneration") * REGENERATION_FRAMES // FPS)
    body.hp = min(body.max_hp, body.hp + regained)
    if world.state.tick - body.hurt_tick >= SHIELD_WAIT_FRAMES:
        full = max(0, sheet.value("shield"))
        if body.shield < full:  # more than that came from an `aid`, and stays
            refill = full * REGENERATION_FRAMES // SHIELD_REFILL_FRAMES
            body.shield = min(full, body.shield + refill)


def _await_revival(world: World, state: SurvivalState, player: int) -> None:
    survivor, bodies = state.survivors[player], world.bodies.at
    body, friends = bodies[player], standing(world)
    if survivor.lives_used < stat_sources.sheet_of(world, player).value("second_lives"):
        survivor.lives_used += 1
        revive(world, state, player, player)
        return
    near = [f for f in friends if gap_between(bodies[f], body) <= REVIVE_RANGE]
    survivor.revive_frames = max(0, survivor.revive_frames + (len(near) or -1))
    if near and survivor.revive_frames >= survival_config_of(world.catalog).revive_frames:
        state.survivors[near[0]].tally.revives += 1
        revive(world, state, player, near[0])
