"""Turns a saved run into the seats of a lobby, where each fighter waits under its player's name."""

from riftrune.net.claims import EMPTY
from riftrune.net.line_up import Resumption
from riftrune.net.messages import Place
from riftrune.storage.home import Home
from riftrune.storage.run_formats import RUN_FORMATS, load_run


def load_resumption(home: Home, mode: str, file: str) -> Resumption | None:
    """If the file does not open, `home` has a notice with the reason."""
    if (loaded := load_run(home, mode, file)) is None:
        return None
    (bookmark, world), run_format = loaded, RUN_FORMATS[mode]
    places = [EMPTY] * len(world.state.fighters)
    for member in bookmark.crew:
        places[member.seat] = Place(
            name=member.name,
            weapon=world.state.fighters[member.seat].weapon,
            bot=member.bot,
            role=run_format.role_of(world, member.seat),
            is_kept=member.bot is None,
        )
    return Resumption(bookmark.run, run_format.setup_of(world), world, tuple(places))
