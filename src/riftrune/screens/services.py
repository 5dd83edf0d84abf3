"""The groups of services that a screen may ask for, beyond the `Ui` that every screen gets.

A screen names the smallest group that it needs, as in `Screen[ProfileServices]`, and the type
checker holds it to that. `app/services.py` implements them all.
"""

from typing import TYPE_CHECKING, Protocol

from riftrune.profile.home import Home
from riftrune.profile.settings import Settings
from riftrune.screens.pointer import Pointer
from riftrune.screens.roster import Roster
from riftrune.screens.screen import Ui

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam
    from riftrune.sim.definitions.catalog import Catalog


class ProfileServices(Ui, Protocol):
    """The player's files, and the content in use."""

    home: Home

    @property
    def catalog(self) -> "Catalog": ...

    def change_settings(self, **changes: object) -> None: ...

    def save_soon(self) -> None: ...


class SettingsServices(ProfileServices, Protocol):
    video_trial: Settings | None  # in use, but not saved until it is confirmed


class PlayServices(ProfileServices, Protocol):
    """For a screen that shows a world."""

    pointer: Pointer
    record_text: bool  # canvases list the text drawn on them, for tests
    is_cheap: bool  # the renderer is too slow for blur


class LobbyServices(ProfileServices, Protocol):
    """The lobby's choices, which last from one match to the next."""

    roster: Roster
    party: Roster  # the allied bots of a co-op run


class ModeServices(LobbyServices, PlayServices, Protocol):
    """For the functions that lead from a mode's lobby into its match."""


class OnlineServices(ModeServices, Protocol):
    steam: "Steam | None"  # None unless its library is installed

    def fit_choices(self) -> None: ...
