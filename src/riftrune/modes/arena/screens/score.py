"""The score screen after a match: each fighter with awards, build and tally, or their figures."""

from collections.abc import Callable
from math import pi, sin, tau
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import additive, fade
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.arena.awards import MOST_FOR_ONE, Earned
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import ArenaStanding, Tally
from riftrune.modes.arena.screens.celebration import draw_confetti, draw_rays
from riftrune.modes.arena.screens.instant_replay import InstantReplay
from riftrune.modes.arena.screens.tally import draw_tally
from riftrune.presentation import palette
from riftrune.presentation.figures import poses
from riftrune.presentation.figures.outfits import portrait
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.builds import draw_build
from riftrune.presentation.text.move_names import move_name
from riftrune.screens.play import PlayScreen
from riftrune.screens.result import ResultButtons, draw_headline
from riftrune.screens.screen import PlayServices, Screen
from riftrune.sim.units import FPS, ONE

_FIGURES: Final[dict[str, Callable[[ArenaStanding], int]]] = {
    "rounds": lambda standing: standing.rounds_won,
    "kills": lambda standing: standing.tally.kills,
    "damage": lambda standing: standing.tally.damage // ONE,
    "casts": lambda standing: standing.tally.casts,
    "perfects": lambda standing: standing.tally.perfects,
    "dodges": lambda standing: standing.tally.dodges,
    "tiles": lambda standing: standing.tally.tiles,
    "falls": lambda standing: standing.tally.falls,
}
_CARDS: Final = Rect(60, 96, 1160, 470)
_SKY: Final = Rect(0, _CARDS.top, WIDTH, _CARDS.height)
_WIDEST_CARD: Final = 380
_GAP: Final = 12
_AWARD_HEIGHT: Final = 68
_STAGE_HEIGHT: Final = 184  # of a card, above the awards
_JUMP_SECONDS: Final = 0.8
_FIRST_AWARD_TICK: Final = 24
_AWARD_TICKS: Final = 12  # from one to the next


