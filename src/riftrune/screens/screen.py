"""The base class of all screens, and the groups of services that a screen may ask for.

A screen names the smallest group that it needs, as in `Screen[ProfileServices]`, and the type
checker holds it to that. `app/services.py` implements them all.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final, Generic, Protocol, TypeVar

from pygame.event import Event

from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.font import text_width
from riftrune.engine.render.frame import WIDTH, Frame, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import WidgetEvent
from riftrune.engine.widgets.painter import Hotspot, Painter, button_prompt
from riftrune.engine.widgets.pointer import Pointer
from riftrune.engine.widgets.theme import FAINT
from riftrune.engine.widgets.toasts import Toasts
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange, InputHub
from riftrune.profile.home import Home
from riftrune.profile.player_options import PlayerOptions
from riftrune.profile.settings import Settings
from riftrune.screens.evening import Evening
from riftrune.screens.roster import Roster

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam
    from riftrune.replay.files.reader import Replay
    from riftrune.sim.definitions.catalog import Catalog

# Players still press buttons when a fight ends, so the next screen ignores them for this long.
INPUT_LOCKOUT_TICKS: Final = 60
MARGIN: Final = 60
TABS_RECT: Final = Rect(MARGIN, 84, WIDTH - 2 * MARGIN, 52)
HINT_RECT: Final = Rect(MARGIN, 604, WIDTH - 2 * MARGIN, 58)


# Draws the scores above the move list, and returns whether there are any.
DrawStandings = Callable[[Painter, Rect], bool]


class Router(Protocol):
    """Changes the screen. `app/router.py` implements it."""

    @property
    def screens(self) -> Sequence["Screen[Ui]"]:
        """The open screens, from the main menu to the top one."""

    @property
    def top(self) -> "Screen[Ui]": ...
    def push(self, screen: "Screen[Ui]") -> None: ...
    def pop(self) -> None: ...

    def go_home(self, *screens: "Screen[Ui]") -> None:
        """Close all screens above the main menu, and open `screens` on it."""

    def go_back_to(self, kept: "Screen[Ui]", *screens: "Screen[Ui]") -> None:
        """Close all screens above `kept`, and open `screens` on it."""

    def preload(self, mode: str) -> None:
        """Start loading the mode's kernels and pictures in the background."""

    def when_loaded(self, then: Callable[[], object], *modes: str) -> None:
        """Call `then` once `modes` are loaded, with a loading screen until then."""

    def open_mode(self, mode: str) -> None:
        """Open what the mode's entry in the main menu opens."""

    def open_moves(self, draw_standings: DrawStandings | None = None) -> None: ...
    def open_settings(self) -> None: ...
    def watch_replay(self, replay: "Replay") -> None: ...
    def host_saved_run(self, mode: str, file: str) -> None: ...


class Ui(Protocol):
    """The services that every screen uses."""

    router: Router
    tr: Translator
    speaker: AudioSystem
    hub: InputHub
    toasts: Toasts
    ticks: int

    @property
    def settings(self) -> Settings: ...

    def options_of(self, seat: int) -> PlayerOptions:
        """Those of the seat's profile, or of the guest in it."""

    def feedback(self, event: WidgetEvent) -> None:
        """Play a widget's sound."""

    def warn(self, key: str, **values: object) -> None:
        """Show the text `key` as a warning at the top of the screen."""


class ProfileServices(Ui, Protocol):
    """The player's files, and the content in use."""

    home: Home
    evening: Evening

    @property
    def catalog(self) -> "Catalog": ...

    @property
    def languages(self) -> list[str]: ...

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

    def reset_missing_choices(self) -> None: ...


ServicesT = TypeVar("ServicesT", bound=Ui, covariant=True)


