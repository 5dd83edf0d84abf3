"""A small game that shows off one weapon or spell: the figure turns, then attacks a dummy."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.errors import BadInputError, unknown
from riftrune.sim import buttons, events, terrain
from riftrune.sim.combat import health
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell, Weapon
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.fighter.controls import HEAVY_FRAMES
from riftrune.sim.frame import advance_play, clear_field
from riftrune.sim.geometry import BY_DEGREE
from riftrune.sim.motions.shoulders import MODE_FRAMES
from riftrune.sim.state import Fighter, Record
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import Capacity, Mode, World

FIGURE, DUMMY = 0, 1
HOME: Final = 8 * TILE + TILE // 2, 8 * TILE + TILE // 2
TURN_TICKS: Final = 100

_ROOM: Final = Layout(id="showroom", grid=("o" * 30 + "\n") * 15, spawns=())
_SHOULDERS: Final = {"R": buttons.R, "L": buttons.L, "B": buttons.SHOULDERS}
_WAIT_TICKS: Final = 36  # for the dummy to land and the camera to draw back
_FARTHEST: Final = 6 * TILE
_DUMMY_WEAPON: Final = "cannon"
_FACING_THE_VIEWER: Final = 60  # degrees


class Act(NamedTuple):
    """One turn and one attack. `presses` begin once the dummy stands."""

    weapon: str
    nodes: int
    move: Move
    presses: list[int]
    reply_tick: int  # when the dummy shoots, so that a guard has something to stop

    @property
    def ticks(self) -> int:
        return TURN_TICKS + _WAIT_TICKS + len(self.presses)

    @property
    def distance(self) -> int:
        nearest, farthest = self.move.bot_range
        return max(TILE, min(max(nearest, farthest * 9 // 10), _FARTHEST))


def _weapon_acts(weapon: Weapon) -> list[Act]:
    press_key = [buttons.B] + [0] * (weapon.light.cooldown_frames + 4)
    charge = [buttons.B] * (HEAVY_FRAMES + weapon.light.cooldown_frames)
    attacks = (
        (weapon.light, press_key),
        (weapon.heavy, charge),
        (weapon.special, [0] * 24 + [buttons.X]),
        (weapon.light, press_key * 3),
    )
    return [
        Act(weapon.id, nodes, move, presses + [0] * 60, 12)
        for nodes, (move, presses) in zip(range(len(weapon.nodes) + 1), attacks, strict=False)
    ]


def _spell_act(spell: Spell, weapon: str) -> Act:
    held = _SHOULDERS[spell.mode]
    motion = [held | direction for direction in spell.directions for _ in range(3)]
    presses = [held] * (MODE_FRAMES + 6) + motion + [held | buttons.B] + [held] * 4
    return Act(weapon, 0, spell, presses + [0] * 150, len(presses) + 30)


def acts_of(catalog: Catalog, figure_id: str) -> list[Act]:
    if figure_id in catalog.weapons:
        return _weapon_acts(catalog.weapons[figure_id])
    if figure_id in catalog.spells:
        return [_spell_act(catalog.spells[figure_id], next(iter(catalog.weapons)))]
    raise BadInputError(unknown("figure", figure_id, [*catalog.weapons, *catalog.spells]))


class Progress(Record):
    act: int = 0
    tick: int = 0


class Demonstration(Mode):
    """A `Mode` that presses the buttons itself. A `still` one lets the figure stand."""

    state: Progress

    def __init__(self, catalog: Catalog, figure_id: str, still: bool) -> None:
        self.acts = acts_of(catalog, figure_id)
        self.state = Progress()
        self._still = still
        capacity = Capacity(_ROOM.width + 2, _ROOM.height + 2, bodies=4, shots=16)
        self.world = World(catalog, self, capacity, seed=1)
        self._set_scene(self.world)

    @property
    def act(self) -> Act:
        return self.acts[self.state.act]

    def check(self, world: World) -> None:
        """Its state never comes from outside."""

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        if self._still:
            return
        state, act = self.state, self.act
        state.tick += 1
        if state.tick <= TURN_TICKS:
            degrees = _FACING_THE_VIEWER + (360 - _FACING_THE_VIEWER) * state.tick // TURN_TICKS
            figure = world.bodies.at[FIGURE]
            figure.face_x, figure.face_y = BY_DEGREE[degrees % 360]
        if state.tick == TURN_TICKS:
            health.spawn_fighter(world, DUMMY, DUMMY, (HOME[0] + act.distance, HOME[1]), (-ONE, 0))
        if state.tick < act.ticks:
            advance_play(world, self._buttons(state.tick - TURN_TICKS - _WAIT_TICKS))
        else:
            self.state = Progress((state.act + 1) % len(self.acts))
            self._set_scene(world)

    def _buttons(self, tick: int) -> list[int]:
        act = self.act
        replies = tick == act.reply_tick and act.move.bot_tactic in ("guard", "cover")
        pressed = act.presses[tick] if tick >= 0 else 0
        return [pressed | buttons.AUTO_LOCK, buttons.AUTO_LOCK | buttons.B if replies else 0]

    def _set_scene(self, world: World) -> None:
        act, weapons = self.act, world.catalog.weapons
        world.state.floors = [terrain.lay_floor(world, _ROOM)]
        world.state.fighters = [
            Fighter(FIGURE, act.weapon, {act.weapon: act.nodes}),
            Fighter(DUMMY, _DUMMY_WEAPON if _DUMMY_WEAPON in weapons else act.weapon),
        ]
        clear_field(world)
        health.spawn_fighter(world, FIGURE, FIGURE, HOME, BY_DEGREE[_FACING_THE_VIEWER])
        world.bodies.at[FIGURE].hp //= 2  # so that healing shows
        dummy = world.bodies.blank(DUMMY)
        dummy.owner = dummy.team = DUMMY
        if act.nodes:
            world.emit(events.Crafted(FIGURE, act.weapon, act.nodes))
