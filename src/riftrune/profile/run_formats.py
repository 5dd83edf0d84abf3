"""What saving must know of each mode that has runs, and the checks on a run that is loaded."""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from riftrune.content.mods import catalog_of_save
from riftrune.engine.files.notice import Notice
from riftrune.match.mode_specs import Setup
from riftrune.modes.coop.rules.saving import LoadedRun
from riftrune.modes.survival.rules import mode as survival
from riftrune.modes.survival.rules import saving as survival_saving
from riftrune.modes.survival.rules.state import WaveBegan
from riftrune.modes.tavern.rules import mode as tavern
from riftrune.modes.tavern.rules import saving as tavern_saving
from riftrune.modes.tavern.rules.events import DungeonLeft, InvasionBeaten
from riftrune.profile.home import Home
from riftrune.profile.saves import SaveHeader
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World


class RunFormat(NamedTuple):
    setup_of: Callable[[World], Setup]
    empty_world: Callable[[Catalog, Any], World]
    to_plain: Callable[[World], object]
    load: Callable[[Catalog, object], LoadedRun]
    arrived: Callable[[World], list[int]]  # the players who have ever been in the run
    role_of: Callable[[World, int], str]  # empty in a mode without roles
    is_milestone: Callable[[World, Sequence[Event]], bool]  # the run is saved at each
    with_figures: Callable[[SaveHeader, World, int], SaveHeader]  # as the given player sees the run


def _load_survival(catalog: Catalog, plain: object) -> LoadedRun:
    loaded = survival_saving.load(catalog, plain)
    if survival.survival_of(loaded.world).setup.boss_mode:
        raise ValueError("it holds a kind of run that is never saved")
    return loaded


def _survival_arrived(world: World) -> list[int]:
    survivors = survival.survival_of(world).state.survivors
    return [player for player, survivor in enumerate(survivors) if survivor.has_arrived]


def _is_survival_milestone(world: World, events: Sequence[Event]) -> bool:
    is_new_wave = any(isinstance(event, WaveBegan) for event in events)
    return is_new_wave and survival.survival_of(world).state.waves_cleared > 0


def _with_survival_figures(bookmark: SaveHeader, world: World, player: int) -> SaveHeader:
    mode = survival.survival_of(world)
    return replace(
        bookmark,
        is_online=mode.setup.online,
        wave=mode.state.wave,
        level=mode.state.level,
        seconds=mode.state.frames // FPS,
        skills=dict(mode.state.survivors[player].skills),
    )


def _tavern_arrived(world: World) -> list[int]:
    seats = tavern.tavern_of(world).state.seats
    return [player for player, seat in enumerate(seats) if seat.has_arrived]


def _is_tavern_milestone(world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, DungeonLeft | InvasionBeaten) for event in events)


def _with_tavern_figures(bookmark: SaveHeader, world: World, player: int) -> SaveHeader:
    mode = tavern.tavern_of(world)
    return replace(
        bookmark,
        is_online=mode.setup.online,
        wave=mode.state.wave,
        level=mode.state.level,
        seconds=mode.state.frames // FPS,
        figures={
            "seconds_left": max(0, -(-mode.state.frames_left // FPS)),
            "dungeons": mode.state.dungeons_cleared,
            "relaxed": int(mode.setup.relaxed),
        },
    )


RUN_FORMATS: Final = {
    "survival": RunFormat(
        lambda world: survival.survival_of(world).setup,
        survival.empty_world,
        survival_saving.to_plain,
        _load_survival,
        _survival_arrived,
        lambda world, player: "",
        _is_survival_milestone,
        _with_survival_figures,
    ),
    "tavern": RunFormat(
        lambda world: tavern.tavern_of(world).setup,
        tavern.empty_world,
        tavern_saving.to_plain,
        tavern_saving.load,
        _tavern_arrived,
        lambda world, player: tavern.tavern_of(world).state.band.heroes[player].role,
        _is_tavern_milestone,
        _with_tavern_figures,
    ),
}


def load_run(home: Home, mode: str, file: str) -> tuple[SaveHeader, World] | None:
    """`file` is that of a `SavedRun`. If it does not open, `home` has a notice with the reason."""
    run_format = RUN_FORMATS[mode]

    def build(bookmark: SaveHeader, plain: object) -> tuple[SaveHeader, World]:
        world, changed_ids = run_format.load(catalog_of_save(plain), plain)
        check_crew(run_format, bookmark, world)
        if changed_ids:
            home.report(Notice("run_migrated", file, " ".join(changed_ids)))
        return bookmark, world

    return home.saves_by_mode[mode].load(file, build)


def mode_of_save(plain: object) -> str:
    """A file does not name its mode, since the folder that it lies in does."""
    run = plain.get("run") if isinstance(plain, dict) else None
    return "tavern" if isinstance(run, dict) and "band" in run else "survival"


def check_crew(run_format: RunFormat, bookmark: SaveHeader, world: World) -> None:
    seats = [member.seat for member in bookmark.crew]
    is_online = run_format.with_figures(bookmark, world, 0).is_online
    if is_online:
        is_seated = seats == run_format.arrived(world)
    else:
        is_seated = len(set(seats)) == len(seats) == len(world.state.fighters)
    has_person = not all(member.bot for member in bookmark.crew)
    if not (is_seated and has_person and is_online == bookmark.is_online):
        raise ValueError("its players do not fit its run")
