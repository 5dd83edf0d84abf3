"""Starts the effects of damage that stays in sight: a player's blood, and a cracked wall."""

from collections.abc import Sequence
from math import atan2
from typing import Final

from riftrune.engine.render.colors import from_hex
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.survival.rules.party import standing
from riftrune.modes.survival.rules.sites.state import PricePaid
from riftrune.presentation import palette
from riftrune.presentation.effects.cues import emitter_at, emitter_on
from riftrune.presentation.effects.particles import Spray
from riftrune.presentation.figures.body import FEET_PX
from riftrune.sim import events
from riftrune.sim.rows import NOBODY
from riftrune.sim.world import World

BLEEDS_BELOW: Final = 0.45  # of full health
_BLOOD: Final = from_hex("#D01828")
_DROPS: Final = Spray("shard", 6, 4, 26, 4.5, spread=0.9, lift=22, tinted=0)
_STAIN_FRAMES: Final = 150
_DRIP_FRAMES: Final = 10, 40  # between two drips: near death, and as the bleeding begins
_CRACK_FRAMES: Final = 150
_STONES: Final = Spray("shard", 12, 7, 50, 10, lift=50, tinted=0)


def play_cues(vfx: CoopVfxSystem, world: World, happened: Sequence[events.Event]) -> None:
    for event in happened:
        match event:
            case events.Hit(target=player) if world.fighter_of(player):
                is_open = event.damage and not world.bodies.at[player].shield
                if is_open and vfx.is_due(f"blood {player}", 14):
                    angle = atan2(event.direction[1], event.direction[0])
                    _bleed(vfx, world, player, 12 if event.weight == "light" else 20, angle)
            case PricePaid(player):
                _bleed(vfx, world, player, 30, -1.5)
            case events.BlockHit(player, at, kind, False) if player == NOBODY:
                if not world.catalog.entries["tile"][kind].hp:  # a rush has run into a wall
                    emitter = emitter_at(vfx, at, palette.RIFT_ORANGE, NOBODY, 70)
                    vfx.highlight("wall_crack", emitter, _CRACK_FRAMES)
                    vfx.spray(_STONES, emitter._replace(color=palette.NEUTRAL, radius=16))
    for player in standing(world):
        body, (fastest, slowest) = world.bodies.at[player], _DRIP_FRAMES
        share = body.hp / max(1, body.max_hp) / BLEEDS_BELOW
        if share < 1 and vfx.is_due(f"drip {player}", int(fastest + (slowest - fastest) * share)):
            _stain(vfx, world, player, 9 - 3 * share, vfx.now)


def _bleed(vfx: CoopVfxSystem, world: World, player: int, size: float, angle: float) -> None:
    emitter = emitter_on(vfx, world, player, _BLOOD, 6)._replace(angle=angle)
    vfx.spray(_DROPS._replace(number=int(size / 2)), emitter)
    _stain(vfx, world, player, size, angle)


def _stain(vfx: CoopVfxSystem, world: World, player: int, size: float, angle: float) -> None:
    emitter = emitter_on(vfx, world, player, _BLOOD, size)
    vfx.leave("blood", emitter._replace(y=emitter.y + FEET_PX - 4, angle=angle), _STAIN_FRAMES)
