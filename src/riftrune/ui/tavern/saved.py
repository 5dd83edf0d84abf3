"""A Tavern run as a saved one: its bookmark, and the checks on the way back."""

from collections.abc import Sequence

from riftrune.content.mods import catalog_of_save
from riftrune.modes.tavern import saving
from riftrune.modes.tavern.rules import tavern_of
from riftrune.net.line_up import Resumption
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark
from riftrune.ui.coop import resuming
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender


def bookmark_of(run: str, world: World, contenders: Sequence[Contender]) -> Bookmark:
    setup, state = tavern_of(world).setup, tavern_of(world).state
    return Bookmark(
        run=run,
        seed=str(setup.seed),
        crew=resuming.crew_of(world, contenders, _arrived(world), _roles(world)),
        is_online=setup.online,
        wave=state.wave,
        level=state.level,
        seconds=state.frames // FPS,
        figures={
            "seconds_left": max(0, -(-state.frames_left // FPS)),
            "dungeons": state.dungeons_cleared,
            "relaxed": int(setup.relaxed),
        },
    )


def load(game: Game, run: str) -> tuple[Bookmark, World] | None:
    return game.home.tavern_saves.load(run, _rebuild)


def resumption(game: Game, run: str) -> Resumption | None:
    if (loaded := load(game, run)) is None:
        return None
    bookmark, world = loaded
    places = resuming.places_of(bookmark, world, _roles(world))
    return Resumption(run, tavern_of(world).setup, world, places)


def _arrived(world: World) -> list[int]:
    return [player for player, seat in enumerate(tavern_of(world).state.seats) if seat.has_arrived]


def _roles(world: World) -> list[str]:
    return [hero.role for hero in tavern_of(world).state.band.heroes]


def _rebuild(bookmark: Bookmark, plain: object) -> tuple[Bookmark, World]:
    world = saving.from_plain(catalog_of_save(plain), plain)
    resuming.check_crew(bookmark, world, _arrived(world), tavern_of(world).setup.online)
    return bookmark, world
