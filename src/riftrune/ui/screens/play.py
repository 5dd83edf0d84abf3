"""What a match and the tutorial share: a running world that is seen, heard and felt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from riftrune.audio.arena_conductor import conduct
from riftrune.audio.director import Director, Listener
from riftrune.bots.pilot import Bot
from riftrune.career.goals import has_earned
from riftrune.devices.device import KEYBOARD_1, Device
from riftrune.devices.hub import Change
from riftrune.devices.menu import Press
from riftrune.devices.sticks import aim_along
from riftrune.match.session import Player, Session
from riftrune.sim import buttons
from riftrune.sim.events import Event
from riftrune.sim.world import World
from riftrune.ui.game import Game
from riftrune.ui.looks import style_of
from riftrune.ui.roster import Contender
from riftrune.ui.screen import Screen
from riftrune.ui.screens.moves import MovesScreen
from riftrune.ui.screens.pause import PauseScreen
from riftrune.ui.widgets.rows import Row
from riftrune.view import palette
from riftrune.view.gl.frame import Frame, Grade
from riftrune.view.match_view import MatchView
from riftrune.view.style import Style

_VEIL: Final = palette.fade(palette.BACKGROUND, 0.82)
_AIM_BITS: Final = buttons.aim_bits(buttons.AIM_STEPS - 1)


class PlayScreen(Screen):
    """If nobody has taken a seat, the one person plays on whichever device they pick up."""

    is_play = True

    def __init__(self, game: Game, world: World, contenders: Sequence[Contender], seed: int):
        super().__init__(game)
        self.world = world
        self.contenders = contenders
        self.people = [player for player, each in enumerate(contenders) if not each.bot]
        self.style = self.new_style()
        self.view = MatchView(world, self.style, game.record_text)
        players: list[Player] = [
            Bot(player, each.bot, seed) if each.bot else partial(self._read_person, player)
            for player, each in enumerate(contenders)
        ]
        self._session = Session(world, players)
        self._director = Director(game.speaker, conduct, self.people)
        self._owed_ticks = 0.0
        self._devices_shown = self._devices()

    def observe(self, events: Sequence[Event]) -> None:
        """Called after each tick of the world."""

    def ways_out(self) -> list[Row]:
        """The last rows of the pause menu."""
        raise NotImplementedError

    def press(self, press: Press) -> None:
        if press.action == "start":
            self._interrupt(PauseScreen(self.game, self, press.device))
        elif press.action == "select":
            self._interrupt(MovesScreen(self.game, self))

    def notice(self, change: Change) -> None:
        lost_own_pad = change.kind == "unplugged" and not self.game.hub.seating.seated
        if change.kind == "focus_lost" or lost_own_pad:
            self._interrupt(PauseScreen(self.game, self, None))

    def tick(self) -> None:
        if self.game.hub.seating.orphans:
            self._interrupt(PauseScreen(self.game, self, None))
            return
        self._owed_ticks += self.view.pace
        if self._owed_ticks >= 1:
            self._owed_ticks -= 1
            self.advance()
        self.view.pass_time(self.world)

    def advance(self) -> None:
        """One tick of the world."""
        events = self._session.tick()
        for player, percent, frames in self.view.observe(self.world, events):
            if player in self.people:
                self.game.hub.rumble(self.device_of(self.contenders[player].seat), percent, frames)
        self._director.hear(self.world, events, Listener(*self.view.hearing()))
        self.observe(events)

    def scene(self, between: float) -> Frame:
        self._follow_settings()
        if self.game.top is self:
            pace = self.view.pace
            return self.view.frame(
                self.world, min(1, self._owed_ticks + between * pace) if pace else 1
            )
        frame = self.view.frame(self.world, hud=False)
        frame.grade = Grade(flash=_VEIL, blur=0 if self.game.is_cheap else 1)
        return frame

    def device_of(self, seat: int) -> Device:
        return self.game.hub.seating.seated.get(seat, self.game.hub.last_used)

    def _interrupt(self, screen: Screen) -> None:
        self._director.pause()
        self.game.speaker.play("panel_open")
        self.game.save_soon()
        self.game.push(screen)

    def _read_person(self, player: int, world: World) -> int:
        hub, seated = self.game.hub, self.game.hub.seating.seated
        devices = [seated[self.contenders[player].seat]] if seated else hub.devices
        bits = 0
        for device in devices:
            bits |= hub.take(device)
        if hub.mouse.aiming and KEYBOARD_1 in devices:
            body, pointer = world.bodies.at[player], self.game.pointer.position
            x, y = self.view.to_screen(player, (body.x, body.y))
            bits = bits & ~_AIM_BITS | aim_along(pointer[0] - x, pointer[1] - y)
        return bits | self._options()

    def _options(self) -> int:
        settings, progress = self.game.settings, self.game.home.progress
        momentum = settings.momentum and has_earned(progress, "achievement.momentum_master")
        return (
            buttons.COMBO_ASSIST * settings.combo_assist
            | buttons.MIRROR_MOTIONS * settings.mirror_motions
            | buttons.NO_SWITCH_IN_MODE * (not settings.switch_in_mode)
            | buttons.AUTO_LOCK * settings.auto_lock
            | buttons.MOMENTUM * momentum
        )

    def _devices(self) -> object:
        seats = (self.contenders[player].seat for player in self.people)
        return [self.device_of(seat) for seat in seats], self.game.home.controls

    def _follow_settings(self) -> None:
        self.view.cheap = self.game.is_cheap
        devices = self._devices()
        if self.style.settings is not self.game.settings or devices != self._devices_shown:
            self.style, self._devices_shown = self.new_style(), devices
            self.view.restyle(self.style)

    def new_style(self) -> Style:
        def label(seat: int) -> Callable[[int], str]:
            return lambda button: self.game.hub.label(self.device_of(seat), button)

        return style_of(self.game, self.contenders, label)
