"""The three in-game menus under a pad and under the mouse, locally and as a guest."""

from contextlib import ExitStack

import pygame
import pytest
from support import input_scripts, online_tour
from support.couch import quick_start
from support.menus import BAG, stock

from riftrune.modes.survival.rules.builds.offers import Pick
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.online.messages import PlayerPrefs
from riftrune.screens.play import PlayScreen
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, A, B, X
from riftrune.sim.commands import Close
from riftrune.sim.fighter.crafting import Craft, TakeWeapon

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("device", ["pad", "mouse"])]


class Seat:
    """A player at this screen. `world` is the one that counts: online, the host's."""

    def __init__(self, couch, mode, device, world):
        self.couch, self.is_pad, self.world = couch, device == "pad", world
        self.player = couch.game.top.people[-1]  # the keyboard joins after the pad
        self.menus = couch.game.top.menus[self.player]
        self.wait_for(lambda: world.mode.state.phase != "countdown")
        stock(world, mode)  # a guest gets that by a resync
        couch.tick(120)

    def wait_for(self, condition):
        self.couch.play(input_scripts.wait_for(condition))

    def hold_x(self):
        if self.is_pad:
            self.couch.play(input_scripts.hold(X, 40))
        else:
            self.couch.send(pygame.KEYDOWN, scancode=pygame.KSCAN_U)
            self.couch.tick(40)
            self.couch.send(pygame.KEYUP, scancode=pygame.KSCAN_U)
        self.couch.tick(2)

    def do(self, presses, command, is_clicked=True):
        if self.is_pad:
            self.couch.tap(*presses)
        elif is_clicked:
            self.couch.click(self.couch.menu_spot(self.player, command))
        else:
            self.couch.send(pygame.MOUSEMOTION, pos=self.couch.menu_spot(self.player, command))
        self.couch.tick(15)


@pytest.fixture(params=["local", "guest"])
def seat_in(request, couch, device, cleanup):
    def start(mode):
        if request.param == "local":
            quick_start(couch.game, mode, ["beginner"] * (mode == "arena"), 1)
            couch.play(input_scripts.wait_for(lambda: isinstance(couch.game.top, PlayScreen)))
            return Seat(couch, mode, device, couch.game.top.world)
        hosting = cleanup.enter_context(online_tour.host_nearby(couch, mode=mode))
        friend = online_tour.Friend(hosting, [PlayerPrefs("Bo", ready=True)])
        friend.new_player = lambda seat: lambda world: 0
        couch.companions.append(friend)
        couch.choose("main.online", "online.address.label")
        online_tour.spell_out(couch, str(hosting.address))
        couch.wait_for("OnlineLobby")
        couch.play(input_scripts.wait_for(lambda: couch.game.top.guest.lobby))
        for _ in range(2 * (device == "mouse")):
            couch.key("RETURN")
        couch.tap(B)
        couch.play(input_scripts.wait_for(lambda: isinstance(couch.game.top, PlayScreen), 600))
        return Seat(couch, mode, device, hosting.host.match.session.world)

    return start


@pytest.fixture
def cleanup(couch):
    with ExitStack() as stack:
        yield stack


def test_crafting(seat_in):
    seat = seat_in("arena")
    fighter = seat.world.state.fighters[seat.player]
    seat.hold_x()
    seat.do((RIGHT, RIGHT, B), TakeWeapon(2))
    seat.couch.tick(20)  # or it would be the second half of a double click
    seat.do((B,), Craft(2))
    assert (fighter.weapon, seat.menus.weapon, fighter.nodes) == ("cannon", "cannon", {"cannon": 1})
    seat.do((A,), Close())
    assert (fighter.is_crafting, fighter.dodge_cooldown) == (False, 0)


def test_picking_a_card(seat_in):
    seat = seat_in("survival")
    survivor = seat.world.mode.state.survivors[seat.player]
    boon = survivor.offer[0]
    seat.do((LEFT,), Pick(0), is_clicked=False)
    assert seat.menus.card_of(survivor) == 0
    seat.do((B,), Pick(0))
    assert (survivor.offer, survivor.boons[boon.id]) == ([], boon.rank)


def test_reading_a_scroll_and_equipping(seat_in):
    seat = seat_in("tavern")
    hero = seat.world.mode.state.party.heroes[seat.player]
    seat.hold_x()
    seat.do((DOWN, B), BagCursor(1, 0))
    assert seat.menus.cursor == BagCursor(scroll=0)
    seat.do((DOWN, LEFT, B), BagCursor(1, len(BAG) - 1))
    seat.do((LEFT, B), BagCursor(1, len(BAG) - 2))
    assert (hero.worn[0].id, hero.worn[0].upgrades) == ("greataxe", 1)
