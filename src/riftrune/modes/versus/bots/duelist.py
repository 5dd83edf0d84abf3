"""A duelling bot's decisions in a fight: evade, keep its range, cross gaps, attack and aim."""

from typing import Final

from riftrune.bots import movement, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.movement import Danger, Positioning
from riftrune.bots.navigation import STILL, Navigator, Survey
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.bots.tactics import Tactics
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.geometry import BY_BUTTONS, Vector, direction
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED, NOBODY
from riftrune.sim.units import FPS, TILE

MISJUDGED_GAP: Final = TILE * 5 // 4
MISS_DEGREES: Final = (20, 45)
HEALING_FRAMES: Final = 4 * FPS
STRIDES: Final = (TILE * 3 // 2, TILE * 9 // 4)


class Duelist:
    def __init__(self, catalog: Catalog, profile: BotProfile, rng: Rng, pad: ButtonOutput) -> None:
        self._profile = profile
        self._rng = rng
        self._pad = pad
        self._analyses = move_analysis_of(catalog)
        self._navigator = Navigator()
        self._positioning = Positioning(profile, rng)
        self._tactics = Tactics(catalog, profile, rng)
        self._seed = rng.draw()
        self._misjudged = self._misjudge()
        self._rested_tick = 0
        self._aimed_until = 0
        self._crossing_until = 0
        self._cross_tick = 0
        self._move: Move | None = None
        self._miss_degrees = 0
        self._escape: Vector = STILL

    def decide(self, now: Situation) -> None:
        """Set the pad for the next few frames."""
        if now.tick >= self._aimed_until:
            self._move, self._miss_degrees = None, 0
        if now.body.hitstun_frames:
            self._crossing_until = 0
        if not now.fighter.dodge_frames and now.tick >= self._crossing_until:
            if navigation.is_safe(now, now.at):
                self._fight(now, navigation.survey(now, now.at))
            elif navigation.is_stranded(now):
                self._pad.cancel_presses()
                self._pad.walking = 0
                self._attack(now, STILL)
            else:
                self._leave_bad_ground(now)
        self._aim(now)

    def _fight(self, now: Situation, runs: Survey) -> None:
        near, far = self._tactics.band(now)
        desired = self._positioning.desired(now, runs, (near, far + self._misjudged))
        dangers = movement.noticed_dangers(now, self._profile.notice_percent, self._seed)
        for danger in dangers:
            if movement.covers(now, danger, now.at) and self._evade(now, danger, desired, runs):
                return
        barred = movement.ways_into(now, dangers)
        self._pad.walking = self._navigator.walk(now.tick, desired, runs, barred)
        goal = self._positioning.out_of_reach
        if goal and now.tick >= self._cross_tick and self._is_free(now):
            self._cross_tick = now.tick + varied(self._rng, FPS)
            self._cross_gap(now, goal)
        else:
            self._attack(now, desired)

    def _attack(self, now: Situation, desired: Vector) -> None:
        if now.tick >= self._rested_tick and not self._pad.is_busy:
            retreating = self._positioning.is_retreating(now)
            if move := self._tactics.choose(now, self._misjudged, retreating):
                self._perform(now, move, desired)

    def _is_free(self, now: Situation) -> bool:
        return not (self._pad.is_busy or now.fighter.action)

    def _leave_bad_ground(self, now: Situation) -> None:
        way = navigation.way_to(now, now.at)
        self._pad.cancel_presses()
        self._pad.walking = self._navigator.hurry(now.tick, navigation.nearest_open_way(now, way))
        if way == STILL and self._is_free(now):
            self._cross_gap(now, now.at)

    def _cross_gap(self, now: Situation, goal: Vector) -> None:
        """Stride over a narrow gap, or jump a wide one."""
        for distance in STRIDES:
            for bits in navigation.ways_across(now, goal, distance):
                if navigation.can_stride_over(now, BY_BUTTONS[bits], distance):
                    self._pad.walking = self._navigator.hurry(now.tick, bits)
                    self._crossing_until = now.tick + distance // max(1, now.body.speed) - 1
                    return
        jump = self._tactics.ready_for(now, "escape", FPS)
        if jump and (ways := navigation.ways_across(now, goal, self._analyses[jump.id].jump)):
            self._perform(now, jump, BY_BUTTONS[ways[0]])
            self._pad.walking, self._crossing_until = 0, self._aimed_until

    def _evade(self, now: Situation, danger: Danger, desired: Vector, runs: Survey) -> bool:
        """Parry, step aside or dodge. False if there is nothing to be done."""
        frames_left = danger.frames_left
        if now.body.traits & GUARDED or now.body.invulnerable_until >= now.tick + frames_left:
            return False
        is_imminent = frames_left <= movement.DODGE_LEAD_FRAMES
        ways = navigation.ways_by_angle(BY_BUTTONS.get(self._navigator.held, desired))
        way, button = movement.way_out(now, danger, ways, runs), 0
        if is_imminent and (parry := self._tactics.ready_for(now, "guard", frames_left)):
            self._pad.cancel_presses()
            self._pad.perform(parry)
            return True
        if not way and movement.can_dodge(now) and "dodge" not in self._profile.never:
            way, button = movement.way_to_dodge(ways, runs), buttons.A if is_imminent else 0
        if way:
            self._pad.cancel_presses()
            self._pad.press(button)
            self._pad.walking = self._navigator.hurry(now.tick, way)
        return bool(way)

    def _perform(self, now: Situation, move: Move, escape: Vector) -> None:
        rng, profile = self._rng, self._profile
        self._move, self._escape, self._miss_degrees = move, escape, 0
        lead_frames = self._pad.perform(move) + move.startup_frames
        self._aimed_until = now.tick + lead_frames + 1
        if profile.pause_percent:
            frames = lead_frames + move.recovery_frames
            pause_frames = varied(rng, frames * profile.pause_percent // 100)
            self._rested_tick = now.tick + frames + pause_frames
        if move.bot_tactic == "heal":
            self._positioning.rest(now, HEALING_FRAMES)
        elif move.bot_tactic == "attack":
            if self._misjudged:
                self._miss_degrees = rng.between(*MISS_DEGREES) * rng.pick((-1, 1))
            self._misjudged = self._misjudge()

    def _misjudge(self) -> int:
        """How much too far away the next attack will be made. A poor one is also poorly aimed."""
        return 0 if self._rng.chance(self._profile.accuracy_percent) else MISJUDGED_GAP

    def _aim(self, now: Situation) -> None:
        """The target lock aims. The stick only acquires a lock, leads a shot or adds an error."""
        move, target, way = self._move, now.target, None
        speed = self._analyses[move.id].shot_speed if move else 0
        if move and move.bot_tactic == "escape" and self._escape != STILL:
            way = self._escape
        elif target and self._profile.is_advanced and speed:
            way = _lead(now, target, speed)
        elif target and (self._miss_degrees or now.fighter.target == NOBODY):
            way = target.toward
        self._pad.aim(way, self._miss_degrees)


def _lead(now: Situation, target: SeenTarget, shot_speed: int) -> Vector:
    """The direction in which a shot meets the target, if that keeps walking."""
    frames, (step_x, step_y) = target.gap // shot_speed, target.seen.step
    x, y = target.at[0] + step_x * frames, target.at[1] + step_y * frames
    return direction(x - now.at[0], y - now.at[1])
