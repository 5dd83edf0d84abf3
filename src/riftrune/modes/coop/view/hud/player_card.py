"""A player's card in a co-op run: vitals, shield and hotbar, on a face that the mode draws."""

from collections.abc import Callable

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.modes.coop.view.hud import hotbar
from riftrune.presentation.hud import badges, card, layout, primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import ALIVE


def draw(
    canvas: Canvas,
    scene: Scene,
    player: int,
    ghost: float,
    shows: object,
    draw_face: Callable[[Canvas, Scene, int, Rect, Color], None],
    extra_height: float,
    crafts: bool = True,
) -> None:
    """`draw_face` gets the place of the vitals and the card's colour, and may use `extra_height`
    below them. It is called again only when `shows` changes.
    """
    world, people, body = scene.world, scene.layout.people, scene.world.bodies.at[player]
    whole, is_alive = scene.layout.seats[player].card, body.traits & ALIVE
    vitals = whole._replace(height=layout.card_height(scene.layout.scale))

    def face(blank: Canvas) -> None:
        color = scene.color_of(player) if is_alive else primitives.DIM
        primitives.plate(blank, whole, color)
        card.draw_tracks(blank, scene, player, vitals)
        draw_face(blank, scene, player, vitals, color)

    canvas.extend(scene.drawings.get(("head", player), (is_alive, shows), face))
    card.draw_vitals(canvas, scene, player, vitals, ghost, crafts)
    if not is_alive:
        return
    if body.shield > 0:
        left, top, width, _ = card.parts_of(vitals).health
        share = body.shield / max(1, sheet_of(world, player).value("shield"))
        color = badges.badge_of("shield").color
        primitives.bar(canvas, Rect(left, top - 3, width, 4), share, color, 3)
    if len(people) > 1 and player in people:
        room = Rect(vitals.left + 4, vitals.top + vitals.height + extra_height, vitals.width - 8, 0)
        hotbar.draw_rows(canvas, scene, world.state.fighters[player], room)
