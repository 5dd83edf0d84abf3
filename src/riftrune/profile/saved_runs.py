"""Finds and loads a mode's saved runs, and checks that a run's header fits its world."""

from riftrune.content.mods import catalog_of_save
from riftrune.engine.files.notice import Notice
from riftrune.match.mode_specs import MODE_SPECS, SaveFormat, save_formats
from riftrune.match.setup import Setup
from riftrune.profile.home import Home
from riftrune.profile.saves import SaveHeader, Saves
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World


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
            home.report(Notice("run_migrated", file, " ".join(changed_ids)))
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
