"""An Arena match as pictures: a fight between players, with a score and an end to each round."""

from collections.abc import Sequence

from riftrune.modes.arena.rules.events import RoundEnded
from riftrune.modes.arena.view.hud import ArenaHud
from riftrune.modes.versus.view.view import VersusView
from riftrune.presentation.feedback import SLOW_MOTION, Rumble
from riftrune.sim.events import Event
from riftrune.sim.world import World


class ArenaView(VersusView):
    _hud_type = ArenaHud

    def observe(self, world: World, events: Sequence[Event]) -> list[Rumble]:
        for event in events:
            if isinstance(event, RoundEnded) and not event.timed_out:
                self._feedback.slow_down(SLOW_MOTION if event.ends_match else 0.0)
        return super().observe(world, events)
