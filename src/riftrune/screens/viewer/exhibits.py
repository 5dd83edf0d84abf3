"""What the viewer can show, and the demonstration that fits each thing.

A thing goes by its address, as in "skill.aura". Named assets have one too: "icon.fire".
"""

from typing import Final, Protocol

from riftrune.content.mod_contents import ModContents
from riftrune.engine.errors import BadInputError, unknown
from riftrune.engine.files.schema import as_id
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import Frame
from riftrune.presentation.hud import icons
from riftrune.presentation.sound.moments import MOMENTS
from riftrune.presentation.style import Style
from riftrune.screens.viewer.creature_demo import CreatureDemo
from riftrune.screens.viewer.stills import ArenaDemo, CharacterDemo, DrawingDemo, IconDemo, icon_of
from riftrune.screens.viewer.surface_demo import SurfaceDemo
from riftrune.screens.viewer.turntable import Turntable, attacks_of
from riftrune.sim.definitions.catalog import Catalog

NAMED: Final = ("icon", "sound", "drawing")
# A bare id means the first of these that has it, and then the other sections in their order.
_FIRST: Final = ("weapon", "spell", "enemy", "boss", "structure", "skill", "item", "arena", "card")
_CREATURES: Final = ("enemy", "boss", "structure")


class Demo(Protocol):
    loop_ticks: int

    def tick(self) -> None:
        """Call 60 times a second."""

    def frame(self, between: float = 1.0) -> Frame: ...


def entry_addresses(catalog: Catalog) -> list[str]:
    """Those of the sections that have anything to see or hear."""
    with_icons = {address.partition(".")[0] for address in catalog.assets["icon"]}
    shown = (name for name in catalog.entries if name in with_icons or name in MOMENTS)
    sections = dict.fromkeys((*_FIRST, *shown))
    return [f"{section}.{name}" for section in sections for name in catalog.entries[section]]


def all_addresses(catalog: Catalog) -> list[str]:
    named = (f"{kind}.{name}" for kind in NAMED for name in catalog.assets[kind] if "." not in name)
    return [*entry_addresses(catalog), *named]


def addresses_of_mod(catalog: Catalog, contents: ModContents) -> list[str]:
    return [each for each in all_addresses(catalog) if contents.has(*each.split(".", 1))]


def address_for(catalog: Catalog, typed: str, preferred: list[str] | None = None) -> str:
    """Of an address or a bare id, in any letter case. Raises BadInputError."""
    wanted, known = as_id(typed), [*(preferred or ()), *all_addresses(catalog)]
    names = {address: address if "." in wanted else address.partition(".")[2] for address in known}
    for address, name in names.items():
        if name == wanted:
            return address
    cause = unknown("id", wanted, names.values())
    if "did you mean" not in cause:  # there are too many to list
        cause = f"{cause.partition(';')[0]}; `riftrune content list` prints them"
    raise BadInputError(f"viewer: {cause}")


class Exhibit:
    """A thing at work, with its icon beside it."""

    def __init__(self, catalog: Catalog, style: Style, address: str, still: bool = False) -> None:
        self.demo = _demo_of(catalog, style, address, still)
        has_icon = address in catalog.assets["icon"] and not isinstance(self.demo, IconDemo)
        self._icon = icon_of(catalog, address) if has_icon else None

    def frame(self, between: float = 1.0, record_text: bool = False) -> Frame:
        frame, overlay = self.demo.frame(between), Canvas(record_text)
        overlay.extend(frame.overlay or Canvas())
        if self._icon:
            icons.medallion(overlay, 124, 160, 128, self._icon)
        frame.overlay = overlay
        return frame


def _demo_of(catalog: Catalog, style: Style, address: str, still: bool) -> Demo:
    section, _, name = address.partition(".")
    if section in _CREATURES:
        return CreatureDemo(catalog, style, name, still)
    if section == "character":
        return CharacterDemo(catalog, style, address, still)
    if section == "arena":
        return ArenaDemo(catalog, style, name)
    if section in ("surface", "reaction"):
        return SurfaceDemo(catalog, style, address, still)
    if section == "drawing":
        return DrawingDemo(catalog, style, name, still)
    if section not in NAMED and attacks_of(catalog, address):
        return Turntable(catalog, style, address, still)
    return IconDemo(catalog, style, address)
