"""What each number of an observation means. Saved policies depend on all of it.

Each table lists its fields in order, with the simulation's value that an agent sees as 1.
"""

from collections.abc import Mapping
from typing import Final

from riftrune.env.actions import BUTTONS
from riftrune.sim.state import FULL_MAGIC, SPELL_SLOTS
from riftrune.sim.units import FPS, ONE, TILE

LIMIT: Final = 5.0  # of every observed value, either way

# Named here and not taken from the content, so that new content moves no field.
WEAPONS: Final = ("blade", "staff", "cannon", "claw", "shield_arm")
STATUSES: Final = (
    *("burn", "chill", "freeze", "stun", "armour_break", "invisibility", "blind"),
    *("ice_shield", "parry"),
)
LATER_STATUSES: Final = ("wet", "stumbling")
ELEMENTS: Final = ("fire", "ice", "lightning", "earth", "light", "shadow")
SPELLS: Final = (
    *("earth_stomp", "fireball", "frost_wall", "glacier", "heal_field", "ice_shield"),
    *("light_beam", "lightning_strike", "meteor", "mirror_clone", "plasma_bolt", "rift_fissure"),
    *("seismic_pulse", "shadow_jump", "shadow_storm", "steam_cloud", "sun_lance", "thunderstorm"),
)
# From the harmless to the worst, since a tile shows its surface as a place in this list.
SURFACES: Final = (
    *("darkness", "water", "live_water", "steam", "smog", "ice", "ice_bridge", "thin_bridge"),
    *("cracks", "flames", "magma"),
)

FOES: Final = 3
SHOTS: Final = 4
ZONES: Final = 4
TILE_RADIUS: Final = 4
ALLIES: Final = 3
ENEMIES: Final = 8
LARGE_ENEMIES: Final = 2
PICKUPS: Final = 3
SITES: Final = 2
CARDS: Final = 3
CODE_BITS: Final = 12
SECTORS: Final = 8
RING_TILES: Final = (3, 7, 15)  # the outer radius of each

_LENGTH: Final = 10 * TILE
_SPEED: Final = _LENGTH // FPS
_POSITION: Final = {
    "present": 1,
    "x": _LENGTH,
    "y": _LENGTH,
    "distance": _LENGTH,
    "toward_x": ONE,
    "toward_y": ONE,
}
BODY: Final = _POSITION | {
    "speed_x": _SPEED,
    "speed_y": _SPEED,
    "face_x": ONE,
    "face_y": ONE,
    "health": 100 * ONE,
    "level": 1,
    "hitstun": FPS,
    "invulnerable": 1,
    "falling": 1,
    "locked": 1,
    **dict.fromkeys(STATUSES, 1),
}
# What a decoy copies from its owner.
FIGHTER: Final = {
    "magic": FULL_MAGIC,
    "magic_locked": 1,
    "mode_l": 1,
    "mode_r": 1,
    "busy_slots": SPELL_SLOTS,
    "attack_cooldown": FPS,
    "special_cooldown": FPS,
    "dodge_cooldown": FPS,
    "startup": FPS,
    "recovery": FPS,
    "crafting": 1,
    **dict.fromkeys(WEAPONS, 1),
}
PAD: Final = dict.fromkeys((*BUTTONS, "stroke0_x", "stroke0_y", "stroke1_x", "stroke1_y"), 1)
SHOT: Final = _POSITION | {"speed_x": _SPEED, "speed_y": _SPEED, "radius": _LENGTH}
ZONE_SHAPE: Final = {
    "radius": _LENGTH,
    "along_x": ONE,
    "along_y": ONE,
    "length": _LENGTH,
    "cone": 360,
    "time_left": FPS,
    "telegraph": 1,
}
ZONE: Final = _POSITION | ZONE_SHAPE | {"own": 1}
_AROUND: Final = range(-TILE_RADIUS, TILE_RADIUS + 1)
_TILES: Final = [f"{x},{y}" for y in _AROUND for x in _AROUND]
ELEMENTAL: Final = {
    **{f"charge_{element}": 1 for element in ELEMENTS},
    **{f"on_{surface}": 1 for surface in SURFACES},
    **dict.fromkeys(LATER_STATUSES, 1),
    "heavy_held": FPS,
    "edge_left": FPS,
    "edge_cooldown": 10 * FPS,
}
CLOCK: Final = {"elapsed": 60 * FPS, "calm": 60 * FPS, "collapse": 60 * FPS}

