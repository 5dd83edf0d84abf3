"""The kernels that draw those of the crowd who die, and those who fall into a hole."""

import math
from typing import Final

from riftrune.engine.render import sprites
from riftrune.engine.render.instances import GLOW
from riftrune.presentation.creatures.sprite_sheet import DEATH, WALK
from riftrune.presentation.crowd.living import BLUE, GREEN, LIGHT, RED, begin, frame_in
from riftrune.presentation.crowd.records import FILL, color, is_hole, is_seen, line, shape
from riftrune.presentation.drawings.interpreter import Matrix, Records
from riftrune.sim.kernels.jit import kernel
from riftrune.sim.rows import Corpse, Rows, Tile
from riftrune.sim.units import PX

SPARKS: Final = 5  # of each burst
FALL_FRAMES: Final = 96

_DYING_FRAMES: Final = 22
_STAIN_FRAMES: Final = 80
_MOST_BURSTS: Final = 60
_MOST_DEAD: Final = 300
_PROBE_PX, _PROBES = 20, 7  # past the edge, to find the far side
_FALL_REACH_PX: Final = 100
_SINK_PX: Final = 10  # the picture looks a little from the south, so what sinks moves down
_COOLING_FRAMES: Final = 7
_NEAR_TINT, _DEEP_TINT = (0.7, 1.35, 1.9), (0.1, 0.2, 0.85)
_TRAIL: Final = 0.3, 0.6, 1.0, 0.0
_MOST_TRAILS: Final = 160


@kernel
def _is_fresh(dead: Corpse, views: Matrix, clock: float) -> bool:
    is_recent = clock - _STAIN_FRAMES < dead.tick <= clock + 1
    return is_recent and not dead.fell and is_seen(views, dead.x, dead.y, 0.0)


