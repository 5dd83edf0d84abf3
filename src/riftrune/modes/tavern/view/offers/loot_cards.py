"""The cards that set a found item beside what is worn."""

from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.view.offers import cards
from riftrune.modes.tavern.view.offers.cards import Card
from riftrune.presentation.hud.layout import Scene


def find_card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    if not option.item:
        return cards.card_of(scene, player, option)._replace(icon=scene.icons["bag"])
    card = cards.item_card(scene, player, option.item, option.ref)
    return card._replace(ribbon=scene.style.tr.name(option.kind, option.id))
