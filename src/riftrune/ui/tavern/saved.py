"""A Tavern run as a saved one: its bookmark, and the checks on the way back."""

from collections.abc import Sequence

from riftrune.content.mods import catalog_of_save
from riftrune.modes.tavern import saving
from riftrune.modes.tavern.rules import tavern_of
from riftrune.net.claims import EMPTY
from riftrune.net.line_up import Resumption
from riftrune.net.messages import Place
from riftrune.sim.units import FPS
from riftrune.sim.world import World
from riftrune.storage.saves import Bookmark, Member
from riftrune.ui.coop.resuming import check_crew
from riftrune.ui.game import Game
from riftrune.ui.roster import Contender


def bookmark_of(run: str, world: World, contenders: Sequence[Contender]) -> Bookmark:
    """Its crew is all who have ever been in the run, in the order of their heroes."""
    setup, state = tavern_of(world).setup, tavern_of(world).state
    crew = tuple(
        Member(each.seat, None if each.is_kept else each.bot, each.name, hero.role, fighter.weapon)
        for each, seat, hero, fighter in zip(
            contenders, state.seats, state.band.heroes, world.state.fighters, strict=True
        )
        if seat.has_arrived
    )
    return Bookmark(
        run=run,
        seed=str(setup.seed),
        crew=crew,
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


def online_runs(game: Game) -> list[Bookmark]:
    return [bookmark for bookmark in game.home.tavern_saves.listed() if bookmark.is_online]


def resumption(game: Game, run: str) -> Resumption | None:
    if (loaded := load(game, run)) is None:
        return None
    bookmark, world = loaded
    places = [EMPTY] * len(world.state.fighters)
    for member in bookmark.crew:
        places[member.seat] = Place(
            name=member.name,
            weapon=world.state.fighters[member.seat].weapon,
            bot=member.bot,
            role=tavern_of(world).state.band.heroes[member.seat].role,
            is_kept=member.bot is None,
        )
    return Resumption(run, tavern_of(world).setup, world, tuple(places))


def _rebuild(bookmark: Bookmark, plain: object) -> tuple[Bookmark, World]:
    world = saving.from_plain(catalog_of_save(plain), plain)
    setup, seats = tavern_of(world).setup, tavern_of(world).state.seats
    arrived = [player for player, seat in enumerate(seats) if seat.has_arrived]
    check_crew(bookmark.crew, len(arrived) if setup.online else len(seats))
    is_seated = not setup.online or [member.seat for member in bookmark.crew] == arrived
    if setup.online != bookmark.is_online or not is_seated:
        raise ValueError("its players do not fit its run")
    return bookmark, world
