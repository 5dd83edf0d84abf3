"""An episode of Survival: one run, its rewards, and the steps on which cards are taken."""

from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.engine.inputs import Input
from riftrune.env.episode import Episode, Info, Result
from riftrune.env.layout import SURVIVAL_FIELDS
from riftrune.env.survival_observations import SurvivalObserver
from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.builds.offers import Pick
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.sim import buttons
from riftrune.sim.commands import input_with
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS
from riftrune.sim.world import World

LONGEST_FRAMES: Final = 90 * 60 * FPS
WIN_REWARD: Final = 10.0


class SurvivalEpisode(Episode):
    fields = SURVIVAL_FIELDS
    observer_type = SurvivalObserver

    def attach(self) -> None:
        super().attach()
        self._state = survival_of(self.world).state
        self._totals = {seat: self._totals_of(seat) for seat in self.seats}

    def info_for(self, seat: int) -> Info:
        state, floor = self._state, self.world.state.floors[0]
        offer = tuple(card.key for card in state.survivors[seat].offer)
        return {
            "seat": seat,
            "arena": floor.layout,
            "wave": state.wave,
            "level": state.level,
            "offer": offer,
        }

    def _new_world(self) -> World:
        catalog, options, picker = built_in_catalog(), self.options, Rng(self.seed)
        character = options.character or next(iter(catalog[CHARACTERS]))
        weapons = [options.weapon or picker.pick(list(catalog.weapons)) for _ in self.seats]
        setup = SurvivalSetup(
            entrants=tuple(SurvivalEntrant(weapon=one, character=character) for one in weapons),
            seed=self.seed,
            depth=options.depth,
            wave=options.wave,
            skip_countdown=True,
        )
        return new_run(catalog, setup)

    def _advance(self, inputs: list[int]) -> None:
        mode = survival_of(self.world)
        if mode.is_paused:
            self._take_cards(inputs)
            return
        for _ in self._frames:
            self._play_buttons(inputs)
            if mode.is_paused or self._is_over():
                break

    def _take_cards(self, inputs: list[int]) -> None:
        """Every open offer ends on this step, so that nobody can hold up the run for good."""
        survivors = self._state.survivors
        picks = {
            seat: Pick(_card_for(inputs[seat], len(survivors[seat].offer)))
            for seat in self.seats
            if survivors[seat].offer
        }
        while picks:  # the rules take no pick while they deal the cards
            given: list[Input] = [buttons.AUTO_LOCK] * len(inputs)
            for seat, pick in picks.items():
                given[seat] = input_with(buttons.AUTO_LOCK, pick)
            self._play_frame(given)
            picks = {seat: pick for seat, pick in picks.items() if survivors[seat].offer}

    def _is_over(self) -> bool:
        return self._state.phase == "game_over" or self._state.is_won

    def _totals_of(self, seat: int) -> dict[str, float]:
        """Each part of a reward is the change in one of these."""
        state, body = self._state, self.world.bodies.at[seat]
        return {
            "waves": float(state.waves_cleared),
            "experience": state.level + state.xp / levels.cost_of(state.level),
            "health": body.hp / max(1, body.max_hp),
            "outcome": WIN_REWARD * state.is_won - state.survivors[seat].tally.deaths,
        }

    def _result_for(self, seat: int) -> Result:
        before, now = self._totals[seat], self._totals_of(seat)
        self._totals[seat] = now
        parts = {name: now[name] - before[name] for name in now}
        info = self.info_for(seat) | {"reward_parts": parts}
        terminated = self._is_over()
        truncated = not terminated and self._state.frames >= LONGEST_FRAMES
        if terminated or truncated:
            info["won"] = self._state.is_won
        return sum(parts.values()), terminated, truncated, info


def _card_for(bits: int, count: int) -> int:
    """← takes the first card, → the last, and anything else the middle one."""
    return {buttons.LEFT: 0, buttons.RIGHT: count - 1}.get(bits & buttons.HORIZONTAL, count // 2)
