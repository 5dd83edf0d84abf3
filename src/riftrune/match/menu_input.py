"""Turns a seat's buttons and clicks into the commands of the in-game menus, and keeps the cursors.

It needs no window: people, scripts, bots and agents all work the menus through it. The rules only
know which menu is open.
"""

from collections.abc import Callable
from typing import Final

from riftrune.engine.inputs import CommandInput, Input
from riftrune.match.tap_guard import TapGuard
from riftrune.sim import buttons
from riftrune.sim.commands import Close, Command, Cursor, decode, input_with
from riftrune.sim.fighter.crafting import CHOICE_BUTTONS, Craft, TakeWeapon, WeaponCursor
from riftrune.sim.motions import assist
from riftrune.sim.world import World

_RESEND_TICKS: Final = 30  # online, a command takes a while to show in the world


class MenuInput:
    """Works the crafting panel: ← → choose a weapon, B takes it, and A or X closes.

    With the weapon in hand, B and Y buy the two choices of its next node. A mode with menus of
    its own has a subclass.
    """

    def __init__(self, player: int) -> None:
        self.player = player
        self.held = 0  # the buttons of the last frame
        self.taps = TapGuard()
        self.weapon = ""  # under the crafting panel's cursor, while that is open
        # The commands that the HUD shows under the mouse. The next `read` takes them.
        self.hovered: Command | None = None
        self.clicked: Command | None = None
        self.assist_spells: assist.Choices = {}  # as the player's settings have them
        self._assist_sent: dict[assist.ChooseAssist, int] = {}  # with the tick

    def read(self, world: World, given: Input) -> Input:
        """The input for the next frame: the given buttons, with the commands that they mean.

        An input that has commands already, as in a replay, is kept, and the cursors follow it.
        """
        if isinstance(given, CommandInput):
            self.read(world, given.bits)
            self._follow(world, given.commands)
            return given
        commands = self._commands(world, given)
        if given & buttons.COMBO_ASSIST and not commands:
            commands = self._assist_commands(world)
        self.held, self.clicked = given, None
        return input_with(given, *commands) if commands else given

    def reading(self, source: Callable[[World], Input]) -> Callable[[World], Input]:
        """A player who presses the buttons of `source`."""
        return lambda world: self.read(world, source(world))

    def is_open(self, world: World) -> bool:
        """Whether any menu is. Then the mouse works it, and does not attack."""
        return world.state.fighters[self.player].is_crafting

    def numbered_choices(self, world: World) -> int:
        """How many of the number keys choose something in the open menu."""
        return 0

    def _commands(self, world: World, bits: int) -> list[Command]:
        fighter = world.state.fighters[self.player]
        if not fighter.is_crafting:
            self.weapon = ""
            return []
        if not self.weapon:  # in a loaded world, what opened the panel may still be held
            self.held |= fighter.input_state.bits
        return self._work_panel(world, bits & ~self.held, self.clicked)

    def _assist_commands(self, world: World) -> list[Command]:
        """One a frame, until the fighter has the player's choice of spells on its arrows."""
        held, tick = world.state.fighters[self.player].input_state.assist_spells, world.state.tick
        if held == (wanted := assist.usable(world.catalog, self.assist_spells)):
            self._assist_sent.clear()
            return []
        for command in assist.commands_toward(world.catalog, held, wanted):
            if not 0 <= tick - self._assist_sent.get(command, tick + 1) < _RESEND_TICKS:
                self._assist_sent[command] = tick
                return [command]
        return []

    def _follow(self, world: World, commands: bytes) -> None:
        weapons = list(world.catalog.weapons)
        if (cursor := decode(commands, WeaponCursor)) and cursor.weapon < len(weapons):
            self.weapon = weapons[cursor.weapon]

    def _work_panel(self, world: World, pressed: int, clicked: Command | None) -> list[Command]:
        weapons, in_hand = list(world.catalog.weapons), world.state.fighters[self.player].weapon
        before = at = weapons.index(self.weapon or in_hand)
        action: Command | None = None
        if buttons.shortcut_in(pressed) is not None:  # a number key, whose bits include Y
            pressed &= ~buttons.Y
        if isinstance(clicked, WeaponCursor | TakeWeapon):
            at = clicked.weapon
            action = clicked if weapons[at] != in_hand and not isinstance(clicked, Cursor) else None
        elif isinstance(clicked, Close | Craft):
            action = clicked
        elif pressed & (buttons.A | buttons.X):
            action = Close()
        elif chosen := [n for n, button in enumerate(CHOICE_BUTTONS) if pressed & button]:
            action = Craft(at, chosen[0])
        elif pressed & buttons.HORIZONTAL:
            at = (at + (1 if pressed & buttons.RIGHT else -1)) % len(weapons)
        self.weapon = weapons[at]
        return commands_of(WeaponCursor(at) if at != before else None, action)


def commands_of(cursor: Cursor | None, action: Command | None) -> list[Command]:
    return [command for command in (cursor, action) if command]
