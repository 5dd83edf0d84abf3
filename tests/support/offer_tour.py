"""A walk through the Tavern's offer panel with one pad."""

from riftrune.modes.tavern.offer_input import DEALING_FRAMES
from riftrune.modes.tavern.rules.assaults import orders, raids
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import Item, Offer, party_of
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.state import state_of
from riftrune.sim.buttons import RIGHT, A, B, X
from riftrune.sim.combat import health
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


def orders_for_bots(couch, world):
    """The first hero rings the bell, and is then asked who should meet a raid."""
    state, hero = state_of(world), world.bodies.at[0]
    start, bell = (hero.x, hero.y), next(o for o in state.party.stations if o.kind == orders.BELL)
    health.place(world, hero, bell.at)
    couch.tap(X)
    couch.tick(2 * FPS)
    yield "orders_bell"
    couch.tap(RIGHT, B, A)
    health.place(world, hero, start)
    raids.announce(world, state, state.portals[0])
    couch.tap(X)
    couch.tick(2 * FPS)
    yield "orders_raid"
    couch.tap(RIGHT, B)
    assert [orders.is_guard(state, bot) for bot in (1, 2, 3)] == [False, True, True]
