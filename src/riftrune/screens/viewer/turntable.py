"""Shows off a move, a weapon or a status in a small world: the figure turns, then attacks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import tau
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive
from riftrune.engine.render.frame import SCREEN, Camera, Frame, Pane, Rect
from riftrune.presentation.floor.animations import TileOverlays
from riftrune.presentation.floor.showroom import DUMMY_LOOK, paint_grid
from riftrune.presentation.floor.themes import FLOOR_COLORS
from riftrune.presentation.floor.tiles import TileMap
from riftrune.presentation.stage import FightRenderer
from riftrune.presentation.style import Style
from riftrune.sim import buttons, events, terrain
from riftrune.sim.combat import health, statuses, zones
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell, Weapon
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.fighter.charging import can_spend
from riftrune.sim.frame import advance_play, clear_field
from riftrune.sim.geometry import BY_DEGREE
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.motions.parsing import SLIP_FRAMES
from riftrune.sim.state import Fighter, MoveInstance, Record
from riftrune.sim.units import FPS, ONE, PX, TILE
from riftrune.sim.world import Capacity, Mode, World, step

FIGURE, DUMMY = 0, 1
HOME: Final = 8 * TILE + TILE // 2, 8 * TILE + TILE // 2
TURN_TICKS: Final = 100

_ROOM: Final = Layout(id="showroom", grid=("o" * 30 + "\n") * 15, spawns=())
_SHOULDERS: Final = {"R": buttons.R, "L": buttons.L, "B": buttons.SHOULDERS}
_WAIT_TICKS: Final = 36  # for the dummy to land and the camera to draw back
_FARTHEST: Final = 6 * TILE
_DUMMY_WEAPON: Final = "cannon"
_ABILITY_KEYS: Final = "use", "ability"  # of an item, and of a pickup
_FACING_THE_VIEWER: Final = 60  # degrees
_X, _Y = HOME[0] / PX, HOME[1] / PX
_CLOSE_UP_PX: Final = 165  # how much of the world fits the shorter side


class DemoAttack(NamedTuple):
    """One turn and one attack. `presses` begin once the dummy stands."""

    weapon: str
    nodes: int
    move: Move
    presses: list[int]
    reply_tick: int  # when the dummy shoots, so that a guard has something to stop
    status: str = ""  # that the figure has meanwhile
    charge: str = ""  # that the move spends

    @property
    def ticks(self) -> int:
        return TURN_TICKS + _WAIT_TICKS + len(self.presses)

    @property
    def distance(self) -> int:
        nearest, farthest = self.move.bot_range
        return max(TILE, min(max(nearest, farthest * 9 // 10), _FARTHEST))


def _weapon_attacks(weapon: Weapon) -> list[DemoAttack]:
    tap = [buttons.B] + [0] * (weapon.light.cooldown_frames + 4)
    moves_and_presses = (
        (weapon.light, tap),
        (weapon.heavy, [0] * 24 + [buttons.RT]),
        (weapon.special, [0] * 24 + [buttons.X]),
        (weapon.light, tap * 3),
    )
    return [
        DemoAttack(weapon.id, nodes, move, presses + [0] * 60, 12)
        for nodes, (move, presses) in zip(
            range(len(weapon.nodes) + 1), moves_and_presses, strict=False
        )
    ]


def _spell_attack(spell: Spell, weapon: str) -> DemoAttack:
    held = _SHOULDERS[spell.mode]
    motion = []
    for before, direction in pairwise((0, *spell.directions)):
        motion += [held] * (SLIP_FRAMES + 1) * (before == direction) + [held | direction] * 3
    presses = [held] * (MODE_FRAMES + 6) + motion + [held | buttons.B] + [held] * 4
    return DemoAttack(weapon, 0, spell, presses + [0] * 150, len(presses) + 30)


def _released_attack(move: Move, weapon: str) -> DemoAttack:
    """An ability or a creature's attack, which no button begins."""
    delay = max((effect.delay_frames for effect in move.effects), default=0)
    return DemoAttack(weapon, 0, move, [0] * (min(move.startup_frames + delay, 600) + 150), 30)


