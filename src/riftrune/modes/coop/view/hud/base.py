"""What the HUDs of Survival and the Tavern share: tall cards with a shield and a hotbar."""

from dataclasses import replace

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import HEIGHT, Rect
from riftrune.modes.coop.view.hud import hotbar
from riftrune.presentation.hud import badges, card, layout, primitives
from riftrune.presentation.hud.scene import Scene
from riftrune.presentation.style import Style
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


def lay_out(style: Style, slots: int, taller_by: float) -> layout.Layout:
    """With cards that have room for so many of the hotbar's `slots`, and for `taller_by` more."""
    scale = style.settings.text_size / 100
    if len(style.looks) > 2:  # so many tall cards do not fit on one side
        style = replace(style, settings=style.settings.replace(hud_side="both"))
    laid = layout.lay_out(style, True, taller_by + slots * hotbar.row_height(scale) + 2)
    bottom = HEIGHT - layout.MARGIN - hotbar.bar_height(scale) * (len(laid.people) == 1)
    return laid._replace(clear=laid.clear._replace(height=bottom - laid.clear.top))


def most_slots(world: World, style: Style) -> int:
    """The rows of the hotbar that the fullest card needs. One person alone has a bar instead."""
    people = [
        f for f, look in zip(world.state.fighters, style.looks, strict=True) if look.is_person
    ]
    return max(len(hotbar.slots_of(world, fighter)) for fighter in people) if people[1:] else 0


def draw_extras(canvas: Canvas, scene: Scene, player: int, vitals: Rect, gap: float) -> None:
    """What a card has beyond the Arena's: the shield, and `gap` below the vitals the hotbar."""
    world, people, body = scene.world, scene.layout.people, scene.world.bodies.at[player]
    if not body.traits & ALIVE:
        return
    if body.shield > 0:
        left, top, width, _ = card.parts_of(vitals).health
        share = body.shield / max(1, sheet_of(world, player).value("shield"))
        primitives.bar(
            canvas, Rect(left, top - 3, width, 4), share, badges.badge_of("shield").color, 3
        )
    if len(people) > 1 and player in people:
        room = Rect(vitals.left + 4, vitals.top + vitals.height + gap, vitals.width - 8, 0)
        hotbar.draw_rows(canvas, scene, world.state.fighters[player], room)
