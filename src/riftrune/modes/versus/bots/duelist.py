"""A duelling bot's decisions in a fight: evade, keep its range, cross gaps, attack and aim."""

from collections.abc import Sequence
from typing import Final

from riftrune.bots import edges, evasion, hazards, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.elements import bridging_element, punishes
from riftrune.bots.evasion import Danger
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.move_timing import EARLY_FRAMES
from riftrune.bots.movement import Positioning
from riftrune.bots.navigation import STILL, Navigator, Survey
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.tactics import Tactics
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.elements.surfaces import MAKER_GRACE_FRAMES
from riftrune.sim.fighter import bursts, charging
from riftrune.sim.fighter.controls import BUFFER_FRAMES
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, direction
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND, GUARDED, HELPLESS
from riftrune.sim.units import FPS, ONE, TILE

MISJUDGED_GAP: Final = TILE * 5 // 4
MISS_DEGREES: Final = (20, 45)
HEALING_FRAMES: Final = 4 * FPS
BURST_DAMAGE: Final = 30 * ONE  # after so much, a string is as good as over
BURST_GAP: Final = TILE * 7 // 2
BREAK_AWAY_GAP: Final = TILE * 7 // 2
HURT_FRAMES: Final = 40
_WAY_NUMBER: Final = {bits: number for number, bits in enumerate(BY_BUTTONS)}
STRIDES: Final = (TILE * 3 // 2, TILE * 9 // 4)


class Duelist:
    def __init__(self, catalog: Catalog, profile: BotProfile, rng: Rng, pad: ButtonOutput) -> None:
        self._profile = profile
        self._rng = rng
        self._pad = pad
        self._analyses = move_analysis_of(catalog)
        self._navigator = Navigator(is_nimble=profile.is_advanced)
        self._positioning = Positioning(profile, rng)
        self._reading = FoeReading()
        self._tactics = Tactics(catalog, profile, rng, self._reading)
        self._seed = rng.draw()
        self._misjudged = self._misjudge()
        self._rested_tick = 0
        self._aimed_until = 0
        self._crossing_until = 0
        self._cross_tick = 0
        self._answer_until = 0
        self._unharmed_until = 0
        self._is_way_clear = False
        self._desired: Vector = STILL
        self._costs: Sequence[int] = navigation.FREE  # of the floor around it
        self._keeps_head = True  # over an edge
        may_charge = profile.is_advanced and "charge" not in profile.never
        self._bridging = bridging_element(catalog) if may_charge else ""
        self._move: Move | None = None
        self._miss_degrees = 0
        self._escape: Vector = STILL

    def decide(self, now: Situation) -> None:
        """Set the pad for the next few frames."""
        if now.tick >= self._aimed_until:
            self._move, self._miss_degrees = None, 0
        if now.body.hitstun_frames:
            self._crossing_until = 0
            self._tactics.back_off(now)
        if len(now.observation.opponents) > 1 and self._profile.is_advanced:
            self._reading.see_through_decoy(now)
        self._reading.watch(now)
        if not now.target and self._profile.is_advanced:
            now.target = self._reading.guess(now)
        if self._wants_burst(now):
            self._pad.cancel_presses()
            self._pad.press(buttons.R | buttons.A)
            self._rested_tick = now.tick
        elif now.fighter.edge_frames:
            self._get_back(now)
        elif not now.fighter.dodge_frames and now.tick >= self._crossing_until:
            if self._may_walk_on(now):
                self._attack(now, self._desired)
            elif navigation.is_safe(now, now.at):
                self._fight(now, navigation.survey(now, now.at))
            elif navigation.is_stranded(now):
                self._pad.cancel_presses()
                self._pad.walking = 0
                self._attack(now, STILL)
            else:
                self._leave_bad_ground(now)
        self._aim(now)

    def _wants_burst(self, now: Situation) -> bool:
        """Once it has seen the hit: if a spell is coming, or the string is already long."""
        fighter, body, target = now.fighter, now.body, now.target
        if not (fighter.string_hits and target and target.gap < BURST_GAP):
            return False
        has_seen = now.observation.tick >= fighter.string_tick or fighter.string_hits > 1
        has_seen &= fighter.string_damage < BURST_DAMAGE
        is_grave = target.seen.is_casting or fighter.string_hits > 1 or body.traits & HELPLESS
        if not (has_seen and is_grave and bursts.is_possible(fighter, body)):
            return False
        return "dodge" not in self._profile.never and self._is_skilled_for(fighter.string_tick)

    def _is_skilled_for(self, occasion: int) -> bool:
        """The answer stays the same for as long as the occasion lasts."""
        percent = self._profile.skill_percent
        if self._profile.is_advanced and self._reading.recklessness:  # such a foe is easy to read
            percent += (100 - percent) * self._reading.recklessness // 100
        return Rng(self._seed + ~occasion).chance(percent)

    def _get_back(self, now: Situation) -> None:
        """From over an edge: dodge if that reaches the floor, else jump, else lay a bridge."""
        pad, fighter, profile = self._pad, now.fighter, self._profile
        pad.walking = self._navigator.hurry(now.tick, 0)
        if not edges.has_noticed_fall(fighter, profile.reaction_frames):
            pad.cancel_presses()
            self._keeps_head = self._rng.chance(profile.recovery_percent)
        elif not self._keeps_head or pad.is_busy or fighter.action or fighter.dodge_frames:
            return
        elif edges.can_dodge_back(now) and "dodge" not in profile.never:
            pad.press(buttons.A)
        elif now.body.hitstun_frames >= MODE_FRAMES:
            return
        elif self._is_bridge_charged(now) and (spell := self._tactics.spender(now)):
            self._perform(now, spell, (now.body.face_x, now.body.face_y))
        elif (jump := self._tactics.ready_for(now, "escape", FPS)) and self._can_jump_back(
            now, jump
        ):
            self._perform(now, jump, (now.body.face_x, now.body.face_y))
        elif self._bridging and self._tactics.spender(now):
            pad.charge(self._bridging)

    def _is_bridge_charged(self, now: Situation) -> bool:
        return bool(self._bridging) and now.fighter.charge == self._bridging

    def _can_jump_back(self, now: Situation, jump: Move) -> bool:
        facing = now.body.face_x, now.body.face_y
        return navigation.is_safe(now, along(now.at, facing, self._analyses[jump.id].jump))

    def _may_walk_on(self, now: Situation) -> bool:
        """Far from any danger, it steers at every other decision only, which saves time."""
        is_clear, self._is_way_clear = self._is_way_clear, False
        is_near = now.target and now.target.gap < BREAK_AWAY_GAP
        return is_clear and not (is_near or now.observation.threats or now.body.hitstun_frames)

    def _fight(self, now: Situation, runs: Survey) -> None:
        near, far = self._tactics.band(now)
        desired = self._positioning.desired(now, runs, (near, far + self._misjudged))
        notice_percent = self._profile.notice_percent
        if self._profile.is_advanced and self._reading.is_alert(now):
            notice_percent += (100 - notice_percent) * 3 // 4
        dangers = evasion.noticed_dangers(now, notice_percent, self._seed)
        self._costs = self._floor_costs(now)
        for danger in dangers:
            if evasion.covers(now, danger, now.at) and self._evade(now, danger, desired, runs):
                return
        if self._break_away(now, runs):
            return
        barred = evasion.ways_into(now, dangers)
        self._pad.walking = self._navigator.walk(now.tick, desired, runs, barred, self._costs)
        goal, way = self._positioning.out_of_reach, self._pad.walking
        if desired != STILL and self._profile.is_advanced:
            wanted = navigation.nearest_way(desired)
            if abs(runs[wanted]) < TILE or self._leads_into_harm(wanted):
                self._positioning.turn_round(now)
        is_open = abs(runs[way]) > 2 * TILE if way else desired == STILL
        self._is_way_clear, self._desired = is_open and not self._leads_into_harm(way), desired
        if goal and now.tick >= self._cross_tick and self._is_free(now):
            self._cross_tick = now.tick + varied(self._rng, FPS)
            self._cross_gap(now, goal)
        else:
            self._attack(now, desired)

    def _floor_costs(self, now: Situation) -> Sequence[int]:
        if "surfaces" in self._profile.never or now.tick < self._unharmed_until:
            return navigation.FREE
        is_wary = self._profile.is_advanced
        costs = hazards.costs_around(now.world, now.at, now.observation.tick, is_wary)
        return navigation.FREE if costs is None else costs.tolist()

    def _ways_from(self, desired: Vector) -> list[int]:
        """The directions, nearest to `desired` first, but those into harm last."""
        ways = navigation.ways_by_angle(desired)
        return sorted(ways, key=self._leads_into_harm) if any(self._costs) else ways

    def _leads_into_harm(self, bits: int) -> bool:
        return bool(bits) and self._costs[_WAY_NUMBER[bits]] > hazards.HARM_COST // 8

    def _break_away(self, now: Situation, runs: Survey) -> bool:
        """Dodge out of the reach of a foe who has the upper hand, before the blow shows."""
        target, tick = now.target, now.tick
        if not (target and self._profile.is_advanced and target.gap < BREAK_AWAY_GAP):
            return False
        if now.fighter.cancel_frames > MODE_FRAMES or (
            self._pad.is_busy and now.fighter.cancel_frames
        ):
            return False  # it has just landed a hit
        seen = target.seen
        is_pressed = seen.is_casting and seen.open_until <= seen.tick
        is_pressed |= seen.open_until > seen.tick and now.fighter.weapon_cooldown > EARLY_FRAMES
        is_pressed |= seen.guarded or target.is_guess or bool(now.body.traits & BLIND)
        is_hurt = (
            tick - now.body.hurt_tick < HURT_FRAMES
            and now.fighter.string_tick == now.body.hurt_tick
        )
        has_whiffed = now.fighter.action and not now.fighter.cancel_frames
        if (
            not (is_pressed or is_hurt or has_whiffed)
            or max(seen.stunned_until, self._aimed_until) > tick
        ):
            return False
        may_dodge = evasion.can_dodge(now) and "dodge" not in self._profile.never
        if not (may_dodge and self._is_skilled_for(tick // HURT_FRAMES)):
            return False
        ways = self._ways_from((-target.toward[0], -target.toward[1]))[:5]
        if way := evasion.way_to_dodge([bits for bits in ways if runs[bits] > 2 * TILE], runs):
            self._pad.cancel_presses()
            self._pad.press(buttons.A)
            self._pad.walking = self._navigator.hurry(tick, way)
        return bool(way)

    def _attack(self, now: Situation, desired: Vector) -> None:
        if self._pad.is_busy:
            return
        may_cancel = now.fighter.cancel_frames and self._profile.is_advanced
        is_confirmed = may_cancel and self._is_skilled_for(self._aimed_until)
        if is_confirmed and (spell := self._tactics.follow_up(now)):
            self._perform(now, spell, desired)
            self._miss_degrees = 0
        is_resting = now.tick < self._rested_tick and not self._tactics.is_guarding_edge(now)
        if is_resting or self._pad.is_busy:
            return
        retreating = self._positioning.is_retreating(now)
        if element := self._tactics.plan_elements(now):
            self._pad.charge(element)
        elif move := self._tactics.choose(now, self._misjudged, retreating):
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
        if now.tick < self._answer_until:
            return True
        if now.body.traits & GUARDED or now.body.invulnerable_until >= now.tick + frames_left:
            return False
        if self._answer(now, danger):
            return True
        is_imminent = frames_left <= evasion.DODGE_LEAD_FRAMES
        ways = self._ways_from(BY_BUTTONS.get(self._navigator.held, desired))
        way, button = evasion.way_out(now, danger, ways, runs), 0
        if is_imminent and (parry := self._tactics.ready_for(now, "guard", frames_left)):
            self._pad.cancel_presses()
            self._pad.perform(parry)
            self._answer_until = self._aimed_until = now.tick + frames_left + 1
            return True
        if (
            not way
            and evasion.can_dodge(now, min(frames_left - 1, BUFFER_FRAMES))
            and "dodge" not in self._profile.never
        ):
            way, button = evasion.way_to_dodge(ways, runs), buttons.A if is_imminent else 0
        if way:
            if self._pad.is_busy and not now.fighter.action:
                self._rested_tick = now.tick  # the move that it would have rested from is off
            self._pad.cancel_presses()
            self._pad.press(button)
            self._pad.walking = self._navigator.hurry(now.tick, way)
        return bool(way)

    def _answer(self, now: Situation, danger: Danger) -> bool:
        """Stand and meet an attack: with a guard that punishes it, or a shot with a shot."""
        threat, charge, move = danger.threat, now.fighter.charge, None
        if self._pad.is_busy or not self._is_skilled_for(threat.id):
            return False
        if charge and punishes(now.world.catalog, charge):
            move = self._tactics.ready_for(now, "guard", danger.frames_left - 1)
        if not move and threat.speed and not threat.is_aiming and threat.id % 2:
            move = self._tactics.counter_shot(now, threat.rank, danger.frames_left - 1)
        if move:
            self._perform(now, move, direction(-threat.shape.dx, -threat.shape.dy))
            is_guard = move.bot_tactic == "guard" and move.kind == "spell"
            self._answer_until = now.tick + danger.frames_left if is_guard else self._aimed_until
            self._pad.walking = self._navigator.hurry(now.tick, 0)
        return bool(move)

    def _perform(self, now: Situation, move: Move, escape: Vector) -> None:
        rng, profile = self._rng, self._profile
        self._move, self._escape, self._miss_degrees = move, escape, 0
        stands = self._leads_into_harm(self._pad.walking)  # a motion would carry the walk on
        lead_frames = self._pad.perform(move, stands) + move.startup_frames
        self._aimed_until = now.tick + lead_frames + 1
        if move.bot_tactic != "attack" and charging.charge_for(now.fighter, move):
            # It will stand amid its own surface, which spares it for long enough to walk out.
            self._unharmed_until = self._aimed_until + MAKER_GRACE_FRAMES * 2 // 3
        if profile.pause_percent:
            frames = lead_frames + move.recovery_frames
            pause_frames = varied(rng, frames * profile.pause_percent // 100)
            if profile.skill_percent:  # it does not let up on a foe who never sidesteps
                pause_frames -= pause_frames * self._reading.recklessness // 100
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
        is_own_way = move and (move.bot_tactic == "escape" or now.tick < self._answer_until)
        if is_own_way and self._escape != STILL:
            way = self._escape
        elif target and self._profile.is_advanced and speed:
            way = _lead(now, target, speed)
        elif target and (self._miss_degrees or now.fighter.target != target.seen.body):
            way = target.toward
        self._pad.aim(way, self._miss_degrees)


def _lead(now: Situation, target: SeenTarget, shot_speed: int) -> Vector:
    """The direction in which a shot meets the target, if that keeps walking."""
    frames, (step_x, step_y) = target.gap // shot_speed, target.seen.step
    x, y = target.at[0] + step_x * frames, target.at[1] + step_y * frames
    return direction(x - now.at[0], y - now.at[1])
