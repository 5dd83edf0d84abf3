"""The ladder's own screen: the climb, the next rival, and the player's choices."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, TEXT_SECONDARY
from riftrune.modes.arena.ladder.climbs import best_of
from riftrune.modes.arena.ladder.fights import DIFFICULTIES, NODE_RUNGS, nodes_at
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.screens.ladder.defeat import LOCKOUT_TICKS, DefeatScreen
from riftrune.modes.arena.screens.ladder.ending import EndingScreen
from riftrune.modes.arena.screens.ladder.fight import FightScreen, Outcome
from riftrune.modes.arena.screens.ladder.figures import clock
from riftrune.modes.arena.screens.ladder.records import RecordsScreen
from riftrune.modes.arena.screens.ladder.rival_panel import draw_rival_panel
from riftrune.modes.arena.screens.ladder.session import SEAT, LadderSession
from riftrune.modes.arena.screens.ladder.stairs import draw_stairs
from riftrune.presentation import palette
from riftrune.presentation.hud import weapon_text
from riftrune.presentation.sound.moods import MENU
from riftrune.screens.profiles.naming import title_of
from riftrune.screens.profiles.picker import ProfilePicker
from riftrune.screens.question import QuestionScreen
from riftrune.screens.screen import MARGIN, ModeServices, Screen

_MENU: Final = Rect(MARGIN, 334, 500, 266)
_PANEL: Final = Rect(576, 338, 644, 260)


class LadderScreen(Screen[ModeServices]):
    backdrop_brightness = 0.12

    def __init__(self, services: ModeServices) -> None:
        super().__init__(services)
        self.session = LadderSession(services)
        self.menu = Menu(self.feedback, self._rows)
        self._browsed: int | None = None  # a step other than the next fight's
        self._picker: ProfilePicker | None = None
        self._win: Outcome | None = None  # that has just brought the player here
        self._win_ticks = 0

    @property
    def shown(self) -> int:
        session = self.session
        return session.step if self._browsed is None else self._browsed % len(session.ladder)

    def press(self, press: Press) -> None:
        action = press.action
        if self._win and self._win_ticks < LOCKOUT_TICKS:
            return
        if self._picker and action == "back":
            self.speaker.play("menu_back")
            self._close_picker()
        elif self._picker:
            self._picker.menu.press(action)
        elif action in ("tab_left", "tab_right"):
            self._browse(1 if action == "tab_right" else -1)
            self.feedback("switch_tab")
        elif action == "start":
            self.feedback("confirm")
            self._fight_shown()
        elif action == "select":
            self.router.open_moves()
        elif action == "back":
            self.leave()
        else:
            self.menu.press(action)

    def tick(self) -> None:
        self._win_ticks += 1
        if self.age <= 1:
            self.speaker.set_mood(MENU)

    def draw(self, painter: Painter) -> None:
        session, has_climbed = self.session, self._win and not self._win.is_practice
        rival = session.ladder[self.shown]
        self.draw_title(painter, self.tr("main.ladder"))
        self._draw_standing(painter)
        arrival = min(1.0, self._win_ticks / LOCKOUT_TICKS) if has_climbed else 1.0
        draw_stairs(painter, session, self.shown, arrival, self._show)
        draw_rival_panel(painter, self.services, _PANEL, rival, session.knows_hint(rival))
        if self._picker:
            self._picker.draw(painter, _MENU._replace(top=_PANEL.top, height=_PANEL.height), ACCENT)
        else:
            self.menu.draw(painter, _MENU, 16)
        self.draw_hint(painter, (self._picker or self).menu.row.hint)
        self.draw_prompts(
            painter,
            [("confirm", "choose"), ("tab_right", "rivals"), ("select", "moves"), ("back", "back")],
        )

    def _draw_standing(self, painter: Painter) -> None:
        tr, climb, best = self.tr, self.session.climb, best_of(self.session.climbs.finished())
        lines = [(tr("ladder.so_far", time=clock(climb.frames), losses=climb.losses), ACCENT)]
        if win := self._win:
            text = tr("ladder.beaten", name=tr.name("rival", win.rival.id), time=clock(win.frames))
            lines.append((text, palette.HP_FULL))
        elif best:
            text = tr("ladder.best", time=clock(best.frames), losses=best.losses)
            lines.append((text, TEXT_SECONDARY))
        for number, (text, color) in enumerate(lines):
            painter.text(MARGIN, 92 + 29 * number, text, 16, color, 560)

    def _rows(self) -> list[Row]:
        tr, session, catalog = self.tr, self.session, self.services.catalog
        difficulty, weapon = session.difficulty, session.weapon

        def change_difficulty(step: int) -> None:
            session.choose_difficulty(cycle(list(DIFFICULTIES), difficulty, step))
            self._browsed = self._win = None

        return [
            self._fight_row(),
            Row(
                tr("ladder.weapon"),
                value=tr.name("weapon", weapon),
                adjust=lambda step: session.choose_weapon(
                    cycle(list(catalog.weapons), weapon, step)
                ),
                hint=tr.name("about_weapon", weapon),
            ),
            *self._node_rows(),
            Row(
                tr("ladder.difficulty"),
                value=tr(f"ladder.difficulty.{difficulty}"),
                adjust=change_difficulty,
                hint=tr(f"ladder.hint.{difficulty}"),
            ),
            Row(
                tr("ladder.player", name=title_of(tr, self.services.home.profiles.at(SEAT))),
                self._open_picker,
                hint=tr("ladder.hint.player"),
            ),
            Row(
                tr("ladder.records"),
                lambda: self.router.push(RecordsScreen(session)),
                hint=tr("ladder.hint.records"),
            ),
            *[Row(tr("ladder.start_over"), self._ask_to_start_over)] * session.climb.has_begun,
        ]

    def _fight_row(self) -> Row:
        tr, session = self.tr, self.session
        rival = session.ladder[self.shown]
        kind = "fight" if self.shown == session.step else "practice"
        hint = tr.name("about_arena_goal", rival.goal)
        if kind == "practice":
            hint = tr("ladder.hint.practice")
        elif rival.rung in NODE_RUNGS:
            hint = f"{tr('ladder.hint.new_node')} {hint}"
        label = tr(f"ladder.{kind}", name=tr.name("rival", rival.id))
        return Row(label, self._fight_shown, adjust=self._browse, hint=hint)

    def _node_rows(self) -> list[Row]:
        """Of the nodes that the shown fight allows, and that offer a choice."""
        tr, session, catalog = self.tr, self.session, self.services.catalog
        rung = session.ladder[self.shown].rung
        chosen, rows = session.entrant(rung).choices, []
        for number, node in enumerate(catalog.weapons[session.weapon].nodes[: nodes_at(rung)]):
            if name := next((one for one in node.choices if one in chosen), None):
                choice = catalog.nodes[name]
                rows.append(
                    Row(
                        tr("ladder.node", number=number + 1),
                        value=weapon_text.name_of(tr, choice),
                        adjust=partial(self._change_node, number, node.choices, name),
                        hint=weapon_text.describe(tr, choice),
                    )
                )
        return rows

    def _change_node(self, number: int, choices: tuple[str, ...], name: str, step: int) -> None:
        self.session.choose_node(number, cycle(choices, name, step))

    def _browse(self, step: int) -> None:
        self._show(self.shown + step)

    def _show(self, place: int) -> None:
        self._browsed, self.menu.index = place, 0

    def _open_picker(self) -> None:
        self._picker = ProfilePicker(self.services, SEAT, self._close_picker)

    def _close_picker(self) -> None:
        self._picker = self._browsed = self._win = None
        self.menu.index = 0

    def _ask_to_start_over(self) -> None:
        def start_over() -> None:
            self.session.start_over()
            self._browsed = self._win = None
            self.menu.index = 0

        tr = self.tr
        answers = (tr("ladder.go_on"), lambda: None), (tr("ladder.start_over"), start_over)
        title, text = tr("ladder.start_over"), tr("ladder.about_start_over")
        self.router.push(QuestionScreen(self.services, title, text, answers))

    def _fight_shown(self) -> None:
        self._fight(self.session.ladder[self.shown], self.shown != self.session.step)

    def _fight(self, rival: RivalDef, is_practice: bool) -> None:
        self._win, self.menu.index = None, 0
        done, leave = partial(self._show_outcome, self.session.ladder), self._come_back
        self.router.go_back_to(self, FightScreen(self.session, rival, is_practice, done, leave))

    def _come_back(self) -> None:
        self.router.go_back_to(self)

    def _show_outcome(self, ladder: list[RivalDef], outcome: Outcome) -> None:
        if not outcome.is_practice:
            self._browsed = None
        if outcome.finish:
            self.router.go_back_to(self, EndingScreen(self.session, ladder, outcome.finish))
        elif outcome.has_won:
            self._win, self._win_ticks = outcome, 0
            self._come_back()
        else:
            retry = partial(self._fight, outcome.rival, outcome.is_practice)
            self.router.go_back_to(self, DefeatScreen(self.services, outcome.rival, retry))
