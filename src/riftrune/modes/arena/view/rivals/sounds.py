"""The rivals' voices, and the music of a fight against a boss."""

from typing import Final

from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.rivals.rule import rivals_in
from riftrune.modes.arena.rules.rivals.state import RivalActed
from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.presentation.sound.moods import Mood
from riftrune.sim.events import Event
from riftrune.sim.world import World

_FIRST_LEVEL: Final = 0.75  # of the music, which grows to 1 in the last phase


def rival_sound(world: World, event: Event) -> Emission | None:
    rivals = arena_of(world).setup.rivals
    if not (isinstance(event, RivalActed) and 0 <= event.player < len(rivals)):
        return None
    sound = sound_of(world, "rival", rivals[event.player], event.moment)
    return Emission(sound, None if event.moment == "phase" else event.player)


def boss_mood(world: World) -> Mood | None:
    arena = arena_of(world)
    if not arena.setup.rivals or arena.state.phase not in ("countdown", "combat"):
        return None
    for player, rival in rivals_in(world.catalog, arena.setup).items():
        if rival.phases:
            share = arena.state.rivals[player].phase / max(1, len(rival.phases) - 1)
            level = _FIRST_LEVEL + (1 - _FIRST_LEVEL) * min(1.0, share)
            return Mood(throne=level * (arena.state.phase == "combat"))
    return None
