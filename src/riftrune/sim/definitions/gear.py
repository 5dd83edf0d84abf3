"""The definitions of the Tavern's roles, items, loot and combat stats."""

from typing import Annotated, Final, Literal

from msgspec import Struct, field

from riftrune.engine.files.schema import Id, Number
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.moves import Element, WeaponId
from riftrune.sim.definitions.perks import AbilityId, Perk
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import Count

ItemId = Annotated[str, Id("item")]
Percent = Annotated[int, Number(0, 100)]
Rating = Annotated[int, Number(0, 10_000)]
Resistance = Annotated[int, Number(-100, 100)]  # percent; below 0 it is a weakness
DamageType = Literal["physical", "magic", "poison", Element]
Kind = Literal[
    "sword",
    "axe",
    "mace",
    "spear",
    "dagger",
    "ranged",
    "armour",
    "ring",
    "artefact",
    "wand",
    "potion",
    "scroll",
    "ammunition",
]

MELEE: Final = "sword", "axe", "mace", "spear", "dagger"
WEAPONS: Final = *MELEE, "ranged"
TIERS: Final = 4
HOTBAR_SLOTS: Final = 4

# The kinds that must have a key. No other kind may.
_KEYS: Final = {
    "form": WEAPONS,
    "damage": WEAPONS,
    "charges": ("ranged", "wand"),
    "armour": ("armour",),
    "use": ("wand", "potion"),
    "grants": ("scroll",),
}


class Power(Struct, frozen=True, kw_only=True):
    """An effect that may trigger when its bearer hits, hits critically, kills or is hurt."""

    on: Literal["hit", "critical", "kill", "hurt"]
    chance: Percent = 100
    afflicts: StatusId | None = None  # the foe
    ability: AbilityId | None = None  # is used on the next frame
    heals_percent: Percent = 0  # of the hit's damage


class ItemEffect(Perk, frozen=True, kw_only=True):
    """Modifiers, abilities and powers: an enchantment, a glyph, or the base of a role or item."""

    powers: tuple[Power, ...] = ()


class Role(ItemEffect, frozen=True, kw_only=True):
    """Its `abilities` are the hotbar, and its `modifiers` the bonus."""

    passive: ItemEffect

    def __post_init__(self) -> None:
        if len(self.abilities) != HOTBAR_SLOTS:
            raise ValueError(f"abilities: expected {HOTBAR_SLOTS}, found {len(self.abilities)}")


class ItemKind(ItemEffect, frozen=True, kw_only=True):
    kind: Kind
    tier: Annotated[int, Number(1, TIERS)] = 1
    share: Count = 10  # of the loot, once its tier is reached
    form: WeaponId | None = None  # whose moves it is used with
    damage: tuple[Count, Count] | None = None  # of a light attack
    charges: Count = 0  # or ammunition
    armour: Percent = 0
    use: AbilityId | None = None
    grants: Literal["upgrade", "rune", "strength"] | None = None
    per_upgrade: tuple[Modifier, ...] = ()

    def __post_init__(self) -> None:
        for key, kinds in _KEYS.items():
            if self.kind in kinds and not getattr(self, key):
                raise ValueError(f"{key}: an item of the kind {self.kind!r} needs it")
            if self.kind not in kinds and getattr(self, key):
                raise ValueError(f"{key}: is only for {', '.join(kinds)}")
        if self.damage and self.damage[0] > self.damage[1]:
            raise ValueError("damage: the lowest roll comes first")


class CombatStats(Definition, frozen=True, kw_only=True):
    """The hit-roll stats of the creature with the same id: `prowess` in the content files."""

    attack: Rating = 30
    defence: Rating = 5
    armour: Percent = 0
    word: Literal["dodged", "parried", "blocked"] = "dodged"
    casts: DamageType = "physical"  # the type of its attacks from afar
    resists: dict[DamageType, Resistance] = field(default_factory=dict)
    inert: bool = False  # a thing, which neither dodges nor has a back


class LootConfig(ItemEffect, frozen=True, kw_only=True):
    """The heroes' starting equipment and the loot rates: `adventure` in the content files."""

    first_weapons: tuple[ItemId, ...]  # a hero gets the one with the form that they chose
    first_items: tuple[ItemId, ...] = ()
    ammunition: ItemId
    drop_percent: Percent  # of the kills, for each hero near
    ammunition_percent: Percent  # for a hero who is short of it
    rune_percent: Percent  # of the weapons and armour found
    upgraded_percent: Percent
    levels_per_tier: Annotated[int, Number(1, 30)]
    scrap_per_scroll: Annotated[int, Number(1, 1000)]
    scrap_scroll: ItemId
    recharge_frames: Annotated[int, Number(60, 36_000)]  # for one charge of a wand
