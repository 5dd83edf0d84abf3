"""A small world in which one survivor shows one boon on a small crowd, by the real rules."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds import boons, duos
from riftrune.modes.survival.rules.builds.boon_definitions import Boon
from riftrune.modes.survival.rules.enemies import waves
from riftrune.modes.survival.rules.floor import falls
from riftrune.modes.survival.rules.rooms import SOIL
from riftrune.modes.survival.rules.state import SurvivalState, Survivor
from riftrune.sim import buttons, terrain
from riftrune.sim.crowd import spawns
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Effect, Spell
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.effects.barrages import Barrage
from riftrune.sim.effects.doubles import Double
from riftrune.sim.effects.drifting import Tether
from riftrune.sim.fighter import abilities
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import CRUMBLING, FIRST_OF_CROWD
from riftrune.sim.state import Fighter, Gesture, Request
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import Capacity, Mode, World

FRAMES: Final = 240  # at most
WIDTH_TILES, HEIGHT_TILES = 30, 16
CROWD: Final = 56
HEALTHS: Final = 15, 15, 45, 110  # so that some die at once, and some last to be pushed about
PLAYER_X: Final = -4 * TILE  # from the centre
CAST_TICKS: Final = 4, 50
WALK_TICKS: Final = range(72, 98)
_RIGHT: Final = ONE, 0


class BoonDemo(Mode):
    """A mode of its own. The survivor casts by itself, and cannot die."""

    state: SurvivalState

    def __init__(self, catalog: Catalog, boon: Boon, rank: int) -> None:
        self.state = SurvivalState([Survivor(Loadout(), boons={boon.id: rank})])
        self.spells = _spells_for(catalog, boon)
        self._walks = any(map(_needs_walking, _effects_of(catalog, boon)))

    def advance(self, world: World, inputs: Sequence[int]) -> None:
        state, tick = self.state, world.state.tick
        survivor, fighter, body = state.survivors[0], world.state.fighters[0], world.bodies.at[0]
        body.hp = body.max_hp * 3 // 4
        for due, spell in zip(CAST_TICKS, self.spells, strict=False):
            if tick == due:
                fighter.request = Request("spell", FRAMES, Gesture(spell.id, False, _RIGHT))
        owner = 0, survivor.boons, survivor.boon_state
        known, taken, state.released = world.catalog.abilities, state.released, []
        uses = [abilities.aimed(world, fighter, known[name]) for _, name in taken]
        bits = buttons.DOWN if self._walks and tick in WALK_TICKS else 0
        advance_play(world, [bits], [*filter(None, uses), *boons.release(world, *owner)])
        boons.gather(world, *owner)
        duos.advance(world, state, 0)

    def check(self, world: World) -> None:
        """It is never stored or sent."""


def new_demo(catalog: Catalog, boon: Boon, rank: int) -> World:
    demo = BoonDemo(catalog, boon, rank)
    size = WIDTH_TILES + 2, HEIGHT_TILES + 2
    world = World(catalog, demo, Capacity(*size, FIRST_OF_CROWD + 2 * CROWD, 128, 0, CROWD), 1)
    falls.set_up(world)
    grid = "\n".join([SOIL.char * WIDTH_TILES] * HEIGHT_TILES)
    floor = terrain.lay_floor(world, Layout(id="demo", grid=grid, spawns=(), legend=(SOIL,)))
    world.state.floors, world.state.body_count = [floor], 1
    world.state.fighters = [Fighter(0, next(iter(catalog.weapons)))]
    party.enter(world, demo.state, 0, floor.from_centre((PLAYER_X, 0)), _RIGHT)
    at = floor.from_centre((PLAYER_X + _distance_for(demo.spells), 0))
    for enemy in waves.roster(catalog, 0)[:1]:
        spawns.spawn(world, enemy.id, at, CROWD, 3 * TILE)
    crowd = world.bodies.array[FIRST_OF_CROWD : world.state.body_count]
    for number, hp in enumerate(HEALTHS):
        crowd["hp"][number :: len(HEALTHS)] = crowd["max_hp"][number :: len(HEALTHS)] = hp * ONE
    return world


def is_busy(world: World) -> bool:
    """Whether more is still to happen."""
    state, survivor = world.state, world.mode_state(SurvivalState).survivors[0]
    is_crumbling = (world.tiles.array["flags"] & CRUMBLING).any()
    lasting = state.zones or state.telegraphs or state.shot_count or survivor.boon_state.pending
    return bool(state.tick <= CAST_TICKS[-1] or lasting or is_crumbling or state.fighters[0].action)


def _effects_of(catalog: Catalog, boon: Boon) -> list[Effect]:
    names = *boon.abilities, *(one.ability for one in boon.follow_ups)
    return [effect for name in names if name for effect in catalog.abilities[name].effects]


def _needs_walking(effect: Effect) -> bool:
    return isinstance(effect, Tether) or (isinstance(effect, Barrage) and effect.pattern == "trail")


def _spells_for(catalog: Catalog, boon: Boon) -> list[Spell]:
    """A duo needs one of each element, and what repeats other spells needs one to repeat."""
    spells = catalog.spells.values()
    found = [next((s for s in spells if s.element == one), None) for one in boon.elements]
    if spell := catalog.spells.get(boon.spell):
        repeats = any(one.on == "other_cast" for one in boon.follow_ups)
        repeats = repeats or any(
            isinstance(e, Double) and e.repeats for e in _effects_of(catalog, boon)
        )
        found = [spell, catalog.example_spell("basic") if repeats else None]
    return [one for one in found if one]


def _distance_for(spells: list[Spell]) -> int:
    """Of the crowd's middle. It walks on while the spells are cast."""
    if len(spells) > 1:
        return 10 * TILE
    is_close = all(not spell.bot_range[0] or spell.bot_tactic == "heal" for spell in spells)
    return (6 if is_close else 8) * TILE
