"""The arrays that the crowd's kernels work in. They are derived, so they are never saved."""

from typing import Any, Final, get_args

from riftrune.sim import status_sets
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.creatures import FrontGuard, Gait
from riftrune.sim.definitions.elements import TRIGGERS
from riftrune.sim.definitions.moves import HITSTUN_FRAMES, HitDef
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.kernels.crowd.tables import (
    EnemyDef,
    FallTally,
    Profile,
    ReactionDef,
    Spot,
    StatusDef,
    Strike,
    SurfaceDef,
    Target,
)
from riftrune.sim.rows import FIRST_OF_CROWD, GUARDED, NOBODY, Table, new_ints, new_table
from riftrune.sim.units import FPS, scale

PROFILES: Final = 4096
PAIRS_AT_ONCE: Final = 512
MOST_FALL_CAUSES: Final = 32  # on one frame
MOST_PLAYERS: Final = 4
MOST_FIELDS: Final = 9  # of the flow, where each target has its own


class CrowdMemory:
    def __init__(self, catalog: Catalog, bodies: int, cells: int, has_ai: bool) -> None:
        self.enemy_defs = _enemy_defs(catalog)
        self.status_defs = _status_defs(catalog)
        self.surface_defs = _surface_defs(catalog)
        self.reaction_defs = _reaction_defs(catalog)
        self.profiles = new_table(Profile, PROFILES)
        self.profiled: object = None  # the modifiers that the profiles were made with
        self.strike = new_table(Strike, 1)
        self.strike_filled: HitDef | None = None
        self.shot_strikes = new_table(Strike, len(catalog.effects))
        for number, effect in enumerate(catalog.effects):
            if hit := effect.hit_def:
                fill_strike(catalog, hit, self.shot_strikes.at[number])
        self.accounts = len(catalog.statuses) + len(catalog.moves)  # of each player
        self.tallies = new_ints(2 * MOST_PLAYERS * self.accounts)
        self.kills = new_ints(len(catalog.enemies))
        self.targets = new_table(Target, FIRST_OF_CROWD)
        self.target_count = 0
        self.clearance = new_ints(cells)
        self.airspace = new_ints(cells)  # the clearance with the holes open
        self.slope = new_ints(cells)  # down which a throng spills
        self.queue = new_ints(cells)
        self.has_holes = False  # into which the crowd can fall
        self.falls = new_table(FallTally, MOST_FALL_CAUSES)
        self.steps = new_ints(cells * (MOST_FIELDS if has_ai else 2))
        self.air_flooded: Any = None  # as `flooded`, for the second field, which crosses holes
        self.flooded: Any = None  # the tiles that `steps` counts from
        # Where each target has a field of its own: its body, and the tile that the field leads to.
        self.target_rows = new_ints(MOST_FIELDS)
        self.target_cells = new_ints(MOST_FIELDS) + NOBODY
        self.starts = new_ints(cells + 2)
        self.cells = new_ints(bodies) + cells + 1  # by body, as `starts` counts them
        self.lined_rows = 0  # from which on `cells` has nobody
        self.pairs = new_ints(PAIRS_AT_ONCE)
        self.places = new_ints(bodies)
        self.strides = new_ints(2 * bodies)
        self.spots = new_table(Spot, bodies)


def fill_strike(catalog: Catalog, hit: HitDef, strike: Strike) -> None:
    strike.push, strike.pull = hit.push, hit.pull
    strike.hitstun_frames = HITSTUN_FRAMES[hit.weight] if hit.staggers else 0
    status_sets.store(strike, catalog.status_bits(hit.statuses))


def _enemy_defs(catalog: Catalog) -> Table[EnemyDef]:
    table = new_table(EnemyDef, len(catalog.enemies))
    for number, enemy in enumerate(catalog.enemies.values()):
        row = table.at[number]
        row.hp = enemy.hp
        row.radius = enemy.radius
        row.speed = enemy.speed
        row.contact = enemy.contact
        row.gait, row.distance = get_args(Gait).index(enemy.gait), enemy.distance
        row.front_guard = get_args(FrontGuard).index(enemy.front_guard)
        row.push_taken, row.shell_frames = enemy.push_taken, enemy.shell_frames
        row.wake_steps, row.reach = enemy.wakes_within, enemy.reach
        row.splits_into = catalog.creature_number.get(enemy.splits_into or "", NOBODY)
        if enemy.attack:
            move = catalog.attacks[enemy.attack]
            row.startup_frames, row.recovery_frames = move.startup_frames, move.recovery_frames
            row.cooldown_frames = move.cooldown_frames
    return table


def _status_defs(catalog: Catalog) -> Table[StatusDef]:
    table = new_table(StatusDef, len(catalog.statuses))
    for number, status in enumerate(catalog.statuses):
        row = table.at[number]
        row.frames = status.frames
        status_sets.store(row, catalog.status_bits(status.blocked_by))
        row.pulse_damage = scale(status.damage_per_second, PULSE_FRAMES, FPS)
        row.leaves = catalog.status_number.get(status.leaves or "", NOBODY)
        row.stacks_into = catalog.status_number.get(status.stacks_into or "", NOBODY)
        row.stacks_needed, row.stack_frames = status.stacks_needed, status.stack_frames
        row.guard_trait = GUARDED if status.guard else 0
    return table


def _surface_defs(catalog: Catalog) -> Table[SurfaceDef]:
    table = new_table(SurfaceDef, len(catalog.surfaces))
    for number, surface in enumerate(catalog.surfaces):
        row = table.at[number]
        row.status = catalog.status_number.get(surface.status or "", NOBODY)
        row.pulse_damage = scale(surface.damage_per_second, PULSE_FRAMES, FPS)
        status_sets.store(row, catalog.status_bits(surface.cures))
    return table


def _reaction_defs(catalog: Catalog) -> Table[ReactionDef]:
    """In the order in which they are tried."""
    reactions = [reaction for reaction in reversed(catalog.reactions) if reaction.statuses]
    table = new_table(ReactionDef, len(reactions))
    for place, reaction in enumerate(reactions):
        row = table.at[place]
        row.number = catalog.reaction_number[reaction.id]
        row.triggers = sum(1 << n for n, trigger in enumerate(TRIGGERS) if trigger in reaction.by)
        status_sets.store(row, catalog.status_bits(reaction.statuses))
        row.damage_factor, row.push, row.cures = (
            reaction.damage_factor,
            reaction.push,
            reaction.cures,
        )
        row.gives = catalog.status_number.get(reaction.gives or "", NOBODY)
    return table
