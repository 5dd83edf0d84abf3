"""What a mode declares in its `screens/spec.py` for the menus, the lobbies and `riftrune play`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from riftrune.bots.levels import BotLevel
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.match.setup import Setup
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.style import Look
from riftrune.registry import MODES, load_spec
from riftrune.replay.files.reader import Replay
from riftrune.screens.drivers import Driver
from riftrune.screens.menu_pictures import DrawPicture
from riftrune.screens.roster import Participant, Roster, TrainedAgent
from riftrune.screens.screen import (
    LobbyServices,
    ModeServices,
    PlayServices,
    ProfileServices,
    Screen,
    Ui,
)
from riftrune.sim.definitions.catalog import Catalog


class QuickStart(NamedTuple):
    """The options of `riftrune play`: one person plays, on any device."""

    bots: Sequence[BotLevel] = ()
    seed: int | None = None
    arena: str | None = None
    agents: Sequence[TrainedAgent] = ()
    depth: int = 0
    character: str = ""  # without one, that of the lobby


class Roles(NamedTuple):
    """How players choose a role, in a mode that has roles."""

    chosen: Callable[[ProfileServices, int], str]  # by the person in a seat
    row: Callable[[ProfileServices, int], Row]  # changes that seat's role
    # From the people's roles and a number of bots.
    for_bots: Callable[[ProfileServices, Sequence[str], int], list[str]]
    draw: Callable[[ProfileServices, Painter, Rect, Participant, Look], None]  # on a seat's card
    section: str = "role"  # of the content
    # Opens in the place of changing the row: for those whom this machine chooses for, by a seat.
    picker: (
        Callable[[ProfileServices, Sequence[tuple[Participant, Look]], int], Screen[Ui]] | None
    ) = None
    is_unarmed: Callable[[ProfileServices, str], bool] = lambda services, role: False


class LobbyOptions(NamedTuple):
    """What a mode adds to a local or an online lobby. The participants are those lined up."""

    rules: Callable[[LobbyServices, Roster, Sequence[Participant]], Setup]  # without entrants
    draw_preview: Callable[[LobbyServices, Painter, Rect, Any, Sequence[PlayerColors]], None]
    host_rows: Callable[[LobbyServices, Roster, Sequence[Participant]], list[Row]] = lambda *_: []
    guest_rows: Callable[[LobbyServices, Any], list[Row]] = lambda *_: []  # for the host's rules
    loadout: Callable[[LobbyServices], object] = lambda services: (
        None
    )  # as plain data, for the host
    roles: Roles | None = None
    notice: Callable[[LobbyServices], str] = lambda services: ""  # warns of the host's choices
    match_began: Callable[[LobbyServices, Roster, Setup], None] = lambda *_: None  # at the host
    draw_on_card: Callable[[LobbyServices, Painter, Rect, Participant], None] = lambda *_: None


class OnlineScreens(NamedTuple):
    lobby: LobbyOptions
    new_screen: Callable[[PlayServices, Driver], Screen[Ui]]  # shows the match


class HelpPage(NamedTuple):
    """A tab of the move list, titled with the text `moves.<mode>`."""

    topics: Sequence[str]  # each has the texts `moves.basic.<topic>.name` and `.how`
    footer: str  # the key of a text


class MenuEntry(NamedTuple):
    """One more card in the mode's row of the main menu."""

    name: str  # it has the texts `main.<name>` and `main.hint.<name>`
    open: Callable[[ModeServices], None]  # called once the mode is loaded
    picture: DrawPicture


class ScreensSpec(NamedTuple):
    """The `SPEC` of a mode's `screens/spec.py`."""

    open: Callable[[ModeServices], None]  # from the main menu
    quick_start: Callable[[ModeServices, QuickStart], None]  # from the command line
    fewest_bots: int = 1  # that `riftrune play` accepts, and its default number
    takes_agents: bool = False
    online: OnlineScreens | None = None
    help_page: HelpPage | None = None
    open_secret: Callable[[ModeServices], None] | None = None  # after the main menu's cheat code
    # Lets the player go on from a position of a replay, in a seat.
    take_over_replay: Callable[[PlayServices, Replay, Catalog, int, int], None] | None = None
    menu_entries: Sequence[MenuEntry] = ()  # after the card that calls `open`


def screens_spec(mode: str) -> ScreensSpec:
    spec: ScreensSpec = load_spec(mode, "screens.spec")
    return spec


def screens_specs() -> Iterator[tuple[str, ScreensSpec]]:
    """Each mode with its spec, in the registry's order."""
    return ((mode, screens_spec(mode)) for mode in MODES)


def online_screens() -> dict[str, OnlineScreens]:
    return {mode: spec.online for mode, spec in screens_specs() if spec.online}
