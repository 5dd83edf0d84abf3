"""Shows the spell motion that a fighter is entering: a row of arrows, and a trail of light.

A `Chain` follows the input from tick to tick, and then tells whether the spell was cast.
"""

from operator import attrgetter
from typing import Final, Literal, NamedTuple

import numpy as np

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color, fade, mix
from riftrune.engine.render.frame import Point, Rect
from riftrune.presentation import palette
from riftrune.presentation.drawings.interpreter import Matrix
from riftrune.presentation.drawings.parametric import ParametricDrawing
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.labels import Label
from riftrune.presentation.hud.layout import Scene
from riftrune.sim import buttons, events
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Spell
from riftrune.sim.events import Event
from riftrune.sim.fighter import magic
from riftrune.sim.motions import assist, matching, parsing
from riftrune.sim.motions.gestures import FORGET_FRAMES, mode_of
from riftrune.sim.motions.parsing import Step
from riftrune.sim.rows import ALIVE, HIDDEN
from riftrune.sim.state import Fighter, InputState
from riftrune.sim.units import TILE
from riftrune.sim.world import World

ChainOutcome = Literal["open", "cast", "perfect", "fizzle"]

MOST_RUNES: Final = 4
CLEAN_GAP_FRAMES: Final = 12
LIFE_FRAMES: Final[dict[ChainOutcome, int]] = {"open": 40, "cast": 50, "perfect": 60, "fizzle": 50}

_OUTCOME_FRAMES: Final = 30
_BENEATH: Final = 4 * TILE

_PITCH: Final = 28
_RADIUS: Final = 11.5
_HEIGHT: Final = 2 * _RADIUS + 4
_FADE_FRAMES: Final = 12
_GLINT_FRAMES: Final = 16  # that the runes of a cast stay in a fight
_POP_FRAMES: Final = 4
_BURST_FRAMES: Final = 16
_BLINK_FRAMES: Final = 10
_FLICKER: Final = (1.0, 0.45, 0.8, 0.3, 0.9, 0.55, 0.35)

_TRAIL_FRAMES: Final = 28
_STROKE_FRAMES: Final = 4
_IS_CLEAN: Final = attrgetter("is_clean")

_RUNE: Final = ParametricDrawing(__file__, "chain_rune")
_TRAIL: Final = ParametricDrawing(__file__, "trail")


class Rune(NamedTuple):
    direction: int
    is_clean: bool = True


class Chain(NamedTuple):
    """`spell` is what was cast, or what B would cast now. `tick` is the last change."""

    runes: tuple[Rune, ...] = ()
    tick: int = -1000
    mode: str = ""
    outcome: ChainOutcome = "open"
    spell: Spell | None = None
    reason: str = ""
    is_above: bool = False  # drawn above its caster, as someone stood beneath at its start

    def frames_left(self, tick: int) -> int:
        return max(0, self.tick + LIFE_FRAMES[self.outcome] - tick)


def motion_of(spell: Spell, input_state: InputState, is_assisted: bool) -> tuple[int, ...]:
    """The directions that this fighter must press for the spell; none if they cannot cast it."""
    if is_assisted:
        direction = assist.direction_of(spell, input_state.assist_spells)
        return (direction,) if direction else ()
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
    spell = _spell_entered(world, fighter, mode)
    # Walking must not clear the outcome before it can be read, but a second try does.
    is_new_try = spell or (chain.outcome == "fizzle" and len(steps) > 1)
    if chain.outcome != "open" and tick - chain.tick < _OUTCOME_FRAMES and not is_new_try:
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
            outcome: ChainOutcome = "perfect" if perfect else "cast"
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
        last = parsing.last_direction(input_state.strokes)
        return [last] if last else []
    return next(matching.parses_of(mode, input_state.strokes))


def _spell_entered(world: World, fighter: Fighter, mode: str) -> Spell | None:
    input_state = fighter.input_state
    tick = world.state.tick
    spells = world.catalog.spells_of_mode[mode]
    if input_state.bits & buttons.COMBO_ASSIST:
        assisted = assist.spells_by_direction(world.catalog, mode, input_state.assist_spells)
        gesture, _ = matching.recognise_assisted(assisted, input_state.strokes, tick, tick)
    else:
        strokes = input_state.strokes
        if _is_mirrored(input_state, mode):
            strokes = matching.mirrored(strokes)
        gesture, _ = matching.recognise(mode, spells, strokes, tick, tick)
    spell = world.catalog.spells[gesture.spell] if gesture else None
    return spell if spell and not magic.refusal(fighter, spell) else None


def headroom(zoom: float) -> float:
    """From a fighter's place on the floor up to their health bar, which clears the arrowhead."""
    return 4 + 65 * zoom


def rect_at(chain: Chain, at: Point, zoom: float, runes: int = MOST_RUNES) -> Rect:
    """The rectangle that this many runes take, for a fighter at the logical point `at`."""
    width = runes * _PITCH
    top = at[1] - headroom(zoom) - 5 - _HEIGHT if chain.is_above else at[1] + 2 + 46 * zoom
    return Rect(at[0] - width / 2, top, width, _HEIGHT)


