"""The base of the co-op bots' fighting: choose the safest step, then hop, cast or use a skill."""

from abc import ABC, abstractmethod
from collections import deque
from typing import Any, Final

from riftrune.bots import edges
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.move_analysis import known_spells
from riftrune.modes.coop.bots import dangers, tactics
from riftrune.modes.coop.bots.dangers import STILL, WAYS, Paths
from riftrune.modes.coop.bots.perception import CrowdPerception, Sight
from riftrune.modes.coop.bots.tactics import Goal
from riftrune.sim import buttons
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import abilities
from riftrune.sim.fighter.controls import ULTIMATE_FRAMES
from riftrune.sim.geometry import Vector, length
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

HYSTERESIS: Final = TILE // 8  # a new way must be this much better, so that nobody jitters
CORNERED: Final = 8 * TILE  # the danger of the best way, from which it is time to hop
HOP_LENGTH: Final = 4 * TILE
DESPERATE_PERCENT: Final = 40  # of its health
STURDY_PERCENT: Final = 70  # above this health, it accepts some contact damage to cast
CONTACT_FRAMES: Final = 15
MISS_DEGREES: Final = 35


class CoopButtons(ButtonOutput):
    """Adds the presses that the Arena lacks: hops, the hotbar, items and the Ultimate."""

    def hop(self, way: int) -> None:
        self._motion = deque([way])
        self.press(buttons.A)

    def use_slot(self, slot: int) -> None:
        """The slot's direction must be pressed anew, even if the bot is walking that way."""
        way = buttons.HOTBAR_DIRECTIONS[slot]
        across = buttons.VERTICAL if way & buttons.HORIZONTAL else buttons.HORIZONTAL
        self._hold_y([self.walking & ~way, self.walking & across | way])

    def use_item(self) -> None:
        self._hold_y([self.walking])

    def use_ultimate(self) -> None:
        """A change of direction meanwhile would use the hotbar."""
        self._hold_y([self.walking] * ULTIMATE_FRAMES)

    def _hold_y(self, ways: list[int]) -> None:
        """One frame without Y leads in, so that the walk is not read as a slot."""
        self._motion = deque([self.walking, *ways])
        self._presses = deque([0] + [buttons.Y] * len(ways))


