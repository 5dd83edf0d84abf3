"""All definitions of a game, with the numbers by which rows and state refer to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Generic, Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct, structs

from riftrune.engine.files.schema import Place
from riftrune.sim import status_sets
from riftrune.sim.combat.stats import Stat, StatSheet
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.creatures import Creature, Enemy
from riftrune.sim.definitions.devices import Device
from riftrune.sim.definitions.elements import ElementDef, Reaction, Surface
from riftrune.sim.definitions.moves import (
    Ability,
    CastMode,
    Effect,
    Example,
    Move,
    Node,
    NodeChoice,
    Spell,
    Weapon,
)
from riftrune.sim.definitions.statuses import Status
from riftrune.sim.definitions.tiles import Cell, Layout, Symbol, TileKind
from riftrune.sim.rows import Body

D = TypeVar("D", bound=Struct)

PlaceOf = Callable[[str, str], Place]  # where an entry was typed, by its section's name and its id
NAMED: Final = ("name",)
DESCRIBED: Final = ("name", "description")


def ability_texts(ids: Iterable[str]) -> list[str]:
    return [f"{heading}.{name}" for name in ids for heading in ("ability", "about_ability")]


@dataclass(frozen=True)
class Section(Generic[D]):
    """One kind of content: a top-level table of the TOML files, and how it is loaded.

    The core's sections are in `content/sections.py`, and a mode lists its own in its `ModeSpec`.
    """

    name: str  # in the files
    definition: type[D]
    list_name: str = ""  # under which replays store its ids; it never changes
    # The sections of one id space are numbered together, so they cannot share an id.
    id_space: str = ""
    describes: str = ""  # an id space; each entry adds data to the one there with the same id
    check: "Callable[[Catalog, PlaceOf], None] | None" = None  # of what spans several entries
    # Entries that follow from others, given all by section. Each comes with the address of the one
    # whose name and icon it takes.
    implied: Callable[[dict[str, dict[str, Any]]], Iterable[tuple[D, str]]] | None = None
    most_added: int | None = None  # by all mods together; new built-in entries take none of it
    limits_modifiers: bool = True  # to the limits in `content/checks.py`
    # Completes a mod's entry with the look of one of the built-in entries.
    borrow_look: Callable[[D, list[D]], D] | None = None
    # The keys with texts that a built-in entry must have. Any may have a name and a description.
    labels: tuple[str, ...] = ()
    more_texts: Callable[[D], Iterable[str]] | None = None  # the keys of others that it shows
    text_heading: str = ""  # of its entries' keys in the translations, if not the section's name


class Mod(Struct, frozen=True):
    """A mod as it was typed. In this form it travels to guests, replays and saved runs."""

    folder: str
    files: tuple[tuple[str, str], ...]  # each with its path in the folder, and its text


class Asset(NamedTuple):
    """A look, icon or sound as it was typed, and where. The rules never read one."""

    value: object
    place: Place


class ModNotice(NamedTuple):
    """A conflict that was settled while a mod was loaded. `entry` and `other` are ids."""

    folder: str
    kind: Literal["id", "motion", "assist", "left_out"]
    section: str
    entry: str
    other: str = ""  # the spell that lost its motion or its arrow


class Catalog:
    """All content, read-only. `catalog[SECTION]` gives a section's definitions by id.

    The core's sections are attributes too. A new attribute that holds definitions needs a line
    in `replay/track/id_lists.py`.
    """

    def __init__(
        self, sections: Sequence[Section[Any]], entries: dict[str, dict[str, Any]]
    ) -> None:
        self.sections = sections
        self.entries = entries  # by section name and id
        self.stats: dict[str, Stat] = entries["stat"]
        self.spells: dict[str, Spell] = entries["spell"]
        self.weapons: dict[str, Weapon] = entries["weapon"]
        self.nodes: dict[str, NodeChoice] = entries["node"]
        self.arenas: dict[str, Layout] = entries["arena"]
        self.devices: dict[str, Device] = entries["device"]
        self.abilities: dict[str, Ability] = entries["ability"]
        self.attacks: dict[str, Move] = entries["attack"]
        self.enemies: dict[str, Enemy] = entries["enemy"]
        self.elements: dict[str, ElementDef] = entries["element"]
        self.ultimates = [one.id for one in self.abilities.values() if one.trigger == "ultimate"]
        self.symbols: dict[str, Symbol] = {one.char: one for one in entries["symbol"].values()}
        # Rows and state refer to the entries of the following tuples by number.
        self.creatures: tuple[Creature, ...] = tuple(
            sorted(self._in_id_space("creatures"), key=lambda one: one.is_structure)
        )
        self.creature_number = {one.id: number for number, one in enumerate(self.creatures)}
        self.first_structure = sum(not one.is_structure for one in self.creatures)
        self.pickups: tuple[Definition, ...] = self._in_id_space("pickups")
        self.statuses: tuple[Status, ...] = tuple(entries["status"].values())
        self.status_number = {name: number for number, name in enumerate(entries["status"])}
        self.tiles: tuple[TileKind, ...] = tuple(entries["tile"].values())
        self.tile_number = {name: number for number, name in enumerate(entries["tile"])}
        self.surfaces: tuple[Surface, ...] = tuple(entries["surface"].values())
        self.surface_number = {name: number for number, name in enumerate(entries["surface"])}
        self.reactions: tuple[Reaction, ...] = tuple(entries["reaction"].values())
        self.reaction_number = {name: number for number, name in enumerate(entries["reaction"])}
        self._index_reactions()
        swings = [move for w in self.weapons.values() for move in (w.light, w.heavy, w.special)]
        # The weapon whose node has it, by ability.
        self.node_abilities = {
            choice.ability: weapon.id
            for weapon in reversed(self.weapons.values())
            for node in weapon.nodes
            for choice in self.choices_of(node)
            if choice.ability
        }
        self.moves: tuple[Move, ...] = (
            *self.spells.values(),
            *swings,
            *self.abilities.values(),
            *self.attacks.values(),
        )
        self.move_number = {move.id: number for number, move in enumerate(self.moves)}
        self.effects = tuple(effect for move in self.moves for effect in move.effects)
        self._effect_numbers = {id(effect): number for number, effect in enumerate(self.effects)}
        self.spells_of_mode: dict[str, list[Spell]] = {
            mode: [spell for spell in self.spells.values() if spell.mode == mode]
            for mode in get_args(CastMode)
        }
        self.sheets: dict[object, StatSheet] = {}
        self.digest = ""  # of the data that it was made from; equal digests play alike
        self.mods: tuple[Mod, ...] = ()  # that lie on top of the built-in data
        self.mod_notices: list[ModNotice] = []
        # By kind, and then by name or by an entry's address, as in "spell.fireball".
        self.assets: dict[str, dict[str, Asset]] = {}
        self.texts: dict[str, dict[str, str]] = {}  # mods' names for things, by key and language
        self.built_in_texts: dict[str, str] = {}  # the game's English ones, by key
        self.built_in_files: dict[str, str] = {}  # where each built-in entry is typed, by address

    def __getitem__(self, section: Section[D]) -> dict[str, D]:
        return self.entries[section.name]

    def cells_of(self, layout: Layout) -> dict[str, Cell]:
        """What each character stands for in that layout's grid."""
        return {**self.symbols, **{cell.char: self.completed(cell) for cell in layout.legend}}

    def completed(self, cell: Cell) -> Cell:
        """With the ground and the block that go without saying."""
        device = self.devices.get(cell.device or "")
        ground, block = (device.ground, device.block) if device else ("floor", None)
        return structs.replace(cell, ground=cell.ground or ground, block=cell.block or block)

    @property
    def plain_arenas(self) -> dict[str, Layout]:
        """Those without a legend, and so without devices. Benchmarks and agents keep to them."""
        return {name: layout for name, layout in self.arenas.items() if not layout.legend}

    def arenas_for(self, players: int) -> tuple[str, ...]:
        """The arenas that suit so many fighters. One alone counts as two."""
        return tuple(one.id for one in self.arenas.values() if max(2, players) in one.players)

    def example_spell(self, example: Example | None) -> Spell | None:
        """The first spell that is marked so. A mod may have taken its motion, and so removed it."""
        return next((s for s in self.spells.values() if example and s.example == example), None)

    def choices_of(self, node: Node) -> list[NodeChoice]:
        """A node of plain modifiers has one, without an id."""
        listed = [self.nodes[name] for name in node.choices]
        return listed or [NodeChoice(id="", modifiers=node.modifiers)]

    def effect_number(self, effect: Effect) -> int:
        return self._effect_numbers[id(effect)]

    def status_bits(self, names: Iterable[str]) -> int:
        bits = 0
        for name in names:
            bits |= 1 << self.status_number[name]
        return bits

    def statuses_of(self, body: Body) -> list[Status]:
        bits, held = status_sets.bits_of(body), []
        while bits:
            lowest = bits & -bits
            held.append(self.statuses[lowest.bit_length() - 1])
            bits ^= lowest
        return held

    def _index_reactions(self) -> None:
        """By trigger and subject. Of two that fit, the later counts, so a mod's goes first."""
        self.surface_reactions: dict[tuple[str, int], Reaction] = {}
        self.shot_reactions: dict[tuple[str, str], Reaction] = {}
        self.body_reactions: dict[str, list[Reaction]] = {}
        self.menders: dict[str, Reaction] = {}  # of crumbling ground
        for reaction in self.reactions:
            for trigger in reaction.by:
                for surface in reaction.surfaces:
                    self.surface_reactions[trigger, self.surface_number[surface]] = reaction
                for element in reaction.shots:
                    self.shot_reactions[trigger, element] = reaction
                if reaction.statuses:
                    self.body_reactions.setdefault(trigger, []).insert(0, reaction)
                if reaction.ground == "mend":
                    self.menders[trigger] = reaction

    def _in_id_space(self, id_space: str) -> tuple[Any, ...]:
        sections = (section for section in self.sections if section.id_space == id_space)
        return tuple(entry for section in sections for entry in self[section].values())
