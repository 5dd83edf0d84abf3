"""A run of Survival as pictures: the stage, seen through cameras, under the HUD."""

from collections.abc import Sequence
from math import dist
from typing import Final

from riftrune.modes.coop.bosses.state import ArmourBroke, BossAppeared, BossDazed, BossEnraged
from riftrune.modes.survival.boss_state import FloorChanged
from riftrune.modes.survival.party import present, standing
from riftrune.modes.survival.rooms import LAIR
from riftrune.modes.survival.rules import survival_of
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, PX, TILE
from riftrune.sim.world import World
from riftrune.view import palette
from riftrune.view.base_view import BaseView
from riftrune.view.cameras import Arrangement, viewport_of
from riftrune.view.feel import IMPACTS, Impact, Rumble
from riftrune.view.gl.frame import Frame, Grade, Point
from riftrune.view.horde.giants import living_foes
from riftrune.view.horde.stage import HordeStage
from riftrune.view.hud.survival.overlay import SurvivalHud
from riftrune.view.hud.survival.strip import boss_bar_height
from riftrune.view.style import Style

JUMP_TICKS: Final = 30  # a longer step, forward or back, is a seek: all that was playing ends

_CURTAIN_FRAMES: Final = 30  # a new room comes out of the dark
_SPAN_PX: Final = 1300
_GRID_PX: Final = 640, 820  # three or four share a picture again, and part, at these distances
_SIGHT_PX: Final = 760
_ZOOMS: Final = 1.15, 0.85  # for an empty field, and for so many enemies:
_MANY: Final = 1200
_HEAVY_PX: Final = 80
_MASSACRE: Final = 12
_QUAKE: Final = Impact(7, 16, 20, 0.0, 0, 0)
_BLAST: Final = Impact(13, 30, 30, 0.14, 0, 0)
_VEIL: Final = palette.fade(palette.BLACK, 0.62)


