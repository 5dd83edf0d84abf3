"""The bracket of this machine, and how its entries and rounds are shown."""

from typing import Final

from riftrune.engine.render.colors import Color
from riftrune.engine.text.translator import Translator
from riftrune.modes.arena.bracket import FORMAT, Bracket, Entry
from riftrune.presentation import palette
from riftrune.screens.screen import ProfileServices

_EMPTY: Final = Bracket()


class BracketStore:
    """Each change is saved at once. It replaces the file, whatever another copy has put there."""

    def __init__(self, services: ProfileServices) -> None:
        self._file = services.home.stored(FORMAT, _EMPTY)

    @property
    def now(self) -> Bracket:
        return self._file.now

    def put(self, bracket: Bracket) -> None:
        self._file.apply(lambda _: bracket)


def round_name(tr: Translator, bracket: Bracket, number: int) -> str:
    return tr(f"bracket.round.{len(bracket.rounds()) - number}")


def color_of(services: ProfileServices, entry: Entry) -> Color:
    profile = services.home.profiles.get(entry.profile)
    colors = palette.PROFILE_COLORS.get(profile.data.color) if profile else None
    return colors[0] if colors else palette.TEXT
