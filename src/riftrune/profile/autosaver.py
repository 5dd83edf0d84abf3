"""Keeps a run's file up to date, with or without a window.

The frame only takes a snapshot. The thread of `Saves` does the rest.
"""

import secrets
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Final

from msgspec.structs import replace

from riftrune.match.setup import setup_of
from riftrune.profile.saved_runs import save_format_of
from riftrune.profile.saves import Member, SaveHeader, Saves
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.validation import check_world
from riftrune.sim.world import World

AUTOSAVE_TICKS: Final = 60 * FPS


def new_run_id() -> str:
    return secrets.token_hex(6)


def is_autosave_due(mode: str, world: World, events: Sequence[Event]) -> bool:
    """True once a minute and at the mode's milestones. Call it after each confirmed tick."""
    return world.state.tick % AUTOSAVE_TICKS == 0 or save_format_of(mode).is_milestone(
        world, events
    )


class Autosaver:
    def __init__(
        self,
        saves: Saves,
        mode: str,
        world: World,
        header: Callable[[], SaveHeader],
        own_player: int = 0,
    ) -> None:
        """`header` gives what the world does not know: the run's id, its seed, and who plays.

        It has a member for every fighter. The list of saves shows `own_player`'s skills.
        """
        self._saves = saves
        self._format = save_format = save_format_of(mode)
        self._header = header
        self._own_player = own_player
        self._new_world = partial(save_format.empty_world, world.catalog, setup_of(world))
        self._thread_world = cache(self._new_world)
        self._stored_tick = world.state.tick

    def store(self, world: World) -> None:
        snapshot, self._stored_tick = world.snapshot(), world.state.tick

        def serialize_world() -> object:
            self._thread_world().restore(snapshot)
            return self._format.serialize(self._thread_world())

        self._saves.store(self._full_header(world), serialize_world)

    def rescue(self, world: World) -> None:
        """After a crash, saves the run as it was some seconds ago, to avoid the same fault."""
        if not world.history:
            return
        earlier = self._new_world()
        earlier.restore(world.history.start)
        check_world(earlier)
        if earlier.state.tick > self._stored_tick:
            self.store(earlier)

    def _full_header(self, world: World) -> SaveHeader:
        header, save_format = self._header(), self._format

        def member(player: int) -> Member:
            role, weapon = save_format.role_of(world, player), world.state.fighters[player].weapon
            return replace(header.members[player], role=role or None, weapon=weapon)

        members = tuple(map(member, save_format.arrived(world)))
        return replace(
            header, members=members, **save_format.progress(world, self._own_player)._asdict()
        )
