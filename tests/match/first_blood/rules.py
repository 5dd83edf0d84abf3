"""Whoever lands the first hit on another fighter wins."""

from riftrune.modes.versus.rules.rounds import VersusMode
from riftrune.modes.versus.rules.state import VersusSetup, VersusState
from riftrune.sim.events import Event, Hit
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import NOBODY


class FirstBloodSetup(VersusSetup, frozen=True, kw_only=True, tag="first_blood"):
    skip_countdown: bool = True


class BloodDrawn(Event, frozen=True):
    player: int


class FirstBloodState(VersusState):
    winner: int = NOBODY


class FirstBlood(VersusMode):
    def __init__(self, setup):
        super().__init__(setup, FirstBloodState)

    def advance(self, world, inputs):
        if self.state.winner != NOBODY:
            return
        advance_play(world, inputs)
        hits = (event for event in world.events if isinstance(event, Hit))
        if hit := next((hit for hit in hits if hit.player not in (NOBODY, hit.target)), None):
            self.state.phase, self.state.winner = "score", self.setup.teams[hit.player]
            world.emit(BloodDrawn(hit.player))
