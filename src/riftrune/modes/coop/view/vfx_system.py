"""The visual effects of a co-op run, which cull what is out of view and add enemy telegraphs."""

from collections.abc import Callable
from math import atan2, hypot
from typing import Any, Final

import numpy as np

from riftrune.engine.render.canvas import Canvas, new_records
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point
from riftrune.presentation.crowd import shots
from riftrune.presentation.drawings.library import views_of
from riftrune.presentation.effects.move_looks import MoveLook
from riftrune.presentation.effects.vfx_system import VfxSystem, charge_of
from riftrune.presentation.palette import DANGER, NEUTRAL
from riftrune.presentation.style import Style
from riftrune.presentation.surfaces.renderer import paint_surfaces
from riftrune.sim.combat.health import player_of
from riftrune.sim.combat.zones import has_user
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY, Shot
from riftrune.sim.state import Zone
from riftrune.sim.units import PX
from riftrune.sim.world import World

# When more shots than this are in view, those of the most numerous moves are drawn as darts.
DETAILED_SHOTS: Final = 40

_HIDING_CROWD: Final = 100  # from which outlines fade in, up to twice as many
_REACH_PX: Final = 120  # how far a drawing may stand out from its shape


class CoopVfxSystem(VfxSystem):
    """Draws only what lies in `areas`. The enemies' shots are left to `enemy_shots`."""

    def __init__(self, catalog: Catalog, style: Style) -> None:
        super().__init__(catalog, style)
        looks, orb = self.looks.of_move, self.drawings["orb"]
        self._colors = np.array([look.color or NEUTRAL for look in looks])
        self._has_trail = np.array([look.trail is not None for look in looks])
        pairs = zip(catalog.moves, looks, strict=True)
        self._has_drawing = np.array(
            [m.kind != "attack" or one.shot is not orb for m, one in pairs]
        )

    def look_and_colors(
        self, world: World, player: int, move: int, charge: str = ""
    ) -> tuple[MoveLook, Color, Color]:
        look, color, tint = super().look_and_colors(world, player, move, charge)
        if world.catalog.moves[move].kind != "attack":
            return look, color, tint
        if player == NOBODY:
            return look, color, DANGER
        return look, tint, tint  # a summon's attack must not look like a threat

    def sees(self, x: float, y: float, reach: float = _REACH_PX) -> bool:
        for left, top, width, height in self.areas:
            if -reach < y - top < height + reach and -reach < x - left < width + reach:
                return True
        return False

    def paint_floor(
        self, canvas: Canvas, above: Canvas, world: World, between: float, creatures: int
    ) -> None:
        """The surfaces and decals, which the crowd walks over.

        So many `creatures` in view may hide a pool, whose outline then goes `above` them too.
        """
        share = min(1.0, creatures / _HIDING_CROWD - 1)
        outlines = Canvas() if share > 0 else None
        paint_surfaces(canvas, world, self.style, between, self.areas, outlines)
        if outlines:
            above.extend(outlines, opacity=share)
        self.decals.paint(canvas, self.now + between, self.areas)

    def paint_spells(
        self, canvas: Canvas, world: World, between: float, position: Callable[[int], Point]
    ) -> None:
        """Over the crowd, which would hide them, but beneath bosses and fighters."""
        clock = self.now + between
        self.paint_fields(canvas, world, between, position, of_players=True)
        self.on_tiles.paint(canvas, clock, self.areas)
        self.one_shots.paint(canvas, clock, self.areas)
        self._paint_summons(canvas, world, between)

    def paint_fields(
        self,
        canvas: Canvas,
        world: World,
        between: float,
        position: Callable[[int], Point],
        of_players: bool,
    ) -> None:
        clock, followed = self.now + between, set()
        for zone in world.state.zones:
            is_own = player_of(world, zone.source.body) != NOBODY
            if is_own != of_players or zone.opaque or not self._shows(zone):
                continue
            follows = getattr(world.catalog.effects[zone.effect], "follows", False)
            if not (follows and has_user(world, zone)):
                self._queue_field(world, zone, world.state.tick + between)
            elif (zone.source.body, zone.source.move) not in followed:
                # Such a field is opened again and again, and must look like one that lasts.
                followed.add((zone.source.body, zone.source.move))
                (x, y), emitter = position(zone.source.body), self._zone(world, zone)[1]
                drawing = self.looks.field_of(zone.source.move, zone.effect)
                self._queue(drawing, emitter._replace(x=x, y=y, seed=0), clock)
        self._paint_queued(canvas)

    def paint_warnings(
        self, canvas: Canvas, world: World, between: float, of_players: bool | None = None
    ) -> None:
        """A creature's attack is red, or striped yellow if a hop clears it.

        `of_players` chooses between the players' and all others. By default both are drawn.
        """
        for zone in filter(self._shows, world.state.telegraphs):
            is_own = player_of(world, zone.source.body) != NOBODY
            if of_players not in (None, is_own):
                continue
            look, emitter = self._zone(world, zone)
            telegraph = self.drawings["telegraph"]
            if is_own:
                drawings = [telegraph, look.shadow, look.windup]
            elif world.catalog.effects[zone.effect].hit_def:
                drawings = [self.drawings["low_warning" if zone.low else "warning"], look.shadow]
            else:
                drawings = [look.shadow if look.shadow or look.windup else telegraph]
            for drawing in drawings:
                self._queue_for(zone, drawing, emitter, world.state.tick + between)
        self._paint_queued(canvas)

    def paint_windups(self, canvas: Canvas, world: World, between: float) -> None:
        """What a creature throws or drops: over the bosses, but beneath the fighters.

        It is placed where the attack will land, and its length and angle lead back to its user.
        """
        for zone in filter(self._shows, world.state.telegraphs):
            if player_of(world, zone.source.body) == NOBODY:
                look, emitter = self._zone(world, zone)
                dx, dy = emitter.x - zone.source.x / PX, emitter.y - zone.source.y / PX
                emitter = emitter._replace(angle=atan2(dy, dx), length=hypot(dx, dy))
                self._queue_for(zone, look.windup, emitter, world.state.tick + between)
        self._paint_queued(canvas)

    def paint_shots(self, canvas: Canvas, world: World, between: float) -> None:
        clock = self.now + between
        detailed, darts = self._shots_in_view(world)
        for index in detailed:
            look, emitter, age = self._shot(world, index, clock)
            self._queue(look.shot, emitter, age)
        self._paint_queued(canvas)
        if len(darts):
            out = new_records(len(darts))
            shots.paint_darts(world.shots.array, darts, self._colors, float(between), out)
            canvas.append(out, len(out))

    def paint_above(self, canvas: Canvas, world: World, between: float) -> None:
        self._queue_fields(world, between, opaque=True)
        self._paint_queued(canvas)
        self.highlights.paint(canvas, self.now + between, self.areas)

    def paint_clouds(self, canvas: Canvas, world: World, between: float, of_players: bool) -> None:
        for zone in world.state.zones:
            if zone.opaque and (player_of(world, zone.source.body) != NOBODY) == of_players:
                self._queue_field(world, zone, world.state.tick + between)
        self._paint_queued(canvas)

    def _shows(self, zone: Zone) -> bool:
        shape = zone.shape
        return self.sees(shape.x / PX, shape.y / PX, (shape.radius + shape.length) / PX + _REACH_PX)

    def _queue_field(self, world: World, zone: Zone, tick: float) -> None:
        """What a player must hop is striped, and never fades."""
        if not zone.low or player_of(world, zone.source.body) != NOBODY:
            super()._queue_field(world, zone, tick)
            return
        emitter, drawing = (
            self._zone(world, zone)[1],
            self.looks.field_of(zone.source.move, zone.effect),
        )
        if drawing is self.drawings["wave"]:
            self._queue_for(zone, self.drawings["low_wave"], emitter, tick)
        else:
            self._queue_for(zone, drawing, emitter, tick)
            self._queue(self.drawings["low_line" if emitter.length else "low_arc"], emitter, 0)

    def _follow_shots(self, world: World, now: int) -> None:
        if not len(flying := world.shots.array[: world.state.shot_count]):
            return
        if not (self._has_trail[flying["move"]].any() or flying["is_charged"].any()):
            return
        for index in self._shots_in_view(world)[0]:
            shot = world.shots.at[index]
            if trail := self.looks.of(shot.move, charge_of(shot)).trail:
                self.spray(trail, self._shot(world, index, now)[1]._replace(length=0))

    def _born(self, shot: Shot) -> int:
        return self.now - shot.age

    def _shots_in_view(self, world: World) -> tuple[list[int], Any]:
        """The numbers of those that get their own drawing, and an array of those of the others."""
        flying = world.shots.array[: world.state.shot_count]
        seen = np.empty(len(flying), np.int64)
        if len(flying):
            views = views_of(self.areas)
            seen = seen[: shots.list_seen(flying, views, 0, seen)]
        if not len(seen):
            return [], seen
        moves = flying["move"][seen]
        chosen = self._has_drawing[moves]
        if len(seen) > DETAILED_SHOTS:
            counts = np.bincount(moves[chosen], minlength=len(self._has_drawing))
            used = counts.nonzero()[0]
            rarest = used[counts[used].argsort(kind="stable")]
            counts[rarest] = counts[rarest].cumsum()
            chosen &= counts[moves] <= DETAILED_SHOTS
        return seen[chosen].tolist(), seen[~chosen]