class Screen(Generic[ServicesT]):
    """One entry of the screen stack. Only the top screen gets input."""

    is_play = False  # the devices steer fighters, not a cursor
    is_online = False  # it holds a connection, so the game ticks on while the window is blocked
    keeps_play_in_view = False  # a match under it is not dimmed
    takes_text = False  # the system sends it typed characters
    backdrop_brightness = 0.3

    def __init__(self, services: ServicesT) -> None:
        self.services = services
        self.router, self.speaker, self.hub = services.router, services.speaker, services.hub
        self.feedback = services.feedback
        self.age = 0  # ticks since it came to the top

    @property
    def tr(self) -> Translator:
        """It is replaced when the language changes."""
        return self.services.tr

    @property
    def content(self) -> "Catalog | None":
        """The content that this screen and those above it use in place of the player's own."""
        return None

    @property
    def is_mouse_aiming(self) -> bool:
        """Whether the mouse aims, and must therefore stay inside the window."""
        return False

    @property
    def is_fighting(self) -> bool:
        """Whether a fight is on, so that news such as an unlock must wait."""
        return self.is_play

    def press(self, press: Press) -> None:
        if press.action == "back":
            self.leave()

    def handle_change(self, change: InputChange) -> None:
        """A pad came or went, the window lost its focus, or a button was bound."""

    def tick(self) -> None:
        """Called 60 times a second. Online, any thread may call it: leave the window alone."""

    def tick_covered(self) -> None:
        """Called in place of `tick` while another screen is on top."""

    def close(self) -> None:
        """Called as it leaves the stack."""

    def asks_before_quitting(self, quit_game: Callable[[], object]) -> bool:
        """The player closes the window. True if work would be lost, and the screen now asks."""
        return False

    def handle_event(self, event: Event) -> bool:
        """A raw event, before the devices see it. True keeps it from them."""
        return False

    def scene(self, between: float) -> Frame | None:
        """The picture behind it. Without one, that of the screen below shows."""
        return None

    def draw(self, painter: Painter) -> None:
        """Draw over the scene."""

    def leave(self) -> None:
        self.speaker.play("menu_back")
        self.router.pop()

    @property
    def device(self) -> Device:
        """The device whose buttons the prompts show."""
        return self.hub.prompted

    def key(self, action: Action) -> str:
        return self.hub.prompts.action(self.device, action)

    def draw_title(self, painter: Painter, title: str) -> None:
        size = 30 * min(painter.scale, 1.25)
        width = painter.canvas.text(MARGIN, 48, title.upper(), size, bold=True, spacing=4, glow=3)
        start, end = MARGIN + width + 24, WIDTH - MARGIN
        painter.canvas.line(start, 48, end, 48, palette.RUNE_VIOLET, 1.5, 4, end_color=CLEAR)

    def draw_hint(self, painter: Painter, hint: str) -> None:
        painter.paragraph(HINT_RECT, hint, 16, palette.TEXT_SECONDARY)

    def draw_prompts(self, painter: Painter, prompts: Sequence[tuple[Action, str]]) -> None:
        """The bottom line. Each prompt is an action and the name of a text under [prompt]."""
        texts = [self.tr(f"prompt.{name}") for _, name in prompts]
        everything = "".join(texts) + "".join(self.key(action) + " " * 6 for action, _ in prompts)
        size = painter.fitted(everything, 15, WIDTH - 2 * MARGIN)
        x, y = float(MARGIN), 692
        painter.canvas.line(MARGIN, 668, WIDTH - MARGIN, 668, FAINT, 1, end_color=CLEAR)
        for (action, _), text in zip(prompts, texts, strict=True):
            cap = button_prompt(painter.canvas, x, y, self.key(action), size * 1.5) + size * 0.6
            painter.canvas.text(x + cap, y, text, size, palette.TEXT_SECONDARY)
            width = cap + text_width(text, size)
            click = partial(self.press, Press(self.device, action))
            painter.hotspots.append(Hotspot(Rect(x, y - 20, width, 40), click))
            x += width + size * 2
