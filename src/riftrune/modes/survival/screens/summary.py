"""Survival's part of the run's summary: its unlocks, damage and build, and the next challenges."""

from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row, cycle
from riftrune.engine.widgets.painter import Hotspot, Painter, button_prompt, prompt_width
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop import challenges
from riftrune.modes.coop.screens.run import RunScreen
from riftrune.modes.coop.screens.summary import GOLD, MIDDLE, RIGHT, SummaryContent, seed_name
from riftrune.modes.coop.view.skill_text import source_name
from riftrune.modes.survival.rewards import SurvivalRewards, figures_of
from riftrune.modes.survival.rules.feats import part_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.summary import damage_chart
from riftrune.modes.survival.screens.boss_list import encounter_name
from riftrune.modes.survival.screens.challenges_page import standings_of
from riftrune.modes.survival.screens.depths import depth_name
from riftrune.modes.survival.screens.last_blows import LastBlows
from riftrune.modes.survival.screens.reward_pictures import draw_standing
from riftrune.modes.survival.screens.unlock_reveal import UnlockReveal
from riftrune.modes.survival.view import build_slots
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import MARGIN
from riftrune.sim.crowd.update import FALL
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE
from riftrune.sim.world import World

_FIGURES: Final = ("wave", "seconds", "level", "kills", "bosses", "mazes", "falls", "casts", "hops")
_NEAREST: Final = 3
_BUILD_ROW_HEIGHT: Final = 42
MOST_BARS: Final = 7


