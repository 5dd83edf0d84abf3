"""What a duelling bot knows, one reaction time late: opponents in sight, shots and telegraphs."""

from collections import deque
from typing import Final

from msgspec import Struct

from riftrune.bots.levels import varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.sim import spatial, status_sets
from riftrune.sim.combat import statuses
from riftrune.sim.definitions.moves import Tactic
from riftrune.sim.devices import vents
from riftrune.sim.geometry import BY_DEGREE, Shape, Vector, direction, distance_between, dot, length
from riftrune.sim.kernels import areas
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED, HELPLESS, NOBODY, WALL, Body
from riftrune.sim.state import Action, Fighter, Zone
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SIGHT_RANGE: Final = 64 * TILE
VENT_RANGE: Final = 3 * TILE
MOST_OPPONENTS: Final = 8
FORESIGHT_FRAMES: Final = 12
LOW_HEALTH_PERCENT: Final = 30
_AT: Final = BY_DEGREE[35][0]  # whoever faces the viewer more squarely is aiming at it


class Sighting(Struct):
    """An opponent at one moment. A decoy looks like a fighter."""

    body: int
    tick: int
    x: int
    y: int
    step: Vector
    hp: int
    guarded: bool
    open_until: int  # the tick until which it cannot answer
    stunned_until: int
    safe_until: int
    is_casting: bool  # drawing a motion, or in a spell
    has_magic: bool
    statuses: int  # one bit for each
    is_over_edge: bool
    can_get_back: bool  # from an edge, which it has not done of late
    is_defending: bool  # in a spell that is no attack

    def expected_at(self, tick: int) -> Vector:
        """Where it will be if it keeps walking for a moment."""
        frames = min(tick - self.tick, FORESIGHT_FRAMES)
        return self.x + self.step[0] * frames, self.y + self.step[1] * frames


class Threat(Struct):
    """An attack on its way. It fills `shape` on tick `due`, or with a `speed` sets off along it."""

    id: int
    shape: Shape
    due: int
    speed: int = 0
    rank: int = 0  # of a shot, in a clash
    is_aiming: bool = False  # a shot still in its start-up, which follows its target


class Observation(Struct):
    tick: int
    opponents: list[Sighting] = []  # nearest first; only those that could become the target
    threats: list[Threat] = []


class Perception:
    def __init__(self, reaction_frames: int, rng: Rng | None = None) -> None:
        """Without a generator, the reaction time never varies."""
        self._usual_frames = self._delay_frames = reaction_frames
        self._rng = rng
        self._vary_tick = 0
        self._on_the_way: deque[Observation] = deque()
        self._known: Observation | None = None

    def look(self, world: World, viewer: Body) -> Observation | None:
        """Observe the world, and return the newest observation older than the reaction time."""
        tick = world.state.tick
        if self._rng and tick >= self._vary_tick:
            self._vary_tick = tick + FPS
            self._delay_frames = varied(self._rng, self._usual_frames)
        observation = _observe(world, viewer)
        self._on_the_way.append(observation)
        while self._on_the_way and self._on_the_way[0].tick + self._delay_frames <= tick:
            self._known = self._on_the_way.popleft()
        return self._known


def _observe(world: World, viewer: Body) -> Observation:
    state, bodies = world.state, world.bodies.at
    team, fighters, players = viewer.team, state.fighters, len(state.fighters)
    locked = fighters[viewer.owner].target if viewer.owner != NOBODY else NOBODY
    opponents: list[Sighting] = []
    threats = []
    for index in _by_distance(world, viewer):
        fighter = fighters[index] if index < players else None
        # A decoy never acts, so the fighter behind one is wanted too.
        is_wanted = not opponents or index == locked or (fighter and opponents[-1].body >= players)
        threat = fighter and fighter.action and _threat_of(world, viewer, fighter.action)
        if (is_wanted or threat) and spatial.can_see(world, viewer, bodies[index]):
            if is_wanted:
                opponents.append(_sighting_of(world, index, fighter))
            if threat:
                threats.append(threat)
    for zone in state.telegraphs:
        if bodies[zone.source.body].team != team:
            threats.append(Threat(zone.id, zone.shape, zone.until))
    if state.device_frames:
        for blast, due in vents.coming_blasts(world):
            if length(blast.x - viewer.x, blast.y - viewer.y) < blast.radius + VENT_RANGE:
                threats.append(Threat(due + blast.x + blast.y, blast, due))
    for index in range(state.shot_count):
        shot = world.shots.at[index]
        if shot.team != team:
            path = Shape(shot.x, shot.y, shot.radius, shot.dx, shot.dy, shot.range_left, 180)
            threats.append(Threat(shot.id, path, state.tick, shot.speed, shot.rank))
    return Observation(state.tick, opponents, threats)


def _by_distance(world: World, viewer: Body) -> list[int]:
    """The standing opponents, nearest first."""
    state, eye = world.state, (viewer.x, viewer.y, viewer.team)
    players, bodies = len(state.fighters), world.bodies.array
    count = areas.opponents_of(bodies, state.body_count, players, eye, MOST_OPPONENTS, world.found)
    rows: list[int] = world.found[:count].tolist()
    return rows


