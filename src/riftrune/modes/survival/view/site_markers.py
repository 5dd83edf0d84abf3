"""Draws the prompts over sites that are near, and the pointers to those that are out of view."""

from math import ceil, dist, pi, tau
from typing import Final

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.engine.render.frame import Point, Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.sites import tasks
from riftrune.modes.survival.rules.sites.definitions import SiteDef
from riftrune.modes.survival.rules.sites.state import Site
from riftrune.modes.survival.view import site_texts
from riftrune.modes.survival.view.sites import (
    LAST_SECONDS,
    icon_of,
    shown_sites,
    time_share,
)
from riftrune.presentation import palette
from riftrune.presentation.cameras.framing import clamp
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import icons, markers, widgets
from riftrune.presentation.hud.labels import Label, Labels
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import draw_notices
from riftrune.presentation.strokes import in_pixels, pale
from riftrune.presentation.view import DrawContext
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, PX

_PROMPT_PX: Final = 330  # from a player
_MAZE_PROMPT_PX: Final = 130
_PROMPT_WIDTH: Final = 300
_POINTER_RADIUS: Final = 15
_INSETS: Final = 6, 46, 86, 126  # a pointer steps inward from what it would cover


def draw(context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    """One prompt, and pointers to the field's pair and the nearest chest. A maze has its map."""
    shown = shown_sites(scene.world)
    if not (shown and viewport.follows):
        return
    spots = [context.position(player) for player in viewport.follows]
    is_maze, has_chest = bool(survival_of(scene.world).state.fight.maze), False

    def gap(site: Site) -> float:
        return min(dist(spot, in_pixels(site.at)) for spot in spots)

    shown.sort(key=lambda one: gap(one[0]))
    waiting = [one for one in shown if not one[0].is_awake and (is_maze or one[1].kind != "chest")]
    for site, site_def in waiting[:1]:
        if gap(site) < (_MAZE_PROMPT_PX if is_maze else _PROMPT_PX):
            _draw_prompt(context.overlay, scene, viewport, labels, site, site_def)
    for site, site_def in () if is_maze else shown:
        goal = _goal_of(scene, site, site_def)
        is_skipped = site_def.kind == "chest" and has_chest
        if goal and not is_skipped and not markers.is_in_view(scene, viewport, goal):
            has_chest |= site_def.kind == "chest"
            _draw_pointer(context.overlay, scene, viewport, labels, (site, site_def), goal)


def draw_tasks(canvas: Canvas, scene: Scene, top: float) -> list[Rect]:
    return draw_notices(canvas, scene, top, site_texts.task_lines(scene))


def spell_of(catalog: Catalog, element: str) -> Spell | None:
    """The element's spell that is easiest to cast."""
    spells = [spell for spell in catalog.spells.values() if spell.element == element]
    return min(spells, key=lambda one: (one.mode != "R", len(one.directions)), default=None)


def _goal_of(scene: Scene, site: Site, site_def: SiteDef) -> Point | None:
    if site.champion != NOBODY:
        body = scene.world.bodies.at[site.champion]
        return body.x / PX, body.y / PX
    is_anywhere = site.is_awake and site_def.task and site_def.task.goal not in tasks.IN_CIRCLE
    return None if is_anywhere and not site.checkpoint else in_pixels(site.checkpoint or site.at)


def _draw_prompt(
    canvas: Canvas, scene: Scene, viewport: Viewport, labels: Labels, site: Site, site_def: SiteDef
) -> None:
    (x, y), tr, scale = (
        viewport.pane.to_screen(*in_pixels(site.at)),
        scene.style.tr,
        scene.layout.scale,
    )
    if not viewport.shows((x, y)):
        return
    color = pale(icon_of(scene.world.catalog, site.id, site.element).color, 0.4)
    lines = [
        (site_texts.title_of(scene, site_def, site.element), 12 * scale, color),
        (tr.name("about_site", site.id), 11 * scale, palette.TEXT),
    ]
    within, spell = viewport.clear, site.element and spell_of(scene.world.catalog, site.element)
    width = min(_PROMPT_WIDTH * scale, within.width - 8)
    lines = [
        (line, size, tint)
        for text, size, tint in lines
        for line in widgets.wrapped(text, size, width)
    ]
    height = sum(size * 1.25 for _, size, _ in lines) + 17 * scale * bool(spell)
    y += (min(site_def.radius / PX, 48) + 18) * viewport.pane.camera.zoom
    width = max(text_width(line, size) for line, size, _ in lines)
    left = clamp(x - width / 2, within.left + 2, within.right - width - 2)
    top = clamp(y - 8 * scale, within.top, within.bottom - height)
    # The lines move as one block, or they would change their order.
    if not (block := labels.claim(Rect(left, top, width, height), within, downward=True)):
        return
    x, y, labels = block.centre[0], block.top + 8 * scale, Labels(canvas, ())
    for line, size, tint in lines:
        labels.place(Label(x, y, line, size, tint), within, downward=True)
        y += size * 1.25
    if spell:
        _draw_motion(canvas, labels, within, (x, y), spell, 17 * scale, color)


def _draw_motion(
    canvas: Canvas, labels: Labels, within: Rect, at: Point, spell: Spell, size: float, color: Color
) -> None:
    shoulders = "L+R" if spell.mode == "B" else spell.mode
    key_width = prompt_width(shoulders, size) + 4
    width = key_width + icons.motion_width(spell.motion, size)
    if rect := labels.claim(Rect(at[0] - width / 2, at[1] - size / 3, width, size), within, True):
        y = rect.top + size / 2
        button_prompt(canvas, rect.left, y, shoulders, size, color)
        icons.motion(canvas, rect.left + key_width, y, size, spell.motion, color)


def _draw_pointer(
    canvas: Canvas,
    scene: Scene,
    viewport: Viewport,
    labels: Labels,
    shown: tuple[Site, SiteDef],
    goal: Point,
) -> None:
    """The site's icon, in a ring that runs down with its clock."""
    site, icon = shown[0], icon_of(scene.world.catalog, shown[0].id, shown[0].element)
    radius, found = _POINTER_RADIUS, None
    for inset in _INSETS:
        arrow = Canvas()
        if at := markers.edge_arrow(arrow, scene, viewport, goal, icon.color, inset, radius + 2):
            found = at, arrow, Rect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius)
            if labels.is_free(found[2]):
                break
    if not found:
        return
    (x, y), arrow, room = found
    canvas.extend(arrow)
    labels.avoid(room)
    icons.draw(canvas, x, y, 17, icon)
    if (share := time_share(*shown)) is not None:
        is_late = site.frames_left < LAST_SECONDS * FPS
        color = palette.HP_CRITICAL if is_late else icon.color
        canvas.ring(x, y, radius, fade(color, 0.25), 2.5)
        canvas.arc(x, y, radius, -pi / 2, tau * share, color, 2.5, 3)
        if is_late:
            seconds = Label(x, y + radius + 9, str(ceil(site.frames_left / FPS)), 12, palette.TEXT)
            labels.place(seconds, viewport.clear, downward=y < viewport.clear.centre[1])
