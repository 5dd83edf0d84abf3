"""Tracks the motion that a fighter is entering, so that the HUD can show it."""

from typing import Final, Literal, NamedTuple

from riftrune.sim import buttons, events
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.events import Event
from riftrune.sim.fighter import magic
from riftrune.sim.motions import matching, readings
from riftrune.sim.motions.gestures import FORGET_FRAMES
from riftrune.sim.motions.readings import Step
from riftrune.sim.motions.shoulders import mode_of
from riftrune.sim.rows import ALIVE, HIDDEN
from riftrune.sim.state import Fighter, InputState
from riftrune.sim.units import TILE
from riftrune.sim.world import World

Outcome = Literal["open", "cast", "perfect", "fizzle"]

MOST_RUNES: Final = 4
CLEAN_GAP_FRAMES: Final = 12
LIFE_FRAMES: Final[dict[Outcome, int]] = {"open": 40, "cast": 50, "perfect": 60, "fizzle": 50}

_VERDICT_FRAMES: Final = 30
_BENEATH: Final = 4 * TILE


class Rune(NamedTuple):
    direction: int
    is_clean: bool = True


class Chain(NamedTuple):
    """`spell` is what was cast, or what B would cast now. `tick` is the last change."""

    runes: tuple[Rune, ...] = ()
    tick: int = -1000
    mode: str = ""
    outcome: Outcome = "open"
    spell: Spell | None = None
    reason: str = ""
    is_above: bool = False  # its caster, because someone stood beneath when it began

    def frames_left(self, tick: int) -> int:
        return max(0, self.tick + LIFE_FRAMES[self.outcome] - tick)


def motion_of(spell: Spell, input_state: InputState, is_assisted: bool) -> tuple[int, ...]:
    """The directions that this fighter must press for the spell; none if they cannot cast it."""
    if is_assisted:
        return spell.assist_motion
    if not _is_mirrored(input_state, spell.mode):
        return spell.directions
    flip = buttons.HORIZONTAL
    return tuple(step ^ flip if step & flip else step for step in spell.directions)


def after_strokes(chain: Chain, world: World, fighter: Fighter) -> Chain:
    input_state, tick = fighter.input_state, world.state.tick
    mode = mode_of(input_state.left_frames > 0, input_state.right_frames > 0)
    if fighter.magic_locked or not (mode and input_state.strokes):
        return chain._replace(spell=None) if _is_let_go(chain, fighter) else chain
    steps = [step for step in _steps(input_state, mode) if tick - step.start <= FORGET_FRAMES]
    del steps[:-MOST_RUNES]
    if not any(step.fresh for step in steps):
        return chain
    spell = _spelled(world, fighter, mode)
    # Walking on must not wipe a verdict away before it is read, but a second try does.
    is_new_try = spell or (chain.outcome == "fizzle" and len(steps) > 1)
    if chain.outcome != "open" and tick - chain.tick < _VERDICT_FRAMES and not is_new_try:
        return chain
    runes = tuple(
        Rune(step.direction, step.start - before.start <= CLEAN_GAP_FRAMES)
        for before, step in zip([steps[0], *steps], steps, strict=False)
    )
    is_above = _goes_above(chain, world, fighter)
    return Chain(runes, steps[-1].start, mode, "open", spell, "", is_above)


def after_event(chain: Chain, world: World, fighter: Fighter, event: Event) -> Chain:
    tick, is_above = world.state.tick, _goes_above(chain, world, fighter)
    runes = chain.runes if chain.frames_left(tick) else ()
    match event:
        case events.Cast(_, spell_id, perfect):
            spell, input_state = world.catalog.spells[spell_id], fighter.input_state
            motion = motion_of(spell, input_state, bool(input_state.bits & buttons.COMBO_ASSIST))
            if not _ends_with(runes, motion, spell.mode):
                runes = tuple(map(Rune, motion))
            outcome: Outcome = "perfect" if perfect else "cast"
            return Chain(runes[-len(motion) :], tick, spell.mode, outcome, spell, "", is_above)
        case events.Fizzle(_, reason):
            if reason == "motion" and _was_right(world, fighter, runes, chain.mode):
                reason = "slow"
            return Chain(runes, tick, chain.mode, "fizzle", None, reason, is_above)
        case events.MagicEmptied() if chain.tick != tick or chain.outcome == "open":
            return Chain((), tick, "", "fizzle", None, "magic", is_above)
    return chain


def _ends_with(runes: tuple[Rune, ...], motion: tuple[int, ...], mode: str) -> bool:
    made = tuple(rune.direction for rune in runes[-len(motion) :])
    return made == motion or (mode == "L" and made[::-1] == motion)


def _was_right(world: World, fighter: Fighter, runes: tuple[Rune, ...], mode: str) -> bool:
    """Whether the directions were those of a spell, so that only their timing can have failed."""
    spells = world.catalog.spells_of_mode.get(mode, ())
    return any(
        _ends_with(runes, motion_of(spell, fighter.input_state, False), mode) for spell in spells
    )


def _goes_above(chain: Chain, world: World, fighter: Fighter) -> bool:
    if chain.frames_left(world.state.tick):
        return chain.is_above
    own = world.bodies.at[fighter.index]
    others = (world.bodies.at[other.index] for other in world.state.fighters)
    return any(
        body.traits & (ALIVE | HIDDEN) == ALIVE
        and abs(body.x - own.x) < _BENEATH
        and 0 < body.y - own.y < _BENEATH
        for body in others
    )


def _is_let_go(chain: Chain, fighter: Fighter) -> bool:
    return chain.outcome == "open" and chain.spell is not None and not fighter.input_state.finish


def _is_mirrored(input_state: InputState, mode: str) -> bool:
    return (
        mode == "R" and bool(input_state.bits & buttons.MIRROR_MOTIONS) and input_state.faced_left
    )


def _steps(input_state: InputState, mode: str) -> list[Step]:
    if input_state.bits & buttons.COMBO_ASSIST:
        last = readings.last_direction(input_state.strokes)
        return [last] if last else []
    return next(matching.readings_of(mode, input_state.strokes))


def _spelled(world: World, fighter: Fighter, mode: str) -> Spell | None:
    input_state, tick, spells = (
        fighter.input_state,
        world.state.tick,
        world.catalog.spells_of_mode[mode],
    )
    if input_state.bits & buttons.COMBO_ASSIST:
        gesture, _ = matching.recognise_assisted(spells, input_state.strokes, tick, tick)
    else:
        strokes = (
            matching.mirrored(input_state.strokes)
            if _is_mirrored(input_state, mode)
            else input_state.strokes
        )
        gesture, _ = matching.recognise(mode, spells, strokes, tick, tick)
    spell = world.catalog.spells[gesture.spell] if gesture else None
    return spell if spell and not magic.refusal(fighter, spell) else None
