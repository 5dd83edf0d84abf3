"""A duelling bot's decisions in a fight, in their order: defend, keep its range, attack."""

from riftrune.bots import evasion, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_scores import RECKLESS
from riftrune.bots.movement import Positioning
from riftrune.bots.navigation import STILL, Survey
from riftrune.bots.perception import Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.skill import Skill
from riftrune.bots.tactics import Tactics
from riftrune.modes.versus.bots import pursuit
from riftrune.modes.versus.bots.defence import BREAK_AWAY_GAP, Defence
from riftrune.modes.versus.bots.execution import Execution
from riftrune.modes.versus.bots.footwork import Footwork
from riftrune.modes.versus.bots.recovery import Recovery
from riftrune.modes.versus.bots.striker import Striker
from riftrune.modes.versus.rules.objective import Objective
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, TILE


class Duelist:
    def __init__(self, catalog: Catalog, profile: BotProfile, rng: Rng, pad: ButtonOutput) -> None:
        self._profile = profile
        self._rng = rng
        self._pad = pad
        self._reading = reading = FoeReading()
        self._skill = Skill(profile, reading, rng.draw())
        self._tactics = Tactics(catalog, profile, rng, reading)
        self._positioning = Positioning(profile, rng)
        self._footwork = footwork = Footwork(profile, pad)
        self._execution = Execution(
            catalog, profile, rng, pad, footwork, self._positioning, reading
        )
        means = self._tactics.repertoire, footwork, self._execution
        self._defence = Defence(profile, pad, self._skill, *means)
        self._recovery = Recovery(catalog, profile, rng, pad, *means)
        self._cross_tick = 0
        self._is_way_clear = False
        self._desired: Vector = STILL
        self._striker = Striker(catalog, profile, rng)
        self._plays_ball = False
        self.objective: Objective | None = None

    def decide(self, now: Situation) -> None:
        """Set the pad for the next few frames."""
        self._execution.drop_finished_move(now)
        if now.body.hitstun_frames:
            self._recovery.crossing_until = 0
            self._tactics.stance.back_off(now)
        if len(now.observation.opponents) > 1 and self._profile.is_advanced:
            self._reading.see_through_decoy(now)
        self._reading.watch(now)
        if not now.target and self._profile.is_advanced:
            now.target = self._reading.guess(now)
        self._plays_ball = self._striker.takes_over(now, self.objective)
        if self._defence.wants_burst(now):
            self._defence.burst(now)
        elif now.fighter.edge_frames:
            self._recovery.get_back(now)
        elif not now.fighter.dodge_frames and now.tick >= self._recovery.crossing_until:
            if self._may_walk_on(now):
                self._attack(now, self._desired)
            elif navigation.is_safe(now, now.at):
                self._fight(now, navigation.survey(now, now.at))
            elif navigation.is_stranded(now):
                self._pad.cancel_presses()
                self._pad.walking = 0
                self._attack(now, STILL)
            else:
                self._recovery.leave_bad_ground(now)
        if (
            self._plays_ball
            and not now.fighter.edge_frames
            and now.tick >= self._recovery.crossing_until
        ):
            self._pad.aim(self._striker.toward_ball(now))
        else:
            self._execution.aim(now)

    def _may_walk_on(self, now: Situation) -> bool:
        """Far from any danger, it steers at every other decision only, which saves time."""
        is_clear, self._is_way_clear = self._is_way_clear, False
        is_near = now.target and now.target.gap < BREAK_AWAY_GAP
        is_alert = is_near or now.observation.threats or now.body.hitstun_frames or self.objective
        return is_clear and not is_alert

    def _fight(self, now: Situation, runs: Survey) -> None:
        near, far = self._tactics.stance.band(now)
        desired = self._positioning.desired(now, runs, (near, far + self._execution.misjudged))
        if self._plays_ball:
            desired = self._striker.desired(now, self._positioning)
        elif self.objective and self.objective.ball == NOBODY:
            desired = pursuit.way_for(now, self.objective, self._positioning, desired)
        notice_percent = self._profile.notice_percent
        if self._profile.is_advanced and self._reading.is_alert(now):
            notice_percent += (100 - notice_percent) * 3 // 4
        dangers = evasion.noticed_dangers(now, notice_percent, self._skill.seed)
        self._footwork.look_at_floor(now)
        for danger in dangers:
            if evasion.covers(now, danger, now.at) and self._defence.evade(
                now, danger, desired, runs
            ):
                return
        is_mashed = self._profile.answers_mashing and self._reading.recklessness > RECKLESS
        if (self._profile.is_advanced or is_mashed) and self._defence.break_away(now, runs):
            return
        barred = evasion.ways_into(now, dangers)
        goal, way = self._positioning.out_of_reach, self._footwork.walk(now, desired, runs, barred)
        if desired != STILL and self._profile.is_advanced:
            wanted = navigation.nearest_way(desired)
            if abs(runs[wanted]) < TILE or self._footwork.leads_into_harm(wanted):
                self._positioning.turn_round(now)
        is_open = abs(runs[way]) > 2 * TILE if way else desired == STILL
        self._is_way_clear = is_open and not self._footwork.leads_into_harm(way)
        self._desired = desired
        if goal and now.tick >= self._cross_tick and self._execution.is_free(now):
            self._cross_tick = now.tick + varied(self._rng, FPS)
            self._recovery.cross_gap(now, goal)
        else:
            self._attack(now, desired)

    def _attack(self, now: Situation, desired: Vector) -> None:
        if self._pad.is_busy:
            return
        if self._plays_ball and self.objective:
            is_rested = now.tick >= self._execution.rested_tick
            if is_rested and (stroke := self._striker.choose(now, self.objective)):
                self._execution.perform(now, stroke, desired)
            return
        may_cancel = now.fighter.cancel_frames and self._profile.is_advanced
        is_confirmed = may_cancel and self._skill.suffices_for(self._execution.aimed_until)
        if is_confirmed and (spell := self._tactics.follow_up(now)):
            self._execution.perform(now, spell, desired)
            self._execution.aim_true()
        is_resting = (
            now.tick < self._execution.rested_tick
            and not self._tactics.stance.is_guarding_edge(now)
        )
        if is_resting or self._pad.is_busy:
            return
        retreating = self._positioning.is_retreating(now)
        if element := self._tactics.charges.plan(now):
            self._pad.charge(element)
        elif move := self._tactics.choose(now, self._execution.misjudged, retreating):
            self._execution.perform(now, move, desired)
