"""Draws the tavern's danger under the top bar: who comes, by which roads, when, at what cost."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, pi
from typing import Final

import numpy as np

from riftrune.engine.render import bulk
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, Color, fade, shade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import invasion, marching, raids, roads
from riftrune.modes.tavern.rules.assaults.state import Raid
from riftrune.modes.tavern.rules.foes.definitions import is_mortar
from riftrune.modes.tavern.rules.state import TavernState, state_of
from riftrune.modes.tavern.view.assaults import messages
from riftrune.modes.tavern.view.assaults.roads import threatened
from riftrune.presentation import palette
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import portrait
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import draw_notices
from riftrune.presentation.text.numbers import format_clock
from riftrune.sim.units import FPS, ONE, TILE

_WIDTH: Final = 560
_GAP: Final = 6
_MOST_KINDS: Final = 5
_MOST_BUILDINGS: Final = 4
_ALARM: Final = widgets.paler(palette.DANGER, 0.25)
_AT_RISK: Final = shade(palette.RIFT_ORANGE, 0.6)
_WARNING: Final = widgets.paler(palette.RIFT_ORANGE, 0.25)


def room_of(scale: float) -> float:
    """The height that the panel takes beneath the top bar, at a text scale."""
    return _GAP + 22 + 26 * scale


def draw_beneath(
    top_bar: Callable[[Canvas, Scene], Rect], menus: Sequence[Rect], canvas: Canvas, scene: Scene
) -> Rect:
    """The top bar, with the danger beneath it. Returns the room that they took."""
    above = top_bar(canvas, scene)
    taken = _draw(canvas, scene, above.bottom, menus)
    return above._replace(height=max(rect.bottom for rect in (above, *taken)) - above.top)


def draw_amid(canvas: Canvas, scene: Scene) -> list[Rect]:
    return _draw(canvas, scene, HEIGHT / 2 - 30 * scene.layout.scale, ())


def _draw(canvas: Canvas, scene: Scene, top: float, menus: Sequence[Rect]) -> list[Rect]:
    """The panel, and what a boss asks for."""
    state, taken = state_of(scene.world), []
    if state.phase not in ("wave", "invasion"):
        return []
    plate = Rect((WIDTH - _WIDTH) / 2, top + _GAP, _WIDTH, room_of(scene.layout.scale) - _GAP)
    if (state.assaults.raid or state.assaults.stages) and not any(overlap(plate, m) for m in menus):
        _draw_panel(canvas, scene, state, plate)
        taken, top = [plate], plate.bottom
    if not menus and (lines := messages.tasks(scene)):
        taken += draw_notices(canvas, scene, top, lines)
    return taken


def _draw_panel(canvas: Canvas, scene: Scene, state: TavernState, plate: Rect) -> None:
    world, scale, raid = scene.world, scene.layout.scale, state.assaults.raid
    is_under_way = state.phase == "invasion" or bool(raid and raid.has_begun)
    color = _ALARM if is_under_way else _WARNING
    is_amid = plate.top < HEIGHT / 2 < plate.bottom  # over the lines between four panes
    widgets.plate(canvas, plate, color, BLACK if is_amid else widgets.PLATE)
    side = plate.height
    _draw_map(canvas, scene, state, Rect(plate.left + 3, plate.top, side, side))
    left, right = plate.left + side + 10, plate.right - 8
    upper, lower = plate.top + side * 0.29, plate.top + side * 0.73
    shown = raid if state.phase == "wave" or not state.assaults.stages else None
    end = _draw_enemies(canvas, scene, shown, right, upper) if shown else right
    title = _title(scene, state, shown)
    widgets.write(canvas, left, upper, title, 13 * scale, end - left - 6, color, bold=True)

    icons.draw(canvas, left + 7, lower, 14, scene.icons["structure.tavern"])
    share = widgets.health_share(world.bodies.at[state.tavern])
    by_road, by_air = (part / ONE * bool(shown) for part in raids.forecast_parts(world, state))
    track = Rect(left + 19, lower - 4.5, 150, 9)
    canvas.rect(*track, palette.SLOT_EMPTY)
    if shown and shown.has_begun:  # what it has cost so far
        widgets.bar(canvas, track, shown.tavern_hp / ONE, fade(palette.TEXT, 0.55))
    widgets.bar(canvas, track, share, fade(palette.DANGER, widgets.pulse(scene.now)))
    if by_air:  # no defence stops that part, and the rest is only at risk
        widgets.bar(canvas, track, share - by_air, _AT_RISK)
    widgets.bar(canvas, track, share - by_air - by_road, widgets.health_color(share))
    end = _draw_defenders(canvas, scene, shown, right, lower)
    text, tint = _outlook(scene, share, by_road, by_air)
    widgets.write(canvas, track.right + 8, lower, text, 12 * scale, end - track.right - 14, tint)


def _title(scene: Scene, state: TavernState, raid: Raid | None) -> str:
    tr, assaults = scene.style.tr, state.assaults
    if raid:
        key = "raid_hud.under_way" if raid.has_begun else "raid_hud.coming"
        time = format_clock(ceil(raid.frames_left / FPS))
        return f"{tr(key, time=time)} · {messages.road_names(tr, raid.roads)}"
    if not assaults.stages:
        return tr("tavern_hud.invasion")
    where = messages.road_names(tr, assaults.stages[0])
    if state.phase == "wave":
        time = format_clock(ceil(state.frames_left / FPS))
        return f"{tr('raid_hud.invasion', time=time)} · {where}"
    if invasion.is_lord_next(state):
        return tr("raid_hud.lord_next")
    time, total = format_clock(ceil(assaults.stage_frames / FPS)), len(assaults.stages)
    key, stage = "raid_hud.stage_next", assaults.stage + 1
    return f"{tr(key, stage=stage, stages=assaults.stage + total, time=time)} · {where}"


def _outlook(scene: Scene, share: float, by_road: float, by_air: float) -> tuple[str, Color]:
    tr, now, cost = scene.style.tr, ceil(100 * share), by_road + by_air
    if 0 < by_air < share:
        key = "raid_hud.shelled_falls" if cost >= share else "raid_hud.shelled"
        text = tr(key, air=ceil(100 * by_air), road=ceil(100 * by_road))
        return text, _ALARM if cost >= share else palette.TEXT
    if cost >= share:
        return tr("raid_hud.would_fall", now=now), _ALARM
    if not cost:
        return f"{now}%", palette.TEXT
    return tr("raid_hud.cost", now=now, then=ceil(100 * (share - cost))), palette.TEXT


def _draw_enemies(canvas: Canvas, scene: Scene, raid: Raid, right: float, y: float) -> float:
    """Each kind's figure and number, leftward from `right`. Returns where they end."""
    world, scale, catalog = scene.world, scene.layout.scale, scene.world.catalog
    counts = Counter(raid.enemies)
    if raid.has_begun:
        kinds = world.bodies.array["kind"][marching.attackers(world)]
        alive = Counter(
            {
                catalog.creatures[k].id: int(n)
                for k, n in zip(*np.unique(kinds, return_counts=True), strict=True)
            }
        )
        counts = alive + Counter(e for one in state_of(world).assaults.columns for e in one.enemies)
    listed = sorted(counts.items(), key=lambda pair: not is_mortar(catalog, pair[0]))
    shown, pitch = listed[:_MOST_KINDS], 26 + 10 * scale
    left = right - len(shown) * pitch

    def draw(blank: Canvas) -> None:
        for number, (enemy, count) in enumerate(shown):
            x = left + number * pitch
            portrait(blank, x + 12, y, 24, figure_of(catalog, enemy))
            widgets.write(blank, x + 24, y + 4, str(count), 11 * scale, pitch - 24, bold=True)

    scene.drawings.draw(canvas, "raiders", (shown, y), draw)
    return left