ENEMY: Final = _POSITION | {
    "speed_x": _SPEED,
    "speed_y": _SPEED,
    "radius": _LENGTH,
    "health_share": ONE,
    "winding_up": 1,
    "flying": 1,
}
ALLY: Final = _POSITION | {"health_share": ONE}
PICKUP: Final = _POSITION | {"heals": 1, "refills": 1}
SITE: Final = _POSITION | {"chest": 1, "awake": 1}
PHASES: Final = ("wave", "clearing", "boss", "maze", "rest")
RUN: Final = {
    "health_share": ONE,
    "shield_share": ONE,
    "wave": 100,
    "level": 100,
    "experience": ONE,
    "enemies": 1000,
    **{f"in_{phase}": 1 for phase in PHASES},
    "phase_time": 60 * FPS,
}
HOTBAR: Final = ("up", "right", "down", "left")
SKILL: Final = {"present": 1, "cooldown": 10 * FPS}
CARD: Final = {
    "present": 1,
    "boon": 1,
    "rank": 10,
    **{f"code{bit}": 1 for bit in range(CODE_BITS)},
}

_Parts = dict[str, Mapping[str, int]]


def _numbered(part: str, count: int, fields: Mapping[str, int]) -> _Parts:
    return {f"{part}{number}": fields for number in range(count)}


def _units_of(parts: _Parts) -> dict[str, int]:
    return {f"{part}.{name}": unit for part, own in parts.items() for name, unit in own.items()}


# All that release 0.1.0 showed. New fields go after them.
_FIRST_PARTS: Final[_Parts] = {
    "self": BODY | FIGHTER,
    **_numbered("foe", FOES, BODY | FIGHTER),
    "pad": PAD,
    **_numbered("shot", SHOTS, SHOT),
    **_numbered("zone", ZONES, ZONE),
    "drop": dict.fromkeys(_TILES, 2),
    "height": dict.fromkeys(_TILES, 4),
}
_LATER_PARTS: Final[_Parts] = {
    "self": ELEMENTAL,
    **_numbered("foe", FOES, ELEMENTAL),
    "cooldown": dict.fromkeys(SPELLS, 10 * FPS),
    "clock": CLOCK,
    "surface": dict.fromkeys(_TILES, 10),
}
_SURVIVAL_PARTS: Final[_Parts] = {
    **_numbered("enemy", ENEMIES, ENEMY),
    **_numbered("large", LARGE_ENEMIES, ENEMY),
    **_numbered("ring", len(RING_TILES), {str(sector): 20 for sector in range(SECTORS)}),
    **_numbered("ally", ALLIES, ALLY),
    **_numbered("pickup", PICKUPS, PICKUP),
    **_numbered("site", SITES, SITE),
    "run": RUN,
    **{f"skill_{way}": SKILL for way in HOTBAR},
    **_numbered("card", CARDS, CARD),
}
_ARENA: Final = _units_of(_FIRST_PARTS) | _units_of(_LATER_PARTS)
_SURVIVAL: Final = _ARENA | _units_of(_SURVIVAL_PARTS)

FIRST_SIZE: Final = len(_units_of(_FIRST_PARTS))
FIELDS: Final = tuple(_ARENA)
UNITS: Final = tuple(_ARENA.values())
SURVIVAL_FIELDS: Final = tuple(_SURVIVAL)
SURVIVAL_UNITS: Final = tuple(_SURVIVAL.values())
