"""The cards of the orders for bots, and the bell at which they are given."""

from math import pi, sin

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive, shade
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.view.offers.cards import Card, Paragraph
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.units import PX
from riftrune.sim.world import World


def call_line(scene: Scene, player: int, offer: Offer) -> str:
    is_home = floors.of(scene.world, player) == floors.LAND
    return scene.style.tr("raid_hud.call_at_home" if is_home else "about_offer.raid_call")


def card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    tr = scene.style.tr
    icon = "order_follow" if option.id in ("follow", "stay", "ask") else "order_guard"
    about = [Paragraph(tr.name("about_order", option.id))]
    is_home = option.id == "send" and floors.of(scene.world, player) == floors.LAND
    found = Card(scene.icons[icon], tr.name("order", "guard" if is_home else option.id), about)
    if option.ref.bit_count() != 1:
        return found
    bot = option.ref.bit_length() - 1
    role = tr.name("role", party_of(scene.world).heroes[bot].role)
    return found._replace(
        ribbon=scene.style.looks[bot].name, details=role, trim=scene.color_of(bot)
    )


def paint_bell(canvas: Canvas, world: World, clock: float) -> None:
    for station in party_of(world).stations:
        if station.kind == orders.BELL:
            x, y = station.at[0] / PX, station.at[1] / PX
            bell = icons.icons_of(world.catalog)["bell"]
            wood = shade(bell.color, 0.45)
            canvas.glow(x, y - 20, 44, additive(bell.color, 0.2))
            for side in (-14, 14):
                canvas.line(x + side, y + 4, x + side, y - 34, wood, 2.5)
            canvas.kite(x, y - 34, 9, 0, 40, shade(wood, 0.4), wood, angle=-pi / 2)
            icons.draw(canvas, x + sin(clock / 20), y - 22, 19, bell)
