"""Effects on the user's side: healing, shields and statuses for allies."""

from typing import Any, Final

import numpy as np

from riftrune.sim import events, spatial
from riftrune.sim.combat import health, stat_sources, statuses
from riftrune.sim.combat.effect_hooks import EffectHooks
from riftrune.sim.definitions.moves import Effect, RunOrder
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.effects.placement import radius_of, show, show_on_creature
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE, Amount, Frames, Length, Share, scale
from riftrune.sim.world import World

MOST_HELPED: Final = 24  # each is helped singly, so of a crowd only the nearest are


class Aid(Effect, EffectHooks, frozen=True, kw_only=True, tag="aid"):
    """Helps the user, and their allies within `radius`."""

    order = RunOrder.PERSONAL
    needs_user = True

    radius: Length = 0
    heals: Amount = 0  # this and `shields` grow with the user's healing
    heals_share: Share = 0  # of full health
    shields: Amount = 0  # beyond a full shield, and never twice over
    cures: tuple[StatusId, ...] = ()
    status: StatusId | None = None
    frames: Frames = 0  # of the status, if not its own; it never shortens one

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return Shape(use.x, use.y, radius_of(world, use, self.radius), use.dx, use.dy)

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        if self.radius:
            show(world, use, shape)
            helped = allies_in(world, use.body, shape)[:MOST_HELPED].tolist()
        else:
            show_on_creature(world, use)
            helped = [use.body]
        for index in helped:
            self._help(world, use.body, index)

    def _help(self, world: World, user: int, index: int) -> None:
        body = world.bodies.at[index]
        health.heal(world, index, self.heals, user)
        health.heal(world, index, scale(body.max_hp, self.heals_share))
        if self.shields:
            amount = max(0, stat_sources.sheet_of(world, user).value("healing", self.shields))
            most = max(0, stat_sources.sheet_of(world, index).value("shield")) + amount
            if (gained := min(amount, most - body.shield)) > 0:
                body.shield += gained
                world.emit(events.Shielded(index, gained))
                if world.ruleset:
                    world.ruleset.healed(world, user, gained)
        for name in self.cures:
            if statuses.has(world, index, name):
                statuses.cure(world, index, name)
        if self.status:
            instance = statuses.instance_of(world, index, self.status)
            left = instance.frames_left if statuses.has(world, index, self.status) else 0
            statuses.apply(world, index, self.status, user)
            if self.frames and statuses.has(world, index, self.status):
                instance.frames_left = max(self.frames, left)


class Mend(Effect, EffectHooks, frozen=True, kw_only=True, tag="mend"):
    """Gives back a share of their health to a player's team, or to the crowd around a creature."""

    order = RunOrder.FIELD

    radius: Length
    share: Share

    def shape(self, world: World, use: MoveInstance) -> Shape:
        return Shape(use.x, use.y, radius_of(world, use, self.radius))

    def run(self, world: World, use: MoveInstance, shape: Shape) -> None:
        show(world, use, shape)
        rows = allies_in(world, use.body, shape)
        if health.player_of(world, use.body) == NOBODY:
            rows = rows[(rows >= FIRST_OF_CROWD) & (rows != use.body)]
            heal_crowd(world, rows, world.bodies.array["max_hp"][rows] // ONE * self.share)
            return
        for index in rows.tolist():
            health.heal(world, index, scale(world.bodies.at[index].max_hp, self.share))


def allies_in(world: World, user: int, shape: Shape) -> Any:
    """An array of the user's side, the nearest first, without structures and fighters' doubles."""
    rows, bodies, catalog = spatial.rows_in(world, shape), world.bodies.array, world.catalog
    kinds = bodies["kind"][rows]
    is_creature = (kinds != NOBODY) & (kinds < catalog.first_structure)
    is_ally = bodies["team"][rows] == world.bodies.at[user].team
    return rows[is_ally & (is_creature | (rows < len(world.state.fighters)))]


def heal_crowd(world: World, rows: Any, amounts: Any) -> None:
    """`amounts` is one for all the rows, or one for each. The dying stay so."""
    hp, most = world.bodies.array["hp"], world.bodies.array["max_hp"]
    hp[rows] = np.minimum(most[rows], hp[rows] + amounts * (hp[rows] > 0))
