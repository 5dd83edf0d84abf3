"""A variant as data, and the checks of it that need other entries."""

from typing import Annotated, Final

from riftrune.engine.files.schema import Id, Place
from riftrune.modes.arena.rules.features import Feature
from riftrune.modes.arena.rules.variants import modifiers as types
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section

VariantId = Annotated[str, Id("variant")]
MOST_MODIFIERS: Final = 8
MOST_DRAWN: Final = 3  # for a round
# The effects that work without a user who stands on the floor.
EFFECT_TYPES: Final = ("area", "projectile", "trap", "coat", "cloud", "perish")


class VariantDef(Definition, frozen=True, kw_only=True):
    modifiers: tuple[types.VariantModifier, ...]
    # Beyond what its modifiers imply. They decide what it cannot go with.
    needs: tuple[Feature, ...] = ()
    removes: tuple[Feature, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= len(self.modifiers) <= MOST_MODIFIERS:
            found = len(self.modifiers)
            raise ValueError(f"modifiers: expected 1 to {MOST_MODIFIERS}, found {found}")
        if len(set(self.claims)) < len(self.claims):
            raise ValueError("modifiers: two of them change the same thing")
        if clash := next((one for one in self.all_needs if one in self.all_removes), None):
            raise ValueError(f"modifiers: it both needs and removes {clash}")
        stats = [s for one in self.modifiers if isinstance(one, types.Stats) for s in one.stats]
        if twice := next((stat for stat in stats if stats.count(stat) > 1), None):
            raise ValueError(f"modifiers: the stat {twice} is changed twice")

    @property
    def claims(self) -> list[str]:
        return [one.claim for one in self.modifiers if one.claim]

    @property
    def all_needs(self) -> list[Feature]:
        return [*self.needs, *(need for one in self.modifiers for need in one.needs)]

    @property
    def all_removes(self) -> list[Feature]:
        return [*self.removes, *(gone for one in self.modifiers for gone in one.removes)]


def _check_variants(catalog: Catalog, place_of: PlaceOf) -> None:
    for variant in catalog[VARIANTS].values():
        for index, modifier in enumerate(variant.modifiers):
            place = place_of("variant", variant.id).at("modifiers", index)
            _check_modifier(catalog, modifier, place)


def _check_modifier(catalog: Catalog, modifier: types.VariantModifier, place: Place) -> None:
    match modifier:
        case types.Strikes() | types.Trigger() | types.RedLight() | types.Bomb():
            check_attack(catalog, modifier.attack, place.at("attack"))
        case types.Cover() | types.Trail() | types.Wave():
            if catalog.surfaces[catalog.surface_number[modifier.surface]].is_bridge:
                raise place.at("surface").error("is a bridge, which lies only over holes")
        case types.Ground():
            for name in (modifier.tile, *modifier.replaces):
                kind = catalog.tiles[catalog.tile_number[name]]
                if kind.flags != ("footing",) or kind.then:
                    raise place.error(f"{name} must be lasting ground with no flag but footing")


def can_launch(catalog: Catalog, attack: str) -> bool:
    effects = catalog.attacks[attack].effects
    return all(effect.__struct_config__.tag in EFFECT_TYPES for effect in effects)


def check_attack(catalog: Catalog, attack: str, place: Place) -> None:
    if not can_launch(catalog, attack):
        raise place.error(f"{attack} may have only the effects {', '.join(EFFECT_TYPES)}")


VARIANTS: Final[Section[VariantDef]] = Section(
    "variant",
    VariantDef,
    "variants",
    check=_check_variants,
    most_added=128,
    limits_modifiers=False,
    labels=DESCRIBED,
)
