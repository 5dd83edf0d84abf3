"""The scenario keys that all modes share."""

from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.bots.levels import BotLevel
from riftrune.engine.files.schema import Number, Place
from riftrune.match.script import ScriptedPlayer, parse_script
from riftrune.match.setup import Setup
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import WeaponId
from riftrune.sim.definitions.tiles import Layout, Offset
from riftrune.sim.geometry import BY_BUTTONS, Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import ONE

MAX_TICKS: Final = 10_000_000

_OPTION_BITS: Final = {
    "combo_assist": buttons.COMBO_ASSIST,
    "mirror_motions": buttons.MIRROR_MOTIONS,
    "no_switch_in_mode": buttons.NO_SWITCH_IN_MODE,
    "auto_lock": buttons.AUTO_LOCK,
    "momentum": buttons.MOMENTUM,
}
ScenarioVersion = Literal[1]
Option = Literal["combo_assist", "mirror_motions", "no_switch_in_mode", "auto_lock", "momentum"]


class Controller(Struct, frozen=True, kw_only=True):
    """Where a seat's input comes from."""

    options: tuple[Option, ...] = ()
    input: str | None = None
    bot: BotLevel | None = None

    def __post_init__(self) -> None:
        if self.bot and self.input is not None:
            raise ValueError("has both 'bot' and 'input'; keep one")

    def scripted(self) -> ScriptedPlayer:
        options = sum(bits for name, bits in _OPTION_BITS.items() if name in self.options)
        return ScriptedPlayer(parse_script(self.input or ""), options)


class ScenarioPlayer(Controller, frozen=True, kw_only=True):
    """A `[[player]]` table. A mode adds its own keys in a subclass."""

    at: tuple[Offset, Offset] | None = None
    facing: Literal["up", "down", "left", "right"] | None = None
    weapon: WeaponId = "blade"
    hp: Annotated[int, Number(1, 1_000_000, ONE)] | None = None

    @property
    def direction(self) -> Vector | None:
        return BY_BUTTONS[buttons.BY_NAME[self.facing]] if self.facing else None


class Scenario(Struct, frozen=True, kw_only=True):
    """A scenario file. Each mode adds its own keys in a subclass."""

    ticks: Annotated[int, Number(1, MAX_TICKS)]
    version: ScenarioVersion = 1
    seed: Annotated[int, Number(0, MAX_SEED)] = 1
    skip_countdown: bool = False
    mods: tuple[str, ...] = ()  # folders, from that of the scenario
    player: tuple[ScenarioPlayer, ...]
    mode: str

    def check(self, catalog: Catalog, place: Place) -> Layout:
        """Refuses keys that contradict each other, and returns the map that `at` refers to."""
        raise NotImplementedError

    def setup(self) -> Setup:
        raise NotImplementedError


def check_script(controller: Controller, place: Place) -> None:
    try:
        parse_script(controller.input or "")
    except ValueError as error:
        raise place.at("input").error(str(error)) from None
