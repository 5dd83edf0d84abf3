"""What a card says, and the default card for an item or any other option."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color, shade
from riftrune.engine.text.translator import PLACEHOLDER, Translator
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items as rules
from riftrune.modes.tavern.rules.heroes import sheet
from riftrune.modes.tavern.rules.heroes.state import RANGED_SLOT, Item, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.view import items
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.icons import Icon
from riftrune.presentation.hud.layout import Scene
from riftrune.sim.units import ONE

BODY: Final = shade(palette.TEXT, 0.86)
RUNE: Final = widgets.paler(widgets.VIOLET, 0.35)
# In the order in which a card with little room keeps them.
_FIGURES: Final = (
    *("damage_per_second", "armour", "max_hp", "shield", "speed"),
    *("critical_chance", "defence", "attack", "strength"),
)


class Paragraph(NamedTuple):
    text: str
    color: Color = BODY


class Change(NamedTuple):
    label: str
    before: str
    after: str
    is_gain: bool


class Card(NamedTuple):
    icon: Icon
    name: str
    paragraphs: Sequence[Paragraph]
    ribbon: str = ""  # a word above the name
    trim: Color | None = None  # of the rim and the ribbon; by default the icon's
    details: str = ""  # a short line beneath the name
    compared: str = ""  # what the changes are measured against
    changes: Sequence[Change] = ()
    is_precious: bool = False


def card_of(scene: Scene, player: int, option: Option) -> Card:
    tr = scene.style.tr
    if option.item:
        card = item_card(scene, player, option.item)
        ribbon = option.kind and _filled(tr.name(option.kind, option.id), option)
        return card._replace(ribbon=ribbon or card.ribbon)
    name, about = (
        _filled(tr.name(kind, option.id), option) for kind in (option.kind, f"about_{option.kind}")
    )
    return Card(scene.icons[f"{option.kind}.{option.id}"], name, [Paragraph(about)])


def item_card(scene: Scene, player: int, item: Item, slot: int | None = None) -> Card:
    """Gear is compared with what it would replace, or with what is in `slot`."""
    tr, catalog, party = scene.style.tr, scene.world.catalog, party_of(scene.world)
    kind, hero = catalog[ITEMS][item.id], party.heroes[player]
    ribbon, trim = "", items.TIER_COLORS[kind.tier - 1] if rules.slots_for(catalog, item) else None
    if kind.relic:
        ribbon, trim = tr("offers.relic"), items.RELIC_COLOR
    if kind.curse:
        ribbon, trim = tr("offers.cursed"), items.CURSE_COLOR
    card = Card(
        items.icon_of(catalog, item.id),
        items.name_of(tr, item) + f" ×{item.count}" * (item.count > 1),
        item_paragraphs(scene, item),
        ribbon,
        trim,
        items.details_of(tr, catalog, item, shows_ammunition=False),
        is_precious=kind.relic,
    )
    if any(one is item for one in hero.worn):
        return card._replace(compared=tr("offers.worn"))
    if not (comparison := sheet.compare(catalog, hero, item, party.level, slot)):
        return card
    compared = tr("tavern_hud.bag.free_slot")
    if comparison.replaced:
        compared = tr("offers.replaces", item=items.name_of(tr, comparison.replaced))
    elif comparison.slot == RANGED_SLOT:  # its figures would be set against bare hands
        return card._replace(compared=compared)
    return card._replace(compared=compared, changes=_changes(tr, comparison))


def item_paragraphs(scene: Scene, item: Item) -> list[Paragraph]:
    """What it does, its curse and its rune."""
    tr, kind = scene.style.tr, scene.world.catalog[ITEMS][item.id]
    found = [Paragraph(tr.name("about_item", item.id))]
    if kind.relic and item.upgrades:
        found += (
            Paragraph(
                f"{tr.name('stat', stat)} +{modifier.points * item.upgrades // ONE}%",
                palette.HP_FULL,
            )
            for modifier in kind.per_upgrade
            for stat in modifier.stats
            if modifier.points > 0
        )
    if kind.curse:
        about = f"{tr.name('curse', kind.curse)}: {tr.name('about_curse', kind.curse)}"
        found.append(Paragraph(f"{about} {tr('offers.binds')}", items.CURSE_COLOR))
    if item.rune:
        about = f"{tr.name('rune', item.rune)}: {tr.name('about_rune', item.rune)}"
        found.append(Paragraph(about, RUNE))
    return found


def _changes(tr: Translator, comparison: sheet.Comparison) -> list[Change]:
    by_figure, found = {change.figure: change for change in comparison.changes}, []
    for figure, before, after in (by_figure[name] for name in _FIGURES if name in by_figure):
        old, new = (items.figure_text(tr, figure, value) for value in (before, after))
        if old != new:
            found.append(Change(tr.name("figure", figure), old, new, after > before))
    return found


def _filled(text: str, option: Option) -> str:
    values = dict(option.values)
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)
