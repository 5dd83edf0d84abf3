"""The screen of a running match: it reads the players' input, ticks, draws and plays sound."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

import pygame

from riftrune.engine.input.device import KEYBOARD_1, Device
from riftrune.engine.input.menu import Press
from riftrune.engine.inputs import Input
from riftrune.engine.render.colors import fade
from riftrune.engine.render.frame import Frame, Grade, Rect
from riftrune.engine.widgets.menu import Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.toasts import Toast
from riftrune.match.menu_input import MenuInput
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.presentation import palette
from riftrune.presentation.input.hub import InputChange
from riftrune.presentation.input.sticks import aim_along
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.style import Style
from riftrune.presentation.view import view_spec
from riftrune.profile.career import experience
from riftrune.profile.career.eligibility import counts_for_progress
from riftrune.profile.career.goals import has_earned
from riftrune.profile.player_options import PlayerOptions
from riftrune.screens.drivers import Driver
from riftrune.screens.looks import style_of
from riftrune.screens.moves import MovesScreen
from riftrune.screens.pause import PauseScreen
from riftrune.screens.roster import Participant
from riftrune.screens.screen import PlayServices, Screen, Ui
from riftrune.screens.settings.player_options import PlayerOptionsScreen
from riftrune.sim import buttons
from riftrune.sim.commands import Close
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_VEIL: Final = fade(palette.BACKGROUND, 0.82)
_POINTING: Final = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN
_AIM_BITS: Final = buttons.aim_bits(buttons.AIM_STEPS - 1)


class PlayOverlay:
    """What shares a match's screen and input, as the chat does online. This one does nothing."""

    def rows(self) -> list[Row]:
        """For the pause menu."""
        return []

    def press(self, press: Press) -> bool:
        """True keeps it from the match, as with `handle_event`."""
        return False

    def handle_event(self, event: pygame.Event) -> bool:
        return False

    def filter_buttons(self, player: int, bits: int) -> int:
        """Returns those that reach the fighter."""
        return bits

    def tick(self) -> None:
        """Called 60 times a second, under a menu too."""

    def draw(self, painter: Painter) -> None:
        """Draw over the HUD."""


