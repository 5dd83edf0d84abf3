"""What a `View` needs for the Tavern: its stage, its HUD and the goal of the cameras."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.coop.view import stage
from riftrune.modes.coop.view.camera import bosses_near, shake_for, widest_gap
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.assaults import panel as danger_panel
from riftrune.modes.tavern.view.hints import BeginnerHints
from riftrune.modes.tavern.view.hud import TavernHud
from riftrune.modes.tavern.view.stage import TavernStage, living_bosses
from riftrune.presentation import palette
from riftrune.presentation.cameras.viewports import Arrangement
from riftrune.presentation.effects.special_room_looks import prepare_specials
from riftrune.presentation.feedback import JOLTS
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.style import Style
from riftrune.presentation.view import View
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World

_SPAN_PX: Final = 1100
_GRID_PX: Final = 520, 680  # three or four share a picture again, and part, at these distances
_SIGHT_PX: Final = 700
_BAG_PX: Final = 260  # leaves a hero between the bag and the texts at the top
_ZOOM: Final = 1.15
_ROOM_ZOOM: Final = 1.5  # outside the lair, where fog would fill a wider picture
_WIDE_ZOOM: Final = 0.95  # for a boss or an invasion
_VICTORY_ZOOM: Final = 0.7


def prepare(catalog: Catalog) -> None:
    stage.prepare(catalog, map(biomes_of(catalog).of_dungeon, (None, *catalog[THEMES])))
    prepare_specials(catalog)


class TavernView:
    def __init__(self, world: World, style: Style) -> None:
        self.hints = BeginnerHints()
        self.restart(world, style)

    def restart(self, world: World, style: Style) -> bool:
        self.hints.restart()
        self.stage = TavernStage(world, style)
        self.hud = TavernHud(world, style, self.stage, self.hints)
        self._is_scattered = False
        return True

    def react(self, view: View, world: World, events: Sequence[Event]) -> Sequence[Event]:
        home = world.state.floors[floors.LAND].centre
        for event in events:
            match event:
                case run.TavernHurt():
                    view.feedback.jolt(world, JOLTS["light"], home)
                case run.InvasionBegan():
                    view.feedback.jolt(world, JOLTS["death"], home, palette.DANGER)
                case run.Victory():
                    view.feedback.jolt(world, JOLTS["death"], home, palette.COMBO_ACTIVE)
                case run.Descended(floor) if any(
                    floors.of(world, player) == floor for player in view.cameras.arrangement.people
                ):
                    view.cut()
                case run.PortalBroke(_, at) | run.PortalGrew(_, at):
                    view.feedback.jolt(world, JOLTS["spell"], at)
                case run.Respawned(player) if player in view.cameras.arrangement.people:
                    view.cut()
        return shake_for(view.feedback, world, events, bool(living_bosses(world)))

    def arrangement(self, world: World, style: Style) -> Arrangement:
        layout, state = self.hud.players.layout, tavern_of(world).state
        people = self.hud.watched(world)
        own = tuple(floors.of(world, player) for player in people)
        x, y = world.state.floors[floors.LAND].centre
        home: Point = x / PX, y / PX
        if state.phase in ("fallen", "game_over", "won"):
            return Arrangement((), False, layout.clear, _SPAN_PX, floors.LAND, (), home)
        is_grid = style.settings.camera == "grid" or self._is_scattered
        floor = own[0] if len(set(own)) == 1 and not (is_grid and own[2:]) else floors.LAND
        found = Arrangement(people, is_grid, layout.clear, _SPAN_PX, floor, own, home)
        if len(people) == 1 or found.is_grid:
            return found
        # The upper of several would stand under the panel. Its room is kept free even without a
        # raid, since another arrangement cuts the picture.
        (left, top, width, height), room = layout.clear, danger_panel.room_of(layout.scale)
        return found._replace(clear=Rect(left, top + room, width, height - room))

    def camera_goal(self, world: World) -> tuple[Sequence[Point], float]:
        if tavern_of(world).state.phase == "won":
            return [], _VICTORY_ZOOM
        spots = [self.stage.position(world, player) for player in self.hud.watched(world)]
        self._is_scattered = len(spots) > 2 and widest_gap(spots) > _GRID_PX[not self._is_scattered]
        bosses = bosses_near(self.stage, world, self.hud.bosses(world), spots, _SIGHT_PX)
        is_wide = bosses or tavern_of(world).state.phase == "invasion"
        # The bags of one or two people lie at the bottom, so the picture moves up above them.
        heroes, people = tavern_of(world).state.party.heroes, self.hud.players.layout.people
        if len(people) <= 2 and any(heroes[player].menu for player in people):
            return [(x, y + _BAG_PX) for x, y in spots], _WIDE_ZOOM
        if all(_is_in_rooms(world, player) for player in self.hud.watched(world)) and not bosses:
            return [], _ROOM_ZOOM
        return bosses, _WIDE_ZOOM if is_wide else _ZOOM


def _is_in_rooms(world: World, player: int) -> bool:
    floor, body = floors.of(world, player), world.bodies.at[player]
    return floor != floors.LAND and not floors.lair_of(world, floor).holds(body.x, body.y)
