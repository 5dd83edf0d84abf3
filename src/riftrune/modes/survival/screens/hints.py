"""Survival's hints. Each is shown once per profile, when it first applies."""

from collections.abc import Callable
from typing import Final

from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present, standing
from riftrune.presentation import palette
from riftrune.presentation.style import Look
from riftrune.profile.controls import SLOT_SHORTCUTS
from riftrune.profile.progress import Progress
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.screen import ProfileServices
from riftrune.sim import buttons
from riftrune.sim.fighter import abilities
from riftrune.sim.units import FPS
from riftrune.sim.world import World

SEEN: Final = "survival.hints"
SHOWN_TICKS: Final = 7 * FPS
_PAUSE_TICKS: Final = 2 * FPS
_WIDTH: Final = 740  # between the players' cards at their largest
_SPELL: Final = "fireball"  # a mod may have taken its motion

# The most urgent comes first.
_DUE: Final[dict[str, Callable[[World, int], object]]] = {
    "revive": lambda world, _: len(standing(world)) < len(present(survival_of(world).state)),
    "attack": lambda world, _: True,
    "hotbar": lambda world, player: abilities.with_trigger(
        world, world.state.fighters[player], "hotbar"
    ),
    "cast": lambda world, _: (
        _SPELL in world.catalog.spells and survival_of(world).state.frames > 8 * FPS
    ),
    "ultimate": lambda world, _: survival_of(world).state.wave > 2,
    "craft": lambda world, player: world.state.fighters[player].materials > 2,
    "low": lambda world, _: survival_of(world).state.phase == "boss",
}


class Hints:
    def __init__(self, progress: Progress, player: int) -> None:
        self.shown = ""
        self._progress = progress
        self._player = player
        self._ticks_left = 0

    def tick(self, world: World) -> None:
        self._ticks_left -= 1
        if self.shown and self._ticks_left <= 0:
            self._progress.mark(SEEN, self.shown)
            self.shown, self._ticks_left = "", _PAUSE_TICKS
        elif self._ticks_left <= 0:
            seen = self._progress.marks(SEEN)
            due = (name for name in _DUE if name not in seen and _DUE[name](world, self._player))
            self.shown = next(due, "")
            self._ticks_left = SHOWN_TICKS if self.shown else _PAUSE_TICKS

    def draw(self, painter: Painter, services: ProfileServices, look: Look, bottom: float) -> float:
        """It leaves `bottom` free below it, and returns its own height."""
        if not self.shown:
            return 0
        keys = {slot: look.shortcut(number) for slot, number in SLOT_SHORTCUTS.items()}
        has_own_keys = look.shortcut(0) and self.shown in ("attack", "hotbar", "ultimate")
        key = f"advice.{self.shown}_keys" if has_own_keys else f"advice.{self.shown}"
        spell = services.catalog.spells.get(_SPELL)
        arrows = arrows_of(services.settings, spell) if spell else ""
        text = services.tr(key, motion=" ".join(arrows))
        left, height = (WIDTH - _WIDTH) / 2, 56 * max(1, painter.scale)
        top = HEIGHT - bottom - height
        painter.panel(Rect(left, top, _WIDTH, height), palette.COMBO_ACTIVE)
        painter.paragraph(
            Rect(left + 14, top + 2, _WIDTH - 28, height - 4),
            text,
            16,
            palette.TEXT,
            "center",
            lambda name: keys.get(name) or look.label(buttons.BY_NAME[name]),
        )
        return height
