"""The summary's story of a run: a row for each of its last waves."""

from typing import Final

from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.modes.coop.screens.summary import GOLD
from riftrune.modes.tavern.rules import campaign, wave_logs
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import TavernState, WaveLog
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.text.numbers import format_duration
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CLOSE_CALL_PERCENT: Final = 30  # of the tavern's health
_FIGURES_PX: Final = 112  # at the right of a row


def draw(painter: Painter, tr: Translator, world: World, rect: Rect, count_up: float) -> None:
    """The rows appear in turn. Those of the campaign's waves that never came stay empty."""
    state, pitch = tavern_of(world).state, rect.height / wave_logs.MOST_LOGS
    ends = [*(log.began_frame for log in state.logs[1:]), state.frames]
    first = state.logs[0].wave if state.logs else state.wave
    for line in range(wave_logs.MOST_LOGS):
        row = Rect(rect.left, rect.top + line * pitch, rect.width, pitch)
        is_told = line < len(state.logs) and count_up * len(state.logs) > line
        if state.campaign and first + line > campaign.wave_count(world.catalog) and not is_told:
            return
        color, y = palette.RIFT_ORANGE if is_told else FAINT, row.top + pitch / 2
        painter.canvas.line(row.left, row.bottom, row.right, row.bottom, fade(FAINT, 0.6), 1)
        painter.canvas.polygon(row.left + 18, y, 18, 6, fade(color, 0.15), color, 1.4)
        painter.text(row.left + 18, y, str(first + line), 15, color, 26, "center", True)
        if is_told:
            _draw_wave(painter, tr, world, row, state.logs[line], ends[line])


def _draw_wave(
    painter: Painter, tr: Translator, world: World, row: Rect, log: WaveLog, end: int
) -> None:
    catalog, state, y = world.catalog, tavern_of(world).state, row.top + row.height / 2
    left, room = row.left + 100, row.width - 110 - _FIGURES_PX
    deeds = [tr("story.floors", count=log.floors)]
    deeds += [tr("story.lost", count=log.floors_lost)] * bool(log.floors_lost)
    deeds += [tr("story.red")] * log.is_red_cleared
    headline = tr("story.no_boss")
    if theme := catalog[THEMES].get(log.theme):
        portrait(
            painter.canvas, row.left + 68, y, row.height * 0.72, figure_of(catalog, theme.boss)
        )
        headline = tr("story.boss", boss=tr.name("boss", theme.boss), depth=log.depth)
    painter.text(left, y - 19, headline, 14, palette.TEXT, room, bold=True)
    painter.text(left, y, " · ".join(deeds), 12, palette.TEXT_SECONDARY, room)
    ending = _ending_of(state, log)
    ink = {"won": GOLD, "fell": palette.HP_CRITICAL, "close": palette.HP_MEDIUM}.get(ending, MUTED)
    text = tr(f"story.{ending}", percent=log.lowest_percent)
    boss = world.bodies.at[state.invader.body] if state.invader else None
    if ending == "fell" and state.invader and boss and 0 < boss.hp < boss.max_hp:
        name, percent = tr.name("boss", state.invader.boss_id), -(-100 * boss.hp // boss.max_hp)
        text = tr("story.fell_to", boss=name, percent=percent)
    painter.text(left, y + 18, text, 12, ink, room)
    level, time = (
        tr("horde_hud.level", level=log.level),
        format_duration((end - log.began_frame) // FPS),
    )
    painter.text(
        row.right, y - 19, level, 14, icons_of(catalog)["xp"].color, _FIGURES_PX, "right", True
    )
    painter.text(row.right, y, time, 12, MUTED, _FIGURES_PX, "right")
    track, share = Rect(row.right - 80, y + 15, 80, 6), log.lowest_percent / 100
    icons.draw(painter.canvas, track.left - 13, y + 17, 14, icons_of(catalog)["structure.tavern"])
    painter.canvas.rect(*track, palette.SLOT_EMPTY)
    widgets.bar(painter.canvas, track, share, widgets.health_color(share))


def _ending_of(state: TavernState, log: WaveLog) -> str:
    if log is state.logs[-1]:
        return {"won": "won", "fallen": "fell", "game_over": "fell"}.get(state.phase, "left")
    if log.lowest_percent == 100:
        return "unhurt"
    return "close" if log.lowest_percent <= CLOSE_CALL_PERCENT else "held"
