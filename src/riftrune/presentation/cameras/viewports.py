"""Divides the screen among the local players, and chooses whom each pane follows."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Final, NamedTuple

from riftrune.engine.render.frame import HEIGHT, SCREEN, WIDTH, Camera, Pane, Point, Rect
from riftrune.presentation.cameras.framing import GUTTER, CameraRig, Lens, SplitScreen, reach_px
from riftrune.presentation.strokes import TILE_PX, floor_rect
from riftrune.presentation.visibility import is_concealed
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Floor
from riftrune.sim.units import PX
from riftrune.sim.world import World

SHARED_ZOOM: Final = (0.5, 1.7)
SOLO_ZOOM: Final = (0.7, 1.6)
CELL_ZOOM: Final = (0.72, 1.0)
DEATH_CAM_FRAMES: Final = 80  # a camera stays on the place of a death for so long

_SPLIT_SHARE: Final = 0.6  # of the arena's width, or of an arrangement's `span_px`
_BEYOND_FLOOR_PX: Final = 2 * TILE_PX  # the wall, and a little of what lies behind it
_WIDEST_OVERVIEW: Final = 0.3
_CELL_PADDING_PX: Final = 190
_HALVES: Final = tuple(Rect(x, 0, WIDTH / 2, HEIGHT) for x in (0, WIDTH / 2))
_CELLS: Final = tuple(
    Rect(x, y, WIDTH / 2, HEIGHT / 2) for y in (0, HEIGHT / 2) for x in (0, WIDTH / 2)
)


class Arrangement(NamedTuple):
    """The `people` at this screen, whether they chose the grid, and what the HUD leaves clear."""

    people: tuple[int, ...]
    wants_grid: bool
    clear: Rect
    # In a field too large to show whole, the width that two may share. Cameras then follow only
    # the people at this screen.
    span_px: float | None = None
    floor: int = 0
    # Where floors differ from person to person: the floor of each, and what is shown in a spare
    # cell or without people. Then a camera stays with its person when they fall.
    floors: tuple[int, ...] = ()
    home: Point | None = None
    # Whether people who are far apart get a pane each even on a floor that fits on the screen.
    splits_early: bool = False
    room: Floor | None = None  # where a floor can be laid anew: another room is another arrangement

    @property
    def is_grid(self) -> bool:
        return len(set(self.floors)) > 1 or (self.wants_grid and len(self.people) > 2)


class Viewport(NamedTuple):
    """A pane, the `clear` part that no HUD covers, its `owner` if any, and whom it follows."""

    pane: Pane
    clear: Rect
    owner: int | None
    follows: tuple[int, ...]

    def shows(self, at: Point, margin: float = 0.0) -> bool:
        """Whether a logical point lies in the pane, at least `margin` from its edges."""
        (x, y), (left, top, width, height), side = at, self.pane.rect, self.pane.side
        margin += self.pane.inset
        if side and (x - side.x) * side.normal_x + (y - side.y) * side.normal_y < margin:
            return False
        return margin <= x - left <= width - margin and margin <= y - top <= height - margin


class Cameras:
    def __init__(self, world: World, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        people, clear = arrangement.people, arrangement.clear
        walls = _bounds_of(world, arrangement, arrangement.floor)
        inner = floor_rect(world.state.floors[arrangement.floor], -_BEYOND_FLOOR_PX)
        self._corners = [(inner.left, inner.top), (inner.right, inner.bottom)]
        bodies = [world.bodies.at[player] for player in range(len(world.state.fighters))]
        self._teams = [body.team for body in bodies]
        self._spots = [(body.x / PX, body.y / PX) for body in bodies]
        self._last_seen = self._spots.copy()  # by their opponents
        self._dead_frames = [0 if body.traits & ALIVE else DEATH_CAM_FRAMES for body in bodies]

        zooms = SOLO_ZOOM if len(people) == 1 else SHARED_ZOOM
        self._main = CameraRig(Lens(SCREEN, clear, *zooms), walls)
        self._follows: tuple[int, ...] = ()
        split_px = _split_px(world, arrangement)
        self._split = SplitScreen(split_px, clear, self._pair()) if len(people) == 2 else None
        lenses = _grid_lenses(arrangement, len(bodies)) if arrangement.is_grid else []
        own = [_bounds_of(world, arrangement, floor) for floor in arrangement.floors]
        self._cells = list(map(CameraRig, lenses, [*own, *[walls] * len(lenses)]))
        self._watched = list(people)
        self.advance(world)

    def advance(
        self, world: World, extra_points: Sequence[Point] = (), closest: float = inf
    ) -> None:
        """Call 60 times a second. It shows the `extra_points` too, and zooms in up to `closest`."""
        self._track(world)
        people = self.arrangement.people
        spots = self._spots_known_to(people)
        is_large = self.arrangement.span_px is not None
        everyone = range(len(spots))
        shown = [player for player in everyone if self._is_shown(player)]
        if is_large:
            near = [player for player in shown if player in people]
            shown = near or shown[:1] or list(self._follows or people or everyone)
        shown = shown or list(everyone)
        is_solo = len(people) == 1 and self._is_shown(people[0])
        self._follows = people if is_solo else tuple(shown)
        wanted = [*(spots[player] for player in shown), *extra_points]
        needed = [spots[player] for player in self._follows]
        if self.arrangement.home and not people:
            self._follows, wanted, needed = (), [self.arrangement.home], [self.arrangement.home]
        self._main.aim(wanted, needed, closest)
        if self._split:
            self._split.advance(self._pair(), all(map(self._is_shown, people)))
        for seat, rig in enumerate(self._cells):
            if seat < len(people):
                player = self._watched[seat] = self._whom_to_watch(seat, shown)
                known = self._spots_known_to(people[seat : seat + 1])
                framed = [known[one] for one in ([player] if is_large else shown)]
                rig.aim(framed, [known[player]], closest)
            elif home := self.arrangement.home:
                rig.aim([home], [home], CELL_ZOOM[0])
            elif is_large:
                rig.aim(wanted, wanted, closest)
            else:
                rig.aim(self._corners, self._corners)

    def viewports(self, between: float = 1.0) -> list[Viewport]:
        people, clear = self.arrangement.people, self.arrangement.clear
        if self._cells:
            owners = [(own, (seen,)) for own, seen in zip(people, self._watched, strict=True)]
            cell = partial(Pane, inset=GUTTER / 2)
            return [
                Viewport(cell(rig.at(between), rect=rig.lens.rect), rig.lens.clear, *owner)
                for rig, owner in zip(self._cells, [*owners, (None, ())], strict=False)
            ]
        shared = self._main.at(between)
        if self._split and self._split.openness(between):
            halves = zip(self._split.panes(shared, between), people, strict=True)
            return [Viewport(pane, clear, player, (player,)) for pane, player in halves]
        owner = people[0] if len(people) == 1 else None
        return [Viewport(Pane(shared), clear, owner, self._follows)]

    def overall(self) -> Camera:
        """The picture if the screen were not divided."""
        return self._main.at(1.0)

    def _track(self, world: World) -> None:
        for player in range(len(self._teams)):
            body = world.bodies.at[player]
            self._dead_frames[player] = 0 if body.traits & ALIVE else self._dead_frames[player] + 1
            self._spots[player] = body.x / PX, body.y / PX
            if not is_concealed(world, body):
                self._last_seen[player] = self._spots[player]

    def _spots_known_to(self, viewers: Sequence[int]) -> list[Point]:
        """Following a concealed opponent would give them away, so they count where last seen."""
        teams = {self._teams[viewer] for viewer in viewers} or set(self._teams)
        return [
            (self._spots if team in teams else self._last_seen)[player]
            for player, team in enumerate(self._teams)
        ]

    def _is_shown(self, player: int) -> bool:
        return bool(self.arrangement.floors) or self._dead_frames[player] < DEATH_CAM_FRAMES

    def _pair(self) -> tuple[Point, Point]:
        first, second = self.arrangement.people
        return self._spots[first], self._spots[second]

    def _whom_to_watch(self, seat: int, shown: Sequence[int]) -> int:
        """The player, else whom they were watching, else a team mate, else anyone."""
        player = self.arrangement.people[seat]
        mates = [other for other in shown if self._teams[other] == self._teams[player]]
        return next(one for one in (player, self._watched[seat], *mates, *shown) if one in shown)


def viewport_of(viewports: Sequence[Viewport], player: int, at: Point) -> Viewport:
    """The player's own viewport, or else the first that shows the world point `at`."""
    if len(viewports) == 1:
        return viewports[0]
    for viewport in viewports:
        if viewport.owner == player:
            return viewport
    return next((one for one in viewports if one.shows(one.pane.to_screen(*at))), viewports[0])