class PlayScreen(Screen[PlayServices]):
    """The base of every match's screen. With no seat taken, one person plays on any device."""

    is_play = True
    dummy_name = ""  # the key of a text that names the second fighter, if that is a dummy

    def __init__(self, services: PlayServices, driver: Driver) -> None:
        super().__init__(services)
        self.driver = driver
        self.world = driver.world
        self.world.keep_history()
        self.people = [player for player, each in enumerate(self.participants) if each.is_here]
        self.menus = self.new_menus()
        self._experience = experience.counts(services.home.progress, self.world.catalog)
        self._is_own_content = counts_for_progress(services.home, self.world.catalog)
        self.style = self.new_style()
        spec = view_spec(self.view_mode)
        self.view = spec.new_view(self.world, self.style, services.record_text)
        self._director = Director(services.speaker, spec.soundtrack, self.people)
        self._owed_ticks = 0.0
        self._styled_for = self._style_inputs()
        self._is_finished = False
        self.overlay = PlayOverlay()
        self.mouse_player: int | None = None  # the player at the keyboard and the mouse
        driver.begin(
            {player: partial(self._read_person, player) for player in self.people},
            [look.name for look in self.style.looks],
            self._witness,
        )

    @property
    def content(self) -> Catalog:
        return self.world.catalog

    @property
    def view_mode(self) -> str:
        """The mode whose view shows the world."""
        return self.driver.mode

    @property
    def participants(self) -> Sequence[Participant]:
        return self.driver.participants

    @property
    def is_mouse_aiming(self) -> bool:
        return self.hub.mouse.aiming and self.mouse_player is not None

    @property
    def is_played_by_hand(self) -> bool:
        """False while the game plays a person's fighter, so that what it does is not theirs."""
        return True

    def earning_players(self, run: str = "") -> Sequence[int]:
        """The local players, or nobody (with a warning) if the match uses a stranger's mods."""
        if counts_for_progress(self.services.home, self.world.catalog, run):
            return self.people
        self.services.warn("notice.strangers_mods")
        return ()

    def announce_unlock(self, title: str, name: str) -> None:
        """It shows once the fight pauses or ends."""
        self.services.toasts.postpone(Toast(title, name, palette.COMBO_ACTIVE, "achievement"))

    def announce_award(self, earned: str) -> None:
        """Of an achievement or a cosmetic, by the id that `goals.award` gives."""
        kind = earned.partition(".")[0]
        name = earned if kind == "achievement" else f"unlock.{earned}"
        self.announce_unlock(self.tr(f"earned.{kind}"), self.tr(name))

    def observe(self, world: World, events: Sequence[Event]) -> None:
        """Called after each confirmed tick. Online, that `world` is behind the one shown."""

    def finish(self) -> None:
        """Called once, when the match is over."""

    def rescue(self) -> None:
        """Called before `close` after a crash, which may have left a world half-stepped."""

    def mode_rows(self) -> list[Row]:
        """The mode's own rows in the pause menu, both offline and online."""
        return []

    def exit_rows(self) -> list[Row]:
        """The last rows of the pause menu, offline."""
        return [Row(self.tr("pause.main_menu"), self.router.go_home)]

    def options_row(self, opener: int | None = None) -> Row:
        """The row of a menu that opens the options of the people here, for the seat `opener`."""
        looks = {self.options_seat(player): self.style.looks[player] for player in self.people}

        def show() -> None:
            seat = next(iter(looks)) if opener is None or opener not in looks else opener
            self.router.push(PlayerOptionsScreen(self.services, looks, seat))

        return Row(self.tr("player_options.title"), show, hint=self.tr("player_options.hint"))

    def pause_exit_rows(self) -> list[Row]:
        return [*self.overlay.rows(), *(self.driver.exit_rows() or self.exit_rows())]

    def draw_standings(self, painter: Painter, rect: Rect) -> bool:
        """Draw the scores above the move list. Returns whether there are any."""
        return False

    def press(self, press: Press) -> None:
        if self.overlay.press(press):
            return
        if press.action == "start":
            self._interrupt(PauseScreen(self.services, self, press.device))
        elif press.action == "select":
            self.open_moves()

    def open_moves(self) -> None:
        self._interrupt(MovesScreen(self.services, self.services.catalog, self.draw_standings))

    def handle_event(self, event: pygame.Event) -> bool:
        """The mouse points at and clicks on the commands of an open menu."""
        if self.overlay.handle_event(event):
            return True
        if self.mouse_player is None or event.type not in _POINTING:
            return False
        menus, at = self.menus[self.mouse_player], self.services.pointer.to_logical(event.pos)
        if event.type == pygame.MOUSEMOTION:
            menus.hovered = self.view.command_at(menus.player, at)
        elif event.button == pygame.BUTTON_LEFT:
            menus.clicked = self.view.command_at(menus.player, at)
        elif event.button == pygame.BUTTON_RIGHT:
            menus.clicked = Close()
        return False

    def handle_change(self, change: InputChange) -> None:
        lost_own_pad = change.kind == "unplugged" and not self.hub.seating.seated
        if (change.kind == "focus_lost" or lost_own_pad) and not self.driver.is_online:
            self._interrupt(PauseScreen(self.services, self, None))

    def tick(self) -> None:
        if self.hub.seating.orphans:
            self._interrupt(PauseScreen(self.services, self, None))
            self.tick_covered()
            return
        self.pass_time()

    def tick_covered(self) -> None:
        if self.driver.is_online and not self._is_finished:
            self.pass_time()

    def advance(self) -> None:
        """One tick of the world."""
        events = self.driver.advance()
        for player, percent, frames in self.view.observe(self.world, events):
            if player in self.people:
                self.hub.rumble(self.player_device(player), percent, frames)
        self._director.hear(self.world, events, Listener(*self.view.hearing()))
        if self.driver.is_over and not self._is_finished:
            self._is_finished = True
            if self.router.top is not self:
                self.router.go_back_to(self)
            self.finish()

    def close(self) -> None:
        self.hub.mouse.attacks = True
        self.hub.end_match()
        self.driver.close()

    def draw(self, painter: Painter) -> None:
        self.driver.draw(painter)

    def scene(self, between: float) -> Frame:
        self._follow_settings()
        if self.router.top is self or self.router.top.keeps_play_in_view:
            pace, is_aiming = self.view.pace, self.hub.mouse.aiming
            self.view.pointer = self.services.pointer.position if is_aiming else None
            share = min(1, self._owed_ticks + between * pace) if pace else 1
            frame = self.view.frame(self.world, share, hud=self.router.top is self)
            return self.with_overlay(frame)
        frame = self.view.frame(self.world, hud=False)
        frame.grade = Grade(flash=_VEIL, blur=0 if self.services.is_cheap else 1)
        return frame

    def with_overlay(self, frame: Frame) -> Frame:
        if self.router.top is self and frame.overlay is not None:
            scale, seconds = self.services.settings.text_size / 100, self.services.ticks / FPS
            self.overlay.draw(Painter(frame.overlay, scale, seconds, in_play=True))
        return frame

    def device_of(self, seat: int) -> Device:
        return self.hub.seating.seated.get(seat, self.hub.prompted)

    def player_device(self, player: int) -> Device:
        return self.device_of(self.participants[player].device_seat)

    def options_seat(self, player: int) -> int:
        """The seat whose options count for a player here."""
        return self.participants[player].device_seat

    def player_options(self, player: int | None = None) -> PlayerOptions:
        """By default those of the first person here."""
        player = self.people[0] if player is None else player
        return self.services.home.options_of(self.options_seat(player))

    def pass_time(self) -> None:
        """Let 1/60 s pass. In slow motion, that is not always a tick of the world."""
        self._owed_ticks += self.view.pace
        if self._owed_ticks >= 1:
            self._owed_ticks -= 1
            self.advance()
        self.view.pass_time(self.world)
        self.overlay.tick()

    def _witness(self, world: World, inputs: Sequence[Input], events: Sequence[Event]) -> None:
        if events and self._is_own_content and self.is_played_by_hand:
            experience.record(self.services.home.progress, events, self.people)
        self.observe(world, events)

    def _interrupt(self, screen: Screen[Ui]) -> None:
        if self.world.history:
            self.world.history.restart()  # the lab's and the tutorial's menus change the world
        self._director.pause()
        self.speaker.play("panel_open")
        self.services.save_soon()
        self.router.push(screen)

    def _read_person(self, player: int, world: World) -> Input:
        hub, seated = self.hub, self.hub.seating.seated
        own = seated.get(self.participants[player].device_seat)
        devices = [own] if own else [] if seated or player != self.people[0] else hub.devices
        return self.menus[player].read(world, self.read_devices(player, world, devices))

    def read_devices(self, player: int, world: World, devices: Sequence[Device]) -> int:
        hub, bits, options = self.hub, 0, self.player_options(player)
        self.menus[player].assist_spells = options.assist_spells
        is_split = options.steering == "split" and not self.menus[player].is_open(world)
        for device in devices:
            bits |= hub.take(device, is_split and (len(devices) == 1 or device == hub.last_used))
        bits = self.overlay.filter_buttons(player, bits)
        if KEYBOARD_1 in devices:
            self.mouse_player, hub.mouse.attacks = player, not self.menus[player].is_open(world)
        if hub.mouse.aiming and KEYBOARD_1 in devices:
            body, pointer = world.bodies.at[player], self.services.pointer.position
            x, y = self.view.to_screen(player, (body.x, body.y))
            bits = bits & ~_AIM_BITS | aim_along(pointer[0] - x, pointer[1] - y)
        has_momentum = has_earned(self.services.home.progress, "achievement.momentum_master")
        return bits | options.input_bits(has_momentum)

    def _style_inputs(self) -> object:
        devices = [self.player_device(player) for player in self.people]
        home = self.services.home
        bindings = [home.bindings_of(self.hub.seating.profile_of(device)) for device in devices]
        return devices, bindings, self.participants

    def _follow_settings(self) -> None:
        self.view.cheap = self.services.is_cheap
        inputs = self._style_inputs()
        if self.style.settings is not self.services.settings or inputs != self._styled_for:
            self.style, self._styled_for = self.new_style(), inputs
            self.view.restyle(self.style)

    def new_style(self) -> Style:
        def label(seat: int) -> Callable[[int], str]:
            return lambda button: self.hub.prompts.button(self.device_of(seat), button)

        style = style_of(self.services, self.participants, label)
        style = replace(style, menus=self.menus, experience=self._experience)
        if not self.dummy_name:
            return style
        pupil, dummy = style.looks
        return replace(style, looks=(pupil, replace(dummy, name=self.tr(self.dummy_name))))

    def new_menus(self) -> Mapping[int, MenuInput]:
        new_menu_input = MODE_SPECS[self.driver.mode].new_menu_input
        return {player: new_menu_input(player) for player in self.people}

    def key_name(self, button: str) -> str:
        """What the first local player's device calls a button, for a [button] in a sentence."""
        return self.style.looks[self.people[0]].label(buttons.BY_NAME[button])
