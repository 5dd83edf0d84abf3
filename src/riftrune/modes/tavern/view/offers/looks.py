"""What the offers of a source show in place of the default title and cards."""

from collections.abc import Callable
from typing import Final, NamedTuple

from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.view.assaults import orders
from riftrune.modes.tavern.view.offers import cards, loot_cards, talent_cards
from riftrune.modes.tavern.view.offers.cards import Card
from riftrune.modes.tavern.view.special_rooms import signs
from riftrune.modes.tavern.view.town import texts as town
from riftrune.presentation.hud.layout import Scene


class Look(NamedTuple):
    # The title is also the prompt over a station. By default it is the text "offer.SOURCE".
    title: Callable[[Scene, int, Offer], str] | None = None
    subtitle: Callable[[Scene, int, Offer], str] | None = None  # by default "about_offer.SOURCE"
    card: Callable[[Scene, int, Offer, Option], Card] | None = None
    icon: str = "chest"  # on the badge of a queued offer


LOOKS: Final[dict[str, Look]] = {
    "stall": Look(town.stall_title, town.stall_line, town.ware_card),
    "plot": Look(town.plot_title, town.plot_line, town.plot_card),
    "board": Look(card=town.quest_card),
    "bell": Look(card=orders.card),
    "raid_call": Look(subtitle=orders.call_line, card=orders.card, icon="bell"),
    "find": Look(card=loot_cards.find_card, icon="kind_artefact"),
    "special": Look(signs.title_of, signs.subtitle_of),
    "talent": Look(talent_cards.title, talent_cards.subtitle, talent_cards.card, "xp"),
    "reward": Look(icon="trophy"),
}


def look_of(offer: Offer) -> Look:
    return LOOKS.get(offer.source) or Look()


def title_of(scene: Scene, player: int, offer: Offer) -> str:
    own = look_of(offer).title
    return own(scene, player, offer) if own else scene.style.tr.name("offer", offer.source)


def subtitle_of(scene: Scene, player: int, offer: Offer) -> str:
    own = look_of(offer).subtitle
    return own(scene, player, offer) if own else scene.style.tr.get(f"about_offer.{offer.source}")


def card_of(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    own = look_of(offer).card
    return own(scene, player, offer, option) if own else cards.card_of(scene, player, option)
