"""The titles and cards of a choice of talents."""

from riftrune.modes.tavern.rules.heroes import build, talents
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.view.offers import cards
from riftrune.modes.tavern.view.offers.cards import Card, Paragraph
from riftrune.presentation.hud.layout import Scene


def title(scene: Scene, player: int, offer: Offer) -> str:
    return scene.style.tr("offer.subclass" if _is_subclass(scene, player) else "offer.talent")


def subtitle(scene: Scene, player: int, offer: Offer) -> str:
    hero, tr = party_of(scene.world).heroes[player], scene.style.tr
    level = len(talents.taken_by(hero)) + 2
    return tr("talents.for_level", role=tr.name("role", hero.role), level=level)


def card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    """The ribbon names what it builds on: the subclass, or an ability as it is called now."""
    catalog, tr = scene.world.catalog, scene.style.tr
    hero, talent = party_of(scene.world).heroes[player], catalog[TALENTS][option.id]
    plain, hotbar = cards.card_of(scene, player, option), build.hotbar_of(catalog, hero)
    if talent.subclass:
        return plain._replace(ribbon=tr("talents.subclass"), is_precious=True)
    if talent.needs:
        return plain._replace(ribbon=tr.name("talent", talent.needs), is_precious=True)
    if talent.ranks > 1:
        rank = talents.taken_by(hero).count(talent.id) + 1
        return plain._replace(ribbon=f"{rank}/{talent.ranks}")
    if old := next((name for power in talent.powers for name in power.of if name in hotbar), ""):
        now = tr.name("ability", hotbar[old])
        note = [Paragraph(tr("talents.works_with", ability=now), cards.RUNE)] * (hotbar[old] != old)
        return plain._replace(ribbon=now, paragraphs=[*plain.paragraphs, *note])
    return plain._replace(ribbon=tr("inn.passive"))


def _is_subclass(scene: Scene, player: int) -> bool:
    known = scene.world.catalog[TALENTS]
    return any(known[name].subclass for name in talents.offered(scene.world, player))
