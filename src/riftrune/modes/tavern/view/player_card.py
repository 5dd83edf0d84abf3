"""Draws a hero's HUD card: role, talents, statuses, weapons, and the chosen wand or potion."""

from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import button_prompt, prompt_width
from riftrune.modes.coop.view import hotbar, hud
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items as rules
from riftrune.modes.tavern.rules.heroes.state import RANGED_SLOT, Hero, party_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import fallen, items, talents
from riftrune.presentation import palette
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.player_card import PAD, CardParts, draw_name, parts_of
from riftrune.sim import buttons
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World

MOST_EFFECTS: Final = 4

_EFFECT_PX: Final = 15


def effects_of(world: World, body: int) -> list[str]:
    statuses = world.catalog.statuses_of(world.bodies.at[body])
    return [status.id for status in statuses if status.listed][:MOST_EFFECTS]


def at_hand_height(world: World, scale: float) -> float:
    return hotbar.row_height(scale)


def draw_card(canvas: Canvas, scene: Scene, player: int) -> None:
    world, hero = scene.world, party_of(scene.world).heroes[player]
    chosen, ranged = rules.chosen_of(hero), hero.worn[RANGED_SLOT]
    shows = (
        (fallen.card_text(scene, player), tavern_of(world).state.phase),
        _signs(world, player),
        (hero.worn[hero.drawn], ranged and ranged.charges, hero.drawn),
        (chosen and (chosen.id, chosen.charges, chosen.count)),
    )
    height = hotbar.row_height(scene.layout.scale)
    hud.draw_coop_card(canvas, scene, player, shows, _face, height, crafts=False)
    fallen.draw_on_card(canvas, scene, player)


def _signs(world: World, player: int) -> list[tuple[str, bool]]:
    """The icons beside the name, each with whether it is dim. Statuses go before talents."""
    hero = party_of(world).heroes[player]
    own = talents.address_of(world.catalog, hero)
    statuses = [(f"status.{name}", False) for name in effects_of(world, player)]
    resting = [sign for sign in talents.rare_powers(world, hero) if sign[0] != own]
    return [(own, False), *resting[: MOST_EFFECTS - len(statuses)], *statuses]


def _face(canvas: Canvas, scene: Scene, player: int, vitals: Rect, color: Color) -> None:
    world, tr, scale = scene.world, scene.style.tr, scene.layout.scale
    hero, look = party_of(world).heroes[player], scene.style.looks[player]
    is_alive = world.bodies.at[player].traits & ALIVE
    left, top, width, height = vitals
    y, right = top + 8 + 8 * scale, left + width - PAD
    for address, is_dim in _signs(world, player):
        icon = scene.icons[address]
        icons.draw(
            canvas, right - _EFFECT_PX / 2, y, _EFFECT_PX, icon, widgets.DIM if is_dim else None
        )
        right -= _EFFECT_PX + 2
    draw_name(canvas, scene, player, right - 2, color)
    if is_alive:
        _weapons(canvas, scene, hero, parts_of(vitals))
        row = Rect(left, top + height - 2, width, hotbar.row_height(scale))
        _at_hand(canvas, scene, player, row)
    else:
        text = fallen.card_text(scene, player)
        if tavern_of(world).state.phase in ("fallen", "game_over"):
            text = tr("horde_hud.fallen")
        at, room = (left + width / 2, top + height - 14), width - 2 * PAD
        widgets.write(canvas, *at, text, 15 * scale, room, look.identity.primary, "center", True)


def _weapons(canvas: Canvas, scene: Scene, hero: Hero, parts: CardParts) -> None:
    left, top, width, height = parts.materials
    y = top + height / 2
    if held := hero.worn[hero.drawn]:
        icons.draw(
            canvas, parts.weapon.left + 13, y, 21, items.icon_of(scene.world.catalog, held.id)
        )
    if ranged := hero.worn[RANGED_SLOT]:
        color = palette.TEXT if ranged.charges else palette.HP_CRITICAL
        icons.draw(canvas, left + 6, y, 12, scene.icons["kind_ammunition"])
        size = 13 * scene.layout.scale
        widgets.write(canvas, left + 15, y, str(ranged.charges), size, width - 11, color, bold=True)


def _at_hand(canvas: Canvas, scene: Scene, player: int, row: Rect) -> None:
    """The wand or potion for a tap of Y."""
    tr, look, scale = scene.style.tr, scene.style.looks[player], scene.layout.scale
    chosen = rules.chosen_of(party_of(scene.world).heroes[player])
    x, y, right = row.left + PAD, row.top + row.height / 2, row.right - PAD
    if not chosen:
        text = tr("tavern_hud.nothing_at_hand")
        widgets.write(canvas, x, y, text, 11 * scale, right - x, widgets.DIM)
        return
    if look.is_person:
        label = look.label(buttons.Y)
        size = min(row.height - 4, 44 / prompt_width(label, 1.0))
        right -= prompt_width(label, size) + 4
        button_prompt(canvas, right + 4, y, label, size)
    kind = scene.world.catalog[ITEMS][chosen.id]
    count = chosen.charges if kind.kind == "wand" else chosen.count
    icon = items.icon_of(scene.world.catalog, kind.id)
    icons.draw(canvas, x + 7, y, 15, icon, None if count else widgets.DIM)
    x += 23 + canvas.text(x + 18, y, str(count), 12 * scale, icon.color, bold=True)
    widgets.write(canvas, x, y, tr.name("item", chosen.id), 11 * scale, right - x)
