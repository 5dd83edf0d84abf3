"""Chooses whether a duelling bot makes a move now, and draws one by its score."""

from typing import Final

from riftrune.bots import nodes
from riftrune.bots.charge_planning import ChargePlanner
from riftrune.bots.elements import ElementWorth
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.move_scores import CLOSE_GAP, GUARD_SCORE, QUICK_FRAMES, SAFE_GAP, MoveScorer
from riftrune.bots.move_timing import (
    EARLY_FRAMES,
    castable,
    closing_speed,
    reaches,
    weapon_moves,
)
from riftrune.bots.perception import SIGHT_RANGE, SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.repertoire import Repertoire
from riftrune.bots.stance import LONGEST_STANCE, Stance
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.fighter import cancels, magic
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED

# The chance in percent that a bot attacks at one decision with nothing to punish.
POKE_PERCENT: Final = 5
EAGER_PERCENT: Final = 30  # for a bot that is not advanced, which waits for no opening


class Tactics:
    def __init__(
        self, catalog: Catalog, profile: BotProfile, rng: Rng, reading: FoeReading
    ) -> None:
        self.repertoire = Repertoire(catalog, profile)
        self.stance = Stance(profile, rng, reading, self.repertoire)
        self.charges = ChargePlanner(profile, rng, reading, self.repertoire)
        self._scorer = MoveScorer(catalog, profile, reading, self.stance)
        self._analyses = move_analysis_of(catalog)
        self._profile = profile
        self._rng = rng
        self._reading = reading

    def choose(self, now: Situation, misjudged: int, retreating: bool) -> Move | None:
        """A move by its score, or none. The target seems `misjudged` nearer than it is."""
        if now.busy_frames >= MODE_FRAMES or self._keeps_shield(now):
            return None
        target, is_poke = now.target, self._rng.chance(self._poke_percent(now))
        is_poke = is_poke and not self._would_trade(now)
        if not (is_poke or (target and self._is_opening(now, target, misjudged))):
            return None
        gap = target.gap if target else SIGHT_RANGE
        # It strikes where a foe who is walking in will be.
        closing = closing_speed(target) if target and self._profile.is_advanced else 0
        spells = [
            s
            for s in (() if now.fighter.magic_locked else self.repertoire.spells)
            if s.bot_range[0]
            <= gap
            <= s.bot_range[1] + misjudged + closing * (MODE_FRAMES + s.startup_frames) // 2
        ]
        attacks = [
            a
            for a in weapon_moves(now, self._profile)
            if reaches(now, a, gap, misjudged + closing * a.startup_frames)
        ]
        if not (moves := attacks + castable(now, spells)):
            return None
        options, worth = [], None
        for move in moves:
            if move.bot_tactic != "attack" and not nodes.makes_an_attack_of(now, move):
                options.append(
                    (move, self._scorer.trick_score(now, move, retreating) if is_poke else 0)
                )
            elif target and (chance := self._scorer.chance_to_hit(now, target, move, is_poke)):
                worth = worth or ElementWorth(now, target, self._profile.minds_floor)
                options.append((move, chance * self._scorer.worth_of(now, move, worth)))
        chosen = self._rng.pick_weighted(options, GUARD_SCORE)
        if chosen:
            self.stance.note_choice(now, chosen)
        return chosen

    def follow_up(self, now: Situation) -> Move | None:
        """A spell that would land in the hitstun of the weapon hit that the bot has just made."""
        target, fighter = now.target, now.fighter
        if not target or fighter.cancel_frames < MODE_FRAMES or fighter.magic_locked:
            return None
        victim = now.world.bodies.at[fighter.cancel_target]
        if victim.hitstun_frames <= MODE_FRAMES:
            return None
        frames = victim.hitstun_frames + cancels.EXTRA_HITSTUN_FRAMES - MODE_FRAMES
        gap = now.gap_to((victim.x + victim.push_x, victim.y + victim.push_y))
        worth = ElementWorth(now, target, self._profile.minds_floor)
        options: list[tuple[Move, int]] = [
            (spell, self._scorer.worth_of(now, spell, worth))
            for spell in self.repertoire.attack_spells
            if gap <= spell.bot_range[1]
            and self._analyses[spell.id].frames_to(gap) <= frames
            and not magic.refusal(fighter, spell)
        ]
        return self._rng.pick_weighted(options)

    def _poke_percent(self, now: Situation) -> int:
        if self.stance.is_guarding_edge(now) or self.stance.is_rushed(now):
            return 100
        if not self._profile.is_advanced or now.tick < self.charges.payoff_until:
            return EAGER_PERCENT + self._reading.recklessness * bool(self._profile.skill_percent)
        # A foe who walks into surfaces is worth a shot that misses.
        is_paving = now.fighter.charge and self._reading.is_heedless
        return POKE_PERCENT * (3 if is_paving else 1) + self._reading.recklessness

    def _keeps_shield(self, now: Situation) -> bool:
        """Whether a foe is about to run into a shield that an attack would end."""
        target = now.target
        if not (target and now.body.traits & GUARDED and self._reading.recklessness):
            return False
        is_coming = target.gap < SAFE_GAP and target.seen.stunned_until <= now.tick
        return is_coming and any(s.ends_on_attack for s in now.world.catalog.statuses_of(now.body))

    def _would_trade(self, now: Situation) -> bool:
        """Whether the foe is drawing a spell that would catch the bot in a move of its own."""
        target = now.target
        if not (target and self._profile.is_advanced and target.in_line):
            return False
        is_drawing = target.seen.is_casting and target.seen.open_until <= target.seen.tick
        is_safe = now.body.traits & GUARDED or target.seen.is_over_edge
        return is_drawing and target.gap < LONGEST_STANCE and not is_safe

    def _is_opening(self, now: Situation, target: SeenTarget, misjudged: int) -> bool:
        is_open = self._profile.is_advanced and target.seen.open_until > now.tick + EARLY_FRAMES
        lead = closing_speed(target) * QUICK_FRAMES * self._profile.is_advanced
        reach = min(self.stance.weapon_band[1], CLOSE_GAP) + misjudged + lead
        return (is_open and target.in_line) or target.gap <= reach
