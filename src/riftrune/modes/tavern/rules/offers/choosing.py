"""Opens an offer on a tap of X, and carries out the choice."""

from collections.abc import Sequence
from typing import Final
from zlib import crc32

from riftrune.modes.tavern.rules.heroes import menus
from riftrune.modes.tavern.rules.heroes.state import (
    BagMenu,
    MenuMoved,
    MenuToggled,
    Offer,
    Refused,
    Station,
    party_of,
)
from riftrune.modes.tavern.rules.offers.options import Chose, Option
from riftrune.modes.tavern.rules.offers.sources import SOURCES
from riftrune.sim import buttons, spatial
from riftrune.sim.commands import Close, Command, Cursor, Index
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import length
from riftrune.sim.rows import ALIVE, HUNTING, NOBODY, OWN_TRAITS
from riftrune.sim.units import TILE
from riftrune.sim.world import World

STATION_REACH: Final = 7 * TILE // 4
FIGHT_GAP: Final = 6 * TILE  # with an enemy this near, X is the special attack
STATION_FIGHT_GAP: Final = 3 * TILE  # the same beside a station
_MOST_LOOKED_AT: Final = 6  # of the nearest enemies


class OfferCursor(Cursor, tag=40, frozen=True):
    option: Index = 0


class Choose(Command, tag=41, frozen=True):
    """Online the list may have changed since it was seen, so `stamp` says which card was meant."""

    option: Index
    stamp: Index


def stamp_of(offer: Offer, option: Option) -> int:
    item = option.item and (option.item.id, option.item.upgrades, option.item.rune)
    seen = offer.source, offer.ref, offer.key, option.id, option.ref, item, option.price
    return crc32(ascii(seen).encode()) & 0xFFFF


def options_of(world: World, player: int, offer: Offer) -> Sequence[Option]:
    return SOURCES[offer.source].options(world, player, offer)


def station_beside(world: World, player: int) -> Station | None:
    body, nearest, least = world.bodies.at[player], None, STATION_REACH + 1
    for station in party_of(world).stations:
        x, y = station.at[0] - body.x, station.at[1] - body.y
        if abs(x) < least and abs(y) < least and (gap := length(x, y)) < least:
            nearest, least = station, gap
    return nearest


def menu_for_tap(world: World, player: int) -> BagMenu | None:
    """What a tap of X would open now: the station beside the hero, or else their first offer."""
    if (station := station_beside(world, player)) and options_of(world, player, station.offer):
        is_free = not _is_fighting(world, player, STATION_FIGHT_GAP)
        return BagMenu(offer=station.offer, station=station) if is_free else None
    waiting = party_of(world).heroes[player].offers
    is_free = bool(waiting) and not _is_fighting(world, player, FIGHT_GAP)
    return BagMenu(offer=waiting[0]) if is_free else None


def read_buttons(world: World, inputs: Sequence[int]) -> None:
    """Runs before the heroes' own controls, which an open menu keeps the buttons from."""
    for fighter, hero in zip(world.state.fighters, party_of(world).heroes, strict=True):
        player = fighter.index
        if hero.menu:
            if hero.menu.offer and world.commands and _is_up(world, player):
                hero.menu.bits = inputs[player]
                _work(world, player, hero.menu, hero.menu.offer)
        elif fighter.input_state.special_frames and not inputs[player] & buttons.X:
            _open(world, player)


def _open(world: World, player: int) -> None:
    if _is_up(world, player) and (menu := menu_for_tap(world, player)):
        fighter = world.state.fighters[player]
        fighter.input_state, fighter.request = fighter.input_state.cleared(), None
        party_of(world).heroes[player].menu = menu
        world.emit(MenuToggled(player, is_open=True))
        _drop_empty_offers(world, player)


def _is_up(world: World, player: int) -> bool:
    return world.bodies.at[player].traits & OWN_TRAITS == ALIVE


def _is_fighting(world: World, player: int, gap: int) -> bool:
    """Whether an enemy is awake, near and in sight. A portal is none."""
    body = world.bodies.at[player]
    for row in spatial.nearest_enemies(world, (body.x, body.y), gap, body.team, _MOST_LOOKED_AT):
        enemy = world.bodies.at[row]
        is_thing = enemy.kind != NOBODY and world.catalog.creatures[enemy.kind].is_structure
        # One that is blinded for a moment is unaware, but the fight goes on.
        is_alert = world.ai_rows.at[row].behaviour == HUNTING or not ai_states.is_unaware(
            world, row
        )
        if is_alert and not is_thing and spatial.can_see(world, body, enemy):
            return True
    return False


def _work(world: World, player: int, menu: BagMenu, offer: Offer) -> None:
    match world.command_of(player, Close, Choose):
        case Close():
            menus.close(world, player)
        case Choose(number, stamp):
            options = options_of(world, player, offer)
            if number >= len(options) or stamp_of(offer, options[number]) != stamp:
                world.emit(Refused(player, "changed"))
            elif options[number].refusal:
                world.emit(Refused(player, options[number].refusal))
            else:
                _take(world, player, menu, offer, options[number])
        case None if world.command_of(player, OfferCursor):
            world.emit(MenuMoved(player))


def _take(world: World, player: int, menu: BagMenu, offer: Offer, option: Option) -> None:
    hero, source = party_of(world).heroes[player], SOURCES[offer.source]
    if not menu.station and offer in hero.offers:
        hero.offers.remove(offer)
    world.emit(Chose(player, offer.source, option.id, option.price))
    following = source.take(world, player, offer, option)
    if menu.station:
        following = following or (menu.station.offer if source.stays_open else None)
        has_more = following and options_of(world, player, following)
    else:
        hero.offers[:0] = filter(None, [following])
        has_more = following = hero.offers[0] if hero.offers else None
    if has_more and hero.menu is menu:
        menu.offer, menu.choices = following, menu.choices + 1
        _drop_empty_offers(world, player)
    else:
        menus.close(world, player)


def _drop_empty_offers(world: World, player: int) -> None:
    """A queued offer with nothing left to choose would block those behind it."""
    hero = party_of(world).heroes[player]
    if hero.menu and not hero.menu.station:
        while hero.offers and not options_of(world, player, hero.offers[0]):
            del hero.offers[0]
        if hero.offers:
            hero.menu.offer = hero.offers[0]
        else:
            menus.close(world, player)
