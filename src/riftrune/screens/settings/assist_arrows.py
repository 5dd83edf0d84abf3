"""The screen on which a player chooses the spell that each arrow casts under combo assist."""

from functools import partial
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import DrawIcon, Menu, Row, Tabs, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.profile.profiles import Profile
from riftrune.screens.screen import HINT_RECT, MARGIN, TABS_RECT, ProfileServices, Screen
from riftrune.sim import buttons
from riftrune.sim.motions import assist

_ARROWS: Final = Rect(MARGIN, 152, 572, 442)
_SPELLS: Final = Rect(MARGIN + 588, 152, 572, 442)
_DIRECTIONS: Final = tuple(buttons.ARROWS)


class _Steps(NamedTuple):
    """A run of steps on one arrow. Each starts from `before`, so the spells passed stay put."""

    slot: str
    before: assist.Choices
    after: assist.Choices


class AssistArrowsScreen(Screen[ProfileServices]):
    """Left and right step through a mode's spells. Confirm lists them, for when they are many.

    It sets the arrows of the player in `seat`, who is called `name`, or else the shared ones.
    """

    def __init__(
        self,
        services: ProfileServices,
        seat: int | None = None,
        name: str = "",
        profile: Profile | None = None,
    ) -> None:
        super().__init__(services)
        self._owner = profile or seat
        self._seat, self._name = seat, name
        self._catalog = services.catalog
        self.tabs = Tabs(services.feedback, assist.MODES, self._close_list)
        self.menu = Menu(services.feedback, self._arrow_rows)
        self.spells = Menu(services.feedback, self._spell_rows)
        self.is_listing = False
        self._steps: _Steps | None = None
        self._notice = ""  # what became of the spell that was last displaced

    def press(self, press: Press) -> None:
        seating = self.hub.seating
        is_owned = self._seat is not None and self._seat not in seating.orphans
        if is_owned and seating.seat_of(press.device) not in (None, self._seat):
            return
        self._notice = ""
        self.tabs.press(press.action)
        if press.action == "back" and self.is_listing:
            self._close_list()
        elif press.action == "x":
            self.feedback("adjust")
            default = self._held({}).get(self._direction, "")
            self._choose(self._direction, default, self._choices)
        else:
            (self.spells if self.is_listing else self.menu).press(press.action)
            super().press(press)

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        title = tr("setting.assist_spells.label")
        self.draw_title(painter, f"{title} · {self._name}" if self._name else title)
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
        if self._notice:
            painter.paragraph(HINT_RECT, self._notice, 16, palette.HP_MEDIUM)
        else:
            self.draw_hint(painter, tr("setting.assist_spells.hint"))
        self.draw_prompts(
            painter, [("confirm", "choose"), ("x", "assist_default"), ("back", "back")]
        )

    @property
    def _direction(self) -> int:
        return _DIRECTIONS[self.menu.index]

    def _ids(self) -> list[str]:
        return [spell.id for spell in self._catalog.spells_of_mode[self.tabs.name]]

    @property
    def _choices(self) -> assist.Choices:
        return self.services.home.options_of(self._owner).assist_spells

    def _held(self, choices: assist.Choices) -> dict[int, str]:
        spells = assist.spells_by_direction(self._catalog, self.tabs.name, choices)
        return {direction: spell.id for direction, spell in spells.items()}

    def _spell_on(self, direction: int) -> str:
        return self._held(self._choices).get(direction, "")

    def _icon(self, spell: str) -> DrawIcon:
        return partial(icons.draw, icon=icons.icons_of(self._catalog)[f"spell.{spell}"])

    def _arrow_rows(self) -> list[Row]:
        spells = {direction: self._spell_on(direction) for direction in _DIRECTIONS}
        return [
            Row(
                "",
                self._open_list,
                self.tr.name("spell", spell) if spell else "–",
                partial(self._step, direction),
                icon=_arrow(direction),
                value_icon=self._icon(spell) if spell else None,
            )
            for direction, spell in spells.items()
        ]

    def _spell_rows(self) -> list[Row]:
        arrows = {spell: _arrow(way) for way, spell in self._held(self._choices).items()}
        return [
            Row(
                self.tr.name("spell", spell),
                partial(self._take, spell),
                icon=self._icon(spell),
                value_icon=arrows.get(spell),
            )
            for spell in self._ids()
        ]

    def _open_list(self) -> None:
        ids, held = self._ids(), self._spell_on(self._direction)
        self.is_listing, self.spells.index = True, ids.index(held) if held else 0

    def _close_list(self) -> None:
        self.is_listing = False

    def _take(self, spell: str) -> None:
        self._choose(self._direction, spell, self._choices)
        self._close_list()

    def _step(self, direction: int, step: int) -> None:
        slot, before = assist.SLOT_OF[self.tabs.name, direction], self._choices
        if self._steps and (self._steps.slot, self._steps.after) == (slot, before):
            before = self._steps.before
        self._choose(direction, cycle(self._ids(), self._spell_on(direction), step), before)
        self._steps = _Steps(slot, before, self._choices)

    def _choose(self, direction: int, spell: str, before: assist.Choices) -> None:
        """A spell that loses its only arrow gets the one that `spell` had, if there is one."""
        held, choices = self._held(before), self._with(before, direction, spell)
        displaced, self._notice = held.get(direction), ""
        if displaced and displaced not in self._held(choices).values():
            name = self.tr.name("spell", displaced)
            if other := next((way for way, each in held.items() if each == spell), None):
                choices = self._with(choices, other, displaced)
                self._notice = self.tr("assist.swapped", spell=name, arrow=buttons.ARROWS[other])
            else:
                self._notice = self.tr("assist.displaced", spell=name)
        if self._owner is None:
            self.services.change_settings(assist_spells=choices)
        else:
            self.services.home.choose_options(self._owner, assist_spells=choices)
            self.services.save_soon()

    def _with(self, choices: assist.Choices, direction: int, spell: str) -> dict[str, str]:
        """No spell gives the arrow back to its default, which is never stored as a choice."""
        slot = assist.SLOT_OF[self.tabs.name, direction]
        kept = {key: name for key, name in choices.items() if key != slot}
        is_default = not spell or self._catalog.spells[spell].assist_direction == direction
        return kept if is_default else kept | {slot: spell}


def _arrow(direction: int) -> DrawIcon:
    return partial(icons.arrow, direction=direction, color=palette.TEXT)


def _inside(panel: Rect) -> Rect:
    return Rect(panel.left + 20, panel.top + 18, panel.width - 40, panel.height - 36)
