"""The row types of the crowd's working tables. All are derived, so none is part of the state."""

from typing import Final

from riftrune.sim.units import TILE

LARGEST_OF_CROWD: Final = TILE * 5 // 8  # in radius

# EnemyDef.gait
RUN: Final = 0
LEAP: Final = 1
WEAVE: Final = 2
FLOCK: Final = 3
STRAFE: Final = 4
KEEP_AWAY: Final = 5

# What a kernel tells Python about a body, as `index * NOTE_KINDS + note`.
BEGAN: Final = 0
RELEASED: Final = 1
BROKE_OFF: Final = 2
STRAYED: Final = 3
NOTE_KINDS: Final = 4


class EnemyDef:
    """An `Enemy` definition, as integers for the kernels."""

    hp: int
    radius: int
    speed: int
    gait: int
    distance: int
    contact: int
    push_taken: int
    front_guard: int
    shell_frames: int
    wake_steps: int
    splits_into: int  # or NOBODY
    reach: int  # of its move; 0 without one
    startup_frames: int
    recovery_frames: int
    cooldown_frames: int


class StatusDef:
    """A `Status` definition, as integers for the kernels."""

    frames: int
    pulse_damage: int
    statuses: int  # those that block it
    statuses_2: int
    statuses_3: int
    leaves: int  # or NOBODY
    stacks_into: int  # or NOBODY
    stacks_needed: int
    stack_frames: int
    guard_trait: int  # GUARDED if it stops hits, or 0


class SurfaceDef:
    """A `Surface` definition, as integers for the kernels."""

    status: int  # or NOBODY
    pulse_damage: int
    statuses: int  # those that it cures
    statuses_2: int
    statuses_3: int


class ReactionDef:
    """A `Reaction` on bodies, as integers for the kernels, and its first victim of late."""

    number: int  # in the catalog
    triggers: int  # a bit for each, by its place in `TRIGGERS`
    statuses: int
    statuses_2: int
    statuses_3: int
    damage_factor: int
    push: int
    gives: int  # or NOBODY
    cures: int
    victim: int  # or 0
    attacker: int
    move: int


class Profile:
    """The cached stats of one kind of enemy with one set of statuses."""

    kind: int
    statuses: int
    statuses_2: int
    statuses_3: int
    traits: int
    speed: int
    damage_taken: int
    damage_added: int


class Strike:
    """A hit with its damage worked out. It comes from (x, y), or along (dx, dy)."""

    damage: int
    push: int
    pull: int
    hitstun_frames: int
    statuses: int
    statuses_2: int
    statuses_3: int
    potency: int
    passes_guards: int  # up to this `front_guard`
    attacker: int
    account: int  # in the tallies
    move: int
    trigger: int  # its place in `TRIGGERS`
    reacted: int  # a bit for each reaction that it has set off
    x: int
    y: int
    dx: int
    dy: int


class Target:
    """Someone whom the crowd hunts, and the damage per second of those who touch them."""

    body: int
    x: int
    y: int
    radius: int
    ground_contact: int
    air_contact: int
    toucher: int


class Splash:
    """The end of one shot of a volley."""

    x: int
    y: int
    dx: int
    dy: int
    struck: int  # the body that stopped it, or NOBODY
    passed: int  # as `Shot.struck`
    floor_x: int  # where it touches the floor, short of any wall
    floor_y: int
    reacted: int  # as `Shot.reacted`


class FallTally:
    """Those whom one move of one player dropped on this frame."""

    player: int
    move: int
    number: int
    damage: int
    x: int  # summed
    y: int


class Spot:
    """One of the crowd, in an order that puts neighbours side by side."""

    body: int
    x: int  # before this frame's step
    y: int
    radius: int
    step_x: int
    step_y: int
    nudge_x: int
    nudge_y: int
    brake: int
