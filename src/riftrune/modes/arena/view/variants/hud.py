"""Announces the round's variants in the countdown, and keeps their icons at the screen's foot."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade, mix
from riftrune.engine.render.frame import Rect
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants.behaviour import memory_of
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.modes.arena.rules.variants.hazards import RedLightRule
from riftrune.modes.arena.rules.variants.rule import behaviours_of
from riftrune.modes.arena.view.variants.field import AMBER, RED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.world import World

MOST_DESCRIBED: Final = 3
ARRIVAL_GAP_FRAMES: Final = 12  # between one card and the next

_COUNTDOWN_Y: Final = 330
_BELOW_COUNTDOWN: Final = 66
_SLIDE_FRAMES: Final = 10
_CARD_WIDTH: Final = 380
_MEDALLION: Final = 42
_PAD: Final = 10
_LARGEST_SCALE: Final = 1.25
_ICON: Final = 28
_GAP: Final = 5


def described(world: World) -> Sequence[str]:
    """Those that the countdown explains: the drawn ones, which are last, before any other."""
    return _known(world)[::-1][:MOST_DESCRIBED]


def _known(world: World) -> list[str]:
    """A replay may name one that is gone."""
    return [name for name in memory_of(world).active if name in world.catalog[VARIANTS]]


class VariantsHud(ViewPart):
    def notices(self, scene: Scene) -> list[NoticeLine]:
        for rule in behaviours_of(scene.world):
            if isinstance(rule, RedLightRule) and (age := rule.red_age(scene.world)) is not None:
                color, icon = AMBER if age < 0 else RED, f"variant.{rule.variant}"
                return [NoticeLine(scene.style.tr("hud.red_light"), color, icon)]
        return []

    def announce(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        state, clear = state_of(scene.world), scene.layout.clear
        explained = described(scene.world) if state.phase == "countdown" else ()
        others = [name for name in _known(scene.world) if name not in explained]
        taken = [_draw_icons(canvas, scene, others)] if others else []
        top = _COUNTDOWN_Y + _BELOW_COUNTDOWN * scene.layout.scale
        # They stand side by side under the number, where they hide no spawn in a corner.
        width = min(_CARD_WIDTH * scene.layout.scale, clear.width / max(1, len(explained)) - _GAP)
        left = clear.left + (clear.width - len(explained) * (width + _GAP) + _GAP) / 2
        height = max((_card_height(scene, name, width) for name in explained), default=0)
        for number, name in enumerate(explained):
            card = Rect(left + number * (width + _GAP), top, width, height)
            age = state.phase_frames - number * ARRIVAL_GAP_FRAMES
            if (arrived := min(1.0, age / _SLIDE_FRAMES)) > 0:
                draw = partial(_draw_card, scene=scene, name=name, card=card)
                drawn = scene.drawings.get(("variant", number), (name, card), draw)
                canvas.extend(drawn, 0, 24 * (1 - arrived) ** 2, arrived)
                taken.append(card)
        return taken


def _draw_icons(canvas: Canvas, scene: Scene, names: Sequence[str]) -> Rect:
    clear = scene.layout.clear
    each_row = int(clear.width // _ICON)
    width, height = min(len(names), each_row) * _ICON, ceil(len(names) / each_row) * _ICON
    rect = Rect(clear.left + (clear.width - width) / 2, clear.bottom - height, width, height)

    def draw(blank: Canvas) -> None:
        widgets.capsule(blank, rect.grown(2))
        for number, name in enumerate(names):
            row, column = divmod(number, each_row)
            at = rect.left + (column + 0.5) * _ICON, rect.top + (row + 0.5) * _ICON
            icons.draw(blank, *at, _ICON - 9, scene.icons[f"variant.{name}"])

    scene.drawings.draw(canvas, "variant icons", (tuple(names), rect), draw)
    return rect


def _text_size(scene: Scene) -> float:
    return 13 * min(scene.layout.scale, _LARGEST_SCALE)


def _lines(scene: Scene, name: str, width: float) -> list[str]:
    about = scene.style.tr.name("about_variant", name)
    return widgets.wrapped(about, _text_size(scene), width - 2 * _PAD) if about else []


def _card_height(scene: Scene, name: str, width: float) -> float:
    return _MEDALLION + 2 * _GAP + 1.25 * _text_size(scene) * len(_lines(scene, name, width)) + 4


def _draw_card(canvas: Canvas, scene: Scene, name: str, card: Rect) -> None:
    size, icon = _text_size(scene), scene.icons[f"variant.{name}"]
    canvas.rect(*card, mix(widgets.PLATE, icon.color, 0.07), fade(icon.color, 0.7), 1.2, corner=6)
    y, left = card.top + _GAP + _MEDALLION / 2, card.left + _PAD + _MEDALLION + 2
    icons.medallion(canvas, card.left + _PAD - 4 + _MEDALLION / 2, y, _MEDALLION, icon)
    title, color = scene.style.tr.name("variant", name).upper(), widgets.paler(icon.color, 0.35)
    widgets.write(canvas, left, y, title, 1.4 * size, card.right - _PAD - left, color, bold=True)
    for number, line in enumerate(_lines(scene, name, card.width)):
        y = card.top + _GAP + _MEDALLION + 1.25 * size * (number + 0.6)
        widgets.write(canvas, card.left + _PAD, y, line, size, card.width - 2 * _PAD, palette.TEXT)
