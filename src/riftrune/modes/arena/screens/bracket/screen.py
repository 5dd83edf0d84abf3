"""The bracket's screen: the tree, and a menu that fills it, plays it and takes results back."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.arena.bracket import FEWEST_ENTRIES, MOST_ENTRIES, Result, new_bracket
from riftrune.modes.arena.screens import rule_rows
from riftrune.modes.arena.screens.bracket.ceremony import CeremonyScreen
from riftrune.modes.arena.screens.bracket.names import NamePages
from riftrune.modes.arena.screens.bracket.next_duel import NextDuelScreen
from riftrune.modes.arena.screens.bracket.store import BracketStore, round_name
from riftrune.modes.arena.screens.bracket.tree import draw_tree
from riftrune.modes.arena.screens.rule_choices import RuleChoices
from riftrune.modes.arena.screens.rules import RulesScreen
from riftrune.screens.question import QuestionScreen
from riftrune.screens.roster import SEATS
from riftrune.screens.screen import MARGIN, ModeServices, Screen

_MENU: Final = Rect(MARGIN, 88, 300, 508)
_TREE: Final = Rect(384, 80, 836, 520)


class BracketScreen(Screen[ModeServices]):
    backdrop_brightness = 0.12

    def __init__(self, services: ModeServices) -> None:
        super().__init__(services)
        self.store = BracketStore(services)
        self._names = NamePages(services, self.store)
        self.menu = self._main_menu = Menu(services.feedback, self._main_rows)
        # A duel gives its two seats to its own profiles, and the lobby gets its picks back.
        self._picks = [services.home.profiles.at(seat) for seat in range(SEATS)]

    def press(self, press: Press) -> None:
        if press.action != "back":
            self.menu.press("confirm" if press.action == "start" else press.action)
        elif self.menu is self._main_menu:
            self.leave()
        else:
            self.speaker.play("menu_back")
            self._close_page()

    def close(self) -> None:
        for seat, profile in enumerate(self._picks):
            if self.services.home.profiles.at(seat) is not profile:
                self.services.home.profiles.pick(seat, profile)
        self.services.save_soon()

    def draw(self, painter: Painter) -> None:
        bracket, title = self.store.now, self.tr("main.bracket")
        self.draw_title(painter, f"{title} · {len(bracket.entries)}/{MOST_ENTRIES}")
        painter.panel(_MENU)
        self.menu.draw(painter, _MENU.grown(-14), 18)
        draw_tree(painter, self.services, bracket, _TREE)
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _main_rows(self) -> list[Row]:
        return self._running_rows() if self.store.now.results else self._setup_rows()

    def _setup_rows(self) -> list[Row]:
        """Names can change until the first result."""
        tr, names, count = self.tr, self._names, len(self.store.now.entries)
        has_profiles = any(self.services.home.profiles)
        typing = self._row("type", names.ask_for_name)
        return [
            self._play_row(),
            self._row("profiles", partial(self._open_page, names.profile_rows), has_profiles),
            names.adding_row(typing.label, names.ask_for_name, typing.hint),
            self._row("bots", partial(self._open_page, names.bot_rows)),
            self._row("remove", partial(self._open_page, names.removal_rows), count > 0),
            self._row("shuffle", names.shuffle, count > 1),
            self._rules_row(),
            self._walkover_row(),
            self._row("clear", partial(self._ask, "clear", self._clear), count > 0),
            Row(tr("pause.main_menu"), self.router.go_home),
        ]

    def _running_rows(self) -> list[Row]:
        return [
            self._play_row(),
            self._row("undo", self._undo),
            self._walkover_row(),
            self._rules_row(),
            self._row("restart", partial(self._ask, "restart", self._restart)),
            Row(self.tr("pause.main_menu"), self.router.go_home),
        ]

    def _row(self, name: str, activate: Callable[[], object], is_on: bool = True) -> Row:
        label, hint = self.tr(f"bracket.{name}"), self.tr(f"bracket.hint.{name}")
        return Row(label, activate if is_on else None, hint=hint, dimmed=not is_on)

    def _play_row(self) -> Row:
        tr, bracket = self.tr, self.store.now
        if bracket.champion is not None:
            return Row(tr("bracket.ceremony"), self._celebrate)
        if len(bracket.entries) < FEWEST_ENTRIES:
            return Row(tr("bracket.play"), hint=tr("bracket.too_few"), dimmed=True)
        lines = []
        for key, (number, sides) in zip(("next", "then"), bracket.upcoming(), strict=False):
            first, second = (bracket.entries[place].name for place in sides)
            stage = round_name(tr, bracket, number)
            lines.append(tr(f"bracket.{key}", round=stage, first=first, second=second))
        return Row(tr("bracket.play"), self._play, hint=" ".join(lines))

    def _rules_row(self) -> Row:
        services, choices = self.services, RuleChoices(self.services)
        preset = rule_rows.preset_text_row(services, choices.chosen)
        screen = partial(RulesScreen, services, services.roster, (), "presets")
        label, hint = f"{preset.label}: {preset.value}", choices.summary(choices.in_play)
        return Row(label, lambda: self.router.push(screen()), hint=choices.notice or hint)

    def _walkover_row(self) -> Row:
        def rows() -> list[Row]:
            bracket = self.store.now
            (_, (upper, lower)), hint = bracket.upcoming()[0], self.tr("bracket.hint.walkover")
            sides = (upper, Result(0)), (lower, Result(1))
            return [
                Row(bracket.entries[place].name, partial(self._award, result), hint=hint)
                for place, result in sides
            ]

        return self._row(
            "walkover", partial(self._open_page, rows), bool(self.store.now.upcoming())
        )

    def _open_page(self, rows: Callable[[], list[Row]]) -> None:
        self.menu = Menu(
            self.feedback, lambda: [*rows(), Row(self.tr("prompt.done"), self._close_page)]
        )

    def _close_page(self) -> None:
        self.menu = self._main_menu

    def _ask(self, name: str, then: Callable[[], object]) -> None:
        tr, label = self.tr, self.tr(f"bracket.{name}")
        answers = (tr("prompt.cancel_job"), lambda: None), (label, then)
        self.router.push(QuestionScreen(self.services, label, tr(f"bracket.hint.{name}"), answers))

    def _play(self) -> None:
        self.router.push(NextDuelScreen(self.services, self.store, self._return, self))

    def _award(self, result: Result) -> None:
        self._close_page()
        self.store.put(self.store.now.with_result(result))
        self._return()

    def _return(self) -> None:
        """From a duel, with or without a result."""
        self.menu.index = 0
        self.router.go_back_to(self)
        if self.store.now.champion is not None:
            self._celebrate()

    def _celebrate(self) -> None:
        self.router.push(CeremonyScreen(self.services, self.store.now))

    def _undo(self) -> None:
        self.store.put(self.store.now.undone())
        self.menu.index *= bool(self.store.now.results)  # without any, the rows are others

    def _restart(self) -> None:
        self.store.put(new_bracket(self.store.now.entries))
        self.menu.index = 0

    def _clear(self) -> None:
        self.store.put(new_bracket([]))
        self.menu.index = 0
