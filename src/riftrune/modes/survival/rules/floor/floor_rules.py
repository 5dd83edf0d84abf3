"""The floor rules in force: their patches appear near the players, warn, and act."""

from typing import Final

from msgspec.structs import replace

from riftrune.modes.survival.rules import party, rooms
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.floor.definitions import (
    FLOOR_RULES,
    MOST_PULSES,
    FloorRule,
    Harm,
)
from riftrune.modes.survival.rules.floor.state import (
    FloorRuleBegan,
    FloorState,
    Patch,
    PatchAppeared,
    PatchSetOff,
)
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import PLAYERS, SurvivalState
from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import health, hits, knockback, statuses
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.attacks import RIPPLE_FRAMES
from riftrune.sim.effects.placement import ragged_tiles
from riftrune.sim.effects.rifts import SPARED_GROUND
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, along, direction, distance_between
from riftrune.sim.kernels import areas
from riftrune.sim.rows import FOOTING, HORDE, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_ids, check_range
from riftrune.sim.world import Attack, World

MOST_PATCHES: Final = 48
MOST_RULES: Final = 16
CORE_RADIUS: Final = TILE  # of what a spell must touch
SET_OFF_FRAMES: Final = 12  # from that touch to the first pulse


def in_force(catalog: Catalog, state: SurvivalState) -> list[FloorRule]:
    """The theme's rule, and those in `state.floor.extra_rules`."""
    by_theme = survival_config_of(catalog).floor_rules
    own = [by_theme[state.theme % len(by_theme)]] if by_theme else []
    return [catalog[FLOOR_RULES][name] for name in dict.fromkeys(own + state.floor.extra_rules)]


