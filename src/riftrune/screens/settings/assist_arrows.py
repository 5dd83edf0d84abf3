"""The screen on which a player chooses the spell that each arrow casts under combo assist."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row, Tabs, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT
from riftrune.presentation.hud import icons
from riftrune.screens.screen import MARGIN, TABS_RECT, ProfileServices, Screen
from riftrune.sim import buttons
from riftrune.sim.motions import assist

_ARROWS: Final = Rect(MARGIN, 152, 572, 442)
_SPELLS: Final = Rect(MARGIN + 588, 152, 572, 442)
_DIRECTIONS: Final = tuple(buttons.ARROWS)


class AssistArrowsScreen(Screen[ProfileServices]):
    """Left and right step through a mode's spells. Confirm lists them, for when they are many."""

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self._catalog = services.catalog
        self.tabs = Tabs(services.feedback, assist.MODES, self._close_list)
        self.menu = Menu(services.feedback, self._arrow_rows)
        self.spells = Menu(services.feedback, self._spell_rows)
        self.is_listing = False

    def press(self, press: Press) -> None:
        self.tabs.press(press.action)
        if press.action == "back" and self.is_listing:
            self._close_list()
        elif press.action == "x":
            self.feedback("adjust")
            self._choose(self._direction, "")
        else:
            (self.spells if self.is_listing else self.menu).press(press.action)
            super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("setting.assist_spells.label"))
        self.tabs.draw(painter, TABS_RECT, lambda mode: tr(f"assist.mode.{mode}"), self.key)
        painter.panel(_ARROWS, FAINT if self.is_listing else ACCENT)
        self.menu.draw(painter, _inside(_ARROWS))
        painter.panel(_SPELLS, ACCENT if self.is_listing else FAINT)
        if self.is_listing:
            self.spells.draw(painter, _inside(_SPELLS))
        elif spell := self._catalog.spells.get(self._spell_on(self._direction)):
            left, top, width, _ = _inside(_SPELLS)
            icon = icons.icons_of(self._catalog)[f"spell.{spell.id}"]
            icons.draw(painter.canvas, left + width / 2, top + 70, 84, icon)
            name, about = tr.name("spell", spell.id), tr.name("about_spell", spell.id)
            painter.text(left + width / 2, top + 160, name, 24, room=width, align="center")
            painter.paragraph(Rect(left, top + 200, width, 190), about, 17, align="center")
        self.draw_hint(painter, tr("setting.assist_spells.hint"))
        self.draw_prompts(
            painter, [("confirm", "choose"), ("x", "assist_default"), ("back", "back")]
        )

    @property
    def _direction(self) -> int:
        return _DIRECTIONS[self.menu.index]

    def _ids(self) -> list[str]:
        return [spell.id for spell in self._catalog.spells_of_mode[self.tabs.name]]

    def _spell_on(self, direction: int) -> str:
        choices = self.services.settings.assist_spells
        spell = assist.spells_by_direction(self._catalog, self.tabs.name, choices).get(direction)
        return spell.id if spell else ""

    def _arrow_rows(self) -> list[Row]:
        spells = {direction: self._spell_on(direction) for direction in _DIRECTIONS}
        return [
            Row(
                buttons.ARROWS[direction],
                self._open_list,
                self.tr.name("spell", spell) if spell else "–",
                partial(self._step, direction),
            )
            for direction, spell in spells.items()
        ]

    def _spell_rows(self) -> list[Row]:
        return [Row(self.tr.name("spell", name), partial(self._take, name)) for name in self._ids()]

    def _open_list(self) -> None:
        ids, held = self._ids(), self._spell_on(self._direction)
        self.is_listing, self.spells.index = True, ids.index(held) if held else 0

    def _close_list(self) -> None:
        self.is_listing = False

    def _take(self, spell: str) -> None:
        self._choose(self._direction, spell)
        self._close_list()

    def _step(self, direction: int, step: int) -> None:
        self._choose(direction, cycle(self._ids(), self._spell_on(direction), step))

    def _choose(self, direction: int, spell: str) -> None:
        """No spell gives the arrow back to its default, which is never stored as a choice."""
        slot, choices = (
            assist.SLOT_OF[self.tabs.name, direction],
            self.services.settings.assist_spells,
        )
        kept = {key: name for key, name in choices.items() if key != slot}
        is_default = not spell or self._catalog.spells[spell].assist_direction == direction
        self.services.change_settings(assist_spells=kept if is_default else kept | {slot: spell})


def _inside(panel: Rect) -> Rect:
    return Rect(panel.left + 20, panel.top + 18, panel.width - 40, panel.height - 36)
