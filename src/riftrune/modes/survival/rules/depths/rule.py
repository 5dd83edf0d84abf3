"""Runs the depths' rules that are in force, and checks and migrates their state."""

from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.survival.rules.depths import bodyguards, hunter, resistance, twins, wraiths
from riftrune.modes.survival.rules.depths.definitions import (
    DEPTH_RULES,
    DEPTHS,
    MOST_WRAITHS,
    DepthRule,
    depths_down_to,
    rules_at,
)
from riftrune.modes.survival.rules.depths.state import ResistedElement
from riftrune.modes.survival.rules.enemies import elites
from riftrune.modes.survival.rules.state import SurvivalState
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import LARGEST, check_counts, check_ids, check_range
from riftrune.sim.world import World


def set_up(catalog: Catalog, state: SurvivalState, level: int) -> None:
    rules = rules_at(catalog, level)
    state.depth.entries = [depth.id for depth in depths_down_to(catalog, level)]
    state.depth.rules = [rule.id for rule in rules]
    state.floor.extra_rules = [rule.floor_rule for rule in rules if rule.floor_rule]


def in_force(catalog: Catalog, state: SurvivalState) -> list[DepthRule]:
    """Of two of one kind, the deeper. A replay may name one that today's content lacks."""
    known = catalog[DEPTH_RULES]
    rules = (known[name] for name in state.depth.rules if name in known)
    return list({rule.floor_rule or rule.kind: rule for rule in rules}.values())


def act(world: World, state: SurvivalState) -> None:
    """Call before a frame of play."""
    for rule in in_force(world.catalog, state):
        if rule.twins:
            twins.act(world, state, rule.id, rule.twins)
        elif rule.bodyguards:
            bodyguards.act(world, state, rule.id, rule.bodyguards)
        elif rule.hunter:
            hunter.act(world, state, rule.id, rule.hunter)


def settle(world: World, state: SurvivalState) -> None:
    """Call after a frame of play, before the dead elites are buried."""
    for rule in in_force(world.catalog, state):
        if rule.twins:
            twins.settle(world, state, rule.id)
        elif rule.wraiths:
            wraiths.settle(world, state, rule.id, rule.wraiths)
        elif rule.resistance:
            resistance.settle(world, state, rule.id, rule.resistance)
        elif rule.hunter:
            hunter.settle(world, state, rule.id)


def react_to_sites(world: World, state: SurvivalState) -> None:
    for rule in in_force(world.catalog, state):
        if rule.hunter:
            hunter.react_to_sites(world, state, rule.id)


def check(world: World, state: SurvivalState) -> None:
    depth, catalog = state.depth, world.catalog
    check_counts(depth, LARGEST)
    check_range("depths", max(len(depth.entries), len(depth.rules)), 0, MAX_DEPTH + 1)
    check_ids("depth", depth.entries, catalog[DEPTHS])
    check_ids("depth rule", depth.rules, catalog[DEPTH_RULES])
    check_range("twins", len(depth.pairs), 0, elites.MOST_ELITES)
    rows = [body for pair in depth.pairs for body in pair.bodies]
    if len(set(rows)) < len(rows):
        raise ValueError("an elite has two twins")
    for pair in depth.pairs:
        check_counts(pair, LARGEST)
        check_range("a pair", len(pair.bodies), 1, 2)
    for row in rows:
        check_range("a twin's body", row, len(state.survivors), FIRST_OF_CROWD - 1)
    check_range("risings", len(depth.risings), 0, wraiths.MOST_RISINGS)
    for rising in depth.risings:
        check_counts(rising, LARGEST)
        check_range("wraiths", rising.count, 0, MOST_WRAITHS)
    for place in (*(pair.grave for pair in depth.pairs), *(one.at for one in depth.risings)):
        for part in place:
            check_range("a place", part, 0, world.width * TILE - 1)
    resisting = _resisting(catalog, state)
    for resisted in (survivor.resisted for survivor in state.survivors):
        check_ids("element", resisted.uses, catalog.elements)
        check_counts(resisted, LARGEST)
        if resisted.rule or resisted.element:
            check_ids("element", [resisted.element], catalog.elements)
            check_ids("depth rule", [resisted.rule], resisting)


def migrate(world: World, state: SurvivalState, level: int) -> list[str]:
    """Put today's rules of that depth in force. Returns the addresses of what is gone."""
    catalog, depth = world.catalog, state.depth
    missing = [f"depth.{name}" for name in depth.entries if name not in catalog[DEPTHS]]
    missing += [f"depth_rule.{name}" for name in depth.rules if name not in catalog[DEPTH_RULES]]
    set_up(catalog, state, level)
    kinds = [rule.kind for rule in in_force(catalog, state)]
    for elite in list(state.director.elites):
        if elite.tag and elite.tag not in kinds:
            elites.dismiss(world, state, elite)
    depth.pairs = depth.pairs if "twins" in kinds else []
    depth.risings = depth.risings if "wraiths" in kinds else []
    if "bodyguards" not in kinds:
        bodyguards.drop_guard(world, state)
    for survivor in state.survivors:
        if survivor.resisted.rule not in ("", *_resisting(catalog, state)):
            survivor.resisted = ResistedElement()
    return missing


def _resisting(catalog: Catalog, state: SurvivalState) -> list[str]:
    return [rule.id for rule in in_force(catalog, state) if rule.resistance]
