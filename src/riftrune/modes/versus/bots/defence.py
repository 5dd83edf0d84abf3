"""A duelling bot's answers to attacks: bursts, parries, counter-shots, sidesteps and dodges."""

from typing import Final

from riftrune.bots import evasion
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.elements import punishes
from riftrune.bots.evasion import Danger
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_timing import EARLY_FRAMES
from riftrune.bots.navigation import Survey
from riftrune.bots.perception import Situation
from riftrune.bots.repertoire import Repertoire
from riftrune.bots.skill import Skill
from riftrune.modes.versus.bots.execution import Execution
from riftrune.modes.versus.bots.footwork import Footwork
from riftrune.sim import buttons
from riftrune.sim.fighter import bursts
from riftrune.sim.fighter.controls import BUFFER_FRAMES
from riftrune.sim.geometry import BY_BUTTONS, Vector, direction
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rows import BLIND, GUARDED, HELPLESS
from riftrune.sim.units import ONE, TILE

BURST_DAMAGE: Final = 30 * ONE  # after so much, a string is as good as over
BURST_GAP: Final = TILE * 7 // 2
BREAK_AWAY_GAP: Final = TILE * 7 // 2
HURT_FRAMES: Final = 40


class Defence:
    def __init__(
        self,
        profile: BotProfile,
        pad: ButtonOutput,
        skill: Skill,
        repertoire: Repertoire,
        footwork: Footwork,
        execution: Execution,
    ) -> None:
        self._profile = profile
        self._pad = pad
        self._skill = skill
        self._repertoire = repertoire
        self._footwork = footwork
        self._execution = execution

    def wants_burst(self, now: Situation) -> bool:
        """Once it has seen the hit: if a spell is coming, or the string is already long."""
        fighter, body, target = now.fighter, now.body, now.target
        if not (fighter.string_hits and target and target.gap < BURST_GAP):
            return False
        has_seen = now.observation.tick >= fighter.string_tick or fighter.string_hits > 1
        has_seen &= fighter.string_damage < BURST_DAMAGE
        is_grave = target.seen.is_casting or fighter.string_hits > 1 or body.traits & HELPLESS
        if not (has_seen and is_grave and bursts.is_possible(fighter, body)):
            return False
        return "dodge" not in self._profile.never and self._skill.suffices_for(fighter.string_tick)

    def burst(self, now: Situation) -> None:
        self._pad.cancel_presses()
        self._pad.press(buttons.R | buttons.A)
        self._execution.rested_tick = now.tick

    def break_away(self, now: Situation, runs: Survey) -> bool:
        """Dodge out of the reach of a foe who has the upper hand, before the blow shows."""
        target, tick = now.target, now.tick
        if not (target and target.gap < BREAK_AWAY_GAP):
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
            or max(seen.stunned_until, self._execution.aimed_until) > tick
        ):
            return False
        may_dodge = evasion.can_dodge(now) and "dodge" not in self._profile.never
        if not (may_dodge and self._skill.suffices_for(tick // HURT_FRAMES)):
            return False
        ways = self._footwork.ways_from((-target.toward[0], -target.toward[1]))[:5]
        if way := evasion.way_to_dodge([bits for bits in ways if runs[bits] > 2 * TILE], runs):
            self._pad.cancel_presses()
            self._pad.press(buttons.A)
            self._footwork.hurry(now, way)
        return bool(way)

    def evade(self, now: Situation, danger: Danger, desired: Vector, runs: Survey) -> bool:
        """Parry, step aside or dodge. False if there is nothing to be done."""
        frames_left = danger.frames_left
        if now.tick < self._execution.answer_until:
            return True
        if now.body.traits & GUARDED or now.body.invulnerable_until >= now.tick + frames_left:
            return False
        if self._answer(now, danger):
            return True
        is_imminent = frames_left <= evasion.DODGE_LEAD_FRAMES
        ways = self._footwork.ways_from(BY_BUTTONS.get(self._footwork.held, desired))
        way, button = evasion.way_out(now, danger, ways, runs), 0
        if is_imminent and (parry := self._repertoire.ready_for(now, "guard", frames_left)):
            self._pad.cancel_presses()
            self._pad.perform(parry)
            self._execution.answer_until = self._execution.aimed_until = now.tick + frames_left + 1
            return True
        if (
            not way
            and evasion.can_dodge(now, min(frames_left - 1, BUFFER_FRAMES))
            and "dodge" not in self._profile.never
        ):
            way, button = evasion.way_to_dodge(ways, runs), buttons.A if is_imminent else 0
        if way:
            if self._pad.is_busy and not now.fighter.action:
                self._execution.rested_tick = (
                    now.tick
                )  # the move that it would have rested from is off
            self._pad.cancel_presses()
            self._pad.press(button)
            self._footwork.hurry(now, way)
        return bool(way)

    def _answer(self, now: Situation, danger: Danger) -> bool:
        """Stand and meet an attack: with a guard that punishes it, or a shot with a shot."""
        threat, charge, move = danger.threat, now.fighter.charge, None
        if self._pad.is_busy or not self._skill.suffices_for(threat.id):
            return False
        if charge and punishes(now.world.catalog, charge):
            move = self._repertoire.ready_for(now, "guard", danger.frames_left - 1)
        if not move and threat.speed and not threat.is_aiming and threat.id % 2:
            move = self._repertoire.counter_shot(now, threat.rank, danger.frames_left - 1)
        if move:
            self._execution.perform(now, move, direction(-threat.shape.dx, -threat.shape.dy))
            is_guard = move.bot_tactic == "guard" and move.kind == "spell"
            self._execution.answer_until = (
                now.tick + danger.frames_left if is_guard else self._execution.aimed_until
            )
            self._footwork.hurry(now, 0)
        return bool(move)
