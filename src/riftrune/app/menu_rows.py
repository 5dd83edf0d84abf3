"""What the main menu holds: its rows, the cards of each row, and the cursor on them."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from riftrune.app.router import AppRouter
from riftrune.engine.input.menu import Action
from riftrune.engine.widgets.menu import Feedback
from riftrune.registry import MENU_ROWS, MODES
from riftrune.screens import menu_pictures as pictures
from riftrune.screens.menu_pictures import DrawPicture

ROWS: Final = ("arena", "coop", "online", "practice", "library", "settings", "quit")
_WITHOUT_KERNELS: Final = ("settings", "quit")  # these cards open while a first start compiles
_MODE_PICTURES: Final = {
    "survival": pictures.horde,
    "tavern": pictures.dungeon,
    "tutorial": pictures.motion,
    "training": pictures.dummy,
}


class Card(NamedTuple):
    name: str  # it has the texts `main.<name>` and `main.hint.<name>`
    row: str
    open: Callable[[], object]
    picture: DrawPicture | None


def cards_of(router: AppRouter, quit: Callable[[], None]) -> list[Card]:
    """Modes are listed by their names in the registry, so that none has to be imported yet."""
    cards = []
    for mode in MODES:
        row, picture = MENU_ROWS.get(mode, ROWS[0]), _MODE_PICTURES.get(mode, pictures.duel)
        cards.append(Card(mode, row, partial(router.open_mode, mode), picture))
        cards += [
            Card(entry.name, row, partial(router.open_menu_entry, mode, entry), entry.picture)
            for entry in router.menu_entries(mode)
        ]
    cards += [
        Card("online", "online", router.open_online, pictures.globe),
        Card("moves", "practice", router.open_moves, pictures.elements),
        Card("replays", "library", router.open_replays, pictures.playback),
        Card("collection", "library", router.open_collection, pictures.medals),
        Card("gallery", "library", router.open_gallery, pictures.exhibit),
        Card("mods", "library", router.open_mods, pictures.blocks),
        Card("settings", "settings", router.open_settings, pictures.sliders),
        Card("profiles", "settings", router.open_profiles, pictures.name_tags),
        Card("quit", "quit", quit, None),
    ]
    for place, card in enumerate(cards):
        if card.name not in _WITHOUT_KERNELS:
            cards[place] = card._replace(open=partial(router.when_compiled, card.open))
    return sorted(cards, key=lambda card: ROWS.index(card.row))


class CardCursor:
    """Up and down choose a row, left and right one of its cards. Each row remembers its card."""

    def __init__(self, feedback: Feedback, cards: Callable[[], list[Card]]) -> None:
        self.cards = cards
        self.row = ROWS[0]
        self._feedback = feedback
        self._chosen: dict[str, str] = {}

    @property
    def cards_in_row(self) -> list[Card]:
        return [card for card in self.cards() if card.row == self.row]

    @property
    def card(self) -> Card:
        cards = self.cards_in_row
        return next((card for card in cards if card.name == self._chosen.get(self.row)), cards[0])

    @property
    def index(self) -> int:
        """The place among all cards, by which a crash report repeats a press."""
        return [card.name for card in self.cards()].index(self.card.name)

    @index.setter
    def index(self, index: int) -> None:
        cards = self.cards()
        card = cards[index % len(cards)]
        self.row, self._chosen[card.row] = card.row, card.name

    def focus_row(self, row: str) -> None:
        if row != self.row:
            self.row = row
            self._feedback("move")

    def focus(self, card: Card) -> None:
        if card.name != self.card.name:
            self.row, self._chosen[card.row] = card.row, card.name
            self._feedback("adjust")

    def press(self, action: Action) -> None:
        step = 1 if action in ("down", "right", "tab_right") else -1
        if action in ("up", "down"):
            self.focus_row(ROWS[(ROWS.index(self.row) + step) % len(ROWS)])
        elif action in ("left", "right", "tab_left", "tab_right"):
            cards = self.cards_in_row
            place = [card.name for card in cards].index(self.card.name)
            self.focus(cards[(place + step) % len(cards)])
        elif action in ("confirm", "start"):
            self._feedback("confirm")
            self.card.open()
