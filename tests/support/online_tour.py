"""A walk through the online screens with one pad, as a host and as a guest, on loopback."""

from contextlib import closing, contextmanager
from hashlib import sha256
from unittest.mock import patch

from support import input_scripts
from support.relay import LOOPBACK

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.addresses import Address
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import MemoryLink
from riftrune.match.mode_specs import MODE_SPECS, mode_spec_of
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.online.guest import Guest
from riftrune.online.host import Host
from riftrune.online.listen_server import UdpServer
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import PlayerPrefs
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, RIGHT, START, UP, A, B, R, Y
from riftrune.sim.units import FPS

LONG_NAME = "W[b]{0}WWWWWWWWW"


class Friend:
    """A guest inside the host's process. A bot plays for them."""

    def __init__(self, hosting, prefs, name="", is_remote=False, identity=None):
        """Friends whose first players have the same name have the same key, day after day."""

        def connect():
            link = MemoryLink()
            link.other.is_local, link.other.address = not is_remote, "203.0.113.200"
            hosting.host.accept(link.other)
            return link

        self.prefs = prefs
        identity = identity or Identity(
            sha256((prefs[0].name if prefs else name).encode()).digest()
        )
        self.guest = Guest(built_in_catalog(), connect, lambda mode: self.prefs, name, "", identity)
        self.new_player = lambda seat: mode_spec_of(self._known.setup).new_bot(seat, "master", 1)
        self._known = None

    def __call__(self):
        self.guest.tick()
        if (match := self.guest.match) is not self._known:
            self._known = match
            match.players = {seat: self.new_player(seat) for seat in match.own_seats}


@contextmanager
def host_nearby(couch, password="", mode="arena", catalog=None):
    """A host on a real port."""
    host = Host(catalog or built_in_catalog(), HostOptions(MODE_SPECS[mode].online_rules), password)
    with closing(UdpServer(host, Address(LOOPBACK, 0), "Nearby", maps_port=False)) as hosting:
        couch.companions = [hosting.tick]
        yield hosting
        couch.companions = []


def spell_out(couch, text):
    """Pick each character on the screen's keyboard, then finish."""
    couch.play(input_scripts.spell(couch.game, text))
    couch.tap(START)


def wait_for_question(couch):
    couch.wait_for("QuestionScreen")
    couch.tick(INPUT_LOCKOUT_TICKS // 2)


@contextmanager
def won_soon(world, team):
    """In every world of this process, an Arena match is decided on the same tick."""
    last_tick = world.state.tick + 2 * FPS

    def judge(goal, world, state):
        return (team, False) if world.state.tick >= last_tick else None

    with (
        patch.object(type(world.mode.goal), "judge", judge),
        patch.object(ArenaSetup, "rounds_to_win", 1),
    ):
        yield


def as_host(couch):
    game = couch.game
    couch.choose("main.online")
    yield "online_join"
    couch.tap(R, R)
    yield "online_you"
    couch.tap(B)
    yield "entry"
    spell_out(couch, "ada")
    couch.tap(R, R)
    yield "online_host"
    couch.choose("online.start.label")
    couch.tick(10)
    yield "online_lobby_alone"
    lobby = game.top
    hosting = lobby.online.hosting
    hosting.host.options.seed = 4
    friend = Friend(
        hosting, [PlayerPrefs(LONG_NAME, "claw", ("title.smith", "skin.lava_red"), True)]
    )
    watcher = Friend(hosting, [], LONG_NAME, is_remote=True, identity=Identity())
    couch.companions = [friend, watcher]
    wait_for_question(couch)
    yield "online_knock"
    couch.tap(DOWN, B)
    couch.tap(DOWN, DOWN, RIGHT, UP, UP)
    couch.tick(10)
    yield "online_lobby"
    couch.tap(Y, UP, B)
    yield "online_people"
    couch.tap(B, A)
    assert watcher.guest.ending.reason == "kicked"
    couch.tap(B)
    couch.wait_for("MatchScreen")
    play = game.top
    couch.tick(200)
    couch.tap(START)
    yield "online_pause"
    couch.choose("online.show_overlay")
    couch.tap(A)
    couch.companions = []
    couch.tick(60)
    yield "online_match"
    couch.companions = [friend]
    friend.prefs = [PlayerPrefs()]
    with won_soon(play.world, team=1):
        couch.play(input_scripts.wait_for(lambda: game.top is not play))
    input_scripts.dismiss_toasts(game)
    couch.tick(70)
    yield "online_score"
    couch.tap(RIGHT, RIGHT, B)
    couch.tick(2)
    assert (couch.screen, friend.guest.ending.reason) == ("MainMenu", "host_left")
    couch.companions = []


def as_guest(couch):
    game = couch.game
    with host_nearby(couch, password="1a") as hosting:
        couch.companions.append(Friend(hosting, [PlayerPrefs("Bo")]))
        hosting.host.authenticator.lets_strangers_knock = True
        game.home.contacts.remember(str(hosting.address), Identity().fingerprint)
        couch.choose("main.online", "online.address.label")
        couch.tap(START)
        yield "entry_complaint"
        spell_out(couch, str(hosting.address))
        wait_for_question(couch)
        yield "online_host_key"
        couch.tap(DOWN, B)
        couch.play(input_scripts.wait_for(lambda: game.top.guest.is_knocking))
        yield "online_knocking"
        couch.tap(B)
        spell_out(couch, "1a")
        couch.play(
            input_scripts.wait_for(lambda: couch.screen == "OnlineLobby" and game.top.guest.lobby)
        )
        couch.tick(10)
        yield "online_guest_lobby"
        hosting.host.close()
        couch.wait_for("MessageScreen")
    yield "online_message"
    couch.tick(40)
    couch.tap(B)
    yield "online_recent"
    couch.tap(A)
