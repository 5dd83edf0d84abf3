"""The types of roles, items and their powers, combat stats, and the rates of loot."""

from typing import Annotated, Final, Literal

from msgspec import Struct, field

from riftrune.engine.files.schema import Id, Number
from riftrune.modes.coop.rules.definitions import AbilityId, Perk
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.moves import Element, WeaponId
from riftrune.sim.definitions.statuses import StatusId
from riftrune.sim.units import FPS, PX, Count, Frames

ItemId = Annotated[str, Id("item")]
Percent = Annotated[int, Number(0, 100)]
Rating = Annotated[int, Number(0, 10_000)]
Resistance = Annotated[int, Number(-100, 100)]  # percent; below 0 it is a weakness
DamageType = Literal["physical", "magic", "poison", Element]
Occasion = Literal[
    "hit",
    "critical",
    "sneak",
    "strike",
    "kill",
    "hurt",
    "avoid",
    "shield_break",
    "use",
    "cast",
    "reaction",
    "revive",
]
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
    """An effect that an occasion may set off. docs/modders/talents.md explains the keys."""

    on: Occasion
    of: tuple[str, ...] = ()  # only these abilities, spells or reactions
    during: StatusId | None = None  # of its bearer
    against: tuple[StatusId, ...] = ()  # the enemy has one of them
    own_health_percent: Percent = 100  # at most
    foe_health_percent: Percent = 100
    chance: Percent = 100
    rest_frames: Frames = 0  # at least, between two firings

    at: Literal["user", "place"] = "user"  # where `ability` is used
    hastens: dict[AbilityId, Frames] = field(default_factory=dict)  # time off their cooldowns
    executes: bool = False  # kills one of the crowd
    afflicts: StatusId | None = None  # is given to the other party of the hit
    ability: AbilityId | None = None  # is used on the next frame
    heals_percent: Percent = 0  # of the hit's damage
    costs_percent: Percent = 0  # of its bearer's full health, but never the last of it


class ItemEffect(Perk, frozen=True, kw_only=True):
    """Modifiers, abilities and powers: an enchantment, a glyph, or the base of a role or item."""

    powers: tuple[Power, ...] = ()
    replaces: dict[AbilityId, AbilityId] = field(default_factory=dict)  # on the hotbar


class Role(ItemEffect, frozen=True, kw_only=True):
    """Its `abilities` are the hotbar, and its `modifiers` the bonus."""

    passive: ItemEffect
    tactic: Literal["attack", "lead", "heal"] = "attack"  # how bots play it
    alone: tuple[Modifier, ...] = ()  # for the only hero of a campaign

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
    ignores_armour: bool = False
    relic: bool = False  # it changes how its bearer fights
    worth: Annotated[int, Number(-90, 500)] = 0  # of a relic's powers and curse, in percent
    curse: Annotated[str, Id("curse")] | None = None
    role: Annotated[str, Id("role")] | None = None  # only heroes with it find the item

    def __post_init__(self) -> None:
        for key, kinds in _KEYS.items():
            if self.kind in kinds and not getattr(self, key):
                raise ValueError(f"{key}: an item of the kind {self.kind!r} needs it")
            if self.kind not in kinds and getattr(self, key):
                raise ValueError(f"{key}: is only for {', '.join(kinds)}")
        if self.ignores_armour and self.kind not in WEAPONS:
            raise ValueError(f"ignores_armour: is only for {', '.join(WEAPONS)}")
        if self.relic and self.kind not in (*WEAPONS, "armour", "ring", "artefact"):
            raise ValueError("relic: is only for what can be worn")
        if (self.curse or self.worth) and not self.relic:
            raise ValueError(f"{'curse' if self.curse else 'worth'}: is only for a relic")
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
    beast: bool = False  # it cannot open a door, or batter one


class DeathConfig(Struct, frozen=True, kw_only=True):
    """What happens to a fallen hero."""

    wait_frames: Annotated[int, Number(1, 3600)] = 1200  # for a friend on their floor
    alone_frames: Annotated[int, Number(1, 3600)] = 300
    revive_frames: Annotated[int, Number(1, 3600)] = 150
    revived_percent: Annotated[int, Number(1, 100)] = 50  # of their health
    crawl_speed: Annotated[int, Number(0, 250, PX // FPS)] = 70 * PX // FPS
    ability: AbilityId | None = None  # on B
    invader_heals_percent: Percent = 20  # when all on the land have fallen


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
    loadout_cap_percent: Annotated[int, Number(0, 10_000)] = 50  # of the Workshop and the Cards
    most_potions: Annotated[int, Number(1, 99)] = 3  # of one kind, in a bag
    boss_guard_frames: Annotated[int, Number(0, 3600)] = 1200  # the shortest fight with a boss
    death: DeathConfig = DeathConfig()
