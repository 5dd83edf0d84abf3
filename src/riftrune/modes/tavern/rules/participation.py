"""Counts how much of the run each hero's player takes part in."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules import participation
from riftrune.modes.tavern.rules.heroes.upkeep import CALM_FRAMES
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

COUNT_FRAMES: Final = 10


def advance(world: World, state: TavernState, inputs: Sequence[int]) -> None:
    """In a fight, a hero helps by dealing or taking damage. The fallen count as before."""
    if state.frames % COUNT_FRAMES:
        return
    heroes, present = state.party.heroes, state.present
    standing = [player for player in present if world.bodies.at[player].traits & ALIVE]
    fighting = [player for player in standing if heroes[player].calm_frames < CALM_FRAMES]
    for player, seat in enumerate(state.seats):
        if not seat.is_present:
            participation.count_absence(seat.part, COUNT_FRAMES)
        elif player in standing:
            helping, is_missed = seat.part.helping_frames, player not in fighting
            participation.follow_input(seat.part, inputs[player], is_missed, COUNT_FRAMES)
            if not fighting:  # a lull neither costs their help nor renews it
                seat.part.helping_frames = helping
    participation.count_idling([state.seats[player].part for player in present], COUNT_FRAMES)
