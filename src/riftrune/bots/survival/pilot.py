"""A Survival bot: it keeps to the open side of the crowd, attacks, casts and picks cards."""

from typing import Final

import numpy as np

from riftrune.bots.hands import Pad
from riftrune.bots.levels import SKILLS, BotLevel
from riftrune.modes.survival.levels import DEAF_FRAMES
from riftrune.modes.survival.rules import survival_of
from riftrune.modes.survival.state import Survivor
from riftrune.sim import abilities, buttons, magic, space
from riftrune.sim.geometry import BY_BUTTONS, Shape, Vector, direction, dot, length
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, WALL, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import ONE, TILE, scale
from riftrune.sim.world import World

DECISION_FRAMES: Final = 6
LOOK_AHEAD: Final = 2 * TILE
SIGHT: Final = 40 * TILE
CRUSH: Final = 25  # foes within four tiles, for the Ultimate
_LIKING: Final = {"evolution": 4, "attack": 3, "passive": 2, "active": 1, "stat": 0}


class SurvivalBot:
    def __init__(self, player: int, level: BotLevel, seed: int) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._pad = Pad(SKILLS[level], self._rng)

    def __call__(self, world: World) -> int:
        survivor = survival_of(world).state.survivors[self.player]
        if survivor.offer:
            return _choose(world, survivor)
        body = world.bodies.at[self.player]
        if not body.traits & ALIVE:
            return 0
        if (world.state.tick + self.player) % DECISION_FRAMES == 0:
            self._decide(world, world.state.fighters[self.player], body)
        return self._pad.next_frame()

    def _decide(self, world: World, fighter: Fighter, body: Body) -> None:
        pad, skill = self._pad, SKILLS[self.level]
        foes = space.nearest_foes(world, (body.x, body.y), SIGHT, body.team, 1)
        if not foes:
            pad.walking = 0
            return
        foe = world.bodies.at[foes[0]]
        gap = length(foe.x - body.x, foe.y - body.y) - foe.radius
        way = direction(foe.x - body.x, foe.y - body.y)
        near = space.rows_in(world, Shape(body.x, body.y, 4 * TILE), body.team)
        reach = world.catalog.weapons[fighter.weapon].light.bot_range[1]
        lure = way if gap > reach else (0, 0)
        pad.walking = min(BY_BUTTONS, key=lambda bits: _danger(world, body, near, bits, lure))
        if pad.is_busy or not self._rng.chance(skill.accuracy_percent):
            return
        slots = abilities.with_trigger(world, fighter, "hotbar")
        wishes = [number for number, knack in enumerate(slots) if not knack.frames_left]
        ultimates = abilities.with_trigger(world, fighter, "ultimate")
        wishes += [
            buttons.ULTIMATE for knack in ultimates if not knack.frames_left and len(near) > CRUSH
        ]
        spells = [
            spell
            for spell in world.catalog.spells.values()
            if spell.bot_tactic == "attack"
            and spell.bot_range[0] <= gap <= spell.bot_range[1]
            and not magic.refusal(fighter, spell)
        ]
        if wishes and near.size:
            pad.press(buttons.with_shortcut(0, wishes[-1]))
        elif spells and skill.combos != "none" and gap > LOOK_AHEAD and not fighter.action:
            pad.perform(self._rng.pick(spells))
        elif gap < 8 * TILE:
            pad.press(buttons.B)


def _danger(world: World, body: Body, near: np.ndarray, bits: int, lure: Vector) -> int:
    dx, dy = BY_BUTTONS[bits]
    x, y = body.x + scale(dx, LOOK_AHEAD), body.y + scale(dy, LOOK_AHEAD)
    if not space.is_clear(world, (body.x, body.y), (x, y), WALL, body.level):
        return 100 * ONE
    rows = world.bodies.array
    gaps = abs(rows["x"][near] - x) + abs(rows["y"][near] - y) - rows["radius"][near]
    danger = int((np.maximum(0, 2 * TILE - gaps) * ONE // TILE).sum())
    for zone in world.state.telegraphs:
        if not world.fighter_of(zone.use.body):
            danger += 5 * max(
                0, zone.shape.radius + TILE - length(x - zone.shape.x, y - zone.shape.y)
            )
    return min(danger, 90 * ONE) - dot((dx, dy), lure)


def _choose(world: World, survivor: Survivor) -> int:
    if survivor.choice_frames <= DEAF_FRAMES or survivor.bits:
        return 0
    best = max(survivor.offer, key=lambda name: _LIKING[world.catalog.skills[name].kind])
    return buttons.B if survivor.offer[survivor.cursor] == best else buttons.RIGHT
