"""What a `View` needs for a fight between players: the arena's stage, a HUD and the cameras."""

from collections.abc import Callable, Sequence
from math import inf

from riftrune.engine.render.frame import Point
from riftrune.modes.versus.view.hud import VersusHud
from riftrune.presentation.cameras.viewports import Arrangement
from riftrune.presentation.feedback import Feedback
from riftrune.presentation.stage import ArenaStage
from riftrune.presentation.style import Style
from riftrune.presentation.view import Hud, View
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.events import Event
from riftrune.sim.world import World


class VersusView:
    def __init__(
        self,
        world: World,
        style: Style,
        new_hud: Callable[[World, Style], Hud] = VersusHud,
        on_event: Callable[[Feedback, World, Event], None] = lambda feedback, world, event: None,
        parts: Sequence[ViewPart] = (),
    ) -> None:
        self.stage = ArenaStage(world, style, parts)
        self.hud = new_hud(world, style)
        self._on_event, self._parts = on_event, parts

    def restart(self, world: World, style: Style) -> bool:
        return False

    def react(self, view: View, world: World, events: Sequence[Event]) -> Sequence[Event]:
        for event in events:
            self._on_event(view.feedback, world, event)
        return events

    def arrangement(self, world: World, style: Style) -> Arrangement:
        layout, settings = self.hud.players.layout, style.settings
        wants_grid, is_early = settings.camera == "grid", settings.split_screen == "far_apart"
        room = world.state.floors[0]
        return Arrangement(
            layout.people, wants_grid, layout.clear, splits_early=is_early, room=room
        )

    def camera_goal(self, world: World) -> tuple[Sequence[Point], float]:
        people = self.hud.players.layout.people
        return [at for part in self._parts for at in part.camera_points(world, people)], inf
