"""Shows each player's handicap and the shield of whoever trails, on the top edge of their card."""

from math import ceil

from riftrune.engine.render.canvas import Canvas, text_width
from riftrune.engine.render.colors import Color, fade
from riftrune.modes.arena.rules.handicaps import comeback_shield
from riftrune.modes.arena.rules.state import ArenaSetup, state_of
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.icon_library import Icon
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import NoticeLine
from riftrune.presentation.view_part import ViewPart
from riftrune.sim.units import ONE


class HandicapsView(ViewPart):
    def __init__(self, setup: ArenaSetup) -> None:
        self._setup = setup

    def notices(self, scene: Scene) -> list[NoticeLine]:
        if not (self._setup.comeback and state_of(scene.world).phase == "countdown"):
            return []
        looks = enumerate(scene.style.looks)
        names = [look.name for player, look in looks if comeback_shield(scene.world, player)]
        text = scene.style.tr("hud.comeback", names=", ".join(names))
        return [NoticeLine(text, palette.ELEMENTS["ice"], "shield")] if names else []

    def draw_on_card(self, canvas: Canvas, scene: Scene, player: int) -> None:
        card, body = scene.layout.seats[player].card, scene.world.bodies.at[player]
        left = card.left + 10
        if steps := self._setup.handicap_of(player):
            color = palette.HP_FULL if steps > 0 else palette.RIFT_ORANGE
            left = _draw_tag(canvas, left, card.top, scene.icons["max_hp"], f"{steps:+}", color)
        if self._setup.comeback and body.shield and body.hp:
            points, color = str(ceil(body.shield / ONE)), palette.ELEMENTS["ice"]
            _draw_tag(canvas, left, card.top, scene.icons["shield"], points, color)


def _draw_tag(canvas: Canvas, left: float, y: float, icon: Icon, text: str, color: Color) -> float:
    """Returns where the next may begin. The edge has no room for it to grow with other text."""
    width = text_width(text, 11) + 23
    canvas.box(left + width / 2, y, width, 13, widgets.PLATE, fade(color, 0.6), 1.0, corner=6)
    icons.draw(canvas, left + 9, y, 9, icon, color)
    canvas.text(left + 17, y, text, 11, color, bold=True)
    return left + width + 4
