"""Works the offer panel: ← → move the cursor, B or a click takes the card, and A or X closes."""

from typing import Final

from riftrune.match.menu_input import commands_of
from riftrune.match.tap_guard import TapGuard
from riftrune.modes.tavern.rules.heroes.state import BagMenu, Offer
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.rules.offers.choosing import Choose, OfferCursor
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command
from riftrune.sim.world import World

DEALING_FRAMES: Final = 15  # after the cards appear, in which none can be taken
PAGE_CARDS: Final = 3  # shown at once; a number key takes one of them
_CLICK: Final = buttons.LT  # stands for a click or a number key
_SKIPPED: Final = "needless", "sold_out"  # a panel opens on the first card that is neither


class OfferInput:
    def __init__(self, player: int) -> None:
        self.player = player
        self.cursor = 0
        self.frames = 0  # for which these cards have been shown
        self._taps = TapGuard()
        self._shown: tuple[Offer, int] | None = None

    def watch(self, bits: int) -> None:
        """While the panel is closed."""
        self._taps.watch(bits, buttons.B)
        self._shown, self.cursor, self.frames = None, 0, 0

    def commands(
        self, world: World, menu: BagMenu, bits: int, pressed: int, pointed: Command | None
    ) -> list[Command]:
        """`pointed` is the mouse's: a cursor where it has moved, or what it has clicked."""
        assert menu.offer
        offer, before = menu.offer, self.cursor
        options = choosing.options_of(world, self.player, offer)
        if (offer, menu.choices) != self._shown:
            is_same_list = menu.station and self._shown and self._shown[0] == offer
            if not is_same_list:
                wanted = (n for n, one in enumerate(options) if one.refusal not in _SKIPPED)
                before, self.cursor = 0, next(wanted, 0)
            self._shown, self.frames = (offer, menu.choices), 0
        self.frames += 1
        if not options or pressed & (buttons.A | buttons.X) or isinstance(pointed, Close):
            return [Close()]
        key = buttons.shortcut_in(bits) if pressed & _CLICK else None
        number = self.cursor // PAGE_CARDS * PAGE_CARDS + (key or 0)
        is_numbered = key is not None and key < PAGE_CARDS and number < len(options)
        if isinstance(pointed, OfferCursor | Choose):
            self.cursor = pointed.option
        elif is_numbered:
            self.cursor = number
        elif pressed & buttons.HORIZONTAL:
            self.cursor = (self.cursor + (1 if pressed & buttons.RIGHT else -1)) % len(options)
        self.cursor = min(self.cursor, len(options) - 1)
        held = bits & (buttons.B | buttons.DIRECTIONS)
        held |= _CLICK * (is_numbered or isinstance(pointed, Choose))
        # B and the mouse's button also fight, so they count only after a pause in their tapping.
        if self.frames <= DEALING_FRAMES:
            self._taps.watch(held, buttons.B | _CLICK)
            is_taken = False
        else:
            is_taken = bool(self._taps.allowed(held) & (buttons.B | _CLICK))
        if is_taken:  # this press begins a tapping, which must not take the next card too
            self._taps.watch(0, 0)
            self._taps.watch(held, buttons.B | _CLICK)
        stamp = choosing.stamp_of(offer, options[self.cursor])
        return commands_of(
            OfferCursor(self.cursor) if self.cursor != before else None,
            Choose(self.cursor, stamp) if is_taken else None,
        )

    @property
    def is_ready(self) -> bool:
        """Whether a press of B would count."""
        return self.frames > DEALING_FRAMES and not self._taps.blocked & buttons.B
