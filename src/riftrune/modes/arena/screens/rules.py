"""The rules screen behind the Arena's lobby: the match, variants, arenas, handicaps and presets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from riftrune.content.labels import one_line
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.grid import Grid
from riftrune.engine.widgets.menu import Menu, Row, Tabs
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.preset_file import MAX_NAME_LENGTH, MOST_SAVED
from riftrune.modes.arena.screens.rule_choices import NamedRules, RuleChoices
from riftrune.modes.arena.screens.rule_grids import arena_cells, variant_cells
from riftrune.modes.arena.screens.rule_rows import handicap_rows, icon_at, match_rows
from riftrune.presentation import palette
from riftrune.screens.question import Answer, QuestionScreen
from riftrune.screens.roster import Participant, Roster
from riftrune.screens.screen import HINT_RECT, MARGIN, TABS_RECT, ProfileServices, Screen
from riftrune.screens.text_entry import TextEntryScreen

_TABS: Final = ("variants", "match", "arenas", "handicaps", "presets")
_PANEL: Final = Rect(MARGIN, 152, 1160, 442)


class RulesScreen(Screen[ProfileServices]):
    def __init__(
        self,
        services: ProfileServices,
        roster: Roster,
        fighters: Sequence[Participant],
        tab: str = _TABS[0],
    ) -> None:
        super().__init__(services)
        feedback, self._choices = services.feedback, RuleChoices(services)
        arenas = partial(arena_cells, services, roster, len(fighters), self.router.pop)
        self._pages: dict[str, Menu | Grid] = {
            "variants": Grid(feedback, partial(variant_cells, services), 7, 4),
            "match": Menu(feedback, partial(match_rows, services)),
            "arenas": Grid(feedback, arenas, 6, 3),
            "handicaps": Menu(feedback, partial(handicap_rows, services, roster, fighters)),
            "presets": Menu(feedback, self._preset_rows),
        }
        self._pages["arenas"].index = list(services.catalog.arenas).index(roster.arena)
        self.tabs = Tabs(feedback, [name for name in _TABS if fighters or name != "handicaps"])
        self.tabs.name = tab

    @property
    def menu(self) -> Menu | Grid:
        return self._pages[self.tabs.name]

    def press(self, press: Press) -> None:
        if press.action == "x" and self._x_prompt():
            self.feedback("adjust")
            self._press_x()
        elif press.action in ("back", "start"):
            self.leave()
        else:
            self.menu.press(press.action)
            self.tabs.press(press.action)

    def draw(self, painter: Painter) -> None:
        tr, page = self.tr, self.menu
        self.draw_title(painter, tr("rules.title"))
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"rules.tab.{tab}"), self.key)
        painter.panel(_PANEL)
        verb: tuple[Action, str] = ("confirm", "choose")
        if isinstance(page, Grid):
            page.draw(painter, Rect(MARGIN + 10, 162, 1140, 422))
            hint, is_warning = page.cell.hint, page.cell.dimmed and self.tabs.name == "variants"
        else:
            page.draw(painter, Rect(MARGIN + 24, 170, 1112, 406))
            notice = self._choices.notice if self.tabs.name == "match" and not page.index else ""
            hint, is_warning = notice or page.row.hint, bool(notice)
            verb = ("right", "change") if page.row.adjust else verb
        ink = palette.HP_MEDIUM if is_warning else palette.TEXT_SECONDARY
        painter.paragraph(HINT_RECT, hint, 16, ink)
        more: list[tuple[Action, str]] = [("x", name)] if (name := self._x_prompt()) else []
        self.draw_prompts(painter, [verb, *more, ("back", "back")])

    def _x_prompt(self) -> str:
        """What the X button does here, or "" for nothing."""
        rules = self._choices.chosen
        match self.tabs.name:
            case "variants" if rules.variants or rules.drawn_variants:
                return "no_variants"
            case "arenas" if rules.rotation:
                return "skip_arena"
            case "presets" if (preset := self._preset_under_cursor()) and preset.is_saved:
                return "delete"
        return ""

    def _press_x(self) -> None:
        if self.tabs.name == "variants":
            self._choices.change(variants=(), drawn_variants=0, plain_first_round=False)
        elif self.tabs.name == "arenas":
            self._choices.toggle_skipped(list(self.services.catalog.arenas)[self.menu.index])
        elif preset := self._preset_under_cursor():
            self._ask("rules.delete", preset.name, partial(self._choices.delete, preset.name))

    def _preset_under_cursor(self) -> NamedRules | None:
        listed = [None, *self._choices.presets()]
        return listed[min(self.menu.index, len(listed) - 1)]

    def _preset_rows(self) -> list[Row]:
        tr, choices = self.tr, self._choices
        current = choices.preset_of(choices.chosen)
        rows = [Row(tr("rules.save"), self._ask_for_name, hint=choices.summary(choices.chosen))]
        for preset in choices.presets():
            icon = icon_at(self.services, f"goal.{preset.rules.goal}")
            value = tr("rules.in_use") if preset == current else ""
            choose = partial(choices.choose, preset.rules)
            rows.append(Row(preset.name, choose, value, hint=preset.about, icon=icon))
        return rows

    def _ask_for_name(self) -> None:
        title, hint = self.tr("rules.name"), self._choices.summary(self._choices.chosen)
        self.router.push(
            TextEntryScreen(
                self.services, title, "", MAX_NAME_LENGTH, self._save, hint, self._fault_in_name
            )
        )

    def _saved_names(self) -> list[str]:
        return [one.name.casefold() for one in self._choices.presets() if one.is_saved]

    def _fault_in_name(self, typed: str) -> str:
        name, saved = one_line(typed).casefold(), self._saved_names()
        if not name:
            return self.tr("rules.name.empty")
        is_full = name not in saved and len(saved) >= MOST_SAVED
        return self.tr("rules.name.full", number=MOST_SAVED) if is_full else ""

    def _save(self, typed: str) -> None:
        save = partial(self._choices.save_as, name := one_line(typed))
        if name.casefold() in self._saved_names():
            self._ask("rules.replace", name, save)
        else:
            save()

    def _ask(self, question: str, name: str, agreed: Callable[[], object]) -> None:
        tr = self.tr
        answers: list[Answer] = [(tr("prompt.back"), lambda: None), (tr(f"{question}.yes"), agreed)]
        self.router.push(QuestionScreen(self.services, name, tr(question), answers))