class SurvivalView(BaseView):
    """Its methods are those of `MatchView`."""

    def __init__(self, world: World, style: Style, record_text: bool = False) -> None:
        self._start(world, style, record_text)
        super().__init__(world, style, record_text)
        self._aim(world)

    def restyle(self, style: Style) -> None:
        self._style = self._stage.show.style = self._feel.style = style
        self._hud.restyle(style)
        self._rearrange()

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        self._catch_up(world)
        self._stage.observe(world, events)
        self._hud.observe(world, events)
        if any(isinstance(event, FloorChanged) for event in events):
            self._curtain_frames = _CURTAIN_FRAMES
            self._set_up_cameras()
        return self._feel.observe(world, self._felt(world, events))

    def pass_time(self, world: World) -> None:
        self._catch_up(world)
        self._frames += 1
        self._curtain_frames = max(0, self._curtain_frames - 1)
        self._feel.pass_time()
        self._hud.pass_time(world)
        self._aim(world)

    def frame(self, world: World, between: float = 1.0, hud: bool = True) -> Frame:
        self._catch_up(world)
        viewports, overlay = self._look(between)
        panes = [viewport.pane for viewport in viewports]
        self._stage.paint(
            viewports, world, self._cameras.arrangement.floor, between, self._is_cheap
        )
        grade = Grade(flash=self._feel.flash)
        if self._curtain_frames:
            grade.flash = palette.fade(palette.BLACK, (self._curtain_frames / _CURTAIN_FRAMES) ** 2)
        if hud:
            self._hud.draw(
                overlay, world, viewports, lambda body: self._stage.position(world, body, between)
            )
            if veil := self._hud.veil:
                grade.flash = palette.fade(_VEIL, veil)
                grade.blur = 0.0 if self._is_cheap else veil
        return Frame(panes, overlay, grade, (self._frames + between) / FPS)

    def to_world(self, player: int, at: Point) -> tuple[int, int]:
        """What a logical point showed in the last picture, in the pane of `player`."""
        pane = viewport_of(self._viewports, player, self._stage.position(self._world, player)).pane
        (x, y), zoom = pane.to_screen(0, 0), pane.camera.zoom
        return round((at[0] - x) / zoom * PX), round((at[1] - y) / zoom * PX)

    def card_at(self, player: int, at: Point) -> int | None:
        """Which of the cards on offer to `player` lies at a logical point."""
        return self._hud.card_at(self._world, player, at)

    def _start(self, world: World, style: Style, record_text: bool) -> None:
        self._tick, self._is_scattered = world.state.tick, False
        self._curtain_frames = 0
        self._stage: HordeStage = HordeStage(world, style)
        self._hud: SurvivalHud = SurvivalHud(world, style, record_text)

    def _catch_up(self, world: World) -> None:
        self._world = world
        if abs(world.state.tick - self._tick) > JUMP_TICKS:
            self._start(world, self._style, self._record_text)
            self._set_up_cameras()
            self._aim(world)
        self._tick = world.state.tick

    def _arrangement(self) -> Arrangement:
        world, layout = self._world, self._hud.layout
        seated = present(survival_of(world).state)
        people = tuple(player for player in layout.people if player in seated)
        is_grid = self._style.settings.camera == "grid" or self._is_scattered
        body = world.bodies.at[(people or seated or (0,))[0]]
        floors = [
            0 <= body.x // TILE - floor.left < floor.width
            and 0 <= body.y // TILE - floor.top < floor.height
            for floor in world.state.floors
        ]
        self._room = world.state.floors[floor := floors.index(max(floors))]
        bar = boss_bar_height(layout.scale) * (self._room.layout == LAIR)
        clear = layout.clear._replace(top=layout.clear.top + bar, height=layout.clear.height - bar)
        return Arrangement(people, is_grid, clear, _SPAN_PX, floor)

    def _rearrange(self) -> None:
        room = self._room
        if self._arrangement() != self._cameras.arrangement or room != self._room:
            self._set_up_cameras()

    def _aim(self, world: World) -> None:
        watched = [player for player in standing(world) if player in self._hud.layout.people]
        spots = [self._stage.position(world, player) for player in watched or standing(world)[:1]]
        apart = max((dist(a, b) for a in spots for b in spots), default=0.0)
        self._is_scattered = apart > _GRID_PX[not self._is_scattered]
        self._rearrange()
        giants = [self._stage.position(world, foe.body) for foe in living_foes(world)]
        sights = [at for at in giants if any(dist(at, spot) < _SIGHT_PX for spot in spots)]
        phase = survival_of(world).state.phase
        is_boss = phase == "boss"
        share = (
            0.7 if phase in ("boss", "maze") else min(1.0, world.state.crowd_count / _MANY) ** 0.5
        )
        self._cameras.advance(world, sights * is_boss, _ZOOMS[0] + (_ZOOMS[1] - _ZOOMS[0]) * share)
        self._stage.show.areas = [viewport.pane.area() for viewport in self._cameras.viewports()]

    def _felt(self, world: World, happened: Sequence[Event]) -> list[Event]:
        """Blows on the players, and of the endless others only the great ones."""
        felt, feel, players = [], self._feel, len(world.state.fighters)
        for event in happened:
            match event:
                case events.Hit(_, target) if target >= players:
                    pass
                case events.Burst(player, move, shape) if shape.radius > _HEAVY_PX * PX:
                    if move in world.catalog.ultimates or move == "bomb":
                        feel.jolt(world, _BLAST, (shape.x, shape.y))
                    elif world.catalog.moves[world.catalog.move_number[move]].kind == "spell" or (
                        player < 0 and living_foes(world)
                    ):
                        feel.jolt(world, _QUAKE, (shape.x, shape.y))
                case events.CrowdHit(player, source, hits) if hits >= _MASSACRE and "." in source:
                    user = world.bodies.at[player]
                    feel.jolt(world, IMPACTS["light"], (user.x, user.y))
                case events.Death(body, _, _, at) if (
                    body >= players and world.bodies.at[body].kind >= 0
                ):
                    feel.jolt(world, _BLAST, at)
                case (
                    BossAppeared(_, body)
                    | BossDazed(_, body)
                    | BossEnraged(_, body)
                    | ArmourBroke(_, body)
                ):
                    feel.jolt(world, _QUAKE, (world.bodies.at[body].x, world.bodies.at[body].y))
                case _:
                    felt.append(event)
        return felt