class ScoreScreen(Screen[PlayServices]):
    def __init__(
        self,
        play: PlayScreen,
        awards: list[list[Earned]],
        replay: InstantReplay,
        rows: Callable[[], list[Row]],
    ) -> None:
        super().__init__(play.services)
        self.buttons = ResultButtons(self, rows)
        self.shows_figures = False
        self._play, self._replay, self._rows = play, replay, rows
        self._arena = arena_of(play.world)
        self._participants = list(play.participants)
        self.awards = awards
        # The awards appear one by one: everybody's first, then the second ones.
        turns = [
            (player, place)
            for place in range(MOST_FOR_ONE)
            for player, own in enumerate(self.awards)
            if place < len(own)
        ]
        self._due = {turn: _FIRST_AWARD_TICK + n * _AWARD_TICKS for n, turn in enumerate(turns)}

    def press(self, press: Press) -> None:
        if press.action == "x":
            self.shows_figures = not self.shows_figures
            self.feedback("switch_tab")
        elif press.action == "y":
            self._replay.save()
        else:
            self.buttons.press(press.action)

    def tick(self) -> None:
        self.buttons.tick()
        if self.age in (ticks := list(self._due.values())):
            self.speaker.play("card_picked", semitones=ticks.index(self.age), gain=0.5)

    def draw(self, painter: Painter) -> None:
        tr, looks = self.tr, self._play.style.looks
        winners = [look for player, look in enumerate(looks) if self._has_won(player)]
        names = " + ".join(look.name for look in winners)
        headline = tr("score.win" if len(winners) > 1 else "score.wins", name=names)
        colors = [palette.COMBO_ACTIVE, *(look.identity.primary for look in winners)]
        draw_confetti(painter.canvas, _SKY, colors, painter.seconds, min(1, self.age / 40))
        draw_headline(painter, headline, winners[0].identity.primary)
        pitch = min(_WIDEST_CARD, (_CARDS.width + _GAP) / len(looks))
        left = (WIDTH - pitch * len(looks) + _GAP) / 2
        for player in range(len(looks)):
            card = _CARDS._replace(left=left + player * pitch, width=pitch - _GAP)
            self._draw_card(painter, player, card)
        self.buttons.draw(painter)
        page = "awards" if self.shows_figures else "figures"
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("x", page)]
        if self._replay.can_save:
            prompts.append(("y", "save_clip"))
        if len(self._rows()) > 1:
            prompts.append(("back", "lobby"))
        self.draw_prompts(painter, prompts)

    def _has_won(self, player: int) -> bool:
        return self._arena.teams[player] == self._arena.state.winner

    def _draw_card(self, painter: Painter, player: int, card: Rect) -> None:
        look, canvas, world = self._play.style.looks[player], painter.canvas, self._play.world
        x, color, has_won = card.left + card.width / 2, look.identity.primary, self._has_won(player)
        painter.panel(card, color if has_won else fade(color, 0.5), has_won)
        if not self.shows_figures:
            self._draw_fighter(painter, player, card._replace(height=_STAGE_HEIGHT))
        canvas.emblem(card.left + 22, card.top + 22, 8, look.identity.shape, color)
        painter.text(x, card.top + 22, look.name, 22, color, card.width - 80, "center", bold=True)
        needed, standing = self._arena.setup.rounds_to_win, self._arena.state.standings[player]
        widgets.pips(canvas, card.left + 13, card.top + 52, 18, standing.rounds_won, needed, color)
        left, width = card.left + 12, card.width - 24
        middle = card.top + (72 if self.shows_figures else _STAGE_HEIGHT)
        for y in (middle, card.bottom - 38):
            canvas.line(left, y, left + width, y, FAINT, 1)
        footer = Rect(left, card.bottom - 38, width, 38)
        draw_tally(self.services, painter, footer, self._participants[player])
        if self.shows_figures:
            self._draw_figures(painter, player, Rect(left, middle + 8, width, 344))
            return
        own = self.awards[player]
        for place, earned in enumerate(own):
            top = middle + 2 + (place + (MOST_FOR_ONE - len(own)) / 2) * _AWARD_HEIGHT
            if (age := self.age - self._due[player, place]) >= 0:
                self._draw_award(painter, Rect(left, top, width, _AWARD_HEIGHT), earned, age)
        canvas.line(left, card.top + 324, left + width, card.top + 324, FAINT, 1)
        tally, build = standing.tally, Rect(left, card.top + 330, width, 74)
        draw_build(canvas, build, self.tr, world.catalog, world.state.fighters[player], color)
        damage = round(tally.damage // ONE * self.buttons.count_up)
        line = self.tr("score.line", kills=tally.kills, deaths=tally.deaths, damage=damage)
        painter.text(x, card.top + 417, line, 14, palette.TEXT_SECONDARY, width, "center")

    def _draw_fighter(self, painter: Painter, player: int, stage: Rect) -> None:
        """A winner jumps for joy, and the others catch their breath."""
        look, world, canvas = self._play.style.looks[player], self._play.world, painter.canvas
        x, feet, seconds = stage.left + stage.width / 2, stage.bottom - 18, painter.seconds
        color, beat = look.identity.primary, (seconds / _JUMP_SECONDS + 0.2 * player) % 1
        if self._has_won(player):
            draw_rays(canvas, (x, feet - 52), 96, color, seconds)
            sky = Rect(stage.left + 32, stage.top + 40, stage.width - 64, stage.height - 46)
            draw_confetti(canvas, sky, [palette.COMBO_ACTIVE, color], seconds, 1)
            size, rise, pose = 112, 6 * sin(pi * beat), poses.sample(poses.CHEER, beat)
        else:
            size, rise, pose = 104, 0, poses.sample(poses.PANT, (seconds + 0.7 * player) / 2 % 1)
        at, fighter = (x, feet - 0.27 * size - rise), world.state.fighters[player]
        ticks = seconds * FPS
        portrait(canvas, world.catalog, at, size, "", look, fighter, ticks, (), tau / 4.6, pose)

    def _draw_award(self, painter: Painter, rect: Rect, earned: Earned, age: int) -> None:
        award, share, gold = earned.award, min(1, age / 10), palette.COMBO_ACTIVE
        x, y, icon = rect.left + 28, rect.top + rect.height / 2, icons.icons_of(self._play.content)
        painter.canvas.glow(x, y, 70, additive(gold, 0.5 * (1 - share)))
        icons.medallion(painter.canvas, x, y, 50 + round(30 * (1 - share)), icon[award.icon], gold)
        left, room = rect.left + 64, rect.width - 64
        title = self.tr(f"award.{award.id}")
        painter.text(left, y - 19, title, 18, fade(gold, share), room, bold=True)
        why, ink = self.tr(f"award.{award.id}.why", number=earned.value), palette.TEXT_SECONDARY
        painter.paragraph(Rect(left, y - 6, room, 38), why, 14, fade(ink, share))

    def _draw_figures(self, painter: Painter, player: int, rect: Rect) -> None:
        standings = self._arena.state.standings
        color = self._play.style.looks[player].identity.primary
        pitch, room = rect.height / (len(_FIGURES) + 1), rect.width - 12
        for line, (name, figure) in enumerate(_FIGURES.items()):
            value, most = figure(standings[player]), max(map(figure, standings))
            leads, y = value == most > 0 and name != "falls", rect.top + (line + 0.5) * pitch
            if value:
                length = rect.width * value / most
                painter.canvas.rect(rect.left, y - 14, length, 28, fade(color, 0.12))
            ink = color if leads else palette.TEXT_SECONDARY
            painter.text(rect.left + 6, y, self.tr(f"score.{name}"), 15, MUTED, room - 60)
            painter.text(rect.right - 6, y, str(value), 17, ink, 54, "right", bold=leads)
        y, best = rect.bottom - pitch / 2, self._best_move(standings[player].tally)
        painter.text(rect.left + 6, y, self.tr("score.best_move"), 15, MUTED, room * 0.46)
        painter.text(rect.right - 6, y, best, 15, room=room * 0.5, align="right")

    def _best_move(self, tally: Tally) -> str:
        ranked = sorted(tally.damage_by_move, key=tally.damage_by_move.__getitem__, reverse=True)
        names = (move_name(self.tr, self._play.content, move) for move in ranked)
        return next(filter(None, names), "–")
