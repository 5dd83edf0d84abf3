"""How each ability and each beast's attack looks. Those not listed get a plain look."""

from typing import Final

from riftrune.sim.definitions import Move
from riftrune.view.effects import common
from riftrune.view.effects import fire_and_ice as elemental
from riftrune.view.effects import storm_and_earth as violent
from riftrune.view.effects.arts import Art, art_of
from riftrune.view.effects.particles import Spray
from riftrune.view.horde import monster_arts as monster
from riftrune.view.horde import skill_arts as skill
from riftrune.view.horde import ultimate_arts
from riftrune.view.horde.boss_arts import BOSS_ARTS, SLAM
from riftrune.view.horde.hero_arts import HERO_ARTS
from riftrune.view.palette import DANGER, ELEMENTS, HP_FULL, POISON, SHADOW_OUTLINE, from_hex

_FIRE, _ICE = ELEMENTS["fire"], ELEMENTS["ice"]
_GOLD: Final = from_hex("#FFC860")
_EARTH: Final = from_hex("#E89030")
_SPORE: Final = from_hex("#E050D0")

_SPARKS: Final = Spray("spark", 14, 8, 26, 2.2)
_BLAST: Final = Spray("spark", 90, 30, 50, 2.6)
_DEBRIS: Final = Spray("shard", 10, 4, 44, 8, lift=56, fills=True, tinted=0)
_EMBERS: Final = Spray("ember", 12, 1.6, 50, 7, lift=46, fills=True)

ARTS: Final = {
    "sword_trail": Art(from_hex("#C8E0FF"), field=skill.sword_trail),
    "inferno_trail": Art(_FIRE, field=skill.inferno_trail),
    "firebolt": Art(_FIRE, skill.pop, 14, shot=skill.firebolt),
    "comet": Art(_EARTH, skill.pop, 20, (_DEBRIS._replace(number=4),), shot=skill.comet),
    "teleport": Art(SHADOW_OUTLINE, skill.teleport, 26, (_EMBERS,)),
    "chain_lightning": Art(ELEMENTS["lightning"]),
    "sunstrike": Art(_GOLD, skill.sunstrike, 30, (_EMBERS,)),
    "trap": Art(
        from_hex("#E0A040"), skill.snare, 36, (_SPARKS,), field=skill.trap, field_type="trap"
    ),
    "gas_cloud": Art(POISON, field=skill.gas),
    "plague": Art(from_hex("#9848E8"), field=skill.plague),
    "aura": Art(_GOLD, field=skill.aura),
    "blizzard": Art(_ICE, field=skill.blizzard),
    "slow_aura": Art(from_hex("#A888FF"), field=skill.frost_ring),
    "boomerang": Art(from_hex("#50F0D0"), common.nothing, 1, shot=skill.boomerang),
    "storm_glaive": Art(ELEMENTS["lightning"], common.nothing, 1, shot=skill.storm_glaive),
    "thorns": Art(from_hex("#58D868"), skill.thorns, 20),
    "echo": Art(SHADOW_OUTLINE, skill.echo),
    "quake": Art(_EARTH, violent.earth_stomp, 28),
    "bomb": Art(_FIRE, ultimate_arts.nova, 34, (_BLAST,), common.crater),
    "nova": Art(_GOLD, ultimate_arts.nova, 46, (_BLAST, _EMBERS._replace(number=40))),
    "time_stop": Art(from_hex("#70B8FF"), ultimate_arts.time_stop, 90),
    "overdrive": Art(from_hex("#FFA020"), frames=40, release=ultimate_arts.overdrive),
    # The crowd
    "contact": Art(DANGER),
    "arrow": Art(from_hex("#FF7040"), skill.pop, 8),
    "turret_shot": Art(from_hex("#FF3058"), skill.pop, 8),
    "homing_spore": Art(from_hex("#D070FF"), monster.splash, 14),
    "smash": SLAM._replace(frames=22, sprays=(), decal=None),
    "blast": Art(_FIRE, elemental.fire_burst, 22, (_SPARKS,)),
    "mend": Art(HP_FULL, monster.mending, 34),
    "spore_lob": Art(_SPORE, omen=monster.lobbed(monster.glob, 7), field=monster.spore_cloud),
    **BOSS_ARTS,
    **HERO_ARTS,
}


def horde_art_of(move: Move) -> Art:
    return ARTS.get(move.look) or (Art(DANGER) if move.kind == "attack" else art_of(move))
