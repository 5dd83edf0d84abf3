"""Plays a replay through its mode's view and sound, for the viewer and the video export."""

from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.render.frame import Frame
from riftrune.engine.text.translator import Translator
from riftrune.presentation.close_up import CloseUp
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.style import Look, Style, identities
from riftrune.presentation.view import View, view_spec
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.replay.playback import Playback
from riftrune.replay.track.schema import catalog_for
from riftrune.screens.replays.floor_cache import FloorCache

# A seek plays so many frames unheard, or all sparks and trails would be missing.
RUN_UP_FRAMES: Final = 20
_HURRIED_FRAMES: Final = 12  # in each tick, while the match stood still


class ReplayPresenter:
    """Each method raises BadReplayError if it meets damage."""

    def __init__(
        self, replay: Replay, settings: Settings, tr: Translator, speaker: Speaker
    ) -> None:
        self.replay = replay
        self._speaker = speaker
        self.catalog = catalog_for(replay.schema)
        people = replay.header.people
        players = enumerate(zip(replay.names, identities(settings), strict=False))
        looks = tuple(Look(*player, is_person=seat in people) for seat, player in players)
        tr = tr.with_source(self.catalog)
        self._view_spec = view_spec(replay.schema.mode)
        self.director = Director(speaker, self._view_spec.soundtrack, people)
        self._owed_frames = 0.0
        self._floor_cache = FloorCache()
        with replay.errors_as_damage():
            self.playback = Playback(replay, self.catalog)
            if len(self.playback.inputs) != len(replay.names):
                raise ValueError("the names do not match the players")
            self._people = [seat for seat in range(len(replay.names)) if seat in people]
            self.playback.seek_with_cursors(0, self._people)
            self.style = Style(settings, tr, looks, menus=self.playback.menus)
            self.view, self._close_up = self._new_view(), self._new_close_up()

    @property
    def is_at_end(self) -> bool:
        return self.playback.position == self.playback.frames

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.playback.frames)
        with self.replay.errors_as_damage():
            self.playback.seek_with_cursors(position - RUN_UP_FRAMES, self._people)
            self.view, self._owed_frames = self._new_view(), 0.0
            self._close_up = self._new_close_up()
        while self.playback.position < position:
            self.step(is_heard=False)

    def step(self, is_heard: bool = True) -> None:
        """Advance by one frame of the match."""
        with self.replay.errors_as_damage():
            self._advance(is_heard)
            self._move_cameras()

    def pass_time(self, is_heard: bool = True) -> None:
        """Advance by 1/60 s, with the freezes and the slow motion that the players saw."""
        with self.replay.errors_as_damage():
            self._owed_frames += self._pace
            if self._owed_frames >= 1:
                self._owed_frames -= 1
                self._advance(is_heard)
            for _ in range(_HURRIED_FRAMES):
                if self._view_spec.stands_still(self.playback.world):
                    self._advance(is_heard)
            self._move_cameras()

    def frame(self, between: float | None = None, hud: bool = True) -> Frame:
        """`between` runs from the last `pass_time` to the next. Without it, time stands still."""
        with self.replay.errors_as_damage():
            pace, share = self._pace, 1.0
            if between is not None and pace and not self.is_at_end:
                share = min(1, self._owed_frames + between * pace)
            world, position = self.playback.world, self.playback.position
            if self._close_up:
                frame = self._close_up.frame(self.view, world, position, share, hud)
            else:
                frame = self.view.frame(world, share, hud)
            return self._floor_cache.reuse_in(frame)

    @property
    def _pace(self) -> float:
        return self._close_up.pace(self.playback.position) if self._close_up else self.view.pace

    def _move_cameras(self) -> None:
        self.view.pass_time(self.playback.world)
        if self._close_up:
            self._close_up.pass_time(self.view, self.playback.world, self.playback.position)

    def _advance(self, is_heard: bool) -> None:
        if self.is_at_end:
            return
        events, world = self.playback.advance(), self.playback.world
        if self.playback.has_jumped:
            self.view = self._new_view()
        self.view.observe(world, events)
        if is_heard and self._close_up:
            self._close_up.hear(self.director, self.view, world, events, self.playback.position)
        elif is_heard:
            self.director.hear(world, events, Listener(*self.view.hearing()))

    def _new_close_up(self) -> CloseUp | None:
        highlight, frames = self.replay.header.highlight, self.playback.frames
        return CloseUp(highlight, frames, self.style, self._speaker) if highlight else None

    def _new_view(self) -> View:
        return self._view_spec.new_view(self.playback.world, self.style, False)
