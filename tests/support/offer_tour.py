"""A walk through the Tavern's offer panel with one pad."""

from riftrune.modes.tavern.offer_input import DEALING_FRAMES
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, party_of
from riftrune.modes.tavern.rules.offers import posting
from riftrune.sim.buttons import RIGHT, B, X
from riftrune.sim.units import FPS


def offers(couch, world):
    """The first hero stands at no station. They pass up a cursed find, and take a reward."""
    hero = party_of(world).heroes[0]
    loot.give(world, 0, Item("hollow_crown"))
    posting.queue(world, 0, Offer("reward", items=[Item("club"), Item("thunder_mail")]))
    couch.tap(X)
    couch.tick(DEALING_FRAMES)
    yield "offer_find"
    couch.tap(RIGHT, B)
    couch.tick(FPS * 2 // 3)
    yield "offer_reward"
    couch.tap(RIGHT, B)
    assert hero.worn[2].id == "thunder_mail" and not (hero.offers or hero.worn[-1])