class SurvivalSummary(SummaryContent):
    def __init__(
        self,
        run: RunScreen,
        boss_wave: int,
        rewards: SurvivalRewards,
        back: Row,
        last_blows: LastBlows,
    ) -> None:
        self._last_blows = last_blows
        self.tr = run.tr
        self._run = run
        self._boss_wave = boss_wave
        self._back = back
        self._state = survival_of(run.world).state
        seated = [n for n, survivor in enumerate(self._state.survivors) if survivor.has_arrived]
        self._players = seated or [0]
        self.player = next((own for own in run.people if own in seated), self._players[0])
        tracker = rewards.challenges
        met = challenges.unrevealed(run.services.home.progress, run.world.catalog)
        self.reveal = UnlockReveal(run.tr, run.world.catalog, met)
        self.shows_unlocks = bool(self.reveal.met)
        self._before = tracker.before if tracker else {}
        self._nearest = [each for each in standings_of(run.services) if not each.is_met][:_NEAREST]
        self._opened_depth = rewards.opened_depth

    def tick(self) -> None:
        if self.shows_unlocks and (challenge := self.reveal.tick()):
            challenges.mark_revealed(self._run.services.home.progress, challenge)
            self._run.speaker.play("achievement")

    def prompts(self) -> list[tuple[Action, str]]:
        other = "show_damage" if self.shows_unlocks else "show_unlocks"
        return [("y", other)] if self.reveal.met else []

    def press(self, action: Action) -> None:
        if action in ("tab_left", "tab_right"):
            self._show(cycle(self._players, self.player, 1 if action == "tab_right" else -1))
        elif action == "y" and self.reveal.met:
            self.shows_unlocks = not self.shows_unlocks
            self._run.feedback("switch_tab")

    def rows(self) -> list[Row]:
        return [Row(self.tr("summary.again"), self._run.play_again), self._back]

    def headline(self) -> tuple[str, Color]:
        return self._headline(), GOLD if self._state.is_won else palette.RIFT_ORANGE

    def figures(self) -> tuple[dict[str, int], bool]:
        figures = figures_of(self._run.world, self.player)
        are_own = self.player in self._run.people and self._part(self.player) == ONE
        return {name: figures.get(name, 0) for name in _FIGURES}, are_own

    def draw_details(self, painter: Painter, count_up: float) -> None:
        tr, run, player = self.tr, self._run, self.player
        color = GOLD if self.shows_unlocks else run.style.looks[player].identity.primary
        painter.panel(MIDDLE, color, lit=True)
        head = Rect(MIDDLE.left + 18, MIDDLE.top + 4, MIDDLE.width - 36, 48)
        body = head._replace(top=MIDDLE.top + 52, height=MIDDLE.height - 68 - 2 * _BUILD_ROW_HEIGHT)
        if self.shows_unlocks:
            title = tr("summary.unlocked", count=len(self.reveal.met))
            painter.text(head.left, head.top + 24, title, 17, GOLD, head.width, bold=True)
            self.reveal.draw(painter, body)
        else:
            self._draw_owner(painter, head)
            _draw_damage_chart(painter, body, tr, run.world, player, count_up)
        self._draw_build(painter, body._replace(top=body.bottom + 8, height=_BUILD_ROW_HEIGHT))
        if not (self._boss_wave or run.driver.is_online):
            seed = seed_name(tr, run.hooks.seed)
            painter.text(WIDTH - MARGIN, 652, seed, 14, MUTED, 480, "right")
        notes = self._last_blows.text(tr, run.world.catalog, player), self._note()
        if note := " · ".join(filter(None, notes)):
            painter.text(WIDTH / 2, 97, note, 15, GOLD, 1100, "center")

    def _draw_build(self, painter: Painter, row: Rect) -> None:
        catalog, survivor = self._run.world.catalog, self._state.survivors[self.player]
        painter.canvas.line(row.left, row.top - 2, row.right, row.top - 2, FAINT, 1)
        for groups in (build_slots.skill_groups, build_slots.boon_groups):
            build_slots.draw_row(painter.canvas, self.tr, catalog, row, groups(catalog, survivor))
            row = row._replace(top=row.bottom)

    def _part(self, player: int) -> int:
        return part_of(self._state, self._state.survivors[player].feats)

    def _note(self) -> str:
        tr, world = self.tr, self._run.world
        part = max(map(self._part, self._run.people), default=ONE)
        if self._opened_depth:
            return tr(
                "summary.depth_opened", name=depth_name(tr, world.catalog, self._opened_depth)
            )
        if part < ONE and not self._boss_wave:
            return tr("summary.part", percent=100 * part // ONE)
        depth = survival_of(world).setup.depth
        return f"{tr('camp.depth')} {depth_name(tr, world.catalog, depth)}" if depth else ""

    def _show(self, player: int) -> None:
        if player != self.player:
            self.player, self.shows_unlocks = player, False
            self._run.feedback("switch_tab")

    def _draw_owner(self, painter: Painter, rect: Rect) -> None:
        """Whose chart it is, and how to see the others'."""
        looks, tr, y = self._run.style.looks, self.tr, rect.top + rect.height / 2
        look, title, x = looks[self.player], tr("summary.damage"), rect.left + rect.width
        if len(self._players) > 1:
            title = tr("summary.damage_of", name=look.name)
            x -= prompt_width(self._run.key("tab_right"), 22)
            button_prompt(painter.canvas, x, y, self._run.key("tab_right"), 22, MUTED)
            for player in reversed(self._players):
                x -= 30
                color, shape = looks[player].identity.primary, looks[player].identity.shape
                ink = color if player == self.player else fade(color, 0.3)
                painter.canvas.emblem(x + 15, y, 8, shape, ink)
                show = partial(self._show, player)
                painter.hotspots.append(Hotspot(Rect(x, y - 20, 30, 40), show))
            x -= prompt_width(self._run.key("tab_left"), 22)
            button_prompt(painter.canvas, x, y, self._run.key("tab_left"), 22, MUTED)
        painter.text(rect.left, y, title, 17, look.identity.primary, x - rect.left - 12, bold=True)

    def _headline(self) -> str:
        tr, state, run = self.tr, self._state, self._run
        if self._boss_wave:
            name = encounter_name(tr, run.world.catalog, self._boss_wave)
            return tr("summary.beaten" if state.is_won else "summary.unbeaten", name=name)
        how = "won" if state.is_won else "fallen" if state.phase == "game_over" else "given_up"
        return tr(f"summary.{how}", wave=state.wave)

    def draw_earnings(self, painter: Painter) -> None:
        tr, (left, top, width, _) = self.tr, RIGHT
        x, room = left + width / 2, width - 28
        if self._boss_wave or not self._nearest:
            text = tr("bosses.no_earnings" if self._boss_wave else "summary.all_met")
            painter.paragraph(Rect(left + 14, top + 206, room, 230), text, 15, MUTED, "center")
            return
        painter.text(x, top + 211, tr("summary.nearest"), 14, GOLD, room, "center")
        for number, standing in enumerate(self._nearest):
            before = self._before.get(standing.challenge.id, standing).share
            row = Rect(left + 12, top + 222 + number * 74, width - 24, 72)
            draw_standing(painter, tr, self._run.services.home.mods.catalog, row, standing, before)


def _draw_damage_chart(
    painter: Painter, rect: Rect, tr: Translator, world: World, player: int, grown: float
) -> None:
    """A bar for each skill, spell and weapon. What does not fit is summed up in the last."""
    entries, (left, top, width, height) = damage_chart(world, player), rect
    if not entries:
        painter.paragraph(rect, tr("summary.no_damage"), 16, MUTED, "center")
        return
    if len(entries) > MOST_BARS:
        entries[MOST_BARS - 1 :] = [("rest", "", sum(e[2] for e in entries[MOST_BARS - 1 :]))]
    amounts, pitch = [damage for _, _, damage in entries], height / MOST_BARS
    for line, (kind, name, damage) in enumerate(entries):
        icon = icons_of(world.catalog)[f"{kind}.{name}"]
        y, color = top + (line + 0.5) * pitch, icon.color if name else MUTED
        length = max(2, (width - 42) * grown * damage / max(amounts))
        painter.canvas.rect(left + 42, y - 17, length, 34, fade(color, 0.2), corner=2)
        painter.canvas.line(left + 42, y + 16, left + 42 + length, y + 16, color, 2, 4)
        if name:
            icons.draw(painter.canvas, left + 16, y, 26, icon)
        painter.text(left + 52, y, _name_of(tr, world.catalog, kind, name), 16, room=width - 230)
        amount = abbreviated(tr, damage * grown / ONE)
        painter.text(left + width - 74, y, amount, 16, room=90, align="right", bold=True)
        share = f"{damage / sum(amounts):.0%}"
        painter.text(left + width - 8, y, share, 14, palette.TEXT_SECONDARY, 52, "right")


def _name_of(tr: Translator, catalog: Catalog, kind: str, name: str) -> str:
    if kind == "rest":
        return tr("summary.rest")
    if kind == "spell":  # a skill may have the same name
        return tr("summary.spell", name=tr.name(kind, name))
    if (kind, name) == ("attack", FALL):
        return tr("summary.falls")
    is_named = kind in ("skill", "card", "boon", "weapon", "floor_rule")
    return tr.name(kind, name) if is_named else source_name(tr, catalog, name)
