"""A trial for each combo that a weapon lists, and the buttons that perform it at a human pace."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final, NamedTuple

from riftrune.bots.button_output import SHOULDERS
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, new_lab
from riftrune.sim import buttons, events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Combo, Move, Spell, Weapon
from riftrune.sim.events import Event
from riftrune.sim.motions import assist
from riftrune.sim.units import FPS
from riftrune.sim.world import World, step

TAP_FRAMES: Final = 3
STROKE_FRAMES: Final = 5
# B is held until the light attack that it begins is over, and its victim is free again.
HOLD_FRAMES: Final = 50
LONGEST_WAIT_FRAMES: Final = 30
_FLIGHT_FRAMES: Final = FPS


class ComboTrial(NamedTuple):
    weapon: str
    combo: Combo
    moves: tuple[Move, ...]

    @property
    def id(self) -> str:
        return ".".join(filter(None, (self.weapon, self.combo.charge, *self.combo.moves)))

    def new_world(self, catalog: Catalog, weapons: Sequence[str]) -> World:
        arena = next(iter(catalog.arenas))
        return new_lab(catalog, arena, [self.weapon, weapons[DUMMY]], self.combo.distance)


class Attempt(NamedTuple):
    """How far the pupil has come in the string that the dummy is taking."""

    hits: int = 0
    has_charged: bool = False

    def after(self, trial: ComboTrial, world: World, happened: Sequence[Event]) -> "Attempt":
        hits, has_charged = self
        victim = world.state.fighters[DUMMY]
        for event in happened:
            if isinstance(event, events.Hit) and (event.player, event.target) == (PUPIL, DUMMY):
                if victim.string_steps <= 1 and event.move == trial.moves[0].id:
                    hits, has_charged = 1, False
                elif victim.string_steps <= 1:
                    hits = 0
                elif hits < len(trial.moves) and event.move == trial.moves[hits].id:
                    hits += 1
                has_charged |= event.charge == trial.combo.charge
        return Attempt(hits, has_charged) if victim.string_hits else Attempt()

    def clears(self, trial: ComboTrial) -> bool:
        return self.hits == len(trial.moves) and (self.has_charged or not trial.combo.charge)


class Performance(NamedTuple):
    """A combo's buttons for each frame. `leeway` is the narrowest window of a move, in frames."""

    buttons: tuple[int, ...]
    leeway: int
    damage: int


def trials_of(catalog: Catalog, weapon: Weapon) -> list[ComboTrial]:
    """Without those that need a spell which a mod has removed."""
    swings = {"light": weapon.light, "heavy": weapon.heavy, "special": weapon.special}
    moves: dict[str, Move] = {**catalog.spells, **swings}
    return [
        ComboTrial(weapon.id, combo, tuple(moves[name] for name in combo.moves))
        for combo in weapon.combos
        if all(name in moves for name in combo.moves)
    ]


def offered(catalog: Catalog, weapon: str) -> list[ComboTrial]:
    """A mod may change a move of a combo, so with mods only those that work are offered."""
    listed = trials_of(catalog, catalog.weapons[weapon])
    return [trial for trial in listed if not catalog.mods or perform(catalog, trial)]


def perform(
    catalog: Catalog, trial: ComboTrial, assist_spells: assist.Choices | None = None
) -> Performance | None:
    """Find the buttons by trying every wait between two moves. None if it is no true combo.

    With `assist_spells`, a spell that is on an arrow is cast by it.
    """
    chosen = None if assist_spells is None else tuple(assist_spells.items())
    return _perform(catalog, trial.weapon, trial.combo, chosen)


@lru_cache(maxsize=64)
def _perform(
    catalog: Catalog, weapon: str, combo: Combo, chosen: tuple[tuple[str, str], ...] | None
) -> Performance | None:
    trial = next(one for one in trials_of(catalog, catalog.weapons[weapon]) if one.combo == combo)
    world, choices = (
        trial.new_world(catalog, [weapon] * 2),
        None if chosen is None else dict(chosen),
    )
    world.state.fighters[PUPIL].input_state.assist_spells = dict(chosen or ())
    script = [*_charging(combo.charge), *_buttons(trial.moves[0], choices, is_first=True)]
    attempt, leeway = _play(world, trial, Attempt(), script), LONGEST_WAIT_FRAMES
    for number, move in enumerate(trial.moves[1:], start=2):
        entry, start = _buttons(move, choices, is_first=False), world.snapshot()
        working = []
        for wait in range(1, LONGEST_WAIT_FRAMES + 1):
            if _reaches(world, trial, _play(world, trial, attempt, [0] * wait + entry), number):
                working.append(wait)
            world.restore(start)
            if working and working[-1] != wait:
                break
        if not working:
            return None
        # Early in its window, which leaves the next move the most time.
        part = [0] * working[len(working) // 4] + entry
        attempt, leeway = _play(world, trial, attempt, part), min(leeway, len(working))
        script += part
    _reaches(world, trial, attempt, len(trial.moves))
    damage = world.state.fighters[DUMMY].string_damage
    return Performance((*script, *[0] * _FLIGHT_FRAMES), leeway, damage)


def _play(world: World, trial: ComboTrial, attempt: Attempt, script: Sequence[int]) -> Attempt:
    for bits in script:
        attempt = attempt.after(trial, world, step(world, [bits, 0]))
    return attempt


def _reaches(world: World, trial: ComboTrial, attempt: Attempt, hits: int) -> bool:
    """Play on without buttons, until the string has so many of the trial's hits or is over."""
    for _ in range(_FLIGHT_FRAMES):
        if attempt.hits >= hits:
            return hits < len(trial.moves) or attempt.clears(trial)
        before, attempt = attempt, _play(world, trial, attempt, [0])
        if attempt.hits < before.hits:
            break
    return False


def _charging(element: str | None) -> list[int]:
    for direction, each in ELEMENT_BY_DIRECTION.items():
        if each == element:
            held = [0] * TAP_FRAMES + [direction] * STROKE_FRAMES + [buttons.Y] * TAP_FRAMES
            return [buttons.L | bits for bits in held] + [0] * (FPS // 2)
    return []


def _buttons(move: Move, assist_spells: assist.Choices | None, is_first: bool) -> list[int]:
    if isinstance(move, Spell):
        arrow = 0 if assist_spells is None else assist.direction_of(move, assist_spells)
        directions = (arrow,) if arrow else move.directions
        held = [0] * TAP_FRAMES
        for way, following in pairwise((*directions, 0)):
            held += [way] * STROKE_FRAMES + [0] * TAP_FRAMES * (way == following)
        held[-1:] = [directions[-1] | buttons.B] * TAP_FRAMES
        return [SHOULDERS[move.mode] | buttons.COMBO_ASSIST * bool(arrow) | bits for bits in held]
    if move.kind == "heavy":
        return [buttons.B] * HOLD_FRAMES if is_first else [buttons.RT] * TAP_FRAMES
    return [buttons.X if move.kind == "special" else buttons.B] * TAP_FRAMES
