"""All that a picture depends on besides the world: settings, language, looks and menu cursors."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Final, Literal, TypeVar

from riftrune.engine.render.colors import Color
from riftrune.engine.text.translator import Translator
from riftrune.match.menu_input import MenuInput
from riftrune.presentation import palette
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.sim import buttons

M = TypeVar("M", bound=MenuInput)
RimPattern = Literal["plain", "pulse", "static", "rainbow"]
Theme = Literal["foundry", "blood_moon", "frost_rift", "void_black"]

_SNES_LABELS: Final = {bit: name.upper() for name, bit in buttons.BY_NAME.items()} | buttons.ARROWS


def snes_label(button: int) -> str:
    return _SNES_LABELS[button]


def no_shortcut(number: int) -> str:
    return ""


@dataclass(frozen=True, slots=True)
class Look:
    """How one fighter is shown."""

    name: str
    identity: PlayerColors
    rim: RimPattern = "plain"
    weapon_glow: Color | None = None  # None glows in the fighter's own colours
    is_person: bool = True  # played at this screen, so they get prompts and a camera
    label: Callable[[int], str] = snes_label  # what their device calls one of `sim.buttons`
    shortcut: Callable[[int], str] = no_shortcut  # and its own key for a hotbar slot, if any


@dataclass(frozen=True, slots=True)
class Style:
    settings: Settings
    tr: Translator
    looks: tuple[Look, ...]  # one for each fighter
    theme: Theme = "foundry"
    record_text: bool = False  # whether the HUD lists the text that it draws, for tests
    menus: Mapping[int, MenuInput] = field(default_factory=dict)  # by player
    # The counters of `profile/career/experience.py`. The HUD counts on, as it shows the events.
    experience: Counter[str] = field(default_factory=Counter)

    def menus_of(self, player: int, kind: type[M]) -> M:
        """The player's menu cursors. If nobody works their menus here, they have not moved."""
        own = self.menus.get(player)
        return own if isinstance(own, kind) else kind(player)


def identities(settings: Settings) -> tuple[PlayerColors, ...]:
    """The four seats' colours and shapes."""
    return palette.PLAYERS["normal" if settings.palette == "standard" else settings.palette]


def plain_style(players: int, settings: Settings | None = None, language: str = "en") -> Style:
    """The style of a new profile."""
    settings = settings or Settings()
    looks = (Look(f"P{seat + 1}", identities(settings)[seat]) for seat in range(players))
    return Style(settings, translator_for(language), tuple(looks))
