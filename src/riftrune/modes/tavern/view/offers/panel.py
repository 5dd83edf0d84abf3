"""Draws the panel of an open offer: its title, a page of cards, and the list of all of them."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade, from_hex
from riftrune.engine.render.frame import Point, Rect
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.offer_input import DEALING_FRAMES, PAGE_CARDS
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.rules.offers.choosing import Choose, OfferCursor
from riftrune.modes.tavern.rules.offers.options import Currency, Option
from riftrune.modes.tavern.view import panel_painter
from riftrune.modes.tavern.view.offers import card_face, looks
from riftrune.modes.tavern.view.offers.card_face import Foot
from riftrune.modes.tavern.view.offers.cards import Card
from riftrune.modes.tavern.view.panel_painter import PANEL_HEIGHT, PANEL_WIDTH, PanelPainter
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons, widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command

_FILL: Final = from_hex("#05050CD0")
_CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 44, 197, 248, 7
_FOOT_Y: Final = 307
_LIST_WIDTH: Final = 300
_LIST_PITCH: Final = 24
_CLOSE: Final = Rect(PANEL_WIDTH - 150, _FOOT_Y - 12, 140, 24)
_CURRENCY_ICONS: Final[dict[Currency, str]] = {
    "gold": "coins",
    "bank": "treasury",
    "health": "max_hp",
    "scrap": "materials",
}


def draw(canvas: Canvas, scene: Scene, player: int, offer: Offer, refusal: str) -> None:
    world, controls = scene.world, scene.style.menus_of(player, TavernMenuInput).offers
    options = choosing.options_of(world, player, offer)
    cursor = max(0, min(controls.cursor, len(options) - 1))
    hero, rect = party_of(world).heroes[player], panel_painter.place_of(scene, player)
    # In a replay that has just jumped, or on another's screen, no frames are counted.
    dealt = ease_out(min(1.0, (controls.frames or DEALING_FRAMES) / DEALING_FRAMES))
    is_ready = controls.is_ready or not controls.frames
    purses = _purses(scene, player, options)
    shows = (
        repr((offer, options, hero.worn, len(hero.offers))),
        cursor,
        purses,
        party_of(world).level,
    )

    def painter(blank: Canvas) -> PanelPainter:
        return PanelPainter(blank, scene, rect, rect.width / PANEL_WIDTH)

    def draw_frame(blank: Canvas) -> None:
        _frame(painter(blank), player, offer, purses, refusal)
        _list(painter(blank), player, offer, options, cursor)

    def draw_cards(blank: Canvas) -> None:
        _cards(painter(blank), player, offer, options, cursor, is_ready)

    scene.drawings.draw(canvas, ("offer", player), (shows, refusal), draw_frame)
    cards = scene.drawings.get(("cards", player), (shows, is_ready), draw_cards)
    canvas.extend(cards, opacity=dealt)


def command_at(scene: Scene, player: int, offer: Offer, at: Point) -> Command | None:
    left, top, width, _ = panel_painter.place_of(scene, player)
    point = (at[0] - left) * PANEL_WIDTH / width, (at[1] - top) * PANEL_WIDTH / width
    options = choosing.options_of(scene.world, player, offer)
    cursor = scene.style.menus_of(player, TavernMenuInput).offers.cursor
    for number, rect in card_places(len(options), cursor).items():
        if rect.holds(point):
            return Choose(number, choosing.stamp_of(offer, options[number]))
    for number, rect in enumerate(_list_places(len(options))):
        if rect.holds(point):
            return OfferCursor(number)
    return Close() if _CLOSE.holds(point) else None


def card_places(count: int, cursor: int) -> dict[int, Rect]:
    """Of the page that the cursor is on, by the option's number."""
    first = max(0, min(cursor, count - 1)) // PAGE_CARDS * PAGE_CARDS
    numbers, pitch = range(first, min(count, first + PAGE_CARDS)), _CARD_WIDTH + _CARD_GAP
    left = (PANEL_WIDTH - pitch * min(count, PAGE_CARDS) + _CARD_GAP) / 2
    return {
        number: Rect(left + (number - first) * pitch, _CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT)
        for number in numbers
    }


def _list_places(count: int) -> list[Rect]:
    pitch = min(_LIST_PITCH, _LIST_WIDTH / max(1, count))
    left = (PANEL_WIDTH - pitch * count) / 2
    return [Rect(left + n * pitch, _FOOT_Y - 11, pitch, 22) for n in range(count)] * (
        count > PAGE_CARDS
    )


