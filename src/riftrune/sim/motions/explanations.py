"""Explains why a press of B cast a spell or failed to. Only the training aids call this."""

from collections.abc import Sequence
from typing import Final, Literal, get_args

from msgspec import Struct

from riftrune.sim import buttons
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.motions import assist, gestures, matching, parsing
from riftrune.sim.motions.parsing import Step
from riftrune.sim.state import Finish, Gesture, InputState, Stroke
from riftrune.sim.world import World

CastKind = Literal["perfect", "imperfect", "held", "assisted"]
MissKind = Literal["slow", "late", "early", "walk", "mode", "unknown", "let_go", "shoulder_late"]
RefusalKind = Literal["cooldown", "magic", "busy", "interrupted", "element"]

CAST_KINDS: Final = get_args(CastKind)
# A longer spell that was missed by more than this was hardly meant.
NEAR_MISS_FRAMES: Final = 12
_MOST_SHOWN: Final = 4


class Finding(Struct, frozen=True):
    """The result of a motion. `frames` is the timing error; `drawn` matched no spell."""

    kind: CastKind | MissKind | RefusalKind
    spell: str = ""
    frames: int = 0
    drawn: tuple[int, ...] = ()


def explain(world: World, input_state: InputState, finish: Finish, bits: int) -> list[Finding]:
    """Call on the tick of the verdict, with the input that was judged. Empty for a swing."""
    modes = [mode for mode, _ in gestures.candidate_modes(finish)]
    for mode in modes:
        if gesture := gestures.recognise(world, input_state, mode, finish.tick, bits)[0]:
            return _of_cast(world, input_state, gesture, finish.tick, bits)
    if not gestures.was_a_motion(input_state, finish):
        return []
    strokes = gestures.strokes_meant(input_state, modes[0], finish.tick, bits)
    if bits & buttons.COMBO_ASSIST:
        spells = assist.spells_by_direction(world.catalog, modes[0], input_state.assist_spells)
        return [_of_assisted_miss(spells, strokes, finish.tick)]
    for mode in modes:
        meant = gestures.strokes_meant(input_state, mode, finish.tick, bits)
        if found := _of_timing(world.catalog.spells_of_mode[mode], mode, meant, finish.tick):
            return found
    for mode in world.catalog.spells_of_mode:
        if match := spell_in(world, input_state, mode, finish.tick, bits):
            return [Finding("mode", match[0].id)]
    steps = next(matching.parses_of(modes[0], input_state.strokes))[-_MOST_SHOWN:]
    drawn = steps or input_state.strokes[-_MOST_SHOWN:]
    return [Finding("unknown", drawn=tuple(each.direction for each in drawn))]


def spell_in(
    world: World, input_state: InputState, mode: str, finish: int, bits: int
) -> tuple[Spell, list[Step]] | None:
    """The spell that B on tick `finish` would cast in this mode, and the steps of its motion."""
    strokes = gestures.strokes_meant(input_state, mode, finish, bits)
    if not strokes or bits & buttons.COMBO_ASSIST:
        return None
    spells, settled = world.catalog.spells_of_mode[mode], finish + matching.LATE_FRAMES
    if gesture := matching.recognise(mode, spells, strokes, finish, settled)[0]:
        spell = world.catalog.spells[gesture.spell]
        return spell, _steps_of(spell, strokes, finish)[-len(spell.directions) :]
    return None


def _of_cast(
    world: World, input_state: InputState, gesture: Gesture, finish: int, bits: int
) -> list[Finding]:
    spell = world.catalog.spells[gesture.spell]
    if bits & buttons.COMBO_ASSIST:
        return [Finding("assisted", spell.id)]
    steps = _steps_of(spell, gestures.strokes_meant(input_state, spell.mode, finish, bits), finish)
    behind = matching.frames_taken(steps, spell, finish) - matching.perfect_frames(spell)
    if gesture.perfect:
        found = [Finding("perfect", spell.id, -behind)]
    elif steps[-len(spell.directions)].fresh:
        found = [Finding("imperfect", spell.id, behind)]
    else:
        found = [Finding("held", spell.id)]
    for other in matching.spelled_by(steps, world.catalog.spells_of_mode[spell.mode]):
        if len(other.directions) > len(spell.directions):
            slow = matching.overruns(steps, other, finish)[0]
            if slow <= NEAR_MISS_FRAMES:
                is_walk = not matching.is_press(steps, -len(other.directions))
                finding = Finding("walk", other.id) if is_walk else Finding("slow", other.id, slow)
                found.append(finding)
    return found[:2]


def _of_timing(
    spells: Sequence[Spell], mode: str, strokes: Sequence[Stroke], finish: int
) -> list[Finding]:
    """Of the spells whose directions were right, the one that was missed by least."""
    misses = [
        (matching.overruns(steps, spell, finish), spell, steps)
        for steps in matching.all_parses(mode, strokes, finish)
        for spell in matching.spelled_by(steps, spells)
    ]
    if not misses:
        return []

    def rank(miss: tuple[tuple[int, int], Spell, list[Step]]) -> tuple[int, int]:
        frames, spell, steps = miss
        length = len(spell.directions)
        return sum(frames), -length if matching.is_press(steps, -length) else length

    (slow, late), spell, _ = min(misses, key=rank)
    both = Finding("slow", spell.id, slow), Finding("late", spell.id, late)
    return [finding for finding in both if finding.frames]


def _of_assisted_miss(spells: dict[int, Spell], strokes: Sequence[Stroke], finish: int) -> Finding:
    step = parsing.last_direction(strokes)
    if step and step.direction in spells:
        gap = finish - step.start - step.frames
        return Finding("late", spells[step.direction].id, gap + 1 - matching.LATE_FRAMES)
    return Finding("unknown", drawn=(step.direction,) if step else ())


def _steps_of(spell: Spell, strokes: Sequence[Stroke], finish: int) -> list[Step]:
    return next(
        steps
        for steps in matching.all_parses(spell.mode, strokes, finish)
        if matching.spelled_by(steps, [spell]) and matching.is_in_time(steps, spell, finish)
    )
