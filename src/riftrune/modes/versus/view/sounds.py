"""The music of a fight between players."""

from typing import Final

from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.sound.moods import Mood, is_anyone_low
from riftrune.sim.world import World


def combat_mood(world: World, is_finale: bool = False) -> Mood:
    is_tense = is_anyone_low(world, range(len(world.state.fighters)))
    return Mood(base=0.5, combat=1.0, intensity=float(is_tense), finale=float(is_finale))


SOUNDTRACK: Final = Soundtrack(lambda speaker, world, events: combat_mood(world))