def rune_color(chain: Chain, index: int, tick: int) -> Color:
    """Violet to orange along the chain, unless its outcome has a colour."""
    if chain.outcome == "fizzle":
        is_dim = (tick - chain.tick) // _BLINK_FRAMES % 2
        return fade(palette.COMBO_ERROR, 0.4 if is_dim else 1.0)
    if chain.outcome == "perfect":
        return palette.COMBO_ACTIVE
    color = mix(widgets.VIOLET, palette.RIFT_ORANGE, index / max(1, len(chain.runes) - 1))
    if chain.runes[index].is_clean:
        return color
    return fade(color, _FLICKER[(tick // 2 + 3 * index) % len(_FLICKER)])


class ChainLook(NamedTuple):
    """What stays the same from frame to frame in the picture of a chain."""

    runes: Matrix  # the rows of the drawing "chain_rune"
    trail: tuple[float, ...]  # the last inputs of the drawing "trail"
    outcome: tuple[str, Color] | None  # the spell's name, or the reason for a fizzle


def look_of(scene: Scene, player: int, chain: Chain) -> ChainLook:
    tick = scene.world.state.tick
    blinks = chain.outcome == "fizzle" and (tick - chain.tick) // _BLINK_FRAMES
    flickers = (False in map(_IS_CLEAN, chain.runes)) and tick // 2
    return scene.drawings.remember(
        ("chain", player), (chain, blinks, flickers), lambda: _look_of(scene, chain, tick)
    )


def _look_of(scene: Scene, chain: Chain, tick: int) -> ChainLook:
    angles = [icons.heading(rune.direction) for rune in chain.runes]
    rows = [(index, angle, *rune_color(chain, index, tick)) for index, angle in enumerate(angles)]
    unused = [0.0] * (MOST_RUNES - len(angles))
    trail = (*trail_color(chain), len(angles), *angles, *unused) if angles else ()
    runes = np.array(rows, np.float64).reshape(-1, 6)
    return ChainLook(runes, trail, _outcome(scene, chain))


def _outcome(scene: Scene, chain: Chain) -> tuple[str, Color] | None:
    tr = scene.style.tr
    if chain.outcome == "fizzle":
        return tr.name("hud.fizzle", chain.reason), palette.COMBO_ERROR
    if chain.spell is None or chain.outcome == "open":
        return None
    name = tr.name("spell", chain.spell.id)
    if chain.outcome == "perfect":
        return tr("hud.perfect", spell=name), palette.COMBO_ACTIVE
    return name, scene.icons[f"spell.{chain.spell.id}"].color


def draw_runes(
    canvas: Canvas, scene: Scene, chain: Chain, look: ChainLook, room: Rect, opacity: float
) -> None:
    """An `opacity` below 1 lets a fighter show through."""
    age, opacity = scene.world.state.tick - chain.tick, opacity * opacity_of(scene, chain)
    (left, top, width, height), last = room, len(chain.runes) - 1
    x, y, is_open = left + (width - _PITCH * last) / 2, top + height / 2, chain.outcome == "open"
    pop = 1 + 0.4 * (1 - age / _POP_FRAMES) if is_open and age < _POP_FRAMES else 1.0
    burst = 1 - age / _BURST_FRAMES if chain.outcome == "perfect" else 0.0
    _RUNE.paint_rows(
        canvas,
        look.runes,
        *(x, y, _PITCH, _RADIUS, last, pop, opacity, *widgets.PLATE),
        *(burst, age, scene.style.settings.flashes),
    )
    if is_open and chain.spell:
        x += _PITCH * last + _RADIUS + 17
        canvas.disc(x, y, 13, fade(widgets.PLATE, opacity))
        icons.draw(canvas, x, y, 19, scene.icons[f"spell.{chain.spell.id}"])


def label_of(scene: Scene, player: int, chain: Chain, look: ChainLook, room: Rect) -> Label | None:
    """The outcome, or the button that finishes the motion."""
    if look.outcome:
        text, color = look.outcome
        color = fade(color, opacity_of(scene, chain))
    elif chain.spell:
        text, color = scene.style.looks[player].label(buttons.B), palette.TEXT
    else:
        return None
    size, (left, top, width, height) = 13 * scene.layout.scale, room
    away = (height / 2 + size * 0.8) * bool(chain.runes) * (-1 if chain.is_above else 1)
    return Label(left + width / 2, top + height / 2 + away, text, size, color, not look.outcome)


def opacity_of(scene: Scene, chain: Chain) -> float:
    """In a fight the spell itself shows that it was cast, so its runes go at once."""
    tick = scene.world.state.tick
    left = chain.frames_left(tick)
    if scene.layout.shows_score and chain.outcome in ("cast", "perfect"):
        left = max(0, chain.tick + _GLINT_FRAMES - tick)
    return min(1.0, left / _FADE_FRAMES)


def trail_color(chain: Chain) -> Color:
    if chain.outcome == "fizzle":
        return palette.COMBO_ERROR
    if chain.spell:
        return icons.element_color(chain.spell.element)
    element = ELEMENT_BY_DIRECTION.get(chain.runes[-1].direction) if chain.mode == "L" else None
    return icons.element_color(element) if element else widgets.VIOLET


def draw_trail(
    canvas: Canvas, chain: Chain, look: ChainLook, at: Point, zoom: float, age: int
) -> None:
    if look.trail and age < _TRAIL_FRAMES:
        newest = min(1.0, (age + 1) / _STROKE_FRAMES) if chain.outcome == "open" else 1.0
        opacity = min(1.0, 2 - 2 * age / _TRAIL_FRAMES)
        _TRAIL.paint(canvas, *at, zoom, newest, opacity, *look.trail)
