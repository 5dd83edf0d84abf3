"""What a fighter's hands are spelling, as the input grammar reads it."""

from typing import Final, Literal, NamedTuple

from riftrune.sim import buttons, events, magic
from riftrune.sim.definitions import Spell
from riftrune.sim.events import Event
from riftrune.sim.grammar import motions, readings
from riftrune.sim.grammar.readings import Step
from riftrune.sim.grammar.shoulders import mode_of
from riftrune.sim.state import Fighter, Hands
from riftrune.sim.world import World

Outcome = Literal["open", "cast", "perfect", "fizzle"]

MOST_RUNES: Final = 4
CLEAN_GAP_FRAMES: Final = 12
LIFE_FRAMES: Final[dict[Outcome, int]] = {"open": 30, "cast": 50, "perfect": 60, "fizzle": 50}


class Rune(NamedTuple):
    direction: int
    is_clean: bool = True


class Chain(NamedTuple):
    """`spell` is what was cast, or while it is open, what B would cast. `tick` is its last change."""

    runes: tuple[Rune, ...] = ()
    tick: int = -1000
    mode: str = ""
    outcome: Outcome = "open"
    spell: Spell | None = None
    reason: str = ""

    def frames_left(self, tick: int) -> int:
        return max(0, self.tick + LIFE_FRAMES[self.outcome] - tick)


def motion_of(spell: Spell, hands: Hands, is_assisted: bool) -> tuple[int, ...]:
    """The directions that these hands must press for the spell."""
    if is_assisted:
        return (spell.assist_direction,)
    if not _is_mirrored(hands, spell.mode):
        return spell.directions
    flip = buttons.HORIZONTAL
    return tuple(step ^ flip if step & flip else step for step in spell.directions)


def after_strokes(chain: Chain, world: World, fighter: Fighter) -> Chain:
    hands, tick = fighter.hands, world.state.tick
    mode = mode_of(hands.left_frames > 0, hands.right_frames > 0)
    if fighter.magic_locked or not (mode and hands.strokes):
        return chain._replace(spell=None) if _is_let_go(chain, fighter) else chain
    oldest = tick - motions.WINDOW_FRAMES[mode] - motions.LATE_FRAMES
    steps = [step for step in _steps(hands, mode) if step.start >= oldest][-MOST_RUNES:]
    if not any(step.fresh for step in steps):
        return chain
    # Walking on after a cast must not wipe its name away at once.
    if (
        chain.outcome != "open"
        and (steps[-1].start <= chain.tick or len(steps) == 1)
        and chain.frames_left(tick)
    ):
        return chain
    runes = tuple(
        Rune(step.direction, step.start - before.start <= CLEAN_GAP_FRAMES)
        for before, step in zip([steps[0], *steps], steps, strict=False)
    )
    return Chain(runes, steps[-1].start, mode, spell=_spelled(world, fighter, mode))


def after_event(chain: Chain, world: World, event: Event) -> Chain:
    tick = world.state.tick
    match event:
        case events.Cast(player, spell_id, perfect):
            spell, hands = world.catalog.spells[spell_id], world.state.fighters[player].hands
            motion = motion_of(spell, hands, bool(hands.bits & buttons.COMBO_ASSIST))
            runes = chain.runes[-len(motion) :]
            if sorted(rune.direction for rune in runes) != sorted(motion):
                runes = tuple(map(Rune, motion))
            return Chain(runes, tick, spell.mode, "perfect" if perfect else "cast", spell)
        case events.Fizzle(_, reason):
            runes = chain.runes if chain.frames_left(tick) else ()
            return Chain(runes, tick, chain.mode, "fizzle", reason=reason)
        case events.MagicEmptied() if chain.tick != tick or chain.outcome == "open":
            return Chain((), tick, outcome="fizzle", reason="magic")
    return chain


def _is_let_go(chain: Chain, fighter: Fighter) -> bool:
    return chain.outcome == "open" and chain.spell is not None and not fighter.hands.finish


def _is_mirrored(hands: Hands, mode: str) -> bool:
    return mode == "R" and bool(hands.bits & buttons.MIRROR_MOTIONS) and hands.faced_left


def _steps(hands: Hands, mode: str) -> list[Step]:
    if hands.bits & buttons.COMBO_ASSIST:
        last = readings.last_direction(hands.strokes)
        return [last] if last else []
    read = readings.element_readings if mode == "L" else readings.cardinal_readings
    return read(hands.strokes)[0]


def _spelled(world: World, fighter: Fighter, mode: str) -> Spell | None:
    hands, tick, spells = fighter.hands, world.state.tick, world.catalog.spells_of_mode[mode]
    if hands.bits & buttons.COMBO_ASSIST:
        gesture, _ = motions.recognise_assisted(spells, hands.strokes, tick, tick)
    else:
        strokes = motions.mirrored(hands.strokes) if _is_mirrored(hands, mode) else hands.strokes
        gesture, _ = motions.recognise(mode, spells, strokes, tick, tick)
    spell = world.catalog.spells[gesture.spell] if gesture else None
    return spell if spell and not magic.refusal(fighter, spell) else None
