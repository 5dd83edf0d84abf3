"""The camp, Survival's hub: its rows for starting a run, and its side panel."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Final, NamedTuple

from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.modes.coop.screens.summary import seed_name
from riftrune.modes.survival import records
from riftrune.modes.survival.rewards import BEST, DAILY
from riftrune.modes.survival.rules.definitions import bosses_by_wave, last_wave_of
from riftrune.modes.survival.screens.depths import depth_name, depth_row
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.style import identities
from riftrune.presentation.text.numbers import abbreviated, format_duration
from riftrune.profile.career import seeds
from riftrune.profile.saves import MAX_SEED_LENGTH, SaveHeader
from riftrune.screens.screen import ProfileServices
from riftrune.screens.text_entry import TextEntryScreen

_MOST_ON_TRACK: Final = 9
_SKILLS_IN_LINE: Final = 8


class RunConfig(NamedTuple):
    """What the players choose for a run."""

    seed: str = ""  # without one, each run draws its own
    boss_wave: int = 0  # in boss mode, the only wave that is fought
    depth: int | None = None  # without one, that which is chosen in the camp or the lobby


class CampRows:
    """A new run, the run of the day, and a run with a typed seed."""

    def __init__(self, services: ProfileServices, open_lobby: Callable[[RunConfig], None]) -> None:
        self._services = services
        self._open_lobby = open_lobby
        self._typed = ""

    def __call__(self) -> list[Row]:
        tr, today = self._services.tr, seeds.daily_seed()
        best_today = self._services.home.progress.peak(DAILY + today)
        best = tr("camp.wave", wave=best_today) if best_today else ""
        return [
            self._new_run_row(),
            Row(tr("camp.daily"), partial(self._start, today), best, hint=tr("camp.hint.daily")),
            Row(tr("camp.seed"), self._ask_for_seed, hint=tr("camp.hint.seed")),
        ]

    def _new_run_row(self) -> Row:
        """Once there is a choice of depths, left and right make it."""
        tr, depth, start = self._services.tr, depth_row(self._services), partial(self._start, "")
        if not depth.adjust:
            return Row(tr("camp.new"), start, hint=tr("camp.hint.new"))
        level = records.chosen_depth(self._services.home.progress)
        value = tr("horde_hud.depth", depth=level)
        return Row(tr("camp.new"), start, value, depth.adjust, hint=depth.hint)

    def _ask_for_seed(self) -> None:
        services, tr = self._services, self._services.tr

        def validate(text: str) -> str:
            return "" if text.strip() else tr("camp.seed_missing")

        def accept(text: str) -> None:
            self._typed = text.strip()
            self._start(self._typed)

        title, hint = tr("camp.seed"), tr("camp.hint.seed")
        ask = TextEntryScreen(services, title, self._typed, MAX_SEED_LENGTH, accept, hint, validate)
        services.router.push(ask)

    def _start(self, seed: str) -> None:
        self._open_lobby(RunConfig(seed, depth=0 if seeds.is_daily(seed) else None))


def draw_best(services: ProfileServices, painter: Painter, rect: Rect) -> None:
    tr, progress = services.tr, services.home.progress
    depth = records.chosen_depth(progress)
    wave = records.best_wave(progress, depth) if depth else progress.peak(BEST + "wave")
    title = tr("camp.best", wave=abbreviated(tr, wave)) if wave else tr("camp.first")
    _draw_wave_track(painter, rect, services, title, wave)
    _draw_depth(services, painter, rect, depth)


def _draw_depth(services: ProfileServices, painter: Painter, rect: Rect, depth: int) -> None:
    if depth:
        tr, x = services.tr, rect.left + rect.width / 2
        name = f"{tr('camp.depth')} {depth_name(tr, services.catalog, depth)}"
        painter.text(x, rect.top + 76, name, 14, palette.RIFT_ORANGE, rect.width - 44, "center")


def draw_save(services: ProfileServices, painter: Painter, rect: Rect, header: SaveHeader) -> None:
    tr, (left, top, width, _) = services.tr, rect
    _draw_wave_track(painter, rect, services, tr("camp.wave", wave=header.wave), header.wave)
    _draw_depth(services, painter, rect, header.mode_stats.get("depth", 0))
    facts = tr("camp.saved", level=header.level, time=format_duration(header.seconds))
    painter.text(left + 22, top + 298, facts, 16, room=width - 170)
    painter.text(left + 22, top + 328, seed_name(tr, header.seed), 14, MUTED, width - 44)
    for number, member in enumerate(reversed(header.members)):
        identity = identities(services.settings)[member.seat]
        color = fade(identity.primary, 0.4 if member.bot else 1)
        painter.canvas.emblem(left + width - 32 - 30 * number, top + 298, 9, identity.shape, color)
    pitch = (width - 36) / _SKILLS_IN_LINE
    for number, skill in enumerate(list(header.skills)[: 3 * _SKILLS_IN_LINE]):
        line, column = divmod(number, _SKILLS_IN_LINE)
        x, y = left + 10 + (column + 0.5) * pitch, top + 374 + line * 46
        icons.medallion(painter.canvas, x, y, 42, icons_of(services.catalog)[f"skill.{skill}"])
        painter.canvas.text(x + 21, y + 12, str(min(99, header.skills[skill])), 13, bold=True)


def _draw_wave_track(
    painter: Painter, rect: Rect, services: ProfileServices, title: str, wave: int
) -> None:
    """A bar up to the last wave, with the bosses along it. Those not yet reached are dimmed."""
    catalog, (left, top, width, _) = services.catalog, rect
    painter.panel(rect, ACCENT, lit=True)
    painter.text(left + width / 2, top + 46, title, 26, ACCENT, width - 44, "center", True, 3)
    start, length, y, last = left + 26, width - 84, top + 176, last_wave_of(catalog)
    painter.bar(start, y, length, min(1, wave / last), palette.RIFT_ORANGE)
    bosses = [(at, boss) for at, boss in bosses_by_wave(catalog).items() if at <= last]
    every = ceil(len(bosses) / _MOST_ON_TRACK) or 1
    for number, (at, boss) in enumerate(bosses[::-every][::-1]):
        x, side, is_met = start + length * at / last, number % 2 * 2 - 1, wave >= at
        color = palette.RIFT_ORANGE if is_met else FAINT
        painter.canvas.polygon(x, y, 8, 4, color, glow=4 * is_met)
        brightness = 1 if is_met else 0.45
        figure = figure_of(catalog, boss.id)
        portrait(painter.canvas, x, y + side * 52, 72, figure, painter.seconds * 60, brightness)
        painter.canvas.text(x, y - side * 22, str(at), 13, MUTED, "center")
    painter.canvas.line(left + 14, top + 274, left + width - 14, top + 274, FAINT, 1)
