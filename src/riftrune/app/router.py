"""The stack of open screens, and the router that opens and closes them.

Screens are imported when they are first opened, so that the main menu need not wait for them.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from riftrune.app.preloading import LoadingScreen, Preloader
from riftrune.app.services import Services
from riftrune.engine.input.device import Device
from riftrune.engine.render.frame import Frame
from riftrune.presentation.sound.moods import MENU
from riftrune.registry import loaded_screens_spec
from riftrune.screens.screen import DrawStandings, Screen, Ui

if TYPE_CHECKING:
    from riftrune.replay.files.reader import Replay
    from riftrune.screens.screens_spec import MenuEntry
    from riftrune.screens.viewer.content_watch import ContentWatch
    from riftrune.sim.definitions.catalog import Catalog


class ScreenStack(list[Screen[Ui]]):
    """The open screens, from the main menu at the bottom to the one that gets input."""

    def replace(self, screens: Sequence[Screen[Ui]]) -> None:
        """Make `screens` the stack, and close those that leave it, from the top down."""
        gone, self[:] = [screen for screen in self if screen not in screens], screens
        for screen in reversed(gone):
            screen.close()
        self[-1].age = 0

    def content(self) -> "Catalog | None":
        """The content of the topmost screen that brings its own."""
        return next(filter(None, (screen.content for screen in reversed(self))), None)

    def scene(self, between: float) -> Frame | None:
        """The background of the topmost screen that has one."""
        return next(filter(None, (screen.scene(between) for screen in reversed(self))), None)

    def tick_covered(self) -> None:
        for covered in self[:-1]:
            if covered in self:  # a screen under it may just have closed it
                covered.tick_covered()


class AppRouter:
    """The `Router` of the screens, plus the routes of the main menu and the command line."""

    def __init__(self, stack: ScreenStack, services: Services, preloader: Preloader) -> None:
        self.screens = stack
        self._services = services
        self._preloader = preloader

    @property
    def top(self) -> Screen[Ui]:
        return self.screens[-1]

    def push(self, screen: Screen[Ui]) -> None:
        self.show([*self.screens, screen])

    def pop(self) -> None:
        self.show(self.screens[:-1])

    def go_home(self, *screens: Screen[Ui]) -> None:
        self.go_back_to(self.screens[0], *screens)

    def go_back_to(self, kept: Screen[Ui], *screens: Screen[Ui]) -> None:
        self._services.speaker.set_mood(MENU)
        self._services.save_soon()
        self.show([*self.screens[: self.screens.index(kept) + 1], *screens])

    def show(self, screens: Sequence[Screen[Ui]]) -> None:
        """Replace the whole stack."""
        self.screens.replace(screens)
        self._services.reset_missing_choices()
        self._services.pointer.hotspots = []
        self._services.hub.set_playing(self.top.is_play)

    def preload(self, mode: str) -> None:
        self._preloader.include(mode)

    def when_loaded(self, then: Callable[[], object] = lambda: None, *modes: str) -> None:
        for mode in modes:
            self.preload(mode)
        if self._preloader.is_done:
            then()
        else:
            self.push(LoadingScreen(self._services, self._preloader, then))

    def when_compiled(self, then: Callable[[], object]) -> None:
        """For the main menu's screens that call a kernel, and would freeze while it compiles."""
        if self._preloader.is_compiling:
            self.push(LoadingScreen(self._services, self._preloader, then, can_leave=True))
        else:
            then()

    @property
    def compiled_share(self) -> float | None:
        """None unless kernels are being compiled."""
        return self._preloader.share if self._preloader.is_compiling else None

    def open_mode(self, mode: str) -> None:
        from riftrune.screens.screens_spec import screens_spec

        screens_spec(mode).open(self._services)

    def menu_entries(self, mode: str) -> Sequence["MenuEntry"]:
        """There are none until the preloader has imported the mode, just after the start."""
        spec = loaded_screens_spec(mode)
        return spec.menu_entries if spec else ()

    def open_menu_entry(self, mode: str, entry: "MenuEntry") -> None:
        self.when_loaded(lambda: entry.open(self._services), mode)

    def open_secret(self) -> None:
        """The cheat code opens the secret screen of the first mode that has one."""
        from riftrune.screens.screens_spec import screens_specs

        self._services.speaker.play("achievement")
        next(filter(None, (spec.open_secret for _, spec in screens_specs())))(self._services)

    def open_moves(self, draw_standings: DrawStandings | None = None) -> None:
        from riftrune.screens.moves import MovesScreen

        self.push(MovesScreen(self._services, self._services.catalog, draw_standings))

    def open_collection(self) -> None:
        from riftrune.screens.collection import CollectionScreen

        self.when_loaded(lambda: self.push(CollectionScreen(self._services)))

    def open_gallery(
        self, address: str = "", still: bool = False, watch: "ContentWatch | None" = None
    ) -> None:
        from riftrune.screens.viewer.gallery import GalleryScreen

        self.when_loaded(lambda: self.push(GalleryScreen(self._services, address, still, watch)))

    def open_replays(self) -> None:
        from riftrune.screens.replays.browser import ReplayBrowser

        self.when_loaded(lambda: self.push(ReplayBrowser(self._services)))

    def watch_replay(self, replay: "Replay") -> None:
        from riftrune.screens.replays.viewer import watch

        self.when_loaded(lambda: watch(self._services, replay), replay.header.schema.mode)

    def open_mods(self, selected: str = "") -> None:
        from riftrune.screens.mods import ModsScreen

        def show() -> None:
            self.push(ModsScreen(self._services, selected))

        if self._services.home.mods.modded:  # it checks their looks and sounds
            self.when_loaded(show)
        else:
            show()

    def open_pad_setup(self, pad: Device) -> None:
        from riftrune.screens.settings.pad_setup import PadSetupScreen

        self.go_home(PadSetupScreen(self._services, pad))

    def open_settings(self) -> None:
        from riftrune.screens.settings.screen import SettingsScreen

        self.push(SettingsScreen(self._services))

    def open_profiles(self) -> None:
        from riftrune.screens.profiles.screen import ProfilesScreen

        self.when_loaded(lambda: self.push(ProfilesScreen(self._services)))

    def open_online(self) -> None:
        from riftrune.screens.online.menu import OnlineMenu

        self.when_loaded(lambda: self.push(OnlineMenu(self._services)))

    def host_saved_run(self, mode: str, file: str) -> None:
        """Opens the Online menu, where the password and the port are chosen."""
        from riftrune.screens.online.menu import OnlineMenu

        def offer() -> None:
            self.push(menu := OnlineMenu(self._services))
            menu.offer(mode, file)

        self.when_loaded(offer, mode)

    def follow_invitation(self, lobby: int) -> None:
        """The player has accepted in Steam, so the open screens close as if they had quit them."""

        def join() -> None:
            from riftrune.screens.online.routes import join_on_steam

            join_on_steam(self._services, lobby)

        self.go_home()
        self._services.hub.seating.clear()
        self.when_loaded(join)
