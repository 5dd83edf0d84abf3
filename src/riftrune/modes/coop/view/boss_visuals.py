"""How each move of a boss looks."""

from math import pi, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, additive, from_hex, mix
from riftrune.modes.coop.view import enemy_visuals as monster
from riftrune.modes.coop.view import skill_visuals, telegraphs
from riftrune.presentation.drawing import pale
from riftrune.presentation.effects import common, weapon_visuals
from riftrune.presentation.effects import fire_and_ice as elemental
from riftrune.presentation.effects.move_visuals import MoveVisual
from riftrune.presentation.effects.one_shots import Emitter, ease_out
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.palette import DANGER, ELEMENTS

_FIRE, _ICE = ELEMENTS["fire"], ELEMENTS["ice"]
_EARTH: Final = from_hex("#E89030")
_INK: Final = from_hex("#A860FF")
_SILK: Final = from_hex("#F0E0FF")
_ACID: Final = from_hex("#B0FF30")
_GRAVE: Final = from_hex("#50FF90")
_ARM_JOINTS: Final = 14

_DEBRIS: Final = Spray("shard", 10, 4, 44, 8, lift=56, fills=True, tinted=0)
_EMBERS: Final = Spray("ember", 12, 1.6, 50, 7, lift=46, fills=True, tinted=0)
SLAM: Final = MoveVisual(_EARTH, monster.slam, 32, (_DEBRIS,), common.crater)
_FROST: Final = MoveVisual(_ICE, monster.ice_burst, 30, (_DEBRIS._replace(number=4),))


def _arm(canvas: Canvas, m: Emitter, age: float) -> None:
    """A tentacle drags behind the striped line that does the harm."""
    length = m.length * ease_out(age / 10 + 0.1)
    canvas.pie(m.x, m.y, length, m.angle - 0.22, 0.22, additive(m.color, 0.13))
    joints = [
        m.at(length * joint / _ARM_JOINTS, 5 * sin(joint * 0.9 - age / 4) - 15)
        for joint in range(_ARM_JOINTS + 1)
    ]
    for color, rim in ((m.color, 3), (mix(BLACK, m.color, 0.2), 0)):
        for joint in range(_ARM_JOINTS):
            width = 30 - 1.8 * joint + rim
            canvas.line(*joints[joint], *joints[joint + 1], color, width, 0, width - 1.8)
    for joint, at in enumerate(joints[2:-1]):
        canvas.ring(*at, 5 - joint / 3, pale(m.color, 0.4), 1.2)
    telegraphs.low_line(canvas, m._replace(length=length))


def _charge(canvas: Canvas, m: Emitter, age: float) -> None:
    """The rest of the lane stays marked, and streaks trail the runner."""
    for side in (-1, 1):
        edge = m.at(0, side * m.radius), m.at(m.length, side * m.radius)
        canvas.line(*edge[0], *edge[1], additive(DANGER), 2, 4)
    for streak in range(7):
        aside, reach = m.radius * (streak / 3 - 1), min(age * 14, 150 + 60 * m.roll(streak))
        canvas.line(*m.at(0, aside), *m.at(-reach, aside), additive(_EARTH, 0.8), 6, 0, 1, CLEAR)


def _web(canvas: Canvas, m: Emitter, age: float) -> None:
    monster.web(canvas, m, age)
    telegraphs.low_arc(canvas, m, 0.6)


def _thrown_web(canvas: Canvas, m: Emitter, age: float) -> None:
    monster.web(canvas, m._replace(seed=int(age / 4)), 99)


def _fire_wave(canvas: Canvas, m: Emitter, age: float) -> None:
    tongues = 4 + int(m.radius * m.sweep / 24)
    for tongue in range(tongues):
        angle = m.angle + m.sweep * ((tongue + 0.5) / tongues - 0.5)
        tail = min(m.radius, 70 + 30 * sin(age / 2 + tongue * 2.2))
        at, light = m.out(m.radius - 12, angle), additive(m.color, 0.8)
        canvas.kite(*at, 8, tail, 26, light, glow=6, angle=angle)
        canvas.kite(*at, 5, tail / 2, 12, additive(pale(_EARTH, 0.5)), angle=angle)
    telegraphs.low_arc(canvas, m)