def _purses(scene: Scene, player: int, options: Sequence[Option]) -> list[tuple[Currency, int]]:
    """What the hero has of each currency that a price is in."""
    world, asked = scene.world, {option.currency for option in options if option.price}
    owned: list[tuple[Currency, int]] = [
        ("gold", gold.carried(world, player)),
        ("bank", gold.treasury(world)),
        ("scrap", party_of(world).heroes[player].scrap),
    ]
    return [purse for purse in owned if purse[0] in asked]


def _frame(
    page: PanelPainter,
    player: int,
    offer: Offer,
    purses: list[tuple[Currency, int]],
    refusal: str,
) -> None:
    scene, canvas, zoom = page.scene, page.canvas, page.zoom
    tr, look, hero = scene.style.tr, scene.style.looks[player], party_of(scene.world).heroes[player]
    color, right = look.identity.primary, PANEL_WIDTH - 12.0
    widgets.plate(canvas, page.box(Rect(0, 0, PANEL_WIDTH, PANEL_HEIGHT)), color, _FILL)
    widgets.emblem(canvas, *page.at(21, 22), 7 * zoom, look.identity)
    for currency, amount in purses:
        icon = scene.icons[_CURRENCY_ICONS[currency]]
        right -= page.write(right, 22, str(amount), 15, 70, icon.color, "right", True) + 12
        icons.draw(canvas, *page.at(right, 22), 17 * zoom, icon)
        right -= 18
    if hero.menu and not hero.menu.station and len(hero.offers) > 1:
        more = tr("offers.more", number=len(hero.offers) - 1)
        right -= page.write(right, 22, more, 11, 130, palette.COMBO_ACTIVE, "right") + 10
    note = tr.name("refusal", refusal) if refusal else looks.subtitle_of(scene, player, offer)
    title = looks.title_of(scene, player, offer)
    page.write(38, 15 if note else 22, title, 16, right - 38, color, bold=True)
    note_color = palette.COMBO_ERROR if refusal else palette.TEXT_SECONDARY
    page.write(38, 33, note, 11, right - 38, note_color)
    later = "tavern_hud.bag.close" if hero.menu and hero.menu.station else "offers.later"
    hints: tuple[tuple[float, list[str | Key]], ...] = (
        (80, [Key(look.label(buttons.LEFT)), Key(look.label(buttons.RIGHT)), tr("offers.browse")]),
        (_CLOSE.centre[0], [Key(look.label(buttons.A)), tr(later)]),
    )
    for x, parts in hints:
        widgets.phrase(canvas, *page.at(x, _FOOT_Y), parts, 12 * zoom, 140 * zoom, palette.TEXT)


def _list(
    page: PanelPainter, player: int, offer: Offer, options: Sequence[Option], cursor: int
) -> None:
    """An icon for each option, where they fill more than a page."""
    shown, color = card_places(len(options), cursor), page.scene.color_of(player)
    for number, rect in enumerate(_list_places(len(options))):
        if number in shown:
            rim = color if number == cursor else fade(color, 0.0)
            page.canvas.rect(*page.box(rect), fade(color, 0.14), rim, 1.2, corner=3)
        icon = looks.card_of(page.scene, player, offer, options[number]).icon
        size, dim = min(16.0, rect.width - 2) * page.zoom, options[number].refusal
        icons.draw(page.canvas, *page.at(*rect.centre), size, icon, widgets.DIM if dim else None)


def _cards(
    page: PanelPainter,
    player: int,
    offer: Offer,
    options: Sequence[Option],
    cursor: int,
    is_ready: bool,
) -> None:
    scene, places = page.scene, card_places(len(options), cursor)
    cards: dict[int, Card] = {n: looks.card_of(scene, player, offer, options[n]) for n in places}
    # A shared screen has no room for a larger panel, so there the text grows within it.
    size = min(14.0, max(12.0, 12 * scene.layout.scale / page.zoom))
    is_tall = all(card_face.has_room_for_tall_head(cards[n], places[n], size) for n in places)
    for number, rect in places.items():
        is_under = number == cursor
        foot = _foot(scene, player, options[number], number, is_under and is_ready)
        color = scene.color_of(player) if is_under else None
        card_face.draw(page, cards[number], rect, size, is_tall, foot, color)


def _foot(scene: Scene, player: int, option: Option, number: int, is_under: bool) -> Foot:
    tr, look = scene.style.tr, scene.style.looks[player]
    foot = Foot(refusal=option.refusal and tr.name("refusal", option.refusal))
    if is_under:
        verb = tr("offers.pay" if option.price else "offers.take")
        foot = foot._replace(key=look.label(buttons.B), verb=verb)
    else:
        foot = foot._replace(key=look.shortcut(number % PAGE_CARDS))
    if not option.price:
        return foot
    price = f"{option.price}%" if option.currency == "health" else str(option.price)
    return foot._replace(price=price, icon=scene.icons[_CURRENCY_ICONS[option.currency]])
