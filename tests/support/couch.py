"""The whole game without a window, with virtual pads plugged into SDL."""

import os
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import pygame
from support import input_scripts, lockstep
from support.mock_relays import mock_relays
from support.virtual_pad import GENERIC, VirtualPad

from riftrune.app.game import Game
from riftrune.engine.audio.commands import Play
from riftrune.engine.audio.system import AudioSystem
from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.engine.transport import addresses
from riftrune.modes.arena.presets import RuleSet
from riftrune.modes.arena.screens.rule_choices import RuleChoices
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.profile.home import Home
from riftrune.screens.screens_spec import QuickStart, screens_spec, screens_specs
from riftrune.sim.buttons import B

LOOPBACK = "127.0.0.1"


class SoundLog(AudioSystem):
    """Remembers what it is told, and opens no device."""

    def __init__(self):
        super().__init__(SOUND_BANK)
        self.commands = []

    def send(self, command):
        self.commands.append(command)

    @property
    def sounds(self):
        return [command.name for command in self.commands if isinstance(command, Play)]


class Couch:
    def __init__(self, folder, cleanup, record_text, steam):
        self.folder = folder
        list(screens_specs())  # as the preloader does, for the modes' cards in the main menu
        home = Home(folder)
        home.contacts.change(bind=LOOPBACK, port=0)
        self.game = Game(home, SoundLog(), record_text, steam)
        self.visited = set()
        self.companions = []  # called on each tick
        self._cleanup = cleanup
        self.pad = self.plug()

    @property
    def screen(self):
        return type(self.game.top).__name__

    def plug(self, model=GENERIC):
        pad = self._cleanup.enter_context(VirtualPad(model))
        self.tick()
        return pad

    def tick(self, ticks=1):
        for _ in range(ticks):
            for event in pygame.event.get():
                self.game.handle(event)
            for companion in self.companions:
                companion()
            lockstep.deliver()
            if self.screen == "ConnectingScreen":
                lockstep.finish_name_lookups()
            self.game.tick()
            if self.screen not in self.visited or self.game.services.ticks % 30 == 0:
                self.game.frame()
            self.visited.add(self.screen)

    def play(self, moves, pad=None):
        pad = pad or self.pad
        for bits in moves:
            pad.hold(bits)
            self.tick()
        pad.hold(0)

    def tap(self, *presses, pad=None):
        self.play(input_scripts.tap(*presses), pad)

    def choose(self, *keys):
        for key in keys:
            self.play(input_scripts.choose(self.game, key))

    def wait_for(self, screen):
        self.play(input_scripts.wait_for(lambda: self.screen == screen))

    def use_classic(self):
        use_classic(self.game)

    def start_match(self, *other_pads):
        """From the main menu to the first tick of combat of a Classic match."""
        self.use_classic()
        self.choose("main.arena")
        for pad in (self.pad, *other_pads) * 2:
            self.tap(B, pad=pad)
        self.wait_for("MatchScreen")
        world = self.game.top.world
        self.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
        return world

    def send(self, event_type, **attributes):
        self.game.handle(pygame.Event(event_type, attributes))
        self.tick()

    def key(self, name):
        scancode = getattr(pygame, f"KSCAN_{name}")
        self.send(pygame.KEYDOWN, scancode=scancode)
        self.send(pygame.KEYUP, scancode=scancode)

    def text_boxes(self):
        self.game.top.age = max(self.game.top.age, 60)
        return self.game.frame().overlay.text_boxes

    def texts(self):
        return " ".join(box.text for box in self.text_boxes())

    def click(self, position, button=pygame.BUTTON_LEFT):
        self.game.frame()
        self.send(pygame.MOUSEMOTION, pos=position)
        self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def menu_spot(self, player, command):
        """The topmost point of the open menu where a click means this command."""
        self.game.frame()
        view = self.game.top.view
        points = ((x, y) for y in range(0, HEIGHT, 8) for x in range(0, WIDTH, 8))
        return next(at for at in points if view.command_at(player, at) == command)

    def click_text(self, text):
        box = next(box for box in self.text_boxes() if box.text.startswith(text))
        self.click(((box.left + box.right) / 2, (box.top + box.bottom) / 2))


def use_classic(game):
    RuleChoices(game.services).choose(RuleSet())


def quick_start(game, mode, *options, **named_options):
    """As `riftrune play` starts a mode."""
    screens_spec(mode).quick_start(game.services, QuickStart(*options, **named_options))


def _only_loopback(address):
    """Whatever a test types, by mashing too, it reaches no other machine."""
    if address.host != LOOPBACK:
        raise addresses.NetworkError("unknown", "unknown_name", host=address.host)
    return address


@contextmanager
def couch_in(folder, record_text=True, steam=None):
    """Start the game with its files in `folder`, and end it as the player would."""
    with ExitStack() as cleanup:
        cleanup.enter_context(patch.dict(os.environ, SDL_VIDEODRIVER="dummy", LC_ALL="en_US.UTF-8"))
        cleanup.enter_context(patch.object(addresses, "resolve", _only_loopback))
        cleanup.enter_context(lockstep.ports_in_lockstep())
        relays = cleanup.enter_context(mock_relays())
        pygame.display.quit()
        pygame.display.init()
        cleanup.callback(pygame.display.quit)
        pads = ExitStack()
        couch = Couch(folder, pads, record_text, steam)
        couch.relays = relays
        cleanup.callback(couch.game.close)
        cleanup.enter_context(pads)
        yield couch
