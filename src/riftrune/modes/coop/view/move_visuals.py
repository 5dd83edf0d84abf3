"""The visual of each ability and creature attack. Those not listed get a plain one."""

from typing import Final

from riftrune.engine.render.colors import from_hex
from riftrune.modes.coop.view import enemy_visuals as monster
from riftrune.modes.coop.view import skill_visuals
from riftrune.modes.coop.view import skill_visuals as skill
from riftrune.modes.coop.view.boss_visuals import BOSS_VISUALS, SLAM
from riftrune.modes.coop.view.hero_visuals import HERO_VISUALS
from riftrune.presentation.effects import common
from riftrune.presentation.effects import fire_and_ice as elemental
from riftrune.presentation.effects import storm_and_earth as violent
from riftrune.presentation.effects.move_visuals import MoveVisual, visual_of
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.palette import DANGER, ELEMENTS, HP_FULL, POISON, SHADOW_OUTLINE
from riftrune.sim.definitions.moves import Move

_FIRE, _ICE = ELEMENTS["fire"], ELEMENTS["ice"]
_GOLD: Final = from_hex("#FFC860")
_EARTH: Final = from_hex("#E89030")
_SPORE: Final = from_hex("#E050D0")

_SPARKS: Final = Spray("spark", 14, 8, 26, 2.2)
_BLAST: Final = Spray("spark", 90, 30, 50, 2.6)
_DEBRIS: Final = Spray("shard", 10, 4, 44, 8, lift=56, fills=True, tinted=0)
_EMBERS: Final = Spray("ember", 12, 1.6, 50, 7, lift=46, fills=True)

VISUALS: Final = {
    "sword_trail": MoveVisual(from_hex("#C8E0FF"), field=skill.sword_trail),
    "inferno_trail": MoveVisual(_FIRE, field=skill.inferno_trail),
    "firebolt": MoveVisual(_FIRE, skill.pop, 14, shot=skill.firebolt),
    "comet": MoveVisual(_EARTH, skill.pop, 20, (_DEBRIS._replace(number=4),), shot=skill.comet),
    "teleport": MoveVisual(SHADOW_OUTLINE, skill.teleport, 26, (_EMBERS,)),
    "chain_lightning": MoveVisual(ELEMENTS["lightning"]),
    "sunstrike": MoveVisual(_GOLD, skill.sunstrike, 30, (_EMBERS,)),
    "trap": MoveVisual(
        from_hex("#E0A040"), skill.snare, 36, (_SPARKS,), field=skill.trap, field_type="trap"
    ),
    "gas_cloud": MoveVisual(POISON, field=skill.gas),
    "plague": MoveVisual(from_hex("#9848E8"), field=skill.plague),
    "aura": MoveVisual(_GOLD, field=skill.aura),
    "blizzard": MoveVisual(_ICE, field=skill.blizzard),
    "slow_aura": MoveVisual(from_hex("#A888FF"), field=skill.frost_ring),
    "boomerang": MoveVisual(from_hex("#50F0D0"), common.nothing, 1, shot=skill.boomerang),
    "storm_glaive": MoveVisual(ELEMENTS["lightning"], common.nothing, 1, shot=skill.storm_glaive),
    "thorns": MoveVisual(from_hex("#58D868"), skill.thorns, 20),
    "echo": MoveVisual(SHADOW_OUTLINE, skill.echo),
    "quake": MoveVisual(_EARTH, violent.earth_stomp, 28),
    "bomb": MoveVisual(_FIRE, skill_visuals.nova, 34, (_BLAST,), common.crater),
    "nova": MoveVisual(_GOLD, skill_visuals.nova, 46, (_BLAST, _EMBERS._replace(number=40))),
    "time_stop": MoveVisual(from_hex("#70B8FF"), skill_visuals.time_stop, 90),
    "overdrive": MoveVisual(from_hex("#FFA020"), frames=40, release=skill_visuals.overdrive),
    # The crowd
    "contact": MoveVisual(DANGER),
    "arrow": MoveVisual(from_hex("#FF7040"), skill.pop, 8),
    "turret_shot": MoveVisual(from_hex("#FF3058"), skill.pop, 8),
    "homing_spore": MoveVisual(from_hex("#D070FF"), monster.splash, 14),
    "smash": SLAM._replace(frames=22, sprays=(), decal=None),
    "blast": MoveVisual(_FIRE, elemental.fire_burst, 22, (_SPARKS,)),
    "mend": MoveVisual(HP_FULL, monster.mending, 34),
    "spore_lob": MoveVisual(
        _SPORE, windup=monster.lobbed(monster.glob, 7), field=monster.spore_cloud
    ),
    **BOSS_VISUALS,
    **HERO_VISUALS,
}


def coop_visual_of(move: Move) -> MoveVisual:
    return VISUALS.get(move.look) or (
        MoveVisual(DANGER) if move.kind == "attack" else visual_of(move)
    )
