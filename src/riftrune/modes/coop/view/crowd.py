"""Draws the crowd and its corpses as sprites. It keeps no state, so any tick can be drawn."""

from collections.abc import Sequence
from math import pi, tau
from typing import Any, Final

import numpy as np

from riftrune.engine.render import bulk, sprites
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, WHITE, additive
from riftrune.engine.render.frame import Rect, Sprites
from riftrune.engine.render.sprites import Records
from riftrune.modes.coop.view import falling
from riftrune.presentation.creatures import sprite_sheet
from riftrune.presentation.figures.status_looks import status_looks_of
from riftrune.presentation.palette import DANGER
from riftrune.sim import rows
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.kernels.crowd.steering import LEAP_FRAMES
from riftrune.sim.rows import STATUS_COLUMNS, STATUS_WORD_BITS
from riftrune.sim.units import PX
from riftrune.sim.world import World

SPAWN_FRAMES: Final = 18
# With THIN creatures in view, the crowd loses the glow beneath it. Towards THICK it also
# grows darker and smaller, so that the fighters stand out and the picture stays quick.
THIN, THICK = 260, 2200

_FLASH_FRAMES: Final = 7
_DYING_FRAMES: Final = 22
_STAIN_FRAMES: Final = 80
_MOST_BURSTS: Final = 60
_MOST_DEAD: Final = 300
_MOST_BARS: Final = 24
_LIT_PX: Final = 620
_GREYING: Final = 0.2
_ATTACKER_LIGHT: Final = 1.05
_ATTACKER_BONUS: Final = 0.3  # those with more than a bite, and those in formation, dim less
_PRIORITY_LIGHT: Final = 1.0  # with more, a cluster of them outshines the fighter
_MOST_MARKED: Final = 24
_IN_FRONT: Final = 8192
_STRIDE_PX: Final = 46
_LEAP_PX: Final = 20
_HOVER_PX: Final = 7
_SPARKS: Final = 5


def within(areas: Sequence[Rect], x: Any, y: Any) -> Any:
    """Which of the points, in world units, lie in any of the areas, in pixels."""
    seen = np.zeros(len(x), np.bool_)
    for left, top, width, height in areas:
        across = (x > int(left * PX)) & (x < int((left + width) * PX))
        seen |= across & (y > int(top * PX)) & (y < int((top + height) * PX))
    return seen


def rows_at(table: rows.Table[Any], numbers: Any) -> Any:
    """A copy of some rows. Copying raw words is many times faster than copying fields."""
    return table.words.take(numbers, axis=0).view(table.array.dtype)[:, 0]


