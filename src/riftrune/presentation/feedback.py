"""Hit feedback: screen shake, flashes, fades, rumble, freezes and slow motion."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, hypot, sin
from typing import Final, NamedTuple

from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, additive, fade
from riftrune.engine.render.frame import Point
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.reaction_looks import reaction_look
from riftrune.presentation.figures.actor import is_thrown_far
from riftrune.presentation.style import Style
from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World


class Rumble(NamedTuple):
    player: int
    percent: int
    frames: int


class Jolt(NamedTuple):
    """The feedback for one kind of hit. Fighters within `reach_tiles` get its shake."""

    shake_px: float
    shake_frames: int
    reach_tiles: int
    flash: float
    rumble_percent: int
    rumble_frames: int


JOLTS: Final = {
    "light": Jolt(2, 7, 16, 0.0, 25, 5),
    "heavy": Jolt(5, 12, 16, 0.015, 50, 9),
    "spell": Jolt(9, 16, 16, 0.025, 80, 14),
    "tile": Jolt(3, 10, 5, 0.0, 50, 6),
    "death": Jolt(13, 28, 64, 0.12, 100, 30),
    "long push": Jolt(10, 18, 24, 0.0, 90, 16),
    "counter": Jolt(7, 12, 16, 0.0, 70, 10),
    "burst": Jolt(10, 16, 16, 0.06, 80, 12),
    "edge": Jolt(0, 0, 0, 0.0, 100, 20),  # the call to get back
    "cancel": Jolt(0, 0, 0, 0.0, 40, 3),
    "perfect": Jolt(0, 0, 0, 0.0, 60, 3),
}
FINALE_FRAMES: Final = FPS
SLOW_MOTION: Final = 0.3
FLASH_GAP_FRAMES: Final = FPS // 3 + 1

FADE_IN_FRAMES: Final = 30
_FLASH_FRAMES: Final = 9
_GREY: Final = 0.85
_GREY_IN_FRAMES: Final = 5
_GREY_OUT_FRAMES: Final = 24
_SHAKE_TURN: Final = 2.6  # radians a frame: nearly to and fro, along the hit at first
_PUSH_FRAMES: Final = 26
_PUSH_IN, _PUSH_OUT = 0.14, 0.035  # shares of the way, each frame
_LONG_AGO: Final = -1000


class _Shake(NamedTuple):
    impact: Jolt
    angle: float
    born: int


class Feedback:
    """Its clock is real time, so that a shake plays out while the game is frozen."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.fade_in_frames = 0  # left until a picture that began black is whole
        self._now = 0
        self._shakes: dict[int, _Shake] = {}
        self._rumbling: dict[int, tuple[int, int]] = {}  # percent, until
        self._rumbles: dict[int, Rumble] = {}
        self._flash, self._flashed = CLEAR, _LONG_AGO
        self._finale_pace, self._finale_began = 1.0, _LONG_AGO
        self._finale_frames = FINALE_FRAMES
        self._push, self._push_goal, self._pushed = 0.0, 0.0, _LONG_AGO

    def observe(self, world: World, happened: Sequence[Event]) -> list[Rumble]:
        """Returns at most one rumble for each person."""
        self._rumbles = {}
        looks = self.style.looks
        # Deaths come first, so that the hit that caused one does not use up its flash.
        for event in sorted(happened, key=lambda event: not isinstance(event, events.Death)):
            match event:
                case events.Hit(player, target, _, _, weight, at, (dx, dy)):
                    self._shake(world, JOLTS[weight], at, atan2(dy, dx))
                    self._rumble(target, JOLTS[weight])
                    self._rumble(player, JOLTS["light"])
                    if self._is_person(player) or self._is_person(target):
                        self._light_up(WHITE, JOLTS[weight])
                    if target < len(looks) and is_thrown_far(world.bodies.at[target]):
                        self._shake(world, JOLTS["long push"], at, atan2(dy, dx))
                        self._rumble(target, JOLTS["long push"])
                case events.Countered(player, target, at):
                    self._shake(world, JOLTS["counter"], at)
                    self._rumble(player, JOLTS["counter"])
                    self._rumble(target, JOLTS["counter"])
                case events.BurstOut(player, at):
                    self.jolt(world, JOLTS["burst"], at, looks[player].identity.primary)
                    self._rumble(player, JOLTS["burst"])
                case events.WentOverEdge(player) | events.Tripped(_, player):
                    self._rumble(player, JOLTS["edge"])
                case events.Recovered(player):
                    self._rumble(player, JOLTS["heavy"])
                case events.Cancelled(player):
                    self._rumble(player, JOLTS["cancel"])
                case events.Reacted(player, reaction, shape):
                    if shake_px := reaction_look(looks_of(world.catalog), reaction).shake:
                        jolt = JOLTS["heavy"]._replace(shake_px=shake_px)
                        self._shake(world, jolt, (shape.x, shape.y))
                        self._rumble(player, jolt)
                case events.TileDestroyed(player, at):
                    for felt_by in (player, *self._shake(world, JOLTS["tile"], at)):
                        self._rumble(felt_by, JOLTS["tile"])
                case events.Death(body, killer, _, at) if body < len(looks):
                    self._shake(world, JOLTS["death"], at)
                    self._rumble(body, JOLTS["death"])
                    self._rumble(killer, JOLTS["spell"])
                    self._light_up(looks[body].identity.primary, JOLTS["death"])
                case events.Cast(player, _, True):
                    self._rumble(player, JOLTS["perfect"])
        return list(self._rumbles.values())

    def jolt(self, world: World, impact: Jolt, at: Vector, light: Color = WHITE) -> None:
        """Shake and flash for something other than a hit on a fighter."""
        self._shake(world, impact, at)
        self._light_up(light, impact)

    def slow_down(self, pace: float, frames: int = FINALE_FRAMES) -> None:
        """Run the game at `pace`, in grey, for `frames` of real time. 0 freezes it."""
        self._finale_pace, self._finale_began, self._finale_frames = pace, self._now, frames

    def push_in(self, share: float) -> None:
        """Move the cameras closer by `share` for a moment."""
        self._push_goal, self._pushed = share, self._now

    def pass_time(self) -> None:
        self._now += 1
        if self._now - self._pushed <= _PUSH_FRAMES:
            self._push += (self._push_goal - self._push) * _PUSH_IN
        else:
            self._push *= 1 - _PUSH_OUT
        self.fade_in_frames = max(0, self.fade_in_frames - 1)

    @property
    def pace(self) -> float:
        return self._finale_pace if self._age(self._finale_began) < self._finale_frames else 1.0

    @property
    def zoom(self) -> float:
        """The factor for the zoom of every pane."""
        return 1 + self._push * self.style.settings.shake / 100

    @property
    def desaturation(self) -> float:
        age = self._age(self._finale_began)
        rising = (age + 1) / _GREY_IN_FRAMES
        falling = 1 - (age - self._finale_frames) / _GREY_OUT_FRAMES
        return _GREY * max(0.0, min(rising, falling, 1.0))

    @property
    def flash(self) -> Color:
        if self.fade_in_frames:
            return fade(BLACK, (self.fade_in_frames / FADE_IN_FRAMES) ** 2)
        left = max(0.0, 1 - self._age(self._flashed) / _FLASH_FRAMES)
        return fade(self._flash, left * left * self.style.settings.flashes / 100)

    def offset(self, players: Iterable[int]) -> Point:
        """How far to move a pane that follows `players`, in logical pixels."""
        shakes = [self._shakes[player] for player in players if player in self._shakes]
        if not shakes:
            return 0.0, 0.0
        shake = max(shakes, key=self._strength)
        px = self._strength(shake) * self.style.settings.shake / 100
        angle = shake.angle + self._age(shake.born) * _SHAKE_TURN
        return px * cos(angle), px * sin(angle)

    def _age(self, born: int) -> int:
        """0 in the first picture, which comes after one `pass_time`."""
        return max(0, self._now - born - 1)

    def _strength(self, shake: _Shake) -> float:
        left = max(0.0, 1 - self._age(shake.born) / shake.impact.shake_frames)
        return shake.impact.shake_px * left * left

    def _is_person(self, player: int) -> bool:
        return 0 <= player < len(self.style.looks) and self.style.looks[player].is_person

    def _shake(self, world: World, impact: Jolt, at: Vector, angle: float = 1.0) -> list[int]:
        """Returns the living fighters who feel it."""
        living = []
        for player in range(len(self.style.looks)):
            body = world.bodies.at[player]
            if hypot(body.x - at[0], body.y - at[1]) > impact.reach_tiles * TILE:
                continue
            if body.traits & ALIVE:
                living.append(player)
            shake = self._shakes.get(player)
            if shake is None or self._strength(shake) <= impact.shake_px:
                self._shakes[player] = _Shake(impact, angle, self._now)
        return living

    def _rumble(self, player: int, impact: Jolt) -> None:
        """A pad plays one rumble at a time, so a weak one must not cut a strong one short."""
        percent, until = self._rumbling.get(player, (0, 0))
        if self._is_person(player) and (self._now >= until or impact.rumble_percent >= percent):
            self._rumbling[player] = impact.rumble_percent, self._now + impact.rumble_frames
            self._rumbles[player] = Rumble(player, impact.rumble_percent, impact.rumble_frames)

    def _light_up(self, color: Color, impact: Jolt) -> None:
        if impact.flash and self._now - self._flashed >= FLASH_GAP_FRAMES:
            self._flash, self._flashed = additive(color, impact.flash), self._now
