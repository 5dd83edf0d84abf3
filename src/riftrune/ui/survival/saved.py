"""A Survival run as a saved one: its bookmark, and the checks on the way back."""

from collections.abc import Sequence

from riftrune.content.mods import catalog_of_save
from riftrune.modes.survival import saving
from riftrune.modes.survival.rules import survival_of
from riftrune.net.line_up import Resumption
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark
from riftrune.ui.coop import resuming
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender


def bookmark_of(
    run: str, world: World, contenders: Sequence[Contender], seed: str, is_seed_chosen: bool
) -> Bookmark:
    setup, state = survival_of(world).setup, survival_of(world).state
    own = next((player for player, each in enumerate(contenders) if each.is_here), 0)
    return Bookmark(
        run=run,
        seed=seed,
        crew=resuming.crew_of(world, contenders, _arrived(world)),
        is_seed_chosen=is_seed_chosen,
        is_online=setup.online,
        wave=state.wave,
        level=state.level,
        seconds=state.frames // FPS,
        skills=dict(state.survivors[own].skills),
    )


def load(game: Game, run: str) -> tuple[Bookmark, World] | None:
    return game.home.saves.load(run, _rebuild)


def resumption(game: Game, run: str) -> Resumption | None:
    if (loaded := load(game, run)) is None:
        return None
    bookmark, world = loaded
    return Resumption(run, survival_of(world).setup, world, resuming.places_of(bookmark, world))


def _arrived(world: World) -> list[int]:
    survivors = survival_of(world).state.survivors
    return [player for player, survivor in enumerate(survivors) if survivor.has_arrived]


def _rebuild(bookmark: Bookmark, plain: object) -> tuple[Bookmark, World]:
    world = saving.from_plain(catalog_of_save(plain), plain)
    setup = survival_of(world).setup
    resuming.check_crew(bookmark, world, _arrived(world), setup.online)
    if setup.boss_mode:
        raise ValueError("it holds a kind of run that is never saved")
    return bookmark, world