@kernel
def paint_dead(
    ring: Rows[Corpse],
    kinds: Matrix,
    cells: Records,
    views: Matrix,
    clock: float,
    stains: Records,
    figures: Records,
    sparks: Records,
) -> tuple[int, int, int]:
    """Each slides the way that it was pushed, falls apart, throws sparks and leaves a stain."""
    fresh = dying = stained = shown = thrown = 0
    for slot in range(len(ring)):
        if _is_fresh(ring[slot], views, clock):
            fresh += 1
            dying += clock + 1 - ring[slot].tick < _DYING_FRAMES
    for slot in range(len(ring) if fresh else 0):
        dead = ring[slot]
        age, kind = clock + 1 - dead.tick, dead.kind
        # In a massacre the stains are lost under the crowd anyway.
        is_lost = fresh > _MOST_DEAD and age > _DYING_FRAMES and slot % 4 != 0
        if is_lost or not _is_fresh(dead, views, clock):
            continue
        red, green, blue = kinds[kind, RED], kinds[kind, GREEN], kinds[kind, BLUE]
        start, push = complex(dead.x, dead.y) / PX, complex(dead.push_x, dead.push_y) / PX
        at = start + push * (1 - math.exp(-age / 7))
        shape(stains, stained, GLOW, at.real, at.imag, 22.0, 22.0, 0.0)
        color(stains, stained, FILL, 0.5 * (1 - age / _STAIN_FRAMES) ** 2, red, green, blue, 0.0)
        stained += 1
        left = 1 - age / _DYING_FRAMES
        if left <= 0:
            continue
        frame = DEATH.first + frame_in(1 - left, DEATH.frames)
        begin(figures, shown, cells, kinds, kind, frame, -dead.push_x, -dead.push_y, 1.0)
        figures[shown, sprites.X], figures[shown, sprites.Y] = at.real, at.imag
        figures[shown, sprites.FLASH] = max(0.12, 0.7 - dying / 40) * left**4
        shown += 1
        for spark in range(0 if slot % (dying // _MOST_BURSTS + 1) else SPARKS):
            turn = slot * 2.4 + spark * math.tau / SPARKS
            way = complex(math.cos(turn), math.sin(turn))
            reach = way * (34 + 16 * math.sin(turn * 7)) + push * 1.3
            head = start + reach * (1 - left**3)
            tail = start + reach * (1 - left**1.4) * 0.9 - head
            line(sparks, thrown, head.real, head.imag, tail.real, tail.imag, 2.2, 0.5)
            color(sparks, thrown, FILL, 1.4 * left, red + 0.2, green + 0.2, blue + 0.2, 0.0)
            thrown += 1
    return stained, shown, thrown


@kernel
def _is_falling(dead: Corpse, views: Matrix, clock: float) -> bool:
    is_recent = dead.fell != 0 and 0 <= clock + 1 - dead.tick < FALL_FRAMES
    return is_recent and is_seen(views, dead.x, dead.y, float(_FALL_REACH_PX))


@kernel
def paint_falling(
    ring: Rows[Corpse],
    oldest: int,
    tiles: Rows[Tile],
    width: int,
    kinds: Matrix,
    cells: Records,
    views: Matrix,
    clock: float,
    figures: Records,
    trails: Records,
) -> tuple[int, int]:
    """They tumble, shrink, turn blue and fade. The deepest come first, so others fall on top."""
    falling = shown = drawn = 0
    for slot in range(len(ring)):
        falling += _is_falling(ring[slot], views, clock)
    for slot in range(len(ring) if falling else 0):
        dead = ring[(oldest + slot) % len(ring)]
        if not _is_falling(dead, views, clock):
            continue
        age, luck = clock + 1 - dead.tick, (dead.x * 0.618 + dead.y * 0.382) % 1
        t, bend = age / FALL_FRAMES, (luck * 7 % 1 - 0.5) * 0.7
        step = complex(dead.push_x, dead.push_y)
        # One that stood on the tile drops straight down.
        way = step / max(abs(step), PX / 2) * complex(math.cos(bend), math.sin(bend))
        start, span = complex(dead.x, dead.y) / PX, 0
        while span < _PROBES * _PROBE_PX:
            probe = (start + way * (span + _PROBE_PX)) * PX
            if not is_hole(tiles, width, int(probe.real), int(probe.imag)):
                break
            span += _PROBE_PX
        reach = way * (6 + span * (0.35 + 0.25 * luck))  # so the streams meet in the middle
        at = start + reach * (1 - (1 - t) ** 2.5) + 1j * _SINK_PX * t**2

        legs = WALK.first + int((age / 9 + dead.x / 997) * WALK.frames) % WALK.frames
        size = 0.95 / (1 + 2.4 * t + 3 * t**2)
        begin(figures, shown, cells, kinds, dead.kind, legs, dead.push_x, dead.push_y, size)
        figure = figures[shown]
        figure[sprites.X], figure[sprites.Y] = at.real, at.imag
        figure[sprites.SCALE_X] *= 0.7 + 0.3 * math.cos(age * (0.12 + 0.2 * luck))
        figure[sprites.ANGLE] += (-1 if luck * 13 % 1 < 0.5 else 1) * (5 + 7 * luck) * t**1.3
        cooled, opacity = min(1.0, 0.6 + age / _COOLING_FRAMES), min(1.0, 2.2 * (1 - t))
        for channel in range(3):
            deep = _DEEP_TINT[channel]
            cold = deep + (_NEAR_TINT[channel] - deep) * (1 - t) ** 5
            figure[LIGHT + channel] = (1 + (cold - 1) * cooled) * opacity
        figure[LIGHT + 3], figure[sprites.FLASH] = opacity, -cooled
        shown += 1

        if luck * falling < _MOST_TRAILS:
            then = max(0.0, t - 0.3)
            tail = start + reach * (1 - (1 - then) ** 2.5) + 1j * _SINK_PX * then**2 - at
            line(trails, drawn, at.real, at.imag, tail.real, tail.imag, 2.4, 0.4)
            color(trails, drawn, FILL, 0.7 * (1 - t) ** 3, *_TRAIL)
            drawn += 1
    return shown, drawn