def _axe(canvas: Canvas, m: Emitter, t: float) -> None:
    start, drawn = m.angle - m.sweep / 2, m.sweep * ease_out(t * 3 + 0.2)
    canvas.arc(m.x, m.y, m.radius * 0.85, start, drawn, additive(m.color, 0.6 - 0.6 * t), 3, 20)
    for blade, share in enumerate((1.0, 0.88, 0.7)):
        light = additive(pale(m.color), 1 - t)
        canvas.arc(
            m.x, m.y, m.radius * share, start + drawn, -drawn * share**3, light, 4 - blade, 4
        )


def _stomp(canvas: Canvas, m: Emitter, t: float) -> None:
    common.shockwave(canvas, m, t)
    for number in range(18):
        x, y = m.out(m.radius * (0.45 + 0.17 * (number % 4)), number * 2.4)
        tall = 40 * max(0.0, min(ease_out(max(0.0, t * 7 - number % 4 * 0.4)), 2.5 - 2.5 * t))
        if tall:
            elemental.spike(canvas, (x, y), tall, -pi / 2 + (x - m.x) / m.radius * 0.6, m.color)


BOSS_VISUALS: Final = {
    "golem_slam": SLAM,
    "golem_rock": SLAM._replace(windup=monster.lobbed(monster.boulder, 22)),
    "golem_ring": MoveVisual(_EARTH, weapon_visuals.whirl),
    "kraken_ink": MoveVisual(
        _INK, monster.splash, windup=monster.lobbed(monster.glob, 13), field=monster.puddle
    ),
    "kraken_grab": MoveVisual(_INK, monster.tentacle, 36, windup=monster.ripples),
    "kraken_sweep": MoveVisual(_INK, common.nothing, field=_arm, field_type="sweep"),
    "minotaur_dash": MoveVisual(_EARTH, common.nothing, field=_charge, field_type="rush"),
    "minotaur_axe": MoveVisual(_EARTH, _axe, 22),
    "minotaur_leap": SLAM._replace(windup=monster.growing_shadow),
    "minotaur_rocks": SLAM._replace(windup=monster.falling(monster.boulder, 17), decal=None),
    "queen_web": MoveVisual(
        _SILK,
        monster.splash,
        windup=monster.lobbed(_thrown_web, 20),
        field=_web,
        field_type="snare",
    ),
    "queen_brood": MoveVisual(from_hex("#FF70D0"), monster.splash, windup=monster.egg),
    "queen_acid": MoveVisual(_ACID, monster.splash, 14, shot=monster.glob),
    "giant_ring": _FROST._replace(windup=monster.frost),
    "giant_icicles": _FROST._replace(windup=monster.falling(monster.icicle, 10)),
    "giant_stomp": MoveVisual(_ICE, _stomp, 40, (_DEBRIS._replace(number=24),)),
    "necro_teleport": MoveVisual(
        _GRAVE, skill_visuals.teleport, 26, (_EMBERS,), windup=monster.growing_glow
    ),
    "necro_volley": MoveVisual(_GRAVE, skill_visuals.pop, 10, shot=monster.skull),
    "necro_bolt": MoveVisual(_INK, skill_visuals.pop, 10, shot=monster.skull),
    "necro_summon": MoveVisual(_GRAVE, common.beacon, 24, (_EMBERS,), windup=monster.growing_glow),
    "dragon_take_off": MoveVisual(_SILK, common.shockwave, 26, (_DEBRIS,)),
    "dragon_fireball": MoveVisual(
        _FIRE,
        elemental.fire_burst,
        24,
        (_EMBERS,),
        common.crater,
        monster.lobbed(monster.flaming, 13),
    ),
    "dragon_dive": SLAM._replace(
        color=_FIRE, sprays=(_DEBRIS, _EMBERS), windup=monster.growing_shadow
    ),
    "dragon_breath": MoveVisual(_FIRE, common.nothing, field=_fire_wave, field_type="ring"),
    "gnome_pebble": MoveVisual(_EARTH, skill_visuals.pop, 8),
}

# For these a boss's figure plays its `cast` clip, and for the others `attack`.
CASTS: Final = frozenset(
    [
        "golem_rock",
        "kraken_ink",
        "minotaur_leap",
        "queen_web",
        "queen_brood",
        "giant_ring",
        "giant_icicles",
        "necro_teleport",
        "necro_summon",
        "dragon_breath",
        "dragon_fireball",
    ]
)
