"""Measures frame data, damage and hit boxes from the events of the lab. It changes nothing."""

from collections import deque
from typing import Final, Literal

from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.definitions.moves import Move
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE, HELPLESS, NOBODY
from riftrune.sim.world import World

Phase = Literal["free", "startup", "active", "recovery", "dodge", "pause", "stun"]

STRIP_FRAMES: Final = 80
BOX_FRAMES: Final = 12  # an attack lands on one frame, which nobody could see
_QUIET_FRAMES: Final = 20  # after so many, the next move begins a new strip


class Meter:
    """Measures `player` against their opponent: whoever they last hit, or else their target."""

    def __init__(self, player: int) -> None:
        self.player = player
        self.opponent = NOBODY
        self.strip: deque[tuple[Phase, Phase]] = deque(maxlen=STRIP_FRAMES)
        self.move: Move | None = None
        self.advantage: int | None = None  # by how many frames they can act before the opponent
        self.damage = self.combo_hits = self.combo_damage = self.best_damage = 0
        self.forget_exchange()

    def forget_exchange(self) -> None:
        """Call after a jump in time."""
        self.boxes: list[tuple[int, Shape]] = []  # each with the tick on which it struck
        self._quiet_frames = _QUIET_FRAMES
        self._opponent_free_tick = 0

    def after(self, world: World) -> None:
        tick, fighter = world.state.tick, world.state.fighters[self.player]
        self.boxes = [box for box in self.boxes if tick - box[0] < BOX_FRAMES]
        if fighter.action and fighter.action.began == tick:
            self.move, self.advantage = world.catalog.moves[fighter.action.instance.move], None
        for event in world.events:
            match event:
                case events.Burst(_, move, shape) if _hurts(world, move):
                    self.boxes.append((tick, shape))
                case events.Hit(self.player, target, damage) if world.fighter_of(target):
                    self._count(world, target, damage)
                    self._compare(world, target)
                case events.Cancelled(self.player) if tick < self._opponent_free_tick:
                    self._opponent_free_tick = tick + frames_until_free(world, self.opponent)
                case events.Blocked(self.player, target) if world.fighter_of(target):
                    self._compare(world, target)
        if self.opponent == NOBODY and world.fighter_of(fighter.target):
            self.opponent = fighter.target
        self._extend(_phase(world, self.player), _phase(world, self.opponent))

    def _count(self, world: World, target: int, damage: int) -> None:
        """Count a hit. It adds to the combo if the opponent could not act since the last."""
        if target != self.opponent or world.state.tick >= self._opponent_free_tick:
            self.combo_hits = self.combo_damage = 0
        self.damage, self.combo_hits = damage, self.combo_hits + 1
        self.combo_damage += damage
        self.best_damage = max(self.best_damage, self.combo_damage)
        self._opponent_free_tick = world.state.tick + frames_until_free(world, target)

    def _compare(self, world: World, target: int) -> None:
        self.opponent = target
        self.advantage = frames_until_free(world, target) - frames_until_free(world, self.player)

    def _extend(self, own: Phase, opponents: Phase) -> None:
        if own == opponents == "free":
            self._quiet_frames += 1
            return
        if self._quiet_frames >= _QUIET_FRAMES:
            self.strip.clear()
        else:
            self.strip.extend([("free", "free")] * self._quiet_frames)
        self._quiet_frames = 0
        self.strip.append((own, opponents))


def frames_until_free(world: World, player: int) -> int:
    """In how many frames a fighter can begin a move: 1 for the next."""
    fighter, body, catalog = world.state.fighters[player], world.bodies.at[player], world.catalog
    busy = max(body.hitstun_frames + 1, fighter.dodge_frames)
    if fighter.action and not body.traits & HELPLESS:
        move = catalog.moves[fighter.action.instance.move]
        busy = max(busy, move.startup_frames + move.recovery_frames - fighter.action.frame)
    helpless = (
        statuses.instance_of(world, player, status.id).frames_left + 1
        for status in catalog.statuses_of(body)
        if "helpless" in status.traits
    )
    return body.pause_frames + max((busy, *helpless))


def _hurts(world: World, move_id: str) -> bool:
    number = world.catalog.move_number.get(move_id)
    return number is not None and any(one.hit_def for one in world.catalog.moves[number].effects)


def _phase(world: World, player: int) -> Phase:
    fighter = world.fighter_of(player)
    if not fighter or not (body := world.bodies.at[player]).traits & ALIVE:
        return "free"
    if any(isinstance(event, events.Released) and event.player == player for event in world.events):
        return "active"
    if body.pause_frames:
        return "pause"
    if body.hitstun_frames or body.traits & HELPLESS:
        return "stun"
    if action := fighter.action:
        is_starting = action.frame < world.catalog.moves[action.instance.move].startup_frames
        return "startup" if is_starting else "recovery"
    return "dodge" if fighter.dodge_frames else "free"
