"""One chest at a time: it is announced, lands, and goes to whoever holds its place alone."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.arena.rules.chests import placement, power_ups
from riftrune.modes.arena.rules.chests.definition import CHESTS, MOST_USES
from riftrune.modes.arena.rules.chests.state import (
    Chest,
    ChestAnnounced,
    ChestLanded,
    ChestLost,
    ChestState,
    ChestTaken,
    OpeningBegan,
)
from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.modes.versus.rules.objective import Objective
from riftrune.modes.versus.rules.rounds import mode_of
from riftrune.sim import spatial
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.geometry import distance_between, gap_between
from riftrune.sim.rows import ALIVE, FOOTING, HELPLESS, NOBODY, OWN_TRAITS
from riftrune.sim.units import FPS, TILE
from riftrune.sim.validation.ranges import require
from riftrune.sim.world import World

FIRST_FRAMES: Final = 2 * FPS  # into a round
PAUSE_FRAMES: Final = 3 * FPS, 6 * FPS  # from one chest's end to the next announcement
WARNING_FRAMES: Final = 3 * FPS
LYING_FRAMES: Final = 10 * FPS
OPENING_FRAMES: Final = 24
REACH: Final = TILE * 5 // 4
MOST_RECENT: Final = 8

# For bots
_NEAR: Final = 12 * TILE
_NEAR_PRIORITY: Final = 60
_FAR_PRIORITY: Final = 40
_ATTACK_PRIORITY: Final = 45
_WAITING_RADIUS: Final = 3 * TILE
_SET_OFF_FRAMES: Final = WARNING_FRAMES - FPS // 3  # as long as it takes to notice one


class Chests(RoundRule):
    def __init__(self, catalog: Catalog, setup: ArenaSetup) -> None:
        known = catalog[CHESTS]
        named = [known[name] for name in setup.chest_contents]
        self._shares = {one.id: one.share or 1 for one in named} or {
            one.id: one.share for one in known.values() if one.share
        }

    def begin_round(self, world: World) -> None:
        state = state_of(world)
        recent = state.chests.recent if state.chests else ()
        state.chests = ChestState([None for _ in state.standings], recent=recent)

    def before_play(self, world: World, inputs: Sequence[int]) -> None:
        state = chests_of(world)
        for player, held in enumerate(state.power_ups):
            if held:
                fighter = world.state.fighters[player]
                power_ups.use_if_due(world, state, fighter, held, inputs[player])

    def after_play(self, world: World, inputs: Sequence[int]) -> None:
        state, tick = chests_of(world), world.state.tick
        for player, held in enumerate(state.power_ups):
            if held:
                power_ups.follow_frame(world, state, player, held)
        if state.chest:
            if tick >= state.chest.landing_tick:
                _advance_landed(world, state, state.chest)
        elif not state.next_tick:
            state.next_tick = tick + FIRST_FRAMES
        elif tick >= state.next_tick:
            self._announce(world, state)

    def end_round(self, world: World) -> None:
        state = chests_of(world)
        state.chest = None
        for player in range(len(state.power_ups)):
            power_ups.take_away(world, state, player)

    def objective_of(self, world: World, player: int) -> Objective | None:
        state, body = chests_of(world), world.bodies.at[player]
        if state.power_ups[player]:
            return _objective_of_bearer(world, state, player)
        chest = state.chest
        if not chest or (wait := chest.landing_tick - world.state.tick) > _SET_OFF_FRAMES:
            return None
        is_near = distance_between(chest.at, (body.x, body.y)) < _NEAR
        priority = _NEAR_PRIORITY if is_near else _FAR_PRIORITY
        if wait > FPS // 2:
            return Objective(chest.at, _WAITING_RADIUS, priority)
        return Objective(chest.at, REACH * 3 // 4, priority)

    def check(self, world: World) -> None:
        state, known = state_of(world).chests, world.catalog[CHESTS]
        require(state, "chests")
        assert state
        require(len(state.power_ups) == len(world.state.fighters), "chests.power_ups")
        require(len(state.recent) <= MOST_RECENT, "chests.recent")
        for held in filter(None, state.power_ups):
            require(held.content in known and 0 <= held.uses_left <= MOST_USES, "PowerUp")
        if chest := state.chest:
            require(chest.content in known, "Chest.content")
            require(world.state.floors[0].holds(*chest.at), "the chest's place")
            require(NOBODY <= chest.opener < len(state.power_ups), "Chest.opener")

    def _announce(self, world: World, state: ChestState) -> None:
        rng, tick = world.state.rng, world.state.tick
        state.next_tick = tick + FPS  # if there is no place for it now
        if not self._shares or state_of(world).collapse_frames:
            return
        if not (at := placement.choose_place(world, rng)):
            return
        # A variant that forbids weapons or spells would leave some without a trigger.
        known, forbidden = world.catalog[CHESTS], mode_of(world).forbidden_to_bots(world)
        usable = [name for name in self._shares if known[name].trigger not in forbidden]
        fresh = [name for name in usable if name not in state.recent] or usable or [*self._shares]
        content = rng.pick([name for name in fresh for _ in range(self._shares[name])])
        kept = min(MOST_RECENT, len(self._shares) // 2)
        state.recent = (content, *state.recent)[:kept]
        state.chest = Chest(content, *at, tick + WARNING_FRAMES)
        world.emit(ChestAnnounced(content, at))


def chests_of(world: World) -> ChestState:
    """For a match with chests."""
    state = state_of(world).chests
    assert state
    return state


def _advance_landed(world: World, state: ChestState, chest: Chest) -> None:
    age = world.state.tick - chest.landing_tick
    falls = not spatial.flags_at(world, *chest.at) & FOOTING
    if falls or age >= LYING_FRAMES:
        world.emit(ChestLost(chest.content, chest.at, falls))
        _remove(world, state)
        return
    if not age:
        world.emit(ChestLanded(chest.content, chest.at))
    opener = _opener_of(world, chest)
    chest.opening_frames = chest.opening_frames + 1 if opener == chest.opener != NOBODY else 0
    if opener not in (NOBODY, chest.opener):
        world.emit(OpeningBegan(opener, chest.at))
    chest.opener = opener
    if chest.opening_frames >= OPENING_FRAMES:
        power_ups.give(world, state, opener, world.catalog[CHESTS][chest.content])
        world.emit(ChestTaken(opener, chest.content, chest.at))
        _remove(world, state)


def _remove(world: World, state: ChestState) -> None:
    state.chest = None
    state.next_tick = world.state.tick + world.state.rng.between(*PAUSE_FRAMES)


def _opener_of(world: World, chest: Chest) -> int:
    """Whoever is in reach and not stunned, unless a foe is too. Of a team, the first keeps it."""
    level, there = world.tiles.at[spatial.tile_at(world, *chest.at)].level, []
    for fighter in world.state.fighters:
        body = world.bodies.at[fighter.index]
        is_able = body.traits & (OWN_TRAITS | HELPLESS) == ALIVE and not body.hitstun_frames
        gap = distance_between(chest.at, (body.x, body.y))
        if is_able and gap <= REACH and body.level >= level and not fighter.edge_frames:
            there.append((fighter.index != chest.opener, gap, fighter.index, body.team))
    if not there or any(team != there[0][-1] for *_, team in there):
        return NOBODY
    return min(there)[2]


def _objective_of_bearer(world: World, state: ChestState, player: int) -> Objective | None:
    """An attack that goes off by itself is carried to the locked foe."""
    held, fighter = state.power_ups[player], world.state.fighters[player]
    assert held
    content = world.catalog[CHESTS][held.content]
    if not content.ability or content.trigger not in ("timer", "end") or fighter.target == NOBODY:
        return None
    ability = world.catalog.abilities[content.ability]
    body, foe = world.bodies.at[player], world.bodies.at[fighter.target]
    reach = ability.bot_range[1]
    is_far = ability.bot_tactic == "attack" and gap_between(body, foe) > reach
    if is_far and spatial.can_see(world, body, foe):
        return Objective((foe.x, foe.y), reach, _ATTACK_PRIORITY)
    return None
