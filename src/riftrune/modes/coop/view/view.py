"""The base of Survival's and the Tavern's views: seeking, cameras and screen shake."""

from collections.abc import Sequence
from math import dist
from typing import Final

from riftrune.engine.render.frame import Point
from riftrune.modes.coop.rules.bosses.state import ArmourBroke, BossAppeared, BossDazed, BossEnraged
from riftrune.modes.coop.view.hud import CoopHud
from riftrune.modes.coop.view.stage import CoopStage
from riftrune.presentation.feedback import IMPACTS, Impact
from riftrune.presentation.style import Style
from riftrune.presentation.view import BaseView
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import PX
from riftrune.sim.world import World

JUMP_TICKS: Final = 30  # a longer step, forward or back, is a seek: all that was playing ends

_HEAVY_PX: Final = 80
_MASSACRE: Final = 12
_QUAKE: Final = Impact(7, 16, 20, 0.0, 0, 0)
_BLAST: Final = Impact(13, 30, 30, 0.14, 0, 0)


class CoopView(BaseView):
    _stage: CoopStage
    _hud: CoopHud

    def __init__(self, world: World, style: Style, record_text: bool = False) -> None:
        self._tick = world.state.tick
        self._reset(world, style, record_text)
        super().__init__(world, style, record_text)
        self._update_cameras(world)

    def restyle(self, style: Style) -> None:
        self._style = self._stage.vfx.style = self._feedback.style = style
        self._hud.restyle(style)
        self._rearrange()

    def _reset(self, world: World, style: Style, record_text: bool) -> None:
        """Make the stage and the HUD anew."""
        raise NotImplementedError

    def _update_cameras(self, world: World) -> None:
        raise NotImplementedError

    def _bosses_near(self, world: World, spots: Sequence[Point], reach_px: float) -> list[Point]:
        """The places of the bosses that the cameras should keep in the picture."""
        places = [self._stage.position(world, foe.body) for foe in self._hud.bosses(world)]
        return [at for at in places if any(dist(at, spot) < reach_px for spot in spots)]

    def _move_cameras(self, world: World, bosses: Sequence[Point], zoom: float) -> None:
        self._cameras.advance(world, bosses, zoom)
        self._stage.vfx.areas = [viewport.pane.area() for viewport in self._cameras.viewports()]

    def _rearrange(self) -> None:
        if self._arrangement() != self._cameras.arrangement:
            self._set_up_cameras()

    def _follow_seek(self, world: World) -> None:
        self._world = world
        if abs(world.state.tick - self._tick) > JUMP_TICKS:
            self._reset(world, self._style, self._record_text)
            self._set_up_cameras()
            self._update_cameras(world)
        self._tick = world.state.tick

    def _feedback_events(self, world: World, happened: Sequence[Event]) -> list[Event]:
        """Shakes for large explosions and bosses. Returns the events for the usual feedback."""
        felt, feedback, players = [], self._feedback, len(world.state.fighters)
        for event in happened:
            match event:
                case events.Hit(_, target) if target >= players:
                    pass
                case events.Burst(player, move, shape) if shape.radius > _HEAVY_PX * PX:
                    if move in world.catalog.ultimates or move == "bomb":
                        feedback.jolt(world, _BLAST, (shape.x, shape.y))
                    elif world.catalog.moves[world.catalog.move_number[move]].kind == "spell" or (
                        player < 0 and self._stage.foes(world)
                    ):
                        feedback.jolt(world, _QUAKE, (shape.x, shape.y))
                case events.CrowdHit(player, source, hits) if hits >= _MASSACRE and "." in source:
                    user = world.bodies.at[player]
                    feedback.jolt(world, IMPACTS["light"], (user.x, user.y))
                case events.Death(body, _, _, at) if (
                    body >= players and world.bodies.at[body].kind >= 0
                ):
                    feedback.jolt(world, _BLAST, at)
                case (
                    BossAppeared(_, body)
                    | BossDazed(_, body)
                    | BossEnraged(_, body)
                    | ArmourBroke(_, body)
                ):
                    feedback.jolt(world, _QUAKE, (world.bodies.at[body].x, world.bodies.at[body].y))
                case _:
                    felt.append(event)
        return felt
