"""The scenario keys that all modes share, and the input scripts that the key `input` holds."""

import re
from itertools import chain, repeat
from typing import Annotated, Final, Literal

from msgspec import Struct

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import Number, Place
from riftrune.match.setup import Setup
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import WeaponId
from riftrune.sim.definitions.tiles import Layout, Offset
from riftrune.sim.geometry import BY_BUTTONS, Vector
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.units import ONE
from riftrune.sim.world import World

Script = list[tuple[int, int]]  # what is held, and for how many frames

_BITS_BY_NAME: Final = {
    **buttons.BY_NAME,
    **{
        f"walk_{name}": bit << buttons.WALK_SHIFT
        for name, bit in buttons.BY_NAME.items()
        if bit & buttons.DIRECTIONS
    },
    "none": 0,
}
MAX_TICKS: Final = 10_000_000

_OPTION_BITS: Final = {
    "combo_assist": buttons.COMBO_ASSIST,
    "mirror_motions": buttons.MIRROR_MOTIONS,
    "no_switch_in_mode": buttons.NO_SWITCH_IN_MODE,
    "auto_lock": buttons.AUTO_LOCK,
    "momentum": buttons.MOMENTUM,
    "strokes_move": buttons.STROKES_MOVE,
    "split_steering": buttons.SPLIT_STEERING,
}
ScenarioVersion = Literal[1]
Option = Literal[
    "combo_assist",
    "mirror_motions",
    "no_switch_in_mode",
    "auto_lock",
    "momentum",
    "strokes_move",
    "split_steering",
]


def parse_script(text: str) -> Script:
    """From text such as "R:12 R+down:3 R+B:1". Raises ValueError, naming the faulty entry."""
    script = []
    tight = ":".join(part.strip() for part in text.split(":"))
    tight = "+".join(part.strip() for part in tight.split("+"))
    for number, entry in enumerate(re.findall(r"[^\s,;]+", tight), start=1):
        names, _, frames = entry.lower().partition(":")
        if not re.fullmatch(r"[0-9]{1,9}", frames) or not int(frames):
            cause = "expected buttons, a colon and 1 or more frames, such as R+down:3"
            raise ValueError(f"entry {number}, {entry[:40]!r}: {cause}")
        bits = 0
        for name in names.split("+"):
            if name not in _BITS_BY_NAME:
                cause = unknown("button", name, _BITS_BY_NAME)
                raise ValueError(f"entry {number}, {entry[:40]!r}: {cause}")
            bits |= _BITS_BY_NAME[name]
        script.append((bits, int(frames)))
    return script


class ScriptedPlayer:
    """Plays a script, and holds nothing after its end."""

    def __init__(self, script: Script, options: int = 0) -> None:
        self._held = chain.from_iterable(repeat(bits, frames) for bits, frames in script)
        self._options = options

    def __call__(self, world: World) -> int:
        return next(self._held, 0) | self._options


class Controller(Struct, frozen=True, kw_only=True):
    """Where a seat's input comes from."""

    options: tuple[Option, ...] = ()
    input: str | None = None
    bot: BotLevel | None = None
    never: tuple[Forbidden, ...] = ()

    def __post_init__(self) -> None:
        if self.bot and self.input is not None:
            raise ValueError("has both 'bot' and 'input'; keep one")
        if self.never and not self.bot:
            raise ValueError("has 'never' but no 'bot'; it says what a bot may not do")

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