def advance(world: World, state: SurvivalState) -> None:
    """Call before a frame of play, which reports the hits. Mazes have no rule, and lairs few."""
    floor, layout = state.floor, world.state.floors[0].layout
    rules = in_force(world.catalog, state)
    if state.phase in ("wave", "clearing"):
        # The first wave's lines teach the controls, so a rule that does no harm waits.
        _announce(world, floor, [one for one in rules if state.wave > 1 or one.harm or one.opens])
    else:
        rules = [one for one in rules if one.in_lairs and layout == rooms.LAIR]
    if floor.patches:
        names = [rule.id for rule in rules]
        floor.patches = [one for one in floor.patches if one.rule in names and _age(world, one)]
    players = party.standing(world)
    for rule in rules if players else ():
        # Friends mostly stand together, so four bring two and a half times as many.
        turn, frame = divmod(state.frames, max(1, 2 * rule.every_frames // (1 + len(players))))
        if frame == 0 and len(floor.patches) < MOST_PATCHES:
            _place(world, floor, rule, players[turn % len(players)])


def set_off(world: World, floor: FloorState) -> None:
    """Call after a frame of play. It ends the warning of each patch that a spell has touched."""
    for patch in floor.patches:
        rule, at = world.catalog[FLOOR_RULES][patch.rule], (patch.shape.x, patch.shape.y)
        waits = rule.set_off_by_spells and not patch.pulsed and patch.frames_left > SET_OFF_FRAMES
        if waits and (caster := _caster_touching(world, at)) != NOBODY:
            patch.frames_left = SET_OFF_FRAMES
            world.emit(PatchSetOff(rule.id, caster, at))


def check(catalog: Catalog, floor: FloorState) -> None:
    for name, rules in (("extra_rules", floor.extra_rules), ("announced", floor.announced)):
        check_range(name, len(rules), 0, MOST_RULES)
        check_ids("floor rule", rules, catalog[FLOOR_RULES])
    check_range("patches", len(floor.patches), 0, MOST_PATCHES)
    for patch in floor.patches:
        check_ids("floor rule", [patch.rule], catalog[FLOOR_RULES])
        check_range("a patch's pulses", patch.pulsed, 0, MOST_PULSES)
        check_range("a patch's age", patch.age_frames, 0, 1 << 30)
        check_range("a patch's size", patch.shape.radius + patch.shape.length, 0, 32 * TILE)


def migrate(catalog: Catalog, floor: FloorState) -> list[str]:
    """Returns the addresses of the rules that were in force, and are gone."""
    known = catalog[FLOOR_RULES]
    used = dict.fromkeys([*floor.announced, *floor.extra_rules])
    floor.extra_rules = [name for name in floor.extra_rules if name in known]
    floor.announced = [name for name in floor.announced if name in known]
    floor.patches = [patch for patch in floor.patches if patch.rule in known]
    return [f"floor_rule.{name}" for name in used if name not in known]


def _announce(world: World, floor: FloorState, rules: list[FloorRule]) -> None:
    for rule in rules:
        if rule.id not in floor.announced:
            world.emit(FloorRuleBegan(rule.id))
    floor.announced = [rule.id for rule in rules]


def _place(world: World, floor: FloorState, rule: FloorRule, player: int) -> None:
    """On open ground, and not on another patch's middle."""
    body = world.bodies.at[player]
    at = spawns.free_place(world, (body.x, body.y), *rule.distance)
    others = ((one.shape.x, one.shape.y) for one in floor.patches)
    if at and all(distance_between(at, other) >= rule.radius for other in others):
        way = world.state.rng.pick(BY_DEGREE)
        shape = Shape(*along(at, way, -rule.length // 2), rule.radius, *way, rule.length)
        floor.patches.append(Patch(rule.id, shape, frames_left=rule.warning_frames))
        world.emit(PatchAppeared(rule.id, at))


def _age(world: World, patch: Patch) -> bool:
    """Returns whether it stays."""
    rule = world.catalog[FLOOR_RULES][patch.rule]
    patch.age_frames, patch.frames_left = patch.age_frames + 1, patch.frames_left - 1
    if patch.frames_left <= 0:
        _act(world, rule, patch)
        patch.pulsed, patch.frames_left = patch.pulsed + 1, rule.pulse_frames
    return patch.pulsed < rule.pulses


def _caster_touching(world: World, at: Vector) -> int:
    """The player whose spell has burst on that point on this frame, or flies over it."""
    catalog = world.catalog
    for event in world.events:
        match event:
            case events.Burst(player, move, shape) if move in catalog.spells:
                if areas.touches(shape.packed(), *at, CORE_RADIUS):
                    return player
    if not world.state.shot_count:
        return NOBODY
    shots = world.shots.array[: world.state.shot_count]
    is_near = (abs(shots["x"] - at[0]) < CORE_RADIUS) & (abs(shots["y"] - at[1]) < CORE_RADIUS)
    for index in is_near.nonzero()[0].tolist():
        shot = world.shots.at[index]
        if shot.team == PLAYERS and catalog.moves[shot.move].kind == "spell":
            return health.player_of(world, shot.owner)
    return NOBODY


def _act(world: World, rule: FloorRule, patch: Patch) -> None:
    """What it does to the enemies counts for the nearest player, and grows with their damage."""
    shape, move = patch.shape, world.catalog.move_number[rule.attack]
    at = shape.x, shape.y
    if (player := falls.credited(world, NOBODY, at)) == NOBODY:
        return
    world.emit(events.Burst(NOBODY, rule.attack, shape))
    if rule.hit:
        use = MoveInstance(player, move, *at, shape.dx, shape.dy, 0)
        enemies = spatial.rows_in(world, shape, PLAYERS)
        hits.strike_all(world, Attack(use, rule.hit, at, ranged=True), enemies)
    if rule.harm:
        for index in spatial.bodies_in(world, shape, HORDE):
            inflict(world, rule.attack, rule.harm, at, index)
    if rule.surface:
        # Only on ground, so that no rule bridges a player's chasm.
        tiles = (one for one in ragged_tiles(world, shape) if world.tiles.at[one].flags & FOOTING)
        surfaces.lay(world, tiles, rule.surface, player)
    if rule.opens and not patch.pulsed:
        _open(world, replace(shape, radius=rule.opens), move)


def _open(world: World, shape: Shape, move: int) -> None:
    """The floor under a player is spared, or they could wait out of reach over the hole."""
    players = [world.bodies.at[player] for player in party.standing(world)]
    for tile in spatial.tiles_in(world, shape):
        centre = spatial.centre_of(world, tile)
        if all(distance_between(centre, (body.x, body.y)) > SPARED_GROUND for body in players):
            delay = distance_between(centre, (shape.x, shape.y)) * RIPPLE_FRAMES // TILE
            terrain.break_ground(world, tile, NOBODY, delay, move)


def inflict(world: World, move: str, harm: Harm, origin: Vector, index: int) -> None:
    body = world.bodies.at[index]
    is_grounded = body.airborne_until < world.state.tick
    if not (world.fighter_of(index) and is_grounded and health.is_exposed(world, body)):
        return
    at, away = (body.x, body.y), direction(body.x - origin[0], body.y - origin[1])
    if shove := harm.push - min(harm.pull, distance_between(at, origin)):
        slide = knockback.slide_of(world, body, abs(shove))
        body.push_x, body.push_y = along((0, 0), away, slide if shove > 0 else -slide)
    if harm.damage_percent:
        damage = health.apply_damage(world, index, body.max_hp * harm.damage_percent // 100, NOBODY)
        world.emit(events.Hit(NOBODY, index, damage, move, "heavy", at, away))
    for status in harm.statuses:
        statuses.apply(world, index, status, NOBODY)
