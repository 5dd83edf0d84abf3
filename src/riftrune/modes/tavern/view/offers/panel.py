"""Draws the panel of an open offer: its title, a page of cards, and the list of all of them."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import fade, from_hex
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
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
from riftrune.presentation.hud.layout import MARGIN, Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command

_FILL: Final = from_hex("#05050CD0")
_CARD_TOP, _CARD_GAP, _RIM, _FOOT_HEIGHT = 44, 7, 9.5, 30
_LIST_PITCH: Final = 24
_CURRENCY_ICONS: Final[dict[Currency, str]] = {
    "gold": "coins",
    "bank": "treasury",
    "health": "max_hp",
    "scrap": "materials",
}


class _Shape(NamedTuple):
    """In the panel's own units."""

    width: float
    height: float
    cards: int  # on a page
    hint_width: float  # at each end of the foot

    @property
    def foot_y(self) -> float:
        return self.height - _FOOT_HEIGHT / 2

    @property
    def close(self) -> Rect:
        return Rect(self.width - self.hint_width - 10, self.foot_y - 12, self.hint_width, 24)

    def card_places(self, count: int, cursor: int) -> dict[int, Rect]:
        """Of the page that the cursor is on, by the option's number."""
        first = max(0, min(cursor, count - 1)) // self.cards * self.cards
        pitch = (self.width - 2 * _RIM + _CARD_GAP) / self.cards
        left = (self.width - pitch * min(count, self.cards) + _CARD_GAP) / 2
        size = pitch - _CARD_GAP, self.height - _CARD_TOP - _FOOT_HEIGHT
        return {
            number: Rect(left + (number - first) * pitch, _CARD_TOP, *size)
            for number in range(first, min(count, first + self.cards))
        }

    def list_places(self, count: int) -> list[Rect]:
        """None if all cards fit on a page."""
        if count <= self.cards:
            return []
        start, end = 12 + (self.hint_width if self.cards > 1 else 48), self.close.left - 2
        pitch = min(_LIST_PITCH, (end - start) / count)
        left = (start + end - pitch * count) / 2
        return [Rect(left + n * pitch, self.foot_y - 11, pitch, 22) for n in range(count)]


_WIDE: Final = _Shape(PANEL_WIDTH, PANEL_HEIGHT, PAGE_CARDS, 140)
_NARROW: Final = _Shape(330, 268, 1, 104)  # leaves the hero in sight in a quarter of the screen


def _shape_of(scene: Scene) -> _Shape:
    return _NARROW if len(scene.layout.people) > 2 else _WIDE


def place_of(scene: Scene, player: int) -> Rect:
    """Where the bag would lie, or for one of three or four people the outer corner of that."""
    rect, shape = panel_painter.place_of(scene, player), _shape_of(scene)
    if shape is _WIDE:
        return rect
    left = MARGIN if rect.centre[0] < WIDTH / 2 else WIDTH - MARGIN - shape.width
    top = MARGIN if rect.centre[1] < HEIGHT / 2 else HEIGHT - MARGIN - shape.height
    return Rect(left, top, shape.width, shape.height)


def draw(canvas: Canvas, scene: Scene, player: int, offer: Offer, refusal: str) -> None:
    world, controls = scene.world, scene.style.menus_of(player, TavernMenuInput).offers
    options = choosing.options_of(world, player, offer)
    cursor = max(0, min(controls.cursor, len(options) - 1))
    hero, rect = party_of(world).heroes[player], place_of(scene, player)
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
        return PanelPainter(blank, scene, rect, rect.width / _shape_of(scene).width)

    def draw_frame(blank: Canvas) -> None:
        _frame(painter(blank), player, offer, purses, refusal)
        _list(painter(blank), player, offer, options, cursor)

    def draw_cards(blank: Canvas) -> None:
        _cards(painter(blank), player, offer, options, cursor, is_ready)

    scene.drawings.draw(canvas, ("offer", player), (shows, refusal), draw_frame)
    cards = scene.drawings.get(("cards", player), (shows, is_ready), draw_cards)
    canvas.extend(cards, opacity=dealt)


def command_at(scene: Scene, player: int, offer: Offer, at: Point) -> Command | None:
    (left, top, width, _), shape = place_of(scene, player), _shape_of(scene)
    point = (at[0] - left) * shape.width / width, (at[1] - top) * shape.width / width
    options = choosing.options_of(scene.world, player, offer)
    cursor = scene.style.menus_of(player, TavernMenuInput).offers.cursor
    for number, rect in shape.card_places(len(options), cursor).items():
        if rect.holds(point):
            return Choose(number, choosing.stamp_of(offer, options[number]))
    for number, rect in enumerate(shape.list_places(len(options))):
        if rect.holds(point):
            return OfferCursor(number)
    return Close() if shape.close.holds(point) else None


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
    color, shape = look.identity.primary, _shape_of(scene)
    right = shape.width - 12.0
    widgets.plate(canvas, page.box(Rect(0, 0, shape.width, shape.height)), color, _FILL)
    note = tr.name("refusal", refusal) if refusal else looks.subtitle_of(scene, player, offer)
    y = 15 if note and shape is _NARROW else 22  # a narrow panel's note needs the whole line
    widgets.emblem(canvas, *page.at(21, y), 7 * zoom, look.identity)
    for currency, amount in purses:
        icon = scene.icons[_CURRENCY_ICONS[currency]]
        right -= page.write(right, y, str(amount), 15, 70, icon.color, "right", True) + 12
        icons.draw(canvas, *page.at(right, y), 17 * zoom, icon)
        right -= 18
    if hero.menu and not hero.menu.station and (waiting := len(hero.offers) - 1) > 0:
        more = tr("offers.more", number=waiting) if shape is _WIDE else f"+{waiting}"
        right -= page.write(right, y, more, 11, 130, palette.COMBO_ACTIVE, "right") + 10
    title = looks.title_of(scene, player, offer)
    page.write(38, 15 if note else 22, title, 16, right - 38, color, bold=True)
    note_color = palette.COMBO_ERROR if refusal else palette.TEXT_SECONDARY
    left, right = (38, right) if shape is _WIDE else (_RIM, shape.width - _RIM)
    page.write(left, 33, note, 11, right - left, note_color)
    later = "tavern_hud.bag.close" if hero.menu and hero.menu.station else "offers.later"
    ways = buttons.LEFT, buttons.RIGHT
    arrows = [Key(look.label(way) if shape is _WIDE else buttons.ARROWS[way]) for way in ways]
    hints: tuple[tuple[float, Sequence[str | Key]], ...] = (
        (80, [*arrows, tr("offers.browse")]) if shape is _WIDE else (34, arrows),
        (shape.close.centre[0], [Key(look.label(buttons.A)), tr(later)]),
    )
    for x, parts in hints:
        at = page.at(x, shape.foot_y)
        widgets.phrase(canvas, *at, parts, 12 * zoom, shape.hint_width * zoom, palette.TEXT)


def _list(
    page: PanelPainter, player: int, offer: Offer, options: Sequence[Option], cursor: int
) -> None:
    """An icon for each option, where they fill more than a page."""
    shape, color = _shape_of(page.scene), page.scene.color_of(player)
    shown = shape.card_places(len(options), cursor)
    for number, rect in enumerate(shape.list_places(len(options))):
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
    scene, places = page.scene, _shape_of(page.scene).card_places(len(options), cursor)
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
