"""The moves that a duelling bot knows, and which of them is ready for a purpose."""

from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import known_spells, move_analysis_of
from riftrune.bots.move_timing import (
    castable,
    input_frames,
    weapon_moves,
)
from riftrune.bots.perception import Situation
from riftrune.sim.combat.projectiles import rank_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Tactic
from riftrune.sim.fighter import charging


class Repertoire:
    def __init__(self, catalog: Catalog, profile: BotProfile) -> None:
        self._profile = profile
        self._analyses = move_analysis_of(catalog)
        self.spells = known_spells(catalog, profile)
        self.attack_spells = [spell for spell in self.spells if spell.bot_tactic == "attack"]

    def ready_for(self, now: Situation, tactic: Tactic, within_frames: int) -> Move | None:
        """A move with this tactic that would take effect in time."""
        spells = [spell for spell in self.spells if spell.bot_tactic == tactic]
        for move in weapon_moves(now, self._profile) + castable(now, spells):
            if (
                move.bot_tactic == tactic
                and input_frames(move) + move.startup_frames <= within_frames
            ):
                return move
        return None

    def spender(self, now: Situation) -> Move | None:
        """The quickest spell that would spend a charge."""
        spells = [spell for spell in self.spells if charging.can_spend(spell)]
        return min(castable(now, spells), key=lambda spell: spell.startup_frames, default=None)

    def counter_shot(self, now: Situation, rank: int, within_frames: int) -> Move | None:
        """A shot that would be in the air in time, and strong enough to stop one of this rank."""
        is_perfect = self._profile.combos == "perfect"
        for move in weapon_moves(now, self._profile) + castable(now, self.attack_spells):
            analysis = self._analyses[move.id]
            own_rank = rank_of(move, analysis.hit, is_perfect and move.kind == "spell")
            is_in_time = input_frames(move) + analysis.windup_frames < within_frames
            if analysis.shot_speed and is_in_time and own_rank >= rank:
                return move
        return None
