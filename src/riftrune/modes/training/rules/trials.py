"""A trial for each spell, worked out from its data, so that a new spell has one too."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from riftrune.bots.button_output import PRESS_FRAMES, SHOULDERS
from riftrune.modes.training.rules.mode import PUPIL, START_DISTANCE, new_lab
from riftrune.sim import buttons, events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.events import Event
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.motions.matching import perfect_frames
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World, step

CLEARED, PERFECT = 1, 2  # the ranks

_FARTHEST: Final = 6 * TILE
_FLIGHT_FRAMES: Final = 2 * FPS


class Trial(NamedTuple):
    spell: Spell
    distance: int
    must_hit: bool  # or else it is enough to cast it

    @property
    def id(self) -> str:
        return self.spell.id

    def new_world(self, catalog: Catalog, weapons: Sequence[str]) -> World:
        return new_lab(catalog, next(iter(catalog.arenas)), weapons, self.distance)

    def is_met_by(self, event: Event) -> bool:
        match event:
            case events.Hit(player=player, move=move) if self.must_hit:
                return (player, move) == (PUPIL, self.spell.id)
            case events.Released(player, move) if not self.must_hit:
                return (player, move) == (PUPIL, self.spell.id)
        return False


def trial_of(catalog: Catalog, spell: Spell) -> Trial:
    """A hit is asked for only at a distance where the demonstration was seen to score one."""
    if any(effect.hit_def for effect in spell.effects):
        nearest, farthest = spell.bot_range
        likeliest = max(TILE, min((nearest + farthest) // 2, _FARTHEST))
        for distance in (likeliest, *range(_FARTHEST, 0, -TILE)):
            if _can_be_met(catalog, trial := Trial(spell, distance, must_hit=True)):
                return trial
    return Trial(spell, START_DISTANCE, must_hit=False)


def demonstration(spell: Spell, arrow: int = 0) -> list[int]:
    """The buttons for each frame of a cast, by the assist `arrow` or else perfectly, and after."""
    directions = (arrow,) if arrow else spell.directions
    beat = min(PRESS_FRAMES, perfect_frames(spell) // max(1, len(directions) - 1))
    motion = [0] * (MODE_FRAMES + 6)
    for way, following in pairwise(directions):
        motion += [way] * beat + [0] * PRESS_FRAMES * (way == following)
    motion += [directions[-1] | buttons.B] * PRESS_FRAMES + [0] * PRESS_FRAMES
    held = SHOULDERS[spell.mode] | buttons.COMBO_ASSIST * bool(arrow)
    delay = max((effect.delay_frames for effect in spell.effects), default=0)
    wait = spell.startup_frames + delay + _FLIGHT_FRAMES
    return [0] * (FPS // 2) + [held | bits for bits in motion] + [0] * wait


def _can_be_met(catalog: Catalog, trial: Trial) -> bool:
    world = trial.new_world(catalog, [next(iter(catalog.weapons))] * 2)
    happened = (event for bits in demonstration(trial.spell) for event in step(world, [bits, 0]))
    return any(map(trial.is_met_by, happened))
