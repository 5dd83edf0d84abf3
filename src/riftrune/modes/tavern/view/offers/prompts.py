"""Draws the prompt over a station, and the badge and prompt of a hero who has offers waiting."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.view.offers import looks
from riftrune.presentation import palette
from riftrune.presentation.cameras.framing import clamp
from riftrune.presentation.cameras.viewports import Viewport
from riftrune.presentation.hud import icons, markers, widgets
from riftrune.presentation.hud.labels import Labels, overlap
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.view import DrawContext
from riftrune.sim import buttons
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import PX

_STATION_RISE_PX: Final = 108  # above the hero's health bar too
_BELOW_HERO_PX: Final = 52
_BADGE: Final = 30
_MOST_STEPS: Final = 6  # by which it gives way to a minimap or a message


def draw_prompts(context: DrawContext, scene: Scene, viewport: Viewport, labels: Labels) -> None:
    """What a tap of X would open for each person in the pane."""
    world, named = scene.world, set()
    for player in viewport.follows:
        hero, look = party_of(world).heroes[player], scene.style.looks[player]
        if hero.menu or not (look.is_person and world.bodies.at[player].traits & ALIVE):
            continue
        if not ((menu := choosing.menu_for_tap(world, player)) and menu.offer):
            continue
        x, y = context.position(player)
        if menu.station:
            x, y = menu.station.at[0] / PX, min(y, menu.station.at[1] / PX) - _STATION_RISE_PX
        at = viewport.pane.to_screen(x, y + _BELOW_HERO_PX * (not menu.station))
        key = look.label(buttons.X)
        if viewport.shows(at, -_STATION_RISE_PX) and (at, key) not in named:
            named.add((at, key))
            parts = widgets.Key(key), looks.title_of(scene, player, menu.offer)
            _prompt(context.overlay, scene, player, parts, at, viewport, labels)


def _prompt(
    canvas: Canvas,
    scene: Scene,
    player: int,
    parts: tuple[widgets.Key, str],
    at: Point,
    viewport: Viewport,
    labels: Labels,
) -> None:
    size, within = 12 * scene.layout.scale, markers.room_for_label(viewport, at)
    width, height = min(widgets.phrase_width(parts, size) + size, within.width), size * 2.1
    left = clamp(at[0] - width / 2, within.left, within.right - width)
    top = clamp(at[1] - height / 2, within.top, within.bottom - height)
    if rect := labels.claim(Rect(left, top, width, height), within, downward=True):
        rim = fade(scene.color_of(player), widgets.pulse(scene.now))
        canvas.rect(*rect, widgets.PLATE, rim, 1.2, 3, 5)
        widgets.phrase(canvas, *rect.centre, parts, size, width - size, palette.TEXT)


def draw_badges(canvas: Canvas, scene: Scene, taken: list[Rect]) -> None:
    """Beside the card of each person with queued offers. It stays through a fight."""
    for player in scene.layout.people:
        hero, card = party_of(scene.world).heroes[player], scene.layout.seats[player].card
        if hero.menu or not hero.offers:
            continue
        x = card.right + 4 if card.left < WIDTH / 2 else card.left - 4 - _BADGE - 14
        way = 1 if card.top < HEIGHT / 2 else -1
        tops = (card.bottom - _BADGE + way * step * _BADGE for step in range(_MOST_STEPS))
        places = (Rect(x, top, _BADGE + 14, _BADGE) for top in tops)
        free = (place for place in places if not any(overlap(place, other) for other in taken))
        if not (rect := next(free, None)):
            continue
        x, y, color = x + _BADGE / 2, rect.centre[1], palette.COMBO_ACTIVE
        canvas.glow(x, y, _BADGE, additive(color, 0.5 * widgets.pulse(scene.now)))
        icons.medallion(
            canvas, x, y, _BADGE, scene.icons[looks.look_of(hero.offers[0]).icon], color
        )
        if len(hero.offers) > 1:
            count = str(len(hero.offers))
            widgets.write(canvas, x + _BADGE / 2, y + 5, count, 13, 16, color, bold=True)
        taken.append(rect)
