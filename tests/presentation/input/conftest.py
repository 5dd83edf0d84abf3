from contextlib import ExitStack

import pygame
import pytest
from support.virtual_pad import GENERIC, VirtualPad

from riftrune.presentation.input.hub import InputHub
from riftrune.profile.home import Home


class Desk:
    """A hub with its event loop, and hands on the keyboard."""

    def __init__(self, folder, cleanup):
        self.home = Home(folder)
        self.hub = InputHub(self.home)
        self._cleanup = cleanup
        cleanup.callback(self.hub.close)

    def pump(self):
        return [change for event in pygame.event.get() for change in self.hub.handle(event)]

    def bits(self, device):
        self.pump()
        return self.hub.take(device)

    def ticks(self, device, count):
        return [self.bits(device) for _ in range(count)]

    def presses(self):
        self.pump()
        return [(press.device, press.action) for press in self.hub.menu_presses()]

    def actions(self):
        return [action for _, action in self.presses()]

    def new_pad(self, model=GENERIC, **options):
        return self._cleanup.enter_context(VirtualPad(model, **options))

    def plug(self, model=GENERIC, **options):
        pad = self.new_pad(model, **options)
        (change,) = self.pump()
        return pad, change.device

    def send(self, event_type, **attributes):
        return self.hub.handle(pygame.Event(event_type, attributes))

    def down(self, key):
        return self.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"))

    def up(self, key):
        return self.send(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))

    def tap(self, *keys):
        return [change for key in keys for change in self.down(key) + self.up(key)]


@pytest.fixture
def video_env():
    return {"SDL_VIDEODRIVER": "dummy"}


@pytest.fixture
def desk(tmp_path, monkeypatch, video_env):
    """In the menus."""
    for name, value in video_env.items():
        monkeypatch.setenv(name, value)
    pygame.display.quit()
    pygame.display.init()
    with ExitStack() as cleanup:
        cleanup.callback(pygame.display.quit)
        yield Desk(tmp_path, cleanup)


@pytest.fixture
def play(desk):
    """In a match."""
    desk.hub.set_playing(True)
    return desk