class Crowd:
    def __init__(self, catalog: Catalog, shows_health: bool = True) -> None:
        self._shows_health = shows_health
        enemies = list(catalog.enemies.values())
        attacks = [catalog.attacks.get(enemy.attack or "") for enemy in enemies]
        self._sheet = sprite_sheet.sheet_of(catalog)
        self._radii = np.array([enemy.radius / PX for enemy in enemies])
        # Wings beat at their own pace, and legs at that of the ground.
        self._is_flying = np.array(["flying" in enemy.traits for enemy in enemies])
        self._strides = np.array([enemy.speed / PX / _STRIDE_PX for enemy in enemies])
        self._attacks = np.array([move is not None for move in attacks])
        self._is_priority = np.array([enemy.is_priority for enemy in enemies])
        self._wind_ups = np.array([move.startup_frames if move else 1 for move in attacks])
        self._recoveries = np.array(
            [max(1, move.recovery_frames) if move else 1 for move in attacks]
        )
        looks = status_looks_of(catalog)
        tints = (
            (look.priority, number, (*look.tint, look.whiten))
            for number, status in enumerate(catalog.statuses)
            if (look := looks.get(f"status.{status.id}")) and look.tint
        )
        # Each with its word and bit. Later ones win.
        self._tints = [(divmod(n, STATUS_WORD_BITS), tint) for _, n, tint in sorted(tints)]
        self._status_columns = STATUS_COLUMNS[: len(catalog.statuses) // STATUS_WORD_BITS + 1]

    @property
    def _sizes(self) -> Any:
        """The scale of each kind's sprites."""
        return self._radii / self._sheet.radii

    def paint(
        self,
        beneath: Canvas,
        above: Canvas,
        world: World,
        areas: Sequence[Rect],
        between: float,
        flashes: float,
        only: Any = None,
    ) -> Sprites:
        """The figures in view. Their light goes `beneath` them, and their sparks `above`.

        `only` lists the rows to show, in place of all that lie in the `areas`.
        """
        dead, living, _ = self._paint(beneath, above, world, areas, between, flashes, only)
        return Sprites(self._sheet.layer, np.concatenate((dead, living)))

    def paint_with_holes(
        self,
        beneath: Canvas,
        above: Canvas,
        trails: Canvas,
        world: World,
        areas: Sequence[Rect],
        between: float,
        flashes: float,
    ) -> tuple[Sprites, Sprites, Sprites]:
        """Those on the ground, those who fall, and those in the air over a hole.

        A thick crowd also loses colour, which is left to the fighters and the dangers.
        """
        dead, living, bodies = self._paint(beneath, above, world, areas, between, flashes, None)
        flash = living[:, sprites.FLASH]
        thickness = _thickness(len(living))
        flash *= 1 - 0.65 * thickness
        flash[flash == 0] = -_GREYING * thickness
        aloft = living[:0]
        if world.state.next_tile_due and len(over := falling.over_holes(world, bodies)):
            aloft = living[over]
            living[over, sprites.SCALE_X] = 0
            if len(bodies) > THIN:
                falling.thin_out(world, aloft)
        sinking = self._paint_falling(trails, world, world.state.tick - 1 + between)
        layer, grounded = self._sheet.layer, np.concatenate((dead, living))
        return Sprites(layer, grounded), Sprites(layer, sinking), Sprites(layer, aloft)

    def _paint(
        self,
        beneath: Canvas,
        above: Canvas,
        world: World,
        areas: Sequence[Rect],
        between: float,
        flashes: float,
        only: Any,
    ) -> tuple[Records, Records, Any]:
        """The sprites of the dead and of the living, and the rows of the living."""
        crowd = world.bodies.array[rows.FIRST_OF_CROWD : world.state.body_count]
        if only is None:
            y = crowd["y"].copy()
            seen = (within(areas, crowd["x"].copy(), y) & (crowd["traits"] != 0)).nonzero()[0]
        else:
            y, seen = crowd["y"], only - rows.FIRST_OF_CROWD
        # From the back to the front, and those with an attack over all the others.
        # A sort of short integers takes linear time.
        depth = y[seen] // PX + self._attacks[crowd["kind"][seen]] * _IN_FRONT
        seen = seen[depth.astype(np.int16).argsort(kind="stable")]
        bodies = rows_at(world.bodies, seen + rows.FIRST_OF_CROWD)
        clock = world.state.tick - 1 + between
        self._sheet.show(clock, bodies["kind"])
        dead = self._paint_dead(beneath, above, world, areas, clock)
        living = self._place(bodies, seen, clock, between)
        brightness = _brightness(world, living)
        is_lit = self._attacks[bodies["kind"]] | (bodies["act"] == rows.MARCHING)
        brightness[is_lit] = np.minimum(brightness[is_lit] + _ATTACKER_BONUS, _ATTACKER_LIGHT)
        self._colour(living, bodies, brightness, clock, flashes)
        if len(bodies) < THIN:
            self._paint_glows(beneath, living, bodies)
        if self._shows_health:
            self._paint_health(above, living, bodies, clock)
        if len(bodies) < THIN:
            # A steady sleeper only lies in wait, as a mimic does.
            snores = (bodies["act"] == rows.ASLEEP) & (bodies["traits"] & rows.STEADY == 0)
            paint_snores(above, living[snores], clock)
        return dead, living, bodies

    def paint_priority(
        self, pads: Canvas, world: World, areas: Sequence[Rect], between: float, flashes: float
    ) -> Sprites:
        """The priority targets nearest to the fighters once more, each on a dark pad of its own."""
        crowd = world.bodies.array[rows.FIRST_OF_CROWD : world.state.body_count]
        seen = self._is_priority[crowd["kind"]].nonzero()[0]
        bodies = rows_at(world.bodies, seen + rows.FIRST_OF_CROWD)
        is_shown = within(areas, bodies["x"], bodies["y"]) & (bodies["traits"] != 0)
        if not is_shown.any():
            return Sprites(self._sheet.layer, self._sheet.cells[:0])
        seen, bodies, clock = seen[is_shown], bodies[is_shown], world.state.tick - 1 + between
        records = self._place(bodies, seen, clock, between)
        nearest = _nearness(world, records).argsort(kind="stable")[:_MOST_MARKED]
        records, bodies = records[nearest], bodies[nearest]
        self._colour(records, bodies, np.full(len(bodies), _PRIORITY_LIGHT), clock, flashes)
        x, y, side = records[:, sprites.X], records[:, sprites.Y], bodies["radius"] / PX * 2 + 17
        rim = self._sheet.lights[bodies["kind"]] * 0.8 + (0.15, 0.15, 0.15, 0)
        rim[:, 3] = 1
        bulk.boxes(pads, x, y - 2, side, side, (0, 0, 0, 0.92), rim, 1.4, 0, 3, pi / 4)
        return Sprites(self._sheet.layer, records)

    def _place(self, bodies: Any, seen: Any, clock: float, between: float) -> Records:
        kind, act, traits = (bodies[name].copy() for name in ("kind", "act", "traits"))
        moved_x, moved_y = bodies["moved_x"].copy(), bodies["moved_y"].copy()
        phase, lift = seen * 0.618, (traits & rows.FLYING != 0) * float(_HOVER_PX)
        running = clock * (traits & rows.HELPLESS == 0)
        strides = np.where(self._is_flying, self._sheet.beats, self._strides)
        frames = np.where(
            (moved_x | moved_y) != 0,
            sprite_sheet.WALK.looped(phase + running * strides[kind]),
            sprite_sheet.IDLE.looped(phase + running * self._sheet.beats[kind]),
        )
        if len(busy := ((act != rows.WALKING) & (act != rows.MARCHING)).nonzero()[0]):
            age, doing, who = clock + 1 - bodies["act_tick"][busy], act[busy], kind[busy]
            winding = sprite_sheet.WIND_UP.once(age / self._wind_ups[who])
            striking = sprite_sheet.STRIKE.once(age / self._recoveries[who])
            later = np.where(doing == rows.RECOVERING, striking, sprite_sheet.STATE.first)
            frames[busy] = np.where(doing == rows.WINDING_UP, winding, later)
            lift[busy] += (
                (doing == rows.LEAPING) * _LEAP_PX * np.abs(np.sin(age * pi / LEAP_FRAMES))
            )
        records: Records = self._sheet.cells.take(self._sheet.first_cells[kind] + frames, axis=0)
        records[:, sprites.X] = (bodies["x"] + moved_x * (between - 1)) / PX
        records[:, sprites.Y] = (bodies["y"] + moved_y * (between - 1)) / PX - lift
        size = (self._sizes * (1.08 - 0.28 * _thickness(len(bodies))))[kind]
        young = (bodies["born"] > clock + 2 - SPAWN_FRAMES).nonzero()[0]
        size[young] *= np.maximum((clock + 2 - bodies["born"][young]) / SPAWN_FRAMES, 0.1)
        self._turn(records, kind, bodies["face_x"], bodies["face_y"], size)
        return records

    def _turn(self, records: Records, kind: Any, face_x: Any, face_y: Any, size: Any) -> None:
        is_upright = self._sheet.is_upright[kind]
        records[:, sprites.SCALE_X] = np.where(is_upright & (face_x < 0), -size, size)
        records[:, sprites.SCALE_Y] = size
        records[:, sprites.ANGLE] = np.arctan2(face_y, face_x, dtype=np.float32) * ~is_upright

    def _colour(
        self, records: Records, bodies: Any, brightness: Any, clock: float, flashes: float
    ) -> None:
        records[:, sprites.LIGHT] = brightness[:, None]
        words = [bodies[column].copy() for column in self._status_columns]
        present = [int(np.bitwise_or.reduce(word)) for word in words]
        for (word, bit), (*color, white) in self._tints:
            if present[word] >> bit & 1:
                marked = (words[word] & 1 << bit).nonzero()[0]
                records[marked, sprites.LIGHT] = brightness[marked, None] * color
                records[marked, sprites.FLASH] = white
        hurt = (bodies["hurt_tick"] > max(0.0, clock - _FLASH_FRAMES)).nonzero()[0]
        if len(hurt):
            age = np.maximum(clock - bodies["hurt_tick"][hurt], 0)
            # Hundreds flashing at once would outshine the fighters.
            strength = flashes * max(0.16, 0.8 - len(hurt) / 30)
            records[hurt, sprites.FLASH] += strength * (1 - age / _FLASH_FRAMES)

    def _paint_glows(self, canvas: Canvas, records: Records, bodies: Any) -> None:
        """A pool of light under each creature, brighter as it spawns."""
        strength = 0.42 * min(1.0, 2 - 2 * len(bodies) / THIN)
        kind, radius = bodies["kind"], bodies["radius"] / PX
        arriving = np.clip(1 - records[:, sprites.SCALE_Y] / self._sizes[kind], 0, 1)
        light = self._sheet.lights[kind] * (strength + 1.3 * arriving)[:, None]
        light[:, 3] = strength * 1.6
        bulk.glows(canvas, records[:, sprites.X], bodies["y"] / PX + 3, radius * 3.2, light)

    def _paint_health(self, canvas: Canvas, records: Records, bodies: Any, clock: float) -> None:
        """Health bars, only over large creatures that were just hit."""
        is_large = (bodies["radius"] >= 14 * PX) & (bodies["hurt_tick"] > max(0.0, clock - 90))
        if len(shown := is_large.nonzero()[0][:_MOST_BARS]):
            radius, hp, max_hp = (bodies[name][shown] for name in ("radius", "hp", "max_hp"))
            x, y = records[shown, sprites.X], records[shown, sprites.Y] - radius / PX * 1.75
            width = 24 * hp / max_hp
            bulk.boxes(canvas, x, y, 26, 4, (0, 0, 0, 0.8))
            bulk.boxes(canvas, x - 12 + width / 2, y, width, 2, DANGER)

    def _paint_dead(
        self, beneath: Canvas, above: Canvas, world: World, areas: Sequence[Rect], clock: float
    ) -> Records:
        ring = world.corpses.array[: min(world.state.death_count, world.capacity.corpses)]
        is_fresh = (ring["tick"] > clock - _STAIN_FRAMES) & (ring["tick"] <= clock + 1)
        is_fresh &= ring["fell"] == 0
        slots = (is_fresh & within(areas, ring["x"], ring["y"])).nonzero()[0]
        if not len(slots):
            return self._sheet.cells[:0]
        if len(slots) > _MOST_DEAD:  # in a massacre the stains are lost under the crowd anyway
            slots = slots[(ring["tick"][slots] > clock - _DYING_FRAMES) | (slots % 4 == 0)]
        dead = rows_at(world.corpses, slots)
        age, kind = clock + 1 - dead["tick"], dead["kind"]
        push = (dead["push_x"] + 1j * dead["push_y"]) / PX
        start = (dead["x"] + 1j * dead["y"]) / PX
        at = start + push * (1 - np.exp(-age / 7))
        stain = self._sheet.lights[kind] * (0.5 * (1 - age / _STAIN_FRAMES) ** 2)[:, None]
        bulk.glows(beneath, at.real, at.imag, 22, stain)
        dying = (age < _DYING_FRAMES).nonzero()[0]
        t, kind = age[dying] / _DYING_FRAMES, kind[dying]
        records: Records = self._sheet.cells[
            self._sheet.first_cells[kind] + sprite_sheet.DEATH.once(t)
        ]
        records[:, sprites.X], records[:, sprites.Y] = at.real[dying], at.imag[dying]
        self._turn(records, kind, -push.real[dying], -push.imag[dying], self._sizes[kind])
        records[:, sprites.FLASH] = max(0.12, 0.7 - len(dying) / 40) * (1 - t) ** 4
        if len(few := dying[(slots[dying] % (len(dying) // _MOST_BURSTS + 1) == 0)]):
            light = self._sheet.lights[dead["kind"][few]]
            paint_bursts(above, start[few], push[few], slots[few], age[few] / _DYING_FRAMES, light)
        return records

    def _paint_falling(self, canvas: Canvas, world: World, clock: float) -> Records:
        """The deepest come first, so that each new row of the crowd falls over them."""
        ring = world.corpses.array[: min(world.state.death_count, world.capacity.corpses)]
        ages = clock + 1 - ring["tick"]
        slots = ((ring["fell"] != 0) & (ages >= 0) & (ages < falling.FRAMES)).nonzero()[0]
        if not len(slots):
            return self._sheet.cells[:0]
        fallen = rows_at(world.corpses, slots[(-ages[slots]).argsort(kind="stable")])
        kind, age = fallen["kind"], clock + 1 - fallen["tick"]
        legs = sprite_sheet.WALK.looped(age / 9 + fallen["x"] / 997)
        records: Records = self._sheet.cells[self._sheet.first_cells[kind] + legs]
        self._turn(records, kind, fallen["push_x"], fallen["push_y"], self._sizes[kind])
        falling.tumble(canvas, world, records, fallen, age)
        return records


def _nearness(world: World, records: Records) -> Any:
    """The square of each one's distance from the nearest fighter, up to that of `_LIT_PX`."""
    nearest = np.full(len(records), _LIT_PX**2, np.float32)
    for fighter in world.state.fighters:
        if (body := world.bodies.at[fighter.index]).traits:
            across, down = records[:, sprites.X] - body.x / PX, records[:, sprites.Y] - body.y / PX
            np.minimum(nearest, across * across + down * down, out=nearest)
    return nearest


def _brightness(world: World, records: Records) -> Any:
    """A thick crowd is lit around the fighters, where it matters, and dark beyond."""
    far = _nearness(world, records) / _LIT_PX**2
    return 0.98 - _thickness(len(records)) * (0.3 + 0.26 * far)


def _thickness(count: int) -> float:
    return min(1.0, max(0.0, (count - THIN) / (THICK - THIN)))


def paint_snores(canvas: Canvas, sleepers: Records, clock: float) -> None:
    if len(sleepers):
        life = (clock / 80 + sleepers[:, sprites.X] / 37) % 1
        x, y = sleepers[:, sprites.X] + 10 + 10 * life, sleepers[:, sprites.Y] - 26 - 20 * life
        size, light = 2 + 3 * life, np.sin(life * pi)[:, None] * additive(WHITE)
        for start, end in ((-1, -1), (1, -1), (1, 1)):  # the three strokes of a Z
            bulk.lines(canvas, x - size, y + start * size, x + size, y + end * size, light)


def paint_bursts(canvas: Canvas, start: Any, push: Any, seeds: Any, t: Any, light: Any) -> None:
    """Sparks in the colour of each of the dead, thrown the way that it was pushed."""
    turn = seeds[:, None] * 2.4 + np.arange(_SPARKS) * tau / _SPARKS
    reach = np.exp(1j * turn) * (34 + 16 * np.sin(turn * 7)) + push[:, None] * 1.3
    left = (1 - t)[:, None]
    head = (start[:, None] + reach * (1 - left**3)).ravel()
    tail = (start[:, None] + reach * (1 - left**1.4) * 0.9).ravel()
    color = ((light + additive(WHITE, 0.2)) * 1.4 * left).repeat(_SPARKS, 0)
    bulk.lines(canvas, head.real, head.imag, tail.real, tail.imag, color, 2.2, 0, 0.5, CLEAR)
