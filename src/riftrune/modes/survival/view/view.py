"""What a `View` needs for Survival: its stage, its HUD and the goal of the cameras."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.frame import Point
from riftrune.modes.coop.view import stage
from riftrune.modes.coop.view.camera import bosses_near, shake_for, widest_gap
from riftrune.modes.coop.view.top_bar import boss_bar_height
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present, standing
from riftrune.modes.survival.rules.rooms import LAIR
from riftrune.modes.survival.rules.state import FloorChanged
from riftrune.modes.survival.rules.summary import shards_earned
from riftrune.modes.survival.view import field_events
from riftrune.modes.survival.view.floor import shake
from riftrune.modes.survival.view.hud import SurvivalHud
from riftrune.modes.survival.view.stage import (
    SurvivalStage,
    floor_shown,
    living_bosses,
    seated_people,
)
from riftrune.presentation.cameras.framing import lerp
from riftrune.presentation.cameras.viewports import Arrangement, needs_no_split
from riftrune.presentation.effects.encounter_looks import prepare_encounters
from riftrune.presentation.effects.site_looks import prepare_sites
from riftrune.presentation.feedback import FADE_IN_FRAMES
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.style import Style
from riftrune.presentation.view import View
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.world import World

_SPAN_PX: Final = 1300
_GRID_PX: Final = 640, 820  # three or four share a picture again, and part, at these distances
_SIGHT_PX: Final = 760
_ZOOMS: Final = 1.15, 0.85  # for an empty field, and for so many enemies:
_MANY: Final = 1200


def prepare(catalog: Catalog) -> None:
    stage.prepare(catalog, biomes_of(catalog).of_stages())
    prepare_encounters(catalog)
    prepare_sites(catalog)


class SurvivalView:
    def __init__(self, world: World, style: Style) -> None:
        # What the run has paid into the profile. A guest's differs from what the world can tell.
        self.booked_shards: int | None = None
        self.restart(world, style)

    def restart(self, world: World, style: Style) -> bool:
        self.stage = SurvivalStage(world, style)
        self.hud = SurvivalHud(world, style, self._shards, self.stage.falls)
        self._is_scattered = False
        return True

    def react(self, view: View, world: World, events: Sequence[Event]) -> Sequence[Event]:
        if any(isinstance(event, FloorChanged) for event in events):
            view.feedback.fade_in_frames = FADE_IN_FRAMES
            view.cut()
        field_events.rumble(view.feedback, world)
        shake(view.feedback, world, events)
        return shake_for(view.feedback, world, events, bool(living_bosses(world)))

    def arrangement(self, world: World, style: Style) -> Arrangement:
        layout, floor = self.hud.players.layout, floor_shown(world, style)
        room, is_early = world.state.floors[floor], style.settings.split_screen == "far_apart"
        bar = boss_bar_height(layout.scale) * (room.layout == LAIR)
        clear = layout.clear._replace(top=layout.clear.top + bar, height=layout.clear.height - bar)
        people = seated_people(world, style)
        shared = Arrangement(
            people, False, clear, _SPAN_PX, floor, splits_early=is_early, room=room
        )
        must_part = self._is_scattered and not needs_no_split(world, shared)
        return shared._replace(wants_grid=must_part or style.settings.camera == "grid")

    def camera_goal(self, world: World) -> tuple[Sequence[Point], float]:
        watched = [player for player in standing(world) if player in self.hud.players.layout.people]
        spots = [self.stage.position(world, player) for player in watched or standing(world)[:1]]
        self._is_scattered = widest_gap(spots) > _GRID_PX[not self._is_scattered]
        phase, crowding = survival_of(world).state.phase, min(1.0, world.state.crowd_count / _MANY)
        bosses = living_bosses(world) if phase == "boss" else ()
        zoom = lerp(*_ZOOMS, 0.7 if phase in ("boss", "maze") else crowding**0.5)
        return bosses_near(self.stage, world, bosses, spots, _SIGHT_PX), zoom

    def _shards(self, world: World) -> int:
        """What the run pays the people at this screen if it ends now."""
        if self.booked_shards is not None:
            return self.booked_shards
        players = seated_people(world, self.hud.players.style) or present(survival_of(world).state)
        return max((shards_earned(world, player) for player in players), default=0)