def attacks_of(catalog: Catalog, address: str) -> list[DemoAttack]:
    """What shows the entry at work: its own moves, or those that it grants. There may be none."""
    section, _, name = address.partition(".")
    entry, first = catalog.entries[section][name], next(iter(catalog.weapons.values()))
    if weapon := entry if section == "weapon" else catalog.weapons.get(getattr(entry, "form", "")):
        return _weapon_attacks(weapon)
    if section == "spell":
        return [_spell_attack(entry, first.id)]
    if section == "element":
        spells = filter(can_spend, catalog.spells.values())
        return [_spell_attack(spell, first.id)._replace(charge=name) for spell in spells]
    if section == "status":
        return [_weapon_attacks(first)[0]._replace(presses=[0] * FPS, status=name)]
    used = (*getattr(entry, "abilities", ()), *(getattr(entry, key, "") for key in _ABILITY_KEYS))
    moves = [entry] if isinstance(entry, Move) else [catalog.abilities[one] for one in used if one]
    return [_released_attack(move, first.id) for move in moves if move.effects]


class DemoState(Record):
    attack: int = 0
    tick: int = 0
    use: MoveInstance | None = None  # of a move that no button begins


class Demonstration(Mode):
    """A `Mode` that presses the buttons itself. A `still` one lets the figure stand."""

    state: DemoState

    def __init__(self, catalog: Catalog, address: str, still: bool) -> None:
        self.attacks = attacks_of(catalog, address)
        self.state = DemoState()
        self._still = still
        capacity = Capacity(_ROOM.width + 2, _ROOM.height + 2, bodies=16, shots=64)
        self.world = World(catalog, self, capacity, seed=1)
        self._set_scene(self.world)

    @property
    def attack(self) -> DemoAttack:
        return self.attacks[self.state.attack]

    def check(self, world: World) -> None:
        """Its state never comes from outside."""

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        if self._still:
            return
        state, attack = self.state, self.attack
        state.tick += 1
        if state.tick <= TURN_TICKS:
            degrees = _FACING_THE_VIEWER + (360 - _FACING_THE_VIEWER) * state.tick // TURN_TICKS
            figure = world.bodies.at[FIGURE]
            figure.face_x, figure.face_y = BY_DEGREE[degrees % 360]
        if state.tick == TURN_TICKS:
            position = HOME[0] + attack.distance, HOME[1]
            health.spawn_fighter(world, DUMMY, DUMMY, position, (-ONE, 0))
        if state.tick < attack.ticks:
            if attack.status and state.tick == 1:
                statuses.apply(world, FIGURE, attack.status)
            tick = state.tick - TURN_TICKS - _WAIT_TICKS
            advance_play(world, self._buttons(tick), self._released(world, tick))
        else:
            self.state = DemoState((state.attack + 1) % len(self.attacks))
            self._set_scene(world)

    def _released(self, world: World, tick: int) -> list[MoveInstance]:
        state, move, body = self.state, self.attack.move, world.bodies.at[FIGURE]
        if tick == 0 and move.kind in ("ability", "attack"):
            number, distance = world.catalog.move_number[move.id], self.attack.distance
            state.use = MoveInstance(FIGURE, number, body.x, body.y, ONE, 0, body.level, distance)
            if move.kind == "ability":
                world.emit(events.AbilityUsed(FIGURE, move.id))
            else:
                zones.telegraph_move(world, state.use)
        return [state.use] if state.use and tick == move.startup_frames else []

    def _buttons(self, tick: int) -> list[int]:
        attack = self.attack
        replies = tick == attack.reply_tick and attack.move.bot_tactic in ("guard", "cover")
        pressed = attack.presses[tick] if tick >= 0 else 0
        return [pressed | buttons.AUTO_LOCK, buttons.AUTO_LOCK | buttons.B if replies else 0]

    def _set_scene(self, world: World) -> None:
        attack, weapons = self.attack, world.catalog.weapons
        world.state.floors = [terrain.lay_floor(world, _ROOM)]
        world.state.fighters = [
            Fighter(FIGURE, attack.weapon, {attack.weapon: attack.nodes}),
            Fighter(DUMMY, _DUMMY_WEAPON if _DUMMY_WEAPON in weapons else attack.weapon),
        ]
        clear_field(world)
        health.spawn_fighter(world, FIGURE, FIGURE, HOME, BY_DEGREE[_FACING_THE_VIEWER])
        world.state.fighters[FIGURE].charge = attack.charge
        world.bodies.at[FIGURE].hp //= 2  # so that healing shows
        dummy = world.bodies.blank(DUMMY)
        dummy.owner = dummy.team = DUMMY
        if attack.nodes:
            world.emit(events.Crafted(FIGURE, attack.weapon, attack.nodes))


