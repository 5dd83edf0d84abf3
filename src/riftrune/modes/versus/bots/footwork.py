"""Sets a duelling bot's direction buttons, with regard to the surfaces around it."""

from collections.abc import Collection, Sequence
from typing import Final

from riftrune.bots import devices, hazards, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BotProfile
from riftrune.bots.navigation import Navigator, Survey
from riftrune.bots.perception import Situation
from riftrune.sim.geometry import BY_BUTTONS, Vector

_WAY_NUMBER: Final = {bits: number for number, bits in enumerate(BY_BUTTONS)}


class Footwork:
    def __init__(self, profile: BotProfile, pad: ButtonOutput) -> None:
        self.unharmed_until = 0  # its own surface spares it until this tick
        self._profile = profile
        self._pad = pad
        self._navigator = Navigator(is_nimble=profile.is_advanced)
        self._costs: Sequence[int] = navigation.FREE  # of the floor around it
        self._foes = 0  # a bit for each

    @property
    def held(self) -> int:
        return self._navigator.held

    def look_at_floor(self, now: Situation) -> None:
        self._costs = self._floor_costs(now)
        if now.world.state.device_frames:
            self._costs = devices.with_device_costs(now, self._costs)

    def walk(self, now: Situation, desired: Vector, runs: Survey, barred: Collection[int]) -> int:
        """Take the best open direction, and return its buttons."""
        self._pad.walking = self._navigator.walk(now.tick, desired, runs, barred, self._costs)
        return self._pad.walking

    def hurry(self, now: Situation, bits: int) -> None:
        """Take a direction at once."""
        self._pad.walking = self._navigator.hurry(now.tick, bits)

    def ways_from(self, desired: Vector) -> list[int]:
        """The directions, nearest to `desired` first, but those into harm last."""
        ways = navigation.ways_by_angle(desired)
        return sorted(ways, key=self.leads_into_harm) if any(self._costs) else ways

    def leads_into_harm(self, bits: int) -> bool:
        return bool(bits) and self._costs[_WAY_NUMBER[bits]] > hazards.HARM_COST // 8

    def _floor_costs(self, now: Situation) -> Sequence[int]:
        if "surfaces" in self._profile.never or now.tick < self.unharmed_until:
            return navigation.FREE
        if not self._foes:
            bodies, players = now.world.bodies.at, range(len(now.world.state.fighters))
            self._foes = sum(1 << one for one in players if bodies[one].team != now.body.team)
        is_wary = self._profile.is_advanced
        costs = hazards.costs_around(now.world, now.at, now.observation.tick, is_wary, self._foes)
        return navigation.FREE if costs is None else costs.tolist()
