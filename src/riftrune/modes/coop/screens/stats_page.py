"""The page that lists a fighter's stats: each one's value, its sources and its cap."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from riftrune.engine.input.menu import Action
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED, TEXT
from riftrune.modes.coop.rules.loadout import Line, Source, stat_sheet
from riftrune.modes.coop.screens.pages import TabPage
from riftrune.modes.coop.view.skill_text import StatLine, figure, modifier_lines
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.presentation.text.numbers import abbreviated
from riftrune.screens.screen import ProfileServices
from riftrune.sim.combat.stats import Modifier, Stat, unit_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import ONE

_LIST_WIDTH: Final = 640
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
_RULES: Final = (  # not strengths
    *("hops", "repeats_attacks", "pause_interval", "push_growth"),
    *("unarmed", "perfect_casts_only", "spares_friends"),
)
_NEUTRAL: Final = 1 << 40  # a base so large that rounding leaves the factor exact


class StatText(NamedTuple):
    """One stat in words, for the list and its details."""

    stat: str
    name: str
    value: str
    base: str  # empty if each weapon or spell brings its own
    parts: list[StatLine]
    cap: str
    is_over_cap: bool


class StatsPage(TabPage):
    def __init__(
        self, services: ProfileServices, sources: Callable[[], Sequence[Source]], weapon: str
    ) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._sources = sources
        self._weapon = weapon
        self._known: tuple[Sequence[Source], list[StatText]] = (), []

    @property
    def entries(self) -> list[StatText]:
        if (sources := self._sources()) != self._known[0]:
            self._known = sources, entries_of(self.tr, self.catalog, sources, self._weapon)
        return self._known[1]

    def press(self, action: Action) -> None:
        if action in ("up", "down"):
            self.menu.press(action)

    def hint(self) -> str:
        tr = self.tr
        weapon = tr("armoury.hint.weapon", weapon=tr.name("weapon", self._weapon))
        return f"{weapon} " * bool(self._weapon) + tr("armoury.hint.stats")

    def draw(self, painter: Painter, rect: Rect) -> None:
        left, top, width, height = rect
        painter.panel(Rect(left, top, _LIST_WIDTH, height))
        self.menu.draw(painter, Rect(left + 14, top + 18, _LIST_WIDTH - 28, height - 36), 17)
        details = Rect(left + _LIST_WIDTH + 12, top, width - _LIST_WIDTH - 12, height)
        self._draw_entry(painter, details, self.entries[self.menu.index])

    def _rows(self) -> list[Row]:
        return [Row(each.name, value="⚠ " * each.is_over_cap + each.value) for each in self.entries]

    def _draw_entry(self, painter: Painter, rect: Rect, entry: StatText) -> None:
        tr, (left, top, width, height) = self.tr, rect
        painter.panel(rect, ACCENT, lit=True)
        icon = icons.icons_of(self.catalog)[f"stat.{entry.stat}"]
        icons.medallion(painter.canvas, left + 54, top + 52, 68, icon)
        painter.text(left + 104, top + 32, entry.name, 17, palette.TEXT_SECONDARY, width - 124)
        painter.canvas.text(left + 104, top + 70, entry.value, 32, ACCENT, bold=True, glow=3)
        painter.canvas.line(left + 14, top + 102, left + width - 14, top + 102, FAINT, 1)
        facts = [StatLine(tr("stats.base"), entry.base)] * bool(entry.base) + entry.parts
        bottom = top + height - 64
        if not facts:
            area = Rect(left + 20, top + 110, width - 40, 60)
            painter.paragraph(area, tr("stats.unchanged"), 15, MUTED)
        pitch = min(22 + 12 * painter.scale, (bottom - top - 114) / max(1, len(facts)))
        for line, (label, value) in enumerate(facts):
            y, size = top + 110 + (line + 0.5) * pitch, min(16, pitch * 0.7 / painter.scale)
            painter.text(left + 20, y, label, size, palette.TEXT_SECONDARY, width * 0.56)
            painter.text(left + width - 20, y, value, size, TEXT, width * 0.33, "right", bold=True)
        if entry.cap:
            painter.canvas.line(left + 14, bottom, left + width - 14, bottom, FAINT, 1)
            ink = palette.HP_MEDIUM if entry.is_over_cap else MUTED
            painter.paragraph(Rect(left + 20, bottom + 4, width - 40, 56), entry.cap, 15, ink)


def entries_of(
    tr: Translator, catalog: Catalog, sources: Sequence[Source], weapon: str
) -> list[StatText]:
    """The main stats, then all others that something changes, the player's choices first.

    Without a weapon, its damage is shown as a factor.
    """
    effects = catalog.weapons[weapon].light.effects if weapon else ()
    hit_defs = (effect.hit_def for effect in effects)
    bases = {"weapon_damage": next((hit.damage for hit in hit_defs if hit), 0)}
    sources = [
        each._replace(modifiers=tuple(filter(_has_effect, each.modifiers))) for each in sources
    ]
    lines = stat_sheet(catalog, sources, bases)
    factors = stat_sheet(catalog, sources, dict.fromkeys(catalog.stats, _NEUTRAL))
    others = [name for name, line in lines.items() if _source_kinds(line)]
    others.sort(key=lambda name: _source_kinds(lines[name]) == {"mode"})
    names = [name for name in dict.fromkeys([*_FIRST, *others]) if name not in _RULES]
    return [_entry(tr, catalog, lines[name], factors[name].value / _NEUTRAL) for name in names]


def _has_effect(modifier: Modifier) -> bool:
    return modifier != Modifier(modifier.stats)


def _source_kinds(line: Line) -> set[str]:
    return {source.kind for source, modifier in line.parts if line.stat in modifier.stats}


def _entry(tr: Translator, catalog: Catalog, line: Line, factor: float) -> StatText:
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
        StatLine(_source_name(tr, source), " ".join(_amounts(tr, catalog, line.stat, modifier)))
        for source, modifier in line.parts
    ]
    base = _amount(tr, stat, line.base) if line.base else ""
    return StatText(line.stat, name, value, base, parts, _cap(tr, stat, line), line.points_lost > 0)


def _amounts(tr: Translator, catalog: Catalog, stat: str, modifier: Modifier) -> list[str]:
    own = Modifier((stat,), modifier.flat, modifier.points, modifier.mult)
    key = "stats.of_time" if stat == "attack_interval" else "stats.unit.amount"
    return [tr(key, value=fact.value) for fact in modifier_lines(tr, catalog, [own])]


def _source_name(tr: Translator, source: Source) -> str:
    if source.kind == "level":
        return tr("stats.level", level=source.level)
    name = tr.name(source.kind, source.id)
    return f"{name} {source.level}" if source.kind in ("upgrade", "skill", "weapon") else name


def _cap(tr: Translator, stat: Stat, line: Line) -> str:
    if stat.cap is None:
        return ""
    points = {"total": line.points_total, "cap": stat.cap, "lost": line.points_lost}
    texts = {name: figure(tr, value / ONE) for name, value in points.items()}
    return tr("stats.lost" if line.points_lost > 0 else "stats.cap", count=stat.cap // ONE, **texts)


def _amount(tr: Translator, stat: Stat, value: int) -> str:
    number = value / unit_of(stat)
    if stat.unit == "seconds":
        text = _digits(tr, number, 1 if number >= 10 else 2)
    else:
        is_whole = stat.unit in ("count", "px_per_s") or stat.id in ("max_hp", "shield")
        text = _digits(tr, number, 0 if is_whole else 2)
    return tr(f"stats.unit.{stat.unit}", value=text, count=int(text) if text.isdecimal() else 2)


def _times(tr: Translator, factor: float) -> str:
    return "×" + _digits(tr, factor, 2)


def _digits(tr: Translator, number: float, digits: int) -> str:
    if abs(number) >= 1000:
        return abbreviated(tr, number)
    return f"{number:.{digits}f}".replace(".", tr("value.decimal_mark"))
