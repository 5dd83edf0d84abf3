"""The state of the heroes and their items, and the events that they emit."""

from typing import Final, Protocol

from msgspec import field

from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.rules.definitions import LOOT_CONFIGS
from riftrune.modes.tavern.rules.heroes.definitions import LootConfig
from riftrune.modes.tavern.rules.heroes.gold_state import Gold
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Record
from riftrune.sim.world import World

MAX_LEVEL: Final = 30
SLOTS: Final = "melee", "ranged", "armour", "ring", "ring", "artefact"
MELEE_SLOT: Final = 0
RANGED_SLOT: Final = 1
COLUMNS: Final = len(SLOTS)
BAG_ROWS: Final = 3
BAG_SIZE: Final = BAG_ROWS * COLUMNS
WORN_ROW: Final = 0
ROLE_ROW: Final = BAG_ROWS + 1


class Item(Record):
    id: str
    upgrades: int = 0
    rune: str = ""  # a weapon's enchantment, or an armour's glyph
    charges: int = 0  # or ammunition
    count: int = 1


class GroundItem(Record):
    """An item on the ground. Only its `owner` sees it; without one it is anyone's."""

    item: Item
    x: int
    y: int
    owner: int = NOBODY
    dropper: int = NOBODY  # does not take it back before stepping away
    is_too_much: bool = False  # for the bag of someone who stands by, and was told so
    was_owned: bool = False  # so it outlasts its floor


class Offer(Record):
    """A choice from a source in `offers/sources.py`. The other fields are for that source."""

    source: str
    ref: int = 0
    key: str = ""
    ids: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


class Station(Record):
    """A place where X opens an offer of the source `kind`, with this `ref` and `key`."""

    kind: str
    floor: int
    at: Vector
    ref: int = 0
    key: str = ""

    @property
    def offer(self) -> Offer:
        return Offer(self.kind, self.ref, self.key)


class BagMenu(Record):
    """Marks the inventory as open, or else an offer's panel. The cursor is in the menu input."""

    bits: int = 0  # of the last frame, which must not count as presses when it closes
    offer: Offer | None = None
    station: Station | None = None  # None for a queued offer
    choices: int = 0  # made since it opened


class Hero(Record):
    loadout: Loadout = field(default_factory=Loadout)
    role: str = "damage"
    worn: list[Item | None] = field(default_factory=lambda: [None] * len(SLOTS))
    bag: list[Item] = field(default_factory=list)
    drawn: int = MELEE_SLOT  # the weapon in hand
    aim_frames: int = 0  # for which it stays there, while a shot flies
    chosen: str = ""  # the wand or potion for a tap of Y
    strength: int = 0  # gained for good
    scrap: int = 0
    threat: int = 0  # fixed point, and as at level 1
    calm_frames: int = 0  # since damage was last dealt or taken
    recharge_frames: int = 0  # toward the wands' next charge
    stolen_hp: int = 0  # still to be healed
    lives_used: int = 0  # at this level
    is_home: bool = False
    is_alone: bool = False  # in a campaign
    menu: BagMenu | None = None
    is_b_spent: bool = False  # it is still held from a menu, and must not attack
    released: list[str] = field(default_factory=list)  # abilities, for the next frame
    released_at: list[tuple[str, Vector]] = field(default_factory=list)  # those with a place
    talents: dict[str, list[str]] = field(default_factory=dict)  # by role, in the order taken
    is_capped: bool = False  # their loadout; not so in a run that began before the cap
    pressed_tick: int = 0  # on which a button was last down
    attacks_until: int = 0  # the last tick on which they count as attacking
    rests: dict[str, int] = field(default_factory=dict)  # the tick from which a power fires again
    offers: list[Offer] = field(default_factory=list)  # that wait for a tap of X
    brews: list[str] = field(default_factory=list)  # wares that last until they come home


class Party(Record):
    heroes: list[Hero]
    level: int = 1
    ground_items: list[GroundItem] = field(default_factory=list, name="finds")
    stations: list[Station] = field(default_factory=list)
    gold: Gold = field(default_factory=Gold)


class _HasParty(Protocol):
    party: Party


def party_of(world: World) -> Party:
    state: _HasParty = world.mode.state  # type: ignore[assignment]  # `cast` would double the cost
    return state.party


def loot_config_of(catalog: Catalog) -> LootConfig:
    return catalog[LOOT_CONFIGS]["tavern"]


class Struck(Event, frozen=True):
    """Any hit that was meant to hurt, on the crowd too. `attacker` and `target` are rows."""

    attacker: int
    target: int
    damage: int  # 0 if the target is immune
    type: str
    critical: bool
    sneak: bool
    at: Vector


class Missed(Event, frozen=True):
    """`word` is "dodged", "parried" or "blocked"."""

    attacker: int
    target: int
    word: str
    at: Vector


class RuneFired(Event, frozen=True):
    """The power of an enchantment, a glyph or an item, by its id."""

    player: int
    source: str
    at: Vector


class Found(Event, frozen=True):
    """An item fell to the ground for `player`."""

    player: int
    item: str
    at: Vector


class ItemPickedUp(Event, frozen=True):
    stored_as = "riftrune.modes.tavern.PickedUp"

    player: int
    item: str
    at: Vector


class BagFull(Event, frozen=True):
    player: int


class ItemUsed(Event, frozen=True):
    """A wand or a potion."""

    player: int
    item: str


class Handled(Event, frozen=True):
    """`verb` is "equip", "remove", "choose", "upgrade", "rune", "strength", "drop", "salvage",
    or "forge" when scrap has become a scroll.
    """

    player: int
    verb: str
    item: str


class MenuToggled(Event, frozen=True):
    player: int
    is_open: bool


class MenuMoved(Event, frozen=True):
    player: int


class Refused(Event, frozen=True):
    """`reason` names a text, such as "refusal.full"."""

    player: int
    reason: str


class RoleChanged(Event, frozen=True):
    player: int
    role: str


class SecondLife(Event, frozen=True):
    player: int
