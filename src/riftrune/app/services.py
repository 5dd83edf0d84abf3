"""The one object behind all of the screens' groups of services; see `screens/screen.py`."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Final

from riftrune.engine.audio.commands import NO_SOUNDS
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.widgets.menu import WidgetEvent
from riftrune.engine.widgets.pointer import Pointer
from riftrune.engine.widgets.toasts import Toasts
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputHub
from riftrune.presentation.text.languages import languages_of, translator_for
from riftrune.profile.home import Home
from riftrune.profile.player_options import PlayerOptions
from riftrune.profile.settings import Settings
from riftrune.screens.evening import Evening
from riftrune.screens.language import wanted_languages
from riftrune.screens.roster import SEATS, Roster
from riftrune.screens.screen import Router
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.online.steam.client import Steam
    from riftrune.sim.definitions.catalog import Catalog

_SAVE_DELAY_TICKS: Final = FPS // 2
# Each sound, and its pitch in semitones.
_WIDGET_SOUNDS: Final[dict[WidgetEvent, tuple[str, int]]] = {
    "move": ("menu_move", 0),
    "adjust": ("menu_move", 5),
    "switch_tab": ("menu_move", -5),
    "confirm": ("menu_confirm", 0),
    "deny": ("menu_denied", 0),
}


class Services:
    """Holds the player's files, the devices, the texts and the lobby's choices."""

    router: Router  # set once the router, which needs these services, has been made

    def __init__(
        self,
        home: Home,
        speaker: AudioSystem,
        screen_content: Callable[[], "Catalog | None"],
        record_text: bool,
        steam: "Steam | None",
    ) -> None:
        """`screen_content` returns the content of an open match, host or replay."""
        self.home = home
        self.speaker = speaker
        self.record_text = record_text
        self.steam = steam
        self.hub = InputHub(home)
        self.pointer = Pointer(self.hub.mouse)
        self.toasts = Toasts()
        self.roster = Roster()
        self.evening = Evening()
        self.party = Roster(chosen_bots=[None] * (SEATS - 1))
        self.tr = translator_for()
        self.video_trial: Settings | None = None
        self.is_cheap = False
        self.ticks = 0
        self.save_tick = 0  # the player's files are written on this tick
        self._screen_content = screen_content
        self._fitted_to: Catalog | None = None
        self._heard: Catalog | None = None
        self._apply_settings()
        _ = home.profiles  # read now, so that a damaged one is reported at the start

    @property
    def settings(self) -> Settings:
        return self.video_trial or self.home.settings

    @property
    def catalog(self) -> "Catalog":
        """The content of the open match, host or replay; otherwise the player's own."""
        return self._content() or self.home.mods.catalog

    @property
    def languages(self) -> list[str]:
        return languages_of(self._text_sources())

    def options_of(self, seat: int) -> PlayerOptions:
        return self.home.options_of(seat)

    def reset_missing_choices(self) -> None:
        """Reset a chosen weapon or arena that the current content lacks."""
        if (content := self._content()) is not self._fitted_to:
            self._fitted_to = content
            self.roster.reset_missing(self.catalog)

    def load_sounds(self) -> None:
        """Have the current content's sounds rendered before a match, and drop a host's after it."""
        if (content := self._content()) is self._heard:
            return
        self._heard = content
        # Imported late, because the main menu must not wait for the content loader.
        from riftrune.presentation.sound.library import sounds_of

        self.speaker.load(sounds_of(content).sound_set if content else NO_SOUNDS)

    def change_settings(self, **changes: object) -> None:
        self.home.settings = self.home.settings.replace(**changes)
        self._apply_settings()
        self.save_soon()

    def save_soon(self) -> None:
        """Save after a short delay, so that a dragged slider causes only one write."""
        self.save_tick = self.ticks + _SAVE_DELAY_TICKS

    def feedback(self, event: WidgetEvent) -> None:
        sound, semitones = _WIDGET_SOUNDS[event]
        self.speaker.play(sound, semitones=semitones)

    def warn(self, key: str, **values: object) -> None:
        self.show_warning(self.tr(key, **values))

    def show_warning(self, text: str) -> None:
        self.toasts.show(self.tr("notice.title"), text, palette.HP_MEDIUM)

    def _content(self) -> "Catalog | None":
        """None stands for the built-in content, which the main menu must not wait for."""
        return self._screen_content() or self.home.mods.modded

    def _text_sources(self) -> Iterable["Catalog"]:
        """The player's own mods bring their languages to any game."""
        return filter(None, (self.home.mods.modded, self._screen_content()))

    def _apply_settings(self) -> None:
        settings = self.home.settings
        self.tr = translator_for(wanted_languages(settings.language), self._text_sources)
        self.hub.prompts.tr = self.tr
        volumes = settings.master / 100, settings.sfx / 100, settings.music / 100
        self.speaker.set_volumes(*volumes, settings.mono)