def _draw_defenders(
    canvas: Canvas, scene: Scene, raid: Raid | None, right: float, y: float
) -> float:
    """The heroes on the land, and the kinds of defence on the raid's roads. Returns their end."""
    for player in floors.heroes_on(scene.world, floors.LAND) if raid else ():
        widgets.emblem(canvas, right - 7, y, 5, scene.style.looks[player].identity)
        right -= 16
    standing = raids.defences_on(scene.world, raid.roads) if raid else ()
    for building, _ in Counter(one.building for one in standing).most_common(_MOST_BUILDINGS):
        icons.draw(canvas, right - 8, y, 15, scene.icons[f"building.{building}"])
        right -= 18
    return right


def _draw_map(canvas: Canvas, scene: Scene, state: TavernState, rect: Rect) -> None:
    """The four roads, with a dot for each attacker."""
    world, (x, y), reach = scene.world, rect.centre, rect.width / 2 - 4
    alarmed = threatened(state)
    for road, (across, down) in enumerate(roads.DIRECTIONS):
        color = (
            fade(palette.RIFT_ORANGE, widgets.pulse(scene.now)) if road in alarmed else widgets.DIM
        )
        end = x + across * reach, y + down * reach
        canvas.line(x + across * 6, y + down * 6, *end, fade(color, 0.6), 3)
        if road in alarmed:
            at = x + across * (reach - 4), y + down * (reach - 4)
            canvas.kite(*at, 7, 3, 13, color, BLACK, 1, angle=road * pi / 2 + pi)
    canvas.box(x, y, 7, 7, scene.icons["structure.tavern"].color)
    if len(rows := marching.attackers(world)):
        home, bodies = world.state.floors[floors.LAND].centre, world.bodies.array
        pitch = reach / (floors.SIDE_TILES / 2 * TILE)
        at_x, at_y = (bodies["x"][rows] - home[0]) * pitch, (bodies["y"][rows] - home[1]) * pitch
        bulk.discs(canvas, x + at_x, y + at_y, 1.6, _ALARM)
