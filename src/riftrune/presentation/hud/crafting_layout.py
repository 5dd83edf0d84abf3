"""Places the crafting panels: by a card in a fight, and over the whole screen between rounds."""

from math import ceil, sin
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, fade
from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.crafting_panel import Detail, Panel
from riftrune.presentation.hud.layout import GAP, MARGIN, TUTORIAL_BAND, Scene
from riftrune.sim.state import Fighter

_HEAD_HEIGHT: Final = 84
_WIDTH: Final = 350  # of a panel between rounds, before scaling
_HEIGHT: Final = 228
_OPEN_FRAMES: Final = 8
_ANSWER_FRAMES: Final = 16
_DETAILS: Final[tuple[Detail, ...]] = ("figures", "nodes", "next")


class PanelAnimation:
    """When a person's panel opened, and when and how it last answered a press."""

    def __init__(self) -> None:
        self.opened = self.answered = -1000
        self.refused = False


def place(scene: Scene, fighter: Fighter) -> tuple[Panel, Rect]:
    if scene.is_between_rounds and fighter.index in scene.layout.people:
        return _between_rounds(scene, fighter)
    seat, scale = scene.layout.seats[fighter.index], scene.layout.scale
    for detail in _DETAILS:
        panel = Panel(scene, fighter, seat.card.width, scale, detail)
        if panel.height <= seat.room.height:
            break
    while panel.height > seat.room.height + GAP + seat.card.height:
        scale *= 0.95
        panel = Panel(scene, fighter, seat.card.width, scale, "next")
    return panel, seat.docked(panel.height)


def placed(scene: Scene, fighter: Fighter) -> tuple[Panel, Rect]:
    """The cached result of `place`."""
    return scene.drawings.remember(
        ("place", fighter.index), _shown(scene, fighter), lambda: place(scene, fighter)
    )


def draw_panel(canvas: Canvas, scene: Scene, fighter: Fighter, animation: PanelAnimation) -> None:
    panel, rect = placed(scene, fighter)
    drawing = scene.drawings.get(
        ("panel", fighter.index), _shown(scene, fighter), lambda blank: panel.draw(blank, rect)
    )
    color = scene.color_of(fighter.index)
    left, top, width, height = rect
    if not fighter.is_crafting:
        widgets.plate(canvas, rect, color)
        _ready(canvas, scene, fighter, rect)
        return
    answer = max(0.0, 1 - (scene.now - animation.answered) / _ANSWER_FRAMES)
    rattle = 5 * answer * sin(scene.now * 1.9) if animation.refused else 0.0
    canvas.extend(
        drawing, rattle, opacity=min(1.0, (scene.now - animation.opened + 1) / _OPEN_FRAMES)
    )
    if answer:
        rim = fade(palette.COMBO_ERROR if animation.refused else palette.COMBO_ACTIVE, answer)
        canvas.rect(left + rattle, top, width, height, CLEAR, rim, 2, 10)
    scan = top + scene.now * 1.2 % height
    canvas.glow(left + width / 2, scan, 3, additive(color, 0.16), width / 6)


def _shown(scene: Scene, fighter: Fighter) -> object:
    weapon = fighter.weapon, fighter.materials, tuple(fighter.nodes.items())
    cursor = fighter.is_crafting, scene.shown_weapon(fighter)
    return scene.is_between_rounds, cursor, weapon, scene.tapped_buttons(fighter.index)


def _between_rounds(scene: Scene, fighter: Fighter) -> tuple[Panel, Rect]:
    people = scene.layout.people
    columns, rows = min(2, len(people)), ceil(len(people) / 2)
    bottom = TUTORIAL_BAND.top if rows == 1 else HEIGHT - MARGIN
    room_width = (WIDTH - MARGIN) / columns - MARGIN
    room_height = (bottom - _HEAD_HEIGHT + MARGIN) / rows - MARGIN
    scale = min(scene.layout.scale * (1.6 if rows == 1 else 1.25), room_height / _HEIGHT)
    width = min(room_width, _WIDTH * scale * (1 if rows == 1 else 1.2))
    while (panel := Panel(scene, fighter, width, scale, "owner")).height > room_height:
        scale *= 0.95
    row, column = divmod(people.index(fighter.index), 2)
    left = WIDTH / 2 + (column - columns / 2) * (width + MARGIN) + MARGIN / 2
    # The top edge stays put while weapons with longer descriptions are browsed.
    slack = max(0.0, room_height - max(panel.height, _HEIGHT * scale))
    top = _HEAD_HEIGHT + row * (room_height + MARGIN) + slack * (0.7 if rows == 1 else 1 - row)
    return panel, Rect(left, top, width, panel.height)


def _ready(canvas: Canvas, scene: Scene, fighter: Fighter, rect: Rect) -> None:
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
    color, scale = scene.color_of(fighter.index), scene.layout.scale
    icons.weapon_icon(
        canvas, x, y - 36, 84, scene.world.catalog.weapons[fighter.weapon].look, color
    )
    nodes = len(scene.world.catalog.weapons[fighter.weapon].nodes)
    widgets.pips(
        canvas, x - 9 * nodes, y + 24, 18, fighter.nodes.get(fighter.weapon, 0), nodes, color
    )
    text = scene.style.tr("hud.craft.ready").upper()
    canvas.text(x, y + 66, text, 26 * scale, palette.HP_FULL, "center", True, spacing=4, glow=4)
