"""What a duelling bot learns of its foe's habits, and where it guesses a hidden foe to be."""

from functools import lru_cache
from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.bots.perception import SeenTarget, Sighting, Situation, target_at
from riftrune.sim import spatial
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, BLIND
from riftrune.sim.units import FPS, ONE, TILE

MEMORY_DECISIONS: Final = 24  # a habit is an average over about so many
RECKLESS_PERCENT: Final = 50
CASTER_FRAMES: Final = FPS * 3 // 4  # for so long after a mode, a foe is expected to cast again
ALERT_FRAMES: Final = 2 * FPS
BARRAGE_PERCENT: Final = 45
GUESS_FRAMES: Final = FPS  # for so long, a foe who has vanished is thought to be where they were
HIDING_FRAMES: Final = FPS // 2  # between two looks for a surface that could hide them
HIDING_RANGE: Final = 4 * TILE


class FoeReading:
    def __init__(self) -> None:
        self._exposure = 0  # the share of the time in which the foe does not step sideways
        self._aggression = 0  # and that in which it attacks
        self._casting_until = 0
        self._alert_until = 0
        self._last_seen: Sighting | None = None
        self._hiding_place: Vector | None = None
        self._look_tick = 0

    def guess(self, now: Situation) -> SeenTarget | None:
        """Where a foe is who has just vanished, or did so near a surface that hides."""
        seen = self._last_seen
        if not (seen and now.world.bodies.at[seen.body].traits & ALIVE):
            return None
        if now.tick >= self._look_tick:
            self._look_tick = now.tick + HIDING_FRAMES
            is_blind = now.body.traits & BLIND
            self._hiding_place = None if is_blind else _hiding_place(now, (seen.x, seen.y))
        is_recent = now.observation.tick - seen.tick < GUESS_FRAMES
        if not (place := self._hiding_place or (is_recent and seen.expected_at(now.tick))):
            return None
        still = replace(seen, x=place[0], y=place[1], step=(0, 0), is_casting=False)
        return replace(target_at(now.world, now.body, still, place), is_guess=True)

    def watch(self, now: Situation) -> None:
        if now.body.hitstun_frames:
            self._alert_until = now.tick + ALERT_FRAMES
        if not (target := now.target):
            return
        self._last_seen, self._hiding_place = target.seen, None
        if target.seen.stunned_until > target.seen.tick:
            return
        seen, (x, y) = target.seen, target.toward
        is_attacking = seen.is_casting or seen.open_until > seen.tick
        sideways = abs(seen.step[0] * y - seen.step[1] * x) // ONE
        self._exposure += (
            ONE * (2 * sideways < now.body.speed) - self._exposure
        ) // MEMORY_DECISIONS
        self._aggression += (ONE * is_attacking - self._aggression) // MEMORY_DECISIONS
        if seen.is_casting or not seen.has_magic:
            self._casting_until = seen.has_magic * (now.tick + CASTER_FRAMES)

    @property
    def recklessness(self) -> int:
        """From 0, for a foe who sidesteps half the time, to 100 for one who never does."""
        return (
            max(0, self._exposure * 100 // ONE - RECKLESS_PERCENT) * 100 // (100 - RECKLESS_PERCENT)
        )

    def expects_spell(self, now: Situation) -> bool:
        return now.tick < self._casting_until

    def is_alert(self, now: Situation) -> bool:
        """After a hit, or under a barrage, a bot overlooks less."""
        return now.tick < self._alert_until or self._aggression * 100 > BARRAGE_PERCENT * ONE


def _hiding_place(now: Situation, near: Vector) -> Vector | None:
    """The nearest tile to a point whose surface hides whoever stands on it."""
    world, tiles = now.world, now.world.tiles.array
    if now.tick >= world.state.surfaces_until:
        return None
    covered = tiles["surface_due"].nonzero()[0]
    hiding = covered[_hides(world.catalog)[tiles["surface"][covered]]]
    if not len(hiding):
        return None
    x, y = hiding % world.width - near[0] // TILE, hiding // world.width - near[1] // TILE
    squares = x * x + y * y
    is_near = squares.min() <= (HIDING_RANGE // TILE) ** 2
    return spatial.centre_of(world, int(hiding[squares.argmin()])) if is_near else None


@lru_cache(maxsize=4)
def _hides(catalog: Catalog) -> Any:
    """For each surface, whether nobody can be seen on it."""
    hidden = [status.id for status in catalog.statuses if "hidden" in status.traits]
    return np.array([one.status in hidden or "opaque" in one.flags for one in catalog.surfaces])
