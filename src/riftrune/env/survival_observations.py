"""Adds Survival's own fields to the observations: the crowd, the run, and the cards on offer."""

from collections.abc import Iterable, Sequence
from math import hypot
from typing import Final

import xxhash

from riftrune.env import layout
from riftrune.env.observations import Observation, Observer
from riftrune.env.survival_kernel import write_crowd
from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.definitions import pickup_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.sites.definitions import SITES
from riftrune.modes.survival.rules.state import PLAYERS, Option, SurvivalState
from riftrune.sim.fighter import abilities
from riftrune.sim.rows import Body
from riftrune.sim.state import Zone
from riftrune.sim.units import ONE

Thing = tuple[int, ...]  # x, y, and the fields that follow its place

_ALLIES: Final = layout.SURVIVAL_FIELDS.index("ally0.present")
_PICKUPS: Final = layout.SURVIVAL_FIELDS.index("pickup0.present")
_SITES: Final = layout.SURVIVAL_FIELDS.index("site0.present")
_RUN: Final = layout.SURVIVAL_FIELDS.index("run.health_share")
_HOTBAR: Final = layout.SURVIVAL_FIELDS.index("skill_up.present")
_CARDS: Final = layout.SURVIVAL_FIELDS.index("card0.present")


class SurvivalObserver(Observer):
    units = layout.SURVIVAL_UNITS

    def _shown(self, zones: list[Zone]) -> list[Zone]:
        """The party's own skills would fill every slot."""
        return [zone for zone in zones if self._world.bodies.at[zone.source.body].team != PLAYERS]

    def _write_mode(self, seen: Observation) -> tuple[int, int, int]:
        world, state = self._world, survival_of(self._world).state
        party = [world.bodies.at[fighter.index] for fighter in world.state.fighters]
        pickups, sites = self._pickups(), self._sites(state)
        for seat, row in zip(self._seats, seen, strict=True):
            me, fighter = party[seat], world.state.fighters[seat]
            write_crowd(world.bodies.array, world.state.body_count, seat, row)
            allies = [(one.x, one.y, _share(one.hp, one)) for one in party if one.owner != seat]
            _put(row, _ALLIES, _nearest(allies, me, layout.ALLIES))
            _put(row, _PICKUPS, _nearest(pickups, me, layout.PICKUPS))
            _put(row, _SITES, _nearest(sites, me, layout.SITES))
            _put(row, _RUN, [self._run(state, me)])
            hotbar = abilities.with_trigger(world, fighter, "hotbar")[: len(layout.HOTBAR)]
            _put(row, _HOTBAR, [(1, slot.frames_left) for slot in hotbar])
            _put(row, _CARDS, map(_card, state.survivors[seat].offer[: layout.CARDS]))
        return state.frames // 10, 0, 0

    def _pickups(self) -> list[Thing]:
        world, found = self._world, list[Thing]()
        for kind, x, y, _ in world.drops.words[: world.state.drop_count].tolist():
            pickup = pickup_of(world.catalog, kind)
            found.append((x, y, pickup.heals_percent > 0, pickup.refills_magic))
        return found

    def _sites(self, state: SurvivalState) -> list[Thing]:
        known = self._world.catalog[SITES]
        return [
            (*(site.checkpoint or site.at), known[site.id].kind == "chest", site.is_awake)
            for site in state.sites.placed
        ]

    def _run(self, state: SurvivalState, me: Body) -> list[int]:
        return [
            _share(me.hp, me),
            _share(me.shield, me),
            state.wave,
            state.level,
            state.xp * ONE // levels.cost_of(state.level),
            self._world.state.crowd_count,
            *(state.phase == phase for phase in layout.PHASES),
            state.phase_frames,
        ]


def _share(amount: int, body: Body) -> int:
    return amount * ONE // max(1, body.max_hp)


def _nearest(things: Iterable[Thing], me: Body, count: int) -> list[Sequence[float]]:
    """The fields of each, with its place first."""
    x, y, found = me.x, me.y, list[Sequence[float]]()
    for thing in sorted(things, key=lambda one: hypot(one[0] - x, one[1] - y))[:count]:
        dx, dy = thing[0] - x, thing[1] - y
        distance = hypot(dx, dy)
        toward = ONE / max(1, distance)
        found.append((1, dx, dy, distance, dx * toward, dy * toward, *thing[2:]))
    return found


def _card(card: Option) -> list[int]:
    """Its code is a hash of its id, so that a new card changes no other's."""
    code = xxhash.xxh32_intdigest(card.key.encode())
    return [1, card.kind == "boon", card.rank, *(code >> n & 1 for n in range(layout.CODE_BITS))]


def _put(row: Observation, at: int, slots: Iterable[Sequence[float]]) -> None:
    if values := [value for slot in slots for value in slot]:
        row[at : at + len(values)] = values
