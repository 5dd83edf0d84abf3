"""How each move looks. A move that is not listed gets the look of its element."""

from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color, from_hex, mix, shade
from riftrune.presentation.effects import common, weapon_visuals
from riftrune.presentation.effects import fire_and_ice as elemental
from riftrune.presentation.effects import shadow_and_light as arcane
from riftrune.presentation.effects import storm_and_earth as violent
from riftrune.presentation.effects.one_shots import Drawing
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.palette import ELEMENTS, HP_FULL, NEUTRAL, RIFT_ORANGE, SHADOW_OUTLINE
from riftrune.sim.definitions.moves import Move


class MoveVisual(NamedTuple):
    color: Color | None = None  # None for the glow of the user's weapon
    burst: Drawing = common.blast  # where it takes effect
    frames: int = 20  # of the burst, the release and the strike
    sprays: tuple[Spray, ...] = ()  # from the burst
    decal: Drawing | None = None  # fades on the floor after the burst
    windup: Drawing = common.nothing  # above its telegraph
    release: Drawing | None = None  # on the user, as the start-up ends
    strike: Drawing | None = None  # on each victim
    shot: Drawing = common.orb
    wake: Spray | None = None  # from the shot, on each tick
    field: Drawing | None = None
    field_type: str = "hazard"  # of the effect that `field` shows


def _sparks(count: int, speed: float, fills: bool = False) -> Spray:
    return Spray("spark", count, speed, 30, 2.2, fills=fills)


def _embers(count: int, lift: float = 46) -> Spray:
    return Spray("ember", count, 1.6, 60, 7, lift=lift, fills=True)


def _debris(count: int) -> Spray:
    return Spray("shard", count, 3.5, 44, 7, lift=56, fills=True, tinted=0)


_FIRE: Final = MoveVisual(
    ELEMENTS["fire"],
    sprays=(_sparks(16, 8), _embers(8)),
    decal=common.crater,
    wake=Spray("ember", 2, 1.2, 26, 8, lift=10, fills=True),
)
_ICE: Final = MoveVisual(ELEMENTS["ice"], sprays=(_debris(12), _embers(16, 16)))
_LIGHTNING: Final = MoveVisual(
    ELEMENTS["lightning"], frames=16, sprays=(_sparks(20, 7, fills=True),)
)
_EARTH: Final = MoveVisual(
    shade(ELEMENTS["earth"], 1.45), sprays=(_debris(18),), decal=common.crater
)
_SHADOW: Final = MoveVisual(SHADOW_OUTLINE, sprays=(_embers(18),))
_LIGHT: Final = MoveVisual(ELEMENTS["light"], sprays=(_embers(30, 26),), decal=common.scar)

_BY_ELEMENT: Final = {
    "fire": _FIRE,
    "ice": _ICE,
    "lightning": _LIGHTNING,
    "earth": _EARTH,
    "shadow": _SHADOW,
    "light": _LIGHT,
}

_SHELL: Final = MoveVisual(
    frames=12, sprays=(_sparks(8, 5),), release=weapon_visuals.muzzle, shot=weapon_visuals.slug
)

