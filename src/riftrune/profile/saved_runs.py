"""Loads a mode's saved runs into worlds, and autosaves a running one. `saves.py` has the files."""

import secrets
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Final

from msgspec.structs import replace

from riftrune.content.mods import catalog_of_save
from riftrune.engine.files.safe_file import FileNotice
from riftrune.match.mode_specs import MODE_SPECS, SaveFormat, save_formats
from riftrune.match.setup import Setup, setup_of
from riftrune.profile.home import Home
from riftrune.profile.saves import SavedPlayer, SaveHeader, Saves
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import World

AUTOSAVE_TICKS: Final = 60 * FPS


def save_format_of(mode: str) -> SaveFormat[Setup]:
    save_format = MODE_SPECS[mode].saves
    assert save_format, f"{mode} has no saved runs"
    return save_format


def saves_of(home: Home, mode: str) -> Saves:
    return home.saves_in(save_format_of(mode).folder)


def load_run(home: Home, mode: str, file: str) -> tuple[SaveHeader, World] | None:
    """`file` is that of a `SavedRun`. If it does not open, `home` has a notice with the reason."""

    def build(header: SaveHeader, data: object) -> tuple[SaveHeader, World]:
        world, changed_ids = rebuild_run(mode, catalog_of_save(data), header, data)
        if changed_ids:
            home.report(FileNotice("run_migrated", file, " ".join(changed_ids)))
        return header, world

    return saves_of(home, mode).load(file, build)


def rebuild_run(
    mode: str, catalog: Catalog, header: SaveHeader, data: object
) -> tuple[World, list[str]]:
    """The checked world, and the ids of changed content. Raises ValueError or BadInputError."""
    world, changed_ids = save_format_of(mode).load(catalog, data)
    _check_members(mode, header, world)
    return world, changed_ids


def mode_of_save(data: object) -> str:
    """For a file outside its folder. Damaged data gets the first mode, which then refuses it."""
    state, formats = data.get("run") if isinstance(data, dict) else None, save_formats()
    fields = state if isinstance(state, dict) else {}
    return next((mode for mode in formats if formats[mode].marker in fields), next(iter(formats)))


def _check_members(mode: str, header: SaveHeader, world: World) -> None:
    """Raises ValueError unless the header's players are those of the world."""
    save_format, seats = save_format_of(mode), [member.seat for member in header.members]
    is_online = save_format.progress(world, 0).is_online
    if is_online:
        is_seated = seats == save_format.arrived(world)
    else:
        is_seated = len(set(seats)) == len(seats) == len(world.state.fighters)
    has_person = not all(member.bot for member in header.members)
    if not (is_seated and has_person and is_online == header.is_online):
        raise ValueError("its players do not fit its run")


def new_run_id() -> str:
    return secrets.token_hex(6)


def is_autosave_due(mode: str, world: World, events: Sequence[Event]) -> bool:
    """True once a minute and at the mode's milestones. Call it after each confirmed tick."""
    is_timed = world.state.tick % AUTOSAVE_TICKS == 0
    return is_timed or save_format_of(mode).is_milestone(world, events)


class Autosaver:
    """Keeps a run's file up to date. A frame only takes a snapshot; a thread does the rest."""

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

        def member(player: int) -> SavedPlayer:
            role, weapon = save_format.role_of(world, player), world.state.fighters[player].weapon
            return replace(header.members[player], role=role or None, weapon=weapon)

        members = tuple(map(member, save_format.arrived(world)))
        return replace(
            header, members=members, **save_format.progress(world, self._own_player)._asdict()
        )
