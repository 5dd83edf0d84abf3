"""An episode in the Arena: one round with one life, and its rewards."""

from typing import Final

from riftrune.content.loader import built_in_catalog
from riftrune.env.agent import Agent
from riftrune.env.episode import Episode, Info, Result
from riftrune.env.layout import FIELDS
from riftrune.env.observations import Observer
from riftrune.env.options import EnvOptions, Opponent
from riftrune.env.policy import Policy
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import events
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import World

LONGEST_FRAMES: Final = 3 * 60 * FPS
_FULL_HEALTH: Final = 100 * ONE


class ArenaEpisode(Episode):
    fields = FIELDS
    observer_type = Observer

    def __init__(self, options: EnvOptions, seed: int) -> None:
        super().__init__(options, seed)
        self.opponents = {
            seat: Agent(one, self.world, seat, seed)
            if isinstance(one, Policy)
            else Bot(seat, one, seed)
            for seat, one in self._seated_opponents().items()
        }

    def attach(self) -> None:
        super().attach()
        self._state, self._arena = arena_of(self.world).state, arena_of(self.world).setup.arena
        self._bodies = [self.world.bodies.at[seat] for seat in self._fighters]
        self._health = [body.hp for body in self._bodies]  # when the step began
        self._dealt = [0] * len(self._bodies)  # in this step

    def info_for(self, seat: int) -> Info:
        return {"seat": seat, "arena": self._arena}

    def _seated_opponents(self) -> dict[int, Opponent]:
        others = (seat for seat in range(self.options.players) if seat not in self.seats)
        return dict(zip(others, self.options.opponents, strict=True))

    def _new_world(self) -> World:
        catalog, options, picker = built_in_catalog(), self.options, Rng(self.seed)
        weapons = [
            options.weapon or picker.pick(list(catalog.weapons)) for _ in range(options.players)
        ]
        for seat, opponent in self._seated_opponents().items():
            if isinstance(opponent, Policy) and opponent.weapon:
                weapons[seat] = opponent.weapon
        setup = ArenaSetup(
            entrants=tuple(Entrant(weapon=weapon) for weapon in weapons),
            arena=options.arena or picker.pick(list(catalog.plain_arenas)),
            seed=self.seed,
            best_of=1,
            skip_countdown=True,
        )
        return new_match(catalog, setup)

    def _advance(self, inputs: list[int]) -> None:
        self._health_left = [body.hp for body in self._bodies]  # after the events so far
        for _ in self._frames:
            self._play_buttons(inputs)
            if self._state.phase != "combat":
                break

    def _note(self, event: events.Event) -> None:
        """Only the health that a foe really loses counts as damage dealt."""
        super()._note(event)
        match event:
            case events.Hit(player, target, damage) | events.Hurt(player, target, damage):
                if target in self._fighters:
                    taken = max(0, min(damage, self._health_left[target] - self._bodies[target].hp))
                    self._health_left[target] -= taken
                    if player not in (NOBODY, target):
                        self._pay(player, taken)
            case events.Healed(target, amount) if target in self._fighters:
                self._health_left[target] += amount

    def _pay(self, seat: int, damage: int) -> None:
        """No more than the foes began with, or letting them heal would pay better than a win."""
        most = _FULL_HEALTH * (self.options.players - 1)
        damage = max(0, min(damage, most - self.paid_damage[seat]))
        self.paid_damage[seat] += damage
        self._dealt[seat] += damage

    def _result_for(self, seat: int) -> Result:
        state, hp = self._state, self._bodies[seat].hp
        damage, health = self._dealt[seat] / _FULL_HEALTH, (hp - self._health[seat]) / _FULL_HEALTH
        self._dealt[seat], self._health[seat] = 0, hp
        parts = {"damage": damage, "health": health, "outcome": 0.0}
        info: Info = {"seat": seat, "arena": self._arena, "reward_parts": parts}
        if state.standings[seat].lives and state.phase == "combat":
            if state.phase_frames < LONGEST_FRAMES:
                return damage + health, False, False, info
            return damage + health, False, True, info | {"won": False}
        info["won"] = won = state.round_winner == seat
        parts["outcome"] = outcome = 1.0 if won else -1.0
        return damage + health + outcome, True, False, info
