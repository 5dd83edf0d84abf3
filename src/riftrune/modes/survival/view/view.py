"""A run of Survival as pictures: the stage, seen through cameras, under the HUD."""

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import Final

from riftrune.engine.render.colors import BLACK, fade
from riftrune.engine.render.frame import Frame, Grade, Point
from riftrune.modes.coop.view import stage
from riftrune.modes.coop.view.ground.biomes import biomes
from riftrune.modes.coop.view.top_bar import boss_bar_height
from riftrune.modes.coop.view.view import CoopView
from riftrune.modes.survival.rules.boss_state import FloorChanged
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present, standing
from riftrune.modes.survival.rules.rooms import LAIR
from riftrune.modes.survival.rules.summary import shards_earned
from riftrune.modes.survival.view.hud import SurvivalHud
from riftrune.modes.survival.view.stage import SurvivalStage
from riftrune.presentation.cameras.viewports import Arrangement, needs_no_split
from riftrune.presentation.feedback import Rumble
from riftrune.presentation.style import Style
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

_CURTAIN_FRAMES: Final = 30  # a new room comes out of the dark
_SPAN_PX: Final = 1300
_GRID_PX: Final = 640, 820  # three or four share a picture again, and part, at these distances
_SIGHT_PX: Final = 760
_ZOOMS: Final = 1.15, 0.85  # for an empty field, and for so many enemies:
_MANY: Final = 1200
_DIMMED: Final = fade(BLACK, 0.62)


def prepare(catalog: Catalog) -> None:
    stage.prepare(catalog, biomes())


class SurvivalView(CoopView):
    # What the run has paid into the profile. A guest's differs from what the world can tell.
    booked_shards: int | None = None

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        self._follow_seek(world)
        self._stage.observe(world, events)
        self._hud.observe(world, events)
        if any(isinstance(event, FloorChanged) for event in events):
            self._curtain_frames = _CURTAIN_FRAMES
            self._set_up_cameras()
        return self._feedback.observe(world, self._feedback_events(world, events))

    def pass_time(self, world: World) -> None:
        self._follow_seek(world)
        self._frames += 1
        self._curtain_frames = max(0, self._curtain_frames - 1)
        self._feedback.pass_time()
        self._hud.pass_time(world)
        self._update_cameras(world)

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        self._follow_seek(world)
        viewports, overlay = self._shaken_viewports(between)
        panes = [viewport.pane for viewport in viewports]
        self._stage.paint(
            viewports, world, self._cameras.arrangement.floor, between, self._is_cheap
        )
        grade = Grade(flash=self._feedback.flash)
        if self._curtain_frames:
            grade.flash = fade(BLACK, (self._curtain_frames / _CURTAIN_FRAMES) ** 2)
        if hud:
            position = partial(self._stage.position, world, between=between)
            self._hud.draw(overlay, world, viewports, position, self._shards(world))
            if dimming := self._hud.dimming:
                grade.flash = fade(_DIMMED, dimming)
                grade.blur = 0.0 if self._is_cheap else dimming
        self._draw_damage_numbers(viewports, self._stage.vfx, between, self._hud.taken * hud)
        seconds = (self._frames + between) / FPS
        return Frame(panes, overlay, grade, seconds, upcoming=self._stage.upcoming(world))

    def card_at(self, player: int, at: Point) -> int | None:
        """Which of the cards on offer to `player` lies at a logical point."""
        return self._hud.card_at(self._world, player, at)

    def _shards(self, world: World) -> int:
        """What the run pays the people at this screen if it ends now."""
        if self.booked_shards is not None:
            return self.booked_shards
        players = self._cameras.arrangement.people or present(survival_of(world).state)
        return max((shards_earned(world, player) for player in players), default=0)

    def _reset(self, world: World, style: Style, record_text: bool) -> None:
        self._is_scattered = False
        self._curtain_frames = 0
        self._stage: SurvivalStage = SurvivalStage(world, style)
        self._hud: SurvivalHud = SurvivalHud(world, style, record_text)

    def _arrangement(self) -> Arrangement:
        world, layout = self._world, self._hud.layout
        seated = present(survival_of(world).state)
        people = tuple(player for player in layout.people if player in seated)
        body = world.bodies.at[(people or seated or (0,))[0]]
        floors = [
            0 <= body.x // TILE - floor.left < floor.width
            and 0 <= body.y // TILE - floor.top < floor.height
            for floor in world.state.floors
        ]
        self._room = world.state.floors[floor := floors.index(max(floors))]
        bar = boss_bar_height(layout.scale) * (self._room.layout == LAIR)
        clear = layout.clear._replace(top=layout.clear.top + bar, height=layout.clear.height - bar)
        shared = Arrangement(people, False, clear, _SPAN_PX, floor, splits_early=self._splits_early)
        must_part = self._is_scattered and not needs_no_split(world, shared)
        return shared._replace(wants_grid=must_part or self._style.settings.camera == "grid")

    def _rearrange(self) -> None:
        room = self._room
        if self._arrangement() != self._cameras.arrangement or room != self._room:
            self._set_up_cameras()

    def _update_cameras(self, world: World) -> None:
        watched = [player for player in standing(world) if player in self._hud.layout.people]
        spots = [self._stage.position(world, player) for player in watched or standing(world)[:1]]
        apart = max((dist(a, b) for a in spots for b in spots), default=0.0)
        self._is_scattered = apart > _GRID_PX[not self._is_scattered]
        self._rearrange()
        bosses = self._bosses_near(world, spots, _SIGHT_PX)
        phase = survival_of(world).state.phase
        is_boss = phase == "boss"
        share = (
            0.7 if phase in ("boss", "maze") else min(1.0, world.state.crowd_count / _MANY) ** 0.5
        )
        self._move_cameras(world, bosses * is_boss, _ZOOMS[0] + (_ZOOMS[1] - _ZOOMS[0]) * share)
