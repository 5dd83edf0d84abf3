"""Chooses when a duelling bot charges an element, and which."""

from typing import Final

from riftrune.bots.elements import ElementWorth
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_scores import SAFE_GAP, SLOW_FRAMES
from riftrune.bots.move_timing import (
    castable,
)
from riftrune.bots.perception import SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.repertoire import Repertoire
from riftrune.sim.definitions.moves import Move
from riftrune.sim.fighter import charging
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS, TILE

CHARGE_FRAMES: Final = FPS // 3  # between two thoughts of charging
PAYOFF_WORTH: Final = 18  # from here on, a reaction is worth going for at once


class ChargePlanner:
    def __init__(
        self, profile: BotProfile, rng: Rng, reading: FoeReading, repertoire: Repertoire
    ) -> None:
        self.payoff_until = 0  # until this tick, a reaction is worth going for
        self._profile = profile
        self._rng = rng
        self._reading = reading
        self._attack_spells = repertoire.attack_spells
        self._spenders = [spell for spell in self._attack_spells if charging.can_spend(spell)]
        self._charge_tick = 0

    def plan(self, now: Situation) -> str:
        """Look at the floor now and then. Returns an element to charge, or ""."""
        target, fighter, rng = now.target, now.fighter, self._rng
        if now.tick < self._charge_tick or not target or fighter.magic_locked:
            return ""
        self._charge_tick = now.tick + varied(rng, CHARGE_FRAMES)
        if not (self._profile.minds_floor and rng.chance(self._profile.skill_percent)):
            return ""
        worth, own = ElementWorth(now, target, True), self._profile.element
        elements = [own] if own else list(now.world.catalog.elements)
        best = max(elements, key=worth.payoff, default="")
        spenders = [s for s in self._spenders if s.bot_range[1] >= target.gap - TILE]
        if target.in_line and worth.payoff(best) >= PAYOFF_WORTH * (2 if fighter.charge else 1):
            self.payoff_until = now.tick + FPS // 2
            natives = [s for s in castable(now, self._attack_spells) if s.element == best]
            if best == fighter.charge or any(self._is_quick_way(now, s, target) for s in natives):
                return ""
        elif fighter.charge or not rng.chance(self._profile.skill_percent):
            return ""
        else:
            power = self._profile.skill_percent // 25  # the more skill, the less whim
            habits = self._reading.is_heedless, self._reading.recklessness
            weights = [(name, max(1, worth.of_charge(name, *habits)) ** power) for name in elements]
            best = rng.pick_weighted(weights) or ""
        is_safe = target.gap > SAFE_GAP or target.seen.open_until > now.tick + FPS // 4
        return best if is_safe and spenders and "charge" not in self._profile.never else ""

    def _is_quick_way(self, now: Situation, spell: Move, target: SeenTarget) -> bool:
        """Whether a spell would bring its own element to the target as soon as a charged one."""
        is_plain = not (now.fighter.charge and charging.can_spend(spell))
        is_in_range = spell.bot_range[0] <= target.gap <= spell.bot_range[1]
        return is_plain and is_in_range and spell.startup_frames <= SLOW_FRAMES
