"""Works an offer: ← → move the cursor, and A, B, a number key or a click takes a card.

X rerolls, Y banishes the card under the cursor, and ↓ goes to the button that skips.
"""

from typing import Final

from riftrune.match.menu_input import MenuInput, commands_of
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.builds.drafting import OFFERED
from riftrune.modes.survival.rules.builds.offers import Banish, CardCursor, Pick, Reroll, Skip
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim import buttons
from riftrune.sim.commands import Command, decode
from riftrune.sim.world import World

REROLL: Final = buttons.X
BANISH: Final = buttons.Y
_TAKE: Final = buttons.A | buttons.B
_BY_NUMBER: Final = buttons.LT  # stands for a number key's whole chord, and for any click
_ACTIONS: Final = _TAKE | REROLL | BANISH | _BY_NUMBER


class SurvivalMenuInput(MenuInput):
    _card: int | None = None  # under the cursor, once that has moved
    is_on_skip = False

    def card_of(self, survivor: Survivor) -> int:
        """The card under the cursor, which begins in the middle."""
        count = len(survivor.offer)
        return count // 2 if self._card is None else min(self._card, count - 1)

    def is_open(self, world: World) -> bool:
        return bool(self.numbered_choices(world)) or super().is_open(world)

    def numbered_choices(self, world: World) -> int:
        return min(len(survival_of(world).state.survivors[self.player].offer), OFFERED)

    def _commands(self, world: World, bits: int) -> list[Command]:
        mode = survival_of(world)
        survivor, number = mode.state.survivors[self.player], buttons.shortcut_in(bits)
        asked = self.clicked if isinstance(self.clicked, Pick | Reroll | Skip | Banish) else None
        held = bits & (buttons.DIRECTIONS | _TAKE | REROLL | BANISH * (number is None))
        if number is not None and number < min(OFFERED, len(survivor.offer)):
            asked = asked or Pick(number)
        held |= _BY_NUMBER * bool(asked or number is not None)
        # A button that takes a card also fights, so it counts only after a pause in its tapping.
        if survivor.offer and survivor.choice_frames >= offers.DEALING_FRAMES:
            pressed = self.taps.allowed(held)
            if bits & buttons.SHOULDERS:  # a motion that came too late chooses no skip
                pressed &= ~buttons.DOWN
            return self._work_offer(world, pressed, asked if pressed & _BY_NUMBER else None)
        self.taps.watch(held, _ACTIONS)
        self._card, self.is_on_skip = None, False
        if survivor.offer:
            return []
        self.hovered = None
        # A friend's choice pauses the game, and the crafting panel with it.
        is_waiting = super().is_open(world) and mode.is_paused
        return [] if is_waiting else super()._commands(world, bits)

    def _follow(self, world: World, commands: bytes) -> None:
        super()._follow(world, commands)
        if cursor := decode(commands, CardCursor):
            self._move_to(survival_of(world).state.survivors[self.player], cursor)

    def _move_to(self, survivor: Survivor, cursor: CardCursor) -> None:
        self.is_on_skip = cursor.card >= len(survivor.offer)
        if not self.is_on_skip:
            self._card = cursor.card

    def _work_offer(self, world: World, pressed: int, asked: Command | None) -> list[Command]:
        mode = survival_of(world)
        survivor = mode.state.survivors[self.player]
        is_late = mode.setup.online and survivor.choice_frames + 1 >= offers.ONLINE_CHOICE_FRAMES
        if offers.reward_of(survivor).kind == "chest":
            return [Pick(0)] if pressed & _TAKE or asked or is_late else []
        if cursor := self._cursor(world, survivor, pressed):
            self._move_to(survivor, cursor)
        card = self.card_of(survivor)
        if isinstance(asked, Banish) or (pressed & BANISH and not self.is_on_skip):
            asked = Banish(card)
        elif pressed & REROLL:
            asked = Reroll()
        elif not asked and (pressed & _TAKE or is_late):
            asked = Skip() if self.is_on_skip else Pick(card)
        return commands_of(cursor, asked)

    def _cursor(self, world: World, survivor: Survivor, pressed: int) -> CardCursor | None:
        card, count = self.card_of(survivor), len(survivor.offer)
        hovered, self.hovered = self.hovered, None
        if pressed & buttons.HORIZONTAL:
            return CardCursor((card + (1 if pressed & buttons.RIGHT else -1)) % count)
        if pressed & buttons.UP and self.is_on_skip:
            return CardCursor(card)
        if pressed & buttons.DOWN and not self.is_on_skip:
            may_skip = offers.tokens_left(world, survival_of(world).state, self.player, "skips")
            return CardCursor(count) if may_skip else None
        if isinstance(hovered, Pick) and (hovered.card != card or self.is_on_skip):
            return CardCursor(hovered.card)
        return None