class Turntable:
    """Shows the style's first look within `rect`, and starts over after `loop_ticks`."""

    def __init__(
        self,
        catalog: Catalog,
        style: Style,
        address: str,
        still: bool = False,
        rect: Rect = SCREEN,
    ) -> None:
        self._demonstration = Demonstration(catalog, address, still)
        self.world = self._demonstration.world
        self.loop_ticks = sum(attack.ticks for attack in self._demonstration.attacks)
        self._rect = rect
        self._scheme = FLOOR_COLORS[style.theme]
        self._grid = paint_grid(_X, _Y, self._scheme)
        self._plan = TileMap(self.world)
        self._action = FightRenderer(self.world, replace(style, looks=(style.looks[0], DUMMY_LOOK)))
        self._camera = self._last_camera = self._wanted_camera()

    def tick(self) -> None:
        """Call 60 times a second."""
        self._action.observe(self.world, step(self.world, ()))
        self._last_camera = self._camera
        self._camera = _toward(self._camera, self._wanted_camera(), 0.09)

    def frame(self, between: float = 1.0) -> Frame:
        canvas, tick = Canvas(), self.world.state.tick - 1 + between
        canvas.extend(self._grid)
        self._paint_turntable(canvas, self._action.actor_renderer.actors[0].stance(between)[0])
        TileOverlays(self.world, self._plan).paint(canvas, tick, self._scheme)
        self._action.paint(canvas, self.world, between)
        for number in self._action.vfx.numbers.at(self._action.vfx.now + between):
            number.paint(canvas)
        pane = Pane(_toward(self._last_camera, self._camera, between), canvas, rect=self._rect)
        return Frame([pane], Canvas(), seconds=tick / FPS)

    def _wanted_camera(self) -> Camera:
        _, _, width, height = self._rect
        if self._demonstration.state.tick < TURN_TICKS - 10:
            return Camera(_X, _Y - 6, min(width, height) / _CLOSE_UP_PX)
        attack = self._demonstration.attack
        distance, margin = attack.distance / PX, 190 if attack.move.is_swing else 300
        zoom = min(width / (distance + margin), height / margin / 1.15)
        return Camera(_X + distance / 2, _Y - 10, zoom)

    def _paint_turntable(self, canvas: Canvas, turn: float) -> None:
        light = additive(self._scheme.rune, 0.4)
        canvas.ring(_X, _Y, 56, light, 0.7, 2)
        canvas.arc(_X, _Y, 60, turn, tau, additive(light, 0.6), 2, dash=tau * 60 / 48)
        canvas.arc(_X, _Y, 65, turn - 0.4, 0.8, additive(self._scheme.second_rune), 1.2, 3)


def _toward(start: Camera, end: Camera, share: float) -> Camera:
    return Camera._make(a + (b - a) * share for a, b in zip(start, end, strict=True))
