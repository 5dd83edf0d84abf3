"""The rules that a lobby offers as one choice, and the built-in presets of them."""

from typing import Annotated, Final

from msgspec import Struct, structs

from riftrune.engine.files.schema import Number
from riftrune.modes.arena.rules.goals.definition import GOALS, GoalId
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.rules.variants.conflicts import Conflict, conflicts, fault_in
from riftrune.modes.arena.rules.variants.definition import MOST_DRAWN, VARIANTS, VariantId
from riftrune.sim.definitions.base import Definition
from riftrune.sim.definitions.catalog import DESCRIBED, Catalog, PlaceOf, Section

_CLASSIC: Final = ArenaSetup(entrants=())
_Drawn = Annotated[int, Number(0, MOST_DRAWN)]


class RuleSet(Struct, frozen=True, kw_only=True):
    """The defaults are Classic. An id may be that of a mod which is off."""

    goal: str = _CLASSIC.goal
    variants: tuple[str, ...] = ()
    drawn_variants: _Drawn = 0
    plain_first_round: bool = False
    rotation: bool = False
    chests: bool = False
    ghosts: bool = False
    comeback: bool = False

    def matches(self, other: "RuleSet") -> bool:
        """The order of the variants makes no other rule set."""
        is_same = structs.replace(self, variants=other.variants) == other
        return is_same and sorted(self.variants) == sorted(other.variants)


class PresetDef(Definition, frozen=True, kw_only=True):
    goal: GoalId = _CLASSIC.goal
    variants: tuple[VariantId, ...] = ()
    drawn_variants: _Drawn = 0
    plain_first_round: bool = False
    rotation: bool = False
    chests: bool = False
    ghosts: bool = False
    comeback: bool = False

    @property
    def rules(self) -> RuleSet:
        return RuleSet(**{name: getattr(self, name) for name in RuleSet.__struct_fields__})


def rule_set_of(setup: ArenaSetup) -> RuleSet:
    rules = RuleSet(**{name: getattr(setup, name) for name in RuleSet.__struct_fields__})
    return structs.replace(rules, rotation=bool(setup.rotation))


def setup_of(rules: RuleSet, arenas: tuple[str, ...]) -> ArenaSetup:
    """A match for people, without its entrants. A rotation draws from `arenas`."""
    chosen = structs.asdict(rules)
    chosen["rotation"] = arenas if rules.rotation else ()
    return ArenaSetup(entrants=(), instant_replay=True, quick_breaks=True, **chosen)


def preset_setups(catalog: Catalog, players: int) -> dict[str, ArenaSetup]:
    arenas = catalog.arenas_for(players)
    return {one.id: setup_of(one.rules, arenas) for one in catalog[PRESETS].values()}


def playable(catalog: Catalog, rules: RuleSet) -> tuple[RuleSet, dict[str, Conflict]]:
    """`rules` without what `catalog` lacks, and the variants left out, each with its conflict.

    Of two variants that cannot go together, the one chosen first stays.
    """
    goal = rules.goal if rules.goal in catalog[GOALS] else _CLASSIC.goal
    kept: list[str] = []
    found: dict[str, Conflict] = {}
    for name in dict.fromkeys(rules.variants):
        if name not in catalog[VARIANTS]:
            continue
        if clashes := conflicts(catalog, goal, [*kept, name]):
            found[name] = clashes[0]
        else:
            kept.append(name)
    return structs.replace(rules, goal=goal, variants=tuple(kept)), found


def _check_presets(catalog: Catalog, place_of: PlaceOf) -> None:
    for preset in catalog[PRESETS].values():
        if fault := fault_in(catalog, preset.goal, preset.variants):
            raise place_of("preset", preset.id).at("variants").error(fault)


PRESETS: Final[Section[PresetDef]] = Section(
    "preset", PresetDef, "presets", check=_check_presets, most_added=64, labels=DESCRIBED
)
