"""What a duelling bot learns of its foe's habits, and where it guesses a hidden foe to be."""

from functools import lru_cache
from typing import Any, Final

import numpy as np
from msgspec.structs import replace

from riftrune.bots.perception import SeenTarget, Sighting, Situation, target_at
from riftrune.sim import spatial
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Vector, along, direction
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, ONE, TILE

MEMORY_DECISIONS: Final = 18  # a habit is an average over about so many
RECKLESS_PERCENT: Final = 50
CASTER_FRAMES: Final = FPS * 3 // 4  # for so long after a mode, a foe is expected to cast again
ALERT_FRAMES: Final = 2 * FPS
BARRAGE_PERCENT: Final = 45
ACTING_FRAMES: Final = 2 * FPS
STALKING_GAP: Final = 3 * TILE  # a foe who has vanished may have come this near
HEEDLESS_MISSTEPS: Final = 3  # decisions at which a foe is seen in flames that were long there
GUESS_FRAMES: Final = (
    FPS * 3 // 2
)  # for so long, a foe who has vanished is thought to be where they were
HIDING_FRAMES: Final = FPS // 2  # between two looks for a surface that could hide them
HIDING_RANGE: Final = 4 * TILE


class FoeReading:
    def __init__(self) -> None:
        # From 0, for a foe who sidesteps half the time, to 100 for one who never does.
        self.recklessness = 0
        self._exposure = 0  # the share of the time in which the foe does not step sideways
        self._aggression = 0  # and that in which it attacks
        self._casting_until = 0
        self._alert_until = 0
        self._last_seen: Sighting | None = None
        self._hiding_place: Vector | None = None
        self._look_tick = 0
        self._missteps = self._excused_until = 0
        self._acted: dict[int, int] = {}  # by body, until when it is known to be real

    def see_through_decoy(self, now: Situation) -> None:
        """Turn to whoever has lately been seen acting, if the target has not."""
        for seen in now.observation.opponents:
            if seen.is_casting or seen.open_until > seen.stunned_until:
                self._acted[seen.body] = now.tick + ACTING_FRAMES
        if now.target and self._acted.get(now.target.seen.body, 0) <= now.tick:
            for seen in now.observation.opponents:
                if self._acted.get(seen.body, 0) > now.tick:
                    now.target = target_at(now.world, now.body, seen, seen.expected_at(now.tick))

    def guess(self, now: Situation) -> SeenTarget | None:
        """Where a foe is who has just vanished, or did so near a surface that hides."""
        seen = self._last_seen
        if not (seen and now.world.bodies.at[seen.body].traits & ALIVE):
            return None
        if now.tick >= self._look_tick:
            self._look_tick = now.tick + HIDING_FRAMES
            self._hiding_place = _hiding_place(now, (seen.x, seen.y))
        is_recent = now.observation.tick - seen.tick < GUESS_FRAMES
        if not (place := self._hiding_place or (is_recent and seen.expected_at(now.tick))):
            return None
        if seen.has_magic and seen.open_until > seen.tick and not self._hiding_place:
            # Whoever vanishes in a move of their own means to come nearer.
            way = direction(now.at[0] - place[0], now.at[1] - place[1])
            walked = now.body.speed * (now.tick - seen.tick) + STALKING_GAP
            place = along(place, way, min(walked, max(0, now.gap_to(place) - STALKING_GAP)))
        still = replace(seen, x=place[0], y=place[1], step=(0, 0), is_casting=False, open_until=0)
        return replace(target_at(now.world, now.body, still, place), is_guess=True)

    def watch(self, now: Situation) -> None:
        if now.body.hitstun_frames:
            self._alert_until = now.tick + ALERT_FRAMES
        if not (target := now.target):
            return
        self._last_seen, self._hiding_place = target.seen, None
        if target.seen.stunned_until > target.seen.tick:
            self._excused_until = now.tick + FPS  # it may have been pushed into harm
            return
        seen, (x, y) = target.seen, target.toward
        if seen.statuses and self._missteps < HEEDLESS_MISSTEPS and now.tick > self._excused_until:
            self._missteps += _stands_in_harm(now, seen)
        is_attacking = seen.is_casting or seen.open_until > seen.tick
        sideways = abs(seen.step[0] * y - seen.step[1] * x) // ONE
        self._exposure += (
            ONE * (2 * sideways < now.body.speed) - self._exposure
        ) // MEMORY_DECISIONS
        excess = self._exposure * 100 // ONE - RECKLESS_PERCENT
        self.recklessness = excess * 100 // (100 - RECKLESS_PERCENT) if excess > 0 else 0
        self._aggression += (ONE * is_attacking - self._aggression) // MEMORY_DECISIONS
        if seen.is_defending or not seen.has_magic:  # or two bots would trade shields for ever
            self._casting_until = 0
        elif seen.is_casting:
            self._casting_until = now.tick + CASTER_FRAMES

    @property
    def is_heedless(self) -> bool:
        """Whether the foe walks into surfaces that hurt."""
        return self._missteps >= HEEDLESS_MISSTEPS

    def expects_spell(self, now: Situation) -> bool:
        return now.tick < self._casting_until

    def is_alert(self, now: Situation) -> bool:
        """After a hit, or under a barrage, a bot overlooks less."""
        return now.tick < self._alert_until or self._aggression * 100 > BARRAGE_PERCENT * ONE


def _stands_in_harm(now: Situation, seen: Sighting) -> bool:
    tile = now.world.tiles.at[spatial.tile_at(now.world, seen.x, seen.y)]
    surface = surfaces.surface_of(now.world, tile)
    return bool(surface and surface.damage_per_second and surfaces.age_of(now.world, tile) > FPS)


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