_VISUALS: Final = {
    "fireball": _FIRE._replace(burst=elemental.fire_burst, shot=elemental.fireball),
    "ice_shield": _ICE._replace(release=elemental.snowflake),
    "lightning_strike": _LIGHTNING._replace(burst=violent.lightning_strike, frames=22),
    "earth_stomp": _EARTH._replace(burst=violent.earth_stomp, frames=34),
    "shadow_jump": _SHADOW._replace(burst=arcane.shadow_jump, frames=26),
    "light_beam": _LIGHT._replace(burst=arcane.light_beam, windup=arcane.gathering_light),
    "steam_cloud": MoveVisual(
        from_hex("#8494AC"), common.shockwave, field=elemental.steam, field_type="cloud"
    ),
    "plasma_bolt": MoveVisual(
        from_hex("#FFD890"),
        violent.plasma_burst,
        16,
        (_sparks(14, 8),),
        shot=violent.plasma_bolt,
        wake=Spray("spark", 1, 2, 16, 1.6),
    ),
    "seismic_pulse": _EARTH._replace(
        color=from_hex("#FFC838"), burst=violent.seismic_pulse, frames=30, windup=violent.tremor
    ),
    "frost_wall": _ICE._replace(burst=elemental.frost_wall),
    "mirror_clone": _SHADOW._replace(burst=arcane.mirror_clone, frames=26),
    "heal_field": MoveVisual(
        mix(HP_FULL, ELEMENTS["light"], 0.4),
        common.shockwave,
        sprays=(_embers(16),),
        field=arcane.heal_field,
        field_type="heal_field",
    ),
    "meteor": _FIRE._replace(
        burst=elemental.meteor,
        frames=34,
        sprays=(_sparks(50, 18), _embers(26, 80), _debris(18)),
        windup=elemental.falling_meteor,
    ),
    "glacier": _ICE._replace(burst=elemental.glacier, frames=46, decal=elemental.rime),
    "thunderstorm": _LIGHTNING._replace(
        burst=violent.thunderstorm,
        frames=32,
        windup=violent.gathering_storm,
        strike=violent.thunderbolt,
    ),
    "rift_fissure": MoveVisual(
        RIFT_ORANGE, violent.rift_fissure, 44, (_debris(24), _embers(30, 70))
    ),
    "shadow_storm": _SHADOW._replace(
        burst=arcane.shadow_storm, frames=36, windup=arcane.gathering_shadows, decal=common.crater
    ),
    "sun_lance": _LIGHT._replace(
        color=from_hex("#FFC850"),
        burst=arcane.sun_lance,
        frames=30,
        sprays=(_embers(36), _sparks(30, 6, fills=True)),
        windup=arcane.gathering_sun,
    ),
    "blade.light": MoveVisual(burst=weapon_visuals.slash, frames=11),
    "blade.heavy": MoveVisual(burst=weapon_visuals.cleave, frames=16),
    "blade.special": MoveVisual(burst=weapon_visuals.thrust, frames=18),
    "staff.light": MoveVisual(burst=weapon_visuals.thrust, frames=11),
    "staff.heavy": MoveVisual(
        burst=weapon_visuals.thrust, frames=17, sprays=(_sparks(10, 3, fills=True),)
    ),
    "staff.special": MoveVisual(burst=weapon_visuals.whirl, frames=18),
    "cannon.light": _SHELL,
    "cannon.heavy": _SHELL._replace(frames=18, wake=Spray("spark", 1, 2, 16, 1.8)),
    "cannon.special": MoveVisual(
        burst=weapon_visuals.mortar_blast,
        sprays=(_sparks(24, 10), _debris(6)),
        decal=common.crater,
        windup=weapon_visuals.mortar_shell,
    ),
    "claw.light": MoveVisual(burst=weapon_visuals.rake, frames=9),
    "claw.heavy": MoveVisual(
        burst=weapon_visuals.rake, frames=16, sprays=(_sparks(10, 5, fills=True),)
    ),
    "claw.special": MoveVisual(burst=weapon_visuals.pounce, frames=18),
    "shield_arm.light": MoveVisual(burst=weapon_visuals.bash, frames=13),
    "shield_arm.heavy": MoveVisual(
        burst=weapon_visuals.ram, frames=19, sprays=(_sparks(12, 6, fills=True),)
    ),
}


def visual_of(move: Move) -> MoveVisual:
    if move.look in _VISUALS:
        visual = _VISUALS[move.look]
        if move.looks_like and move.element:
            own = _BY_ELEMENT[move.element]
            return visual._replace(color=own.color, sprays=own.sprays, decal=own.decal)
        return visual
    if move.element:
        return _BY_ELEMENT[move.element]
    return MoveVisual(NEUTRAL if move.kind == "spell" else None)
