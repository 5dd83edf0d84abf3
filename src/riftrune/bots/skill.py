"""Decides which of its chances a duelling bot takes."""

from riftrune.bots.levels import BotProfile
from riftrune.bots.reading import FoeReading
from riftrune.sim.rng import Rng


class Skill:
    def __init__(self, profile: BotProfile, reading: FoeReading, seed: int) -> None:
        self.seed = seed
        self._profile = profile
        self._reading = reading

    def suffices_for(self, occasion: int) -> bool:
        """The answer stays the same for as long as the occasion lasts."""
        percent = self._profile.skill_percent
        if self._profile.is_advanced or self._profile.answers_mashing:
            # A foe who never sidesteps is easy to read.
            percent += (100 - percent) * self._reading.recklessness // 100
        return Rng(self.seed + ~occasion).chance(percent)