def needs_no_split(world: World, arrangement: Arrangement) -> bool:
    """Whether one picture can show the whole floor, and the people have not asked for more."""
    floor, clear = floor_rect(world.state.floors[arrangement.floor]), arrangement.clear
    zoom = min(clear.width / floor.width, clear.height / floor.height)
    return zoom >= SHARED_ZOOM[0] and not arrangement.splits_early


def _split_px(world: World, arrangement: Arrangement) -> float:
    """The distance between two people beyond which each gets a pane."""
    if needs_no_split(world, arrangement):
        return inf
    if arrangement.span_px:
        return _SPLIT_SHARE * arrangement.span_px
    early = _SPLIT_SHARE * floor_rect(world.state.floors[arrangement.floor]).width
    latest = reach_px(Lens(SCREEN, arrangement.clear, *SHARED_ZOOM))
    return min(early, latest) if arrangement.splits_early else latest


def _bounds_of(world: World, arrangement: Arrangement, floor: int) -> Rect:
    """Where a camera may look. Dungeons lie in black fog, so it may pass their walls."""
    margin = WIDTH if arrangement.floors and floor else _BEYOND_FLOOR_PX
    return floor_rect(world.state.floors[floor], margin)


def _grid_lenses(arrangement: Arrangement, fighters: int) -> list[Lens]:
    """A cell for each person, and any left over for the whole arena."""
    lenses = []
    for seat, cell in enumerate(_HALVES if len(arrangement.people) == 2 else _CELLS):
        clear = _overlap(cell, arrangement.clear) if seat < fighters else cell
        spare = (_WIDEST_OVERVIEW if arrangement.span_px else 0.0, 1.0)
        widest, closest = CELL_ZOOM if seat < len(arrangement.people) else spare
        lenses.append(Lens(cell, clear, widest, closest, _CELL_PADDING_PX))
    return lenses


def _overlap(one: Rect, other: Rect) -> Rect:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right = min(one.right, other.right)
    bottom = min(one.bottom, other.bottom)
    return Rect(left, top, right - left, bottom - top)
