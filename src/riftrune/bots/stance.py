"""The range at which a duelling bot wants to fight: its weapon's, a spell's, or out of reach."""

from typing import Final

from riftrune.bots.edges import RingOut
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_timing import (
    closing_speed,
    weapon_range,
)
from riftrune.bots.perception import Situation
from riftrune.bots.reading import FoeReading
from riftrune.bots.repertoire import Repertoire
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND
from riftrune.sim.units import FPS, TILE

EDGE_FRAMES: Final = 9  # between two looks for an edge behind the foe
GUARDING_PUSH: Final = TILE * 5 // 2
STYLE_FRAMES: Final = 2 * FPS
SPELLCASTING_PERCENT: Final = {"none": 0, "simple": 45, "all": 70, "perfect": 70}
LONGEST_STANCE: Final = 8 * TILE
WARY_BAND: Final = 5 * TILE, 7 * TILE
WARY_FRAMES: Final = FPS


class Stance:
    def __init__(
        self, profile: BotProfile, rng: Rng, reading: FoeReading, repertoire: Repertoire
    ) -> None:
        self.favourite: Spell | None = None  # while it has one, the bot fights as a mage
        self.weapon_band = 0, 0
        self._profile = profile
        self._rng = rng
        self._reading = reading
        self._repertoire = repertoire
        self._style_until = self._wary_until = self._edge_tick = 0
        self._is_at_edge = False

    def back_off(self, now: Situation) -> None:
        """End an exchange, and keep out of the foe's reach for a moment."""
        if self._profile.is_advanced:
            self._wary_until = now.tick + varied(self._rng, WARY_FRAMES)

    def band(self, now: Situation) -> tuple[int, int]:
        """The distances at which the bot wants to fight: a spell's, or its weapon's."""
        if now.tick >= self._style_until:
            self._choose_style(now)
        seen = now.target and now.target.seen
        is_open = seen and (seen.stunned_until > now.tick or self._is_at_edge)
        is_untouchable = now.target and (now.target.is_guess or now.target.seen.guarded)
        is_pressed = is_untouchable or self._reading.expects_spell(now) or now.body.traits & BLIND
        if (
            self._profile.is_advanced
            and not is_open
            and (is_pressed or now.tick < self._wary_until)
        ):
            return WARY_BAND
        if self.is_rushed(now):
            return WARY_BAND
        if self.favourite and not (now.fighter.magic_locked or self._is_at_edge):
            return _band_of(*self.favourite.bot_range)
        return self.weapon_band

    def is_rushed(self, now: Situation) -> bool:
        """Whether the foe runs straight in, so that walking toward them would gain nothing."""
        target = now.target
        if not (target and self._profile.skill_percent):
            return False
        if target.is_guess or not self._reading.recklessness:
            return target.is_guess and target.gap < WARY_BAND[0]
        return 2 * closing_speed(target) > now.body.speed and target.gap < WARY_BAND[1]

    def is_guarding_edge(self, now: Situation) -> bool:
        """Whether the foe is over an edge, or one push from it."""
        if not (now.target and self._profile.is_advanced):
            return False
        if now.tick >= self._edge_tick:
            self._edge_tick = now.tick + EDGE_FRAMES
            self._is_at_edge = RingOut(now, now.target).worth_of(GUARDING_PUSH) > 0
        return self._is_at_edge or now.target.seen.is_over_edge

    def note_choice(self, now: Situation, move: Move) -> None:
        """Once it has cast its favourite, the bot picks a style anew."""
        if self.favourite and move.id == self.favourite.id:
            self._style_until = now.tick + move.startup_frames + move.recovery_frames

    def _choose_style(self, now: Situation) -> None:
        self._style_until = now.tick + varied(self._rng, STYLE_FRAMES)
        casts = self._rng.chance(SPELLCASTING_PERCENT[self._profile.combos])
        casts |= "swing" in self._profile.never
        spells = self._repertoire.attack_spells
        self.favourite = self._rng.pick(spells) if casts and spells else None
        light = now.world.catalog.weapons[now.fighter.weapon].light
        self.weapon_band = _band_of(*weapon_range(now, light))


def _band_of(near: int, far: int) -> tuple[int, int]:
    far = min(far, LONGEST_STANCE)
    return max(min(near, far - TILE), far * 2 // 3), far
