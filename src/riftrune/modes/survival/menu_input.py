"""The cards of a level-up: ← → move the cursor, and A, B, a number key or a click takes a card."""

from typing import Final

from riftrune.match.menu_input import MenuInput, commands_of
from riftrune.modes.survival.rules.levels import (
    DEALING_FRAMES,
    ONLINE_CHOICE_FRAMES,
    CardCursor,
    Pick,
)
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim import buttons
from riftrune.sim.commands import Command, decode
from riftrune.sim.world import World

_TAKE: Final = buttons.A | buttons.B
_BY_NUMBER: Final = buttons.Y  # stands for a number key's whole chord, and for a click on a card


class SurvivalMenuInput(MenuInput):
    _card: int | None = None  # under the cursor, once that has moved

    def card_of(self, survivor: Survivor) -> int:
        """The card under the cursor, which begins in the middle."""
        count = len(survivor.offer)
        return count // 2 if self._card is None else min(self._card, count - 1)

    def is_open(self, world: World) -> bool:
        return bool(self.numbered_choices(world)) or super().is_open(world)

    def numbered_choices(self, world: World) -> int:
        return len(survival_of(world).state.survivors[self.player].offer)

    def _commands(self, world: World, bits: int) -> list[Command]:
        mode = survival_of(world)
        survivor = mode.state.survivors[self.player]
        number = self.clicked.card if isinstance(self.clicked, Pick) else buttons.shortcut_in(bits)
        held = bits & (buttons.HORIZONTAL | _TAKE) | _BY_NUMBER * (number is not None)
        # A button that takes a card also fights, so it counts only after a pause in its tapping.
        if survivor.offer and survivor.choice_frames >= DEALING_FRAMES:
            is_late = mode.setup.online and survivor.choice_frames + 1 >= ONLINE_CHOICE_FRAMES
            return self._work_cards(survivor, self.taps.allowed(held), number, is_late)
        self.taps.watch(held, _TAKE | _BY_NUMBER)
        self._card = None
        if survivor.offer:
            return []
        self.hovered = None
        # A friend's choice pauses the game, and the crafting panel with it.
        is_waiting = super().is_open(world) and mode.is_paused
        return [] if is_waiting else super()._commands(world, bits)

    def _follow(self, world: World, commands: bytes) -> None:
        super()._follow(world, commands)
        if cursor := decode(commands, CardCursor):
            self._card = cursor.card

    def _work_cards(
        self, survivor: Survivor, pressed: int, number: int | None, is_late: bool
    ) -> list[Command]:
        card, count, cursor = self.card_of(survivor), len(survivor.offer), None
        hovered, self.hovered = self.hovered, None
        if pressed & _BY_NUMBER and number is not None and number < count:
            return [Pick(number)]
        if pressed & buttons.HORIZONTAL:
            cursor = CardCursor((card + (1 if pressed & buttons.RIGHT else -1)) % count)
        elif isinstance(hovered, Pick) and hovered.card != card:
            cursor = CardCursor(hovered.card)
        if cursor:
            self._card = card = cursor.card
        return commands_of(cursor, Pick(card) if pressed & _TAKE or is_late else None)