class FightAi(ABC):
    """Each mode's bot says what it wants, whom it aims at and when an ability is due."""

    def __init__(self, catalog: Catalog, perception: CrowdPerception, rng: Rng) -> None:
        self._perception = perception
        self._player, _, self._profile, self._crowd_profile = perception
        self._rng = rng
        self._pad = CoopButtons(perception.profile, rng)
        self._spells = [s for s in known_spells(catalog, self._profile) if s.bot_tactic == "attack"]
        self._cast_tick = 0  # before which it casts nothing

    @abstractmethod
    def _take_aim(self, sight: Sight) -> Body | None: ...

    @abstractmethod
    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        """Whether it pressed something. `gap` is to the target."""

    @abstractmethod
    def _use_quiet_moment(self, sight: Sight) -> None: ...

    def _can_hop(self, sight: Sight, way: int) -> bool:
        return not (sight.fighter.dodge_cooldown or "dodge" in self._profile.never)

    def _is_time_to_decide(self, world: World) -> bool:
        return (world.state.tick + self._player) % self._crowd_profile.decision_frames == 0

    def _get_back(self, world: World) -> int:
        """The buttons of a bot that is over an edge. A hop with no direction leads to the floor."""
        self._pad.cancel_presses()
        self._pad.walking, fighter = 0, world.state.fighters[self._player]
        is_due = edges.has_noticed_fall(fighter, self._profile.reaction_frames)
        if is_due and world.state.tick % 2 and "dodge" not in self._profile.never:
            self._pad.press(buttons.A)
        return self._pad.next_frame()

    def _hop_over(self, world: World, low: dangers.LowAttack | None) -> bool:
        """Hop if a low attack is about to arrive, and say whether it did."""
        is_ready = not world.state.fighters[self._player].dodge_cooldown
        is_ready &= "dodge" not in self._profile.never
        is_due = low and low.frames <= dangers.HOP_LEAD_FRAMES
        if not (low and is_due and is_ready and world.state.tick % 2):
            return False
        self._pad.cancel_presses()
        self._pad.hop(low.bits)
        return True

    def _fight(
        self, sight: Sight, goal: Goal, low: dangers.LowAttack | None, ground: Any = 0
    ) -> None:
        """Walk toward a goal and act. `ground` is each direction's danger from the floor."""
        pad, paths, is_nimble = self._pad, dangers.paths_of(sight), self._profile.is_advanced
        can_hop = bool(low and sight.fighter.dodge_cooldown < low.frames)
        marked = dangers.zone_danger(sight, paths, can_hop) + dangers.shot_danger(sight, paths)
        danger = marked + dangers.crowd_danger(sight, paths, self._profile.reaction_frames)
        ground = ground + self._floor_danger(sight, paths)
        way = self._best_way(paths, danger + ground, goal)
        pad.walking = WAYS[way]
        if marked[STILL] and pad.is_drawing:  # strokes do not steer
            pad.cancel_presses()
        if pad.is_busy:
            return
        target, is_cornered = self._take_aim(sight), danger[way] > CORNERED
        is_far = length(goal.at[0] - paths.x, goal.at[1] - paths.y) > HOP_LENGTH
        wants_hop = is_cornered or (is_nimble and goal.is_hurried and is_far)
        is_marked = bool(low or marked[STILL])
        if wants_hop and pad.walking and not low and self._can_hop(sight, pad.walking):
            pad.hop(pad.walking)
        elif not target:
            self._use_quiet_moment(sight)
        elif not self._use_abilities(sight, sight.gap_to(target), is_cornered, is_marked):
            must_run = marked[STILL] or (is_cornered and sight.hp_percent < STURDY_PERCENT)
            self._cast(sight, target, 0 if must_run else self._calm_frames(sight, low))

    def _floor_danger(self, sight: Sight, paths: Paths) -> Any:
        return dangers.surface_danger(sight.world, self._perception)

    def _best_way(self, paths: Paths, danger: Any, goal: Goal) -> int:
        x, y = paths.after(max(dangers.FIELD_FRAMES[0], self._crowd_profile.decision_frames))
        left = dangers.lengths(x[:, 0] - goal.at[0], y[:, 0] - goal.at[1])
        costs = danger + left * goal.weight // 100
        costs[STILL] -= 1  # rather than walk against a wall
        held = WAYS.index(self._pad.walking)
        costs[held] -= HYSTERESIS * bool(paths.runs[held, 0] > TILE // 4)
        return int(costs.argmin())

    def _aim_stick(self, way: Vector | None, is_needed: bool) -> None:
        """Aim, sometimes with an error. Unless needed, an accurate aim is left to the lock."""
        if self._rng.chance(self._profile.accuracy_percent):
            self._pad.aim(way if is_needed else None)
        else:
            self._pad.aim(way, self._rng.between(-MISS_DEGREES, MISS_DEGREES))

    def _cast(self, sight: Sight, target: Body, calm_frames: int) -> None:
        world = sight.world
        is_free = _busy_frames(world, sight.fighter) <= MODE_FRAMES  # by the end of the motion
        if world.state.tick < self._cast_tick or calm_frames <= 0 or not is_free:
            return
        self._cast_tick = world.state.tick + MODE_FRAMES
        if frames := self._cast_best(sight, target, calm_frames):
            self._cast_tick += frames + self._crowd_profile.spell_pause_frames

    def _cast_best(self, sight: Sight, target: Body, calm_frames: int) -> int:
        """Begin a spell's motion if one is worth it, and return how many frames that takes."""
        spell = tactics.best_spell(sight, self._spells, target, calm_frames)
        return self._pad.perform(spell) if spell else 0

    def _calm_frames(self, sight: Sight, low: dangers.LowAttack | None) -> int:
        """For how long the bot could stand, once it has made a motion."""
        if low and low.frames < FPS + MODE_FRAMES:
            return 0
        is_boss_awake = sight.boss and sight.boss.stance != "dazed"
        is_boss_busy = sight.boss and sight.boss.action and not sight.world.state.telegraphs
        most = FPS // 3 if is_boss_awake and not is_boss_busy else FPS
        if not len(sight.crowd):
            return most
        enemy = sight.world.bodies.at[sight.crowd[0]]
        frames = (sight.crowd_gap - sight.body.radius) // max(1, enemy.speed) - MODE_FRAMES
        return min(most, frames + CONTACT_FRAMES * (1 + (sight.hp_percent >= STURDY_PERCENT)))


def is_ultimate_ready(sight: Sight) -> bool:
    ability_slots = abilities.with_trigger(sight.world, sight.fighter, "ultimate")
    return any(not slot.frames_left for slot in ability_slots)


def _busy_frames(world: World, fighter: Fighter) -> int:
    if not fighter.action:
        return 0
    move = world.catalog.moves[fighter.action.instance.move]
    recovery = move.recovery_frames
    if move.kind == "light":
        recovery = stat_sources.sheet_of(world, fighter.index).value("attack_interval", recovery)
    return move.startup_frames + recovery - fighter.action.frame