def _sighting_of(world: World, index: int, fighter: Fighter | None) -> Sighting:
    body, tick = world.bodies.at[index], world.state.tick
    traits = body.traits
    stunned_frames = body.hitstun_frames
    if traits & HELPLESS:
        held = (s.id for s in world.catalog.statuses_of(body) if "helpless" in s.traits)
        left = (statuses.instance_of(world, index, name).frames_left for name in held)
        stunned_frames = max(stunned_frames, *left, 0)
    stunned_frames += body.pause_frames
    busy_frames = stunned_frames
    is_casting = bool(fighter and not fighter.magic_locked and _is_drawing(fighter))
    is_defending = False
    if fighter and (action := fighter.action):
        move = world.catalog.moves[action.instance.move]
        is_casting |= move.kind == "spell"
        is_defending = move.kind == "spell" and move.bot_tactic in ("guard", "cover", "heal")
        busy_frames = max(busy_frames, move.startup_frames + move.recovery_frames - action.frame)
    return Sighting(
        index,
        tick,
        body.x,
        body.y,
        (body.step_x, body.step_y),
        body.hp,
        bool(traits & GUARDED),
        tick + busy_frames,
        tick + stunned_frames,
        body.invulnerable_until,
        is_casting,
        bool(fighter and not fighter.magic_locked),
        status_sets.bits_of(body),
        bool(fighter and fighter.edge_frames),
        not (fighter and fighter.edge_cooldown),
        is_defending,
    )


def _is_drawing(fighter: Fighter) -> bool:
    """A mode and each stroke can be seen and heard."""
    state = fighter.input_state
    return bool(state.mode or (state.strokes and state.strokes[-1].fresh))


def _threat_of(world: World, viewer: Body, action: Action) -> Threat | None:
    """What a start-up without a telegraph gives away: a blow, or a shot at the viewer."""
    move = world.catalog.moves[action.instance.move]
    if action.frame >= move.startup_frames:
        return None
    body, analysis = world.bodies.at[action.instance.body], move_analysis_of(world.catalog)[move.id]
    facing, due = (body.face_x, body.face_y), world.state.tick + move.startup_frames - action.frame
    if analysis.is_instant:
        return Threat(-action.began, Shape(body.x, body.y, analysis.reach, *facing, 0, 180), due)
    if analysis.shot_speed and dot(direction(viewer.x - body.x, viewer.y - body.y), facing) > _AT:
        path = Shape(body.x, body.y, analysis.radius, *facing, analysis.reach, 180)
        return Threat(-action.began, path, due, analysis.shot_speed, is_aiming=True)
    return None


class SeenTarget(Struct):
    """The opponent that the bot is fighting, where the bot believes it to be."""

    seen: Sighting
    at: Vector
    gap: int
    toward: Vector
    in_line: bool  # no wall or ledge would stop a blow
    is_guess: bool = False  # it is out of sight


class Situation(Struct):
    """All that one decision goes by. It is made anew each time, so it is safe under rollback."""

    world: World
    fighter: Fighter
    body: Body
    at: Vector
    tick: int
    observation: Observation
    target: SeenTarget | None
    busy_frames: int  # until it can begin a move

    def health_is_under(self, percent: int) -> bool:
        return 100 * self.body.hp < percent * self.body.max_hp

    def own_field(self, tactic: Tactic) -> Zone | None:
        moves = self.world.catalog.moves
        for zone in self.world.state.zones:
            is_own = zone.source.body == self.fighter.index
            if is_own and moves[zone.source.move].bot_tactic == tactic:
                return zone
        return None

    def gap_to(self, point: Vector) -> int:
        return distance_between(point, self.at)


def assess(world: World, player: int, observation: Observation) -> Situation:
    """The situation now. Its target is the locked one, which a decoy can be, or the nearest."""
    fighter, body, tick = world.state.fighters[player], world.bodies.at[player], world.state.tick
    at, target = (body.x, body.y), None
    if observation.opponents:
        seen = observation.opponents[0]
        for other in observation.opponents:
            if other.body == fighter.target:
                seen = other
        target = target_at(world, body, seen, seen.expected_at(tick))
    busy_frames = max(body.hitstun_frames, fighter.dodge_frames)
    if action := fighter.action:
        move = world.catalog.moves[action.instance.move]
        busy_frames = max(busy_frames, move.startup_frames + move.recovery_frames - action.frame)
    busy_frames += body.pause_frames
    return Situation(world, fighter, body, at, tick, observation, target, busy_frames)


def target_at(world: World, viewer: Body, seen: Sighting, there: Vector) -> SeenTarget:
    at = viewer.x, viewer.y
    x, y = there[0] - at[0], there[1] - at[1]
    in_line = spatial.is_clear(world, at, (seen.x, seen.y), WALL, viewer.level)
    return SeenTarget(seen, there, length(x, y), direction(x, y), in_line)
