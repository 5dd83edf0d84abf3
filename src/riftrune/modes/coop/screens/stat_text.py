"""A fighter's stats in words: each one's value, where it comes from, and what the cap takes."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.loadout import Source
from riftrune.modes.coop.rules.stat_sheet import Line, stat_sheet
from riftrune.modes.coop.view.hud.facts import Fact, figure, modifier_facts
from riftrune.presentation.hud.numbers import abbreviated
from riftrune.sim.combat.stats import Modifier, Stat, unit_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE

_FIRST: Final = (
    "max_hp",
    "regeneration",
    "damage_taken",
    "move_speed",
    "weapon_damage",
    "attack_interval",
    "spell_damage",
    "skill_damage",
    "ultimate_cooldown",
)
_RULES: Final = ("hops", "repeats_attacks", "pause_interval")  # switches, not strengths
_NEUTRAL: Final = 1 << 40  # a base so large that rounding leaves the factor exact


class Entry(NamedTuple):
    stat: str
    name: str
    value: str
    base: str  # empty if each weapon or spell brings its own
    parts: list[Fact]
    cap: str
    is_over_cap: bool


def entries_of(
    tr: Translator, catalog: Catalog, sources: Sequence[Source], weapon: str
) -> list[Entry]:
    """The main stats, then all others that something changes, the player's own doing first.

    Without a weapon, its damage is shown as a factor.
    """
    effects = catalog.weapons[weapon].light.effects if weapon else ()
    hit_defs = (effect.hit_def for effect in effects)
    bases = {"weapon_damage": next((hit.damage for hit in hit_defs if hit), 0)}
    sources = [each._replace(modifiers=tuple(filter(_counts, each.modifiers))) for each in sources]
    lines = stat_sheet(catalog, sources, bases)
    factors = stat_sheet(catalog, sources, dict.fromkeys(catalog.stats, _NEUTRAL))
    others = [name for name, line in lines.items() if _changers(line)]
    others.sort(key=lambda name: _changers(lines[name]) == {"mode"})
    names = [name for name in dict.fromkeys([*_FIRST, *others]) if name not in _RULES]
    return [_entry(tr, catalog, lines[name], factors[name].value / _NEUTRAL) for name in names]


def _counts(modifier: Modifier) -> bool:
    return modifier != Modifier(modifier.stats)


def _changers(line: Line) -> set[str]:
    return {source.kind for source, modifier in line.parts if line.stat in modifier.stats}


def _entry(tr: Translator, catalog: Catalog, line: Line, factor: float) -> Entry:
    stat, name = catalog.stats[line.stat], tr.name("stat", line.stat)
    if line.stat == "attack_interval":
        name, value = tr("stats.attack_speed"), _times(tr, 1 / factor) if factor else "×∞"
    elif line.stat.endswith("_gain"):
        value = _times(tr, line.value / ONE)
    elif line.base or line.stat == "regeneration":
        value = _amount(tr, stat, line.value)
    elif any(modifier.flat for _, modifier in line.parts):
        value = "+" * (line.value > 0) + _amount(tr, stat, line.value)
    else:
        value = _times(tr, factor)
    parts = [
        Fact(_source_name(tr, source), " ".join(_amounts(tr, catalog, line.stat, modifier)))
        for source, modifier in line.parts
    ]
    base = _amount(tr, stat, line.base) if line.base else ""
    return Entry(line.stat, name, value, base, parts, _cap(tr, stat, line), line.points_lost > 0)


def _amounts(tr: Translator, catalog: Catalog, stat: str, modifier: Modifier) -> list[str]:
    own = Modifier((stat,), modifier.flat, modifier.points, modifier.mult)
    key = "stats.of_time" if stat == "attack_interval" else "stats.unit.amount"
    return [tr(key, value=fact.value) for fact in modifier_facts(tr, catalog, [own])]


def _source_name(tr: Translator, source: Source) -> str:
    if source.kind == "level":
        return tr("stats.level", level=source.level)
    name = tr.name(source.kind, source.id)
    return f"{name} {source.level}" if source.kind in ("upgrade", "skill", "weapon") else name


def _cap(tr: Translator, stat: Stat, line: Line) -> str:
    if stat.cap is None:
        return ""
    total, cap, lost = (
        figure(tr, n / ONE) for n in (line.points_total, stat.cap, line.points_lost)
    )
    return tr(
        "stats.lost" if line.points_lost > 0 else "stats.cap", total=total, cap=cap, lost=lost
    )


def _amount(tr: Translator, stat: Stat, value: int) -> str:
    number = value / unit_of(stat)
    if stat.unit == "seconds":
        text = _digits(tr, number, 1 if number >= 10 else 2)
    else:
        is_whole = stat.unit in ("count", "px_per_s") or stat.id in ("max_hp", "shield")
        text = _digits(tr, number, 0 if is_whole else 2)
    return tr(f"stats.unit.{stat.unit}", value=text)


def _times(tr: Translator, factor: float) -> str:
    return "×" + _digits(tr, factor, 2)


def _digits(tr: Translator, number: float, digits: int) -> str:
    if abs(number) >= 1000:
        return abbreviated(tr, number)
    return f"{number:.{digits}f}".replace(".", tr("value.decimal_mark"))
