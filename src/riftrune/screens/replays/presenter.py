"""Plays a replay through its mode's view and sound, for the viewer and the video export."""

from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.engine.render.frame import Frame
from riftrune.engine.text.translator import Translator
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


class ReplayPresenter:
    """Each method raises BadReplayError if it meets damage."""

    def __init__(
        self, replay: Replay, settings: Settings, tr: Translator, speaker: Speaker
    ) -> None:
        self.replay = replay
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
            self.view = self._new_view()

    @property
    def is_at_end(self) -> bool:
        return self.playback.position == self.playback.frames

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.playback.frames)
        with self.replay.errors_as_damage():
            self.playback.seek_with_cursors(position - RUN_UP_FRAMES, self._people)
            self.view, self._owed_frames = self._new_view(), 0.0
        while self.playback.position < position:
            self.step(is_heard=False)

    def step(self, is_heard: bool = True) -> None:
        """Advance by one frame of the match."""
        with self.replay.errors_as_damage():
            self._advance(is_heard)
            self.view.pass_time(self.playback.world)

    def pass_time(self, is_heard: bool = True) -> None:
        """Advance by 1/60 s, with the freezes and the slow motion that the players saw."""
        with self.replay.errors_as_damage():
            self._owed_frames += self.view.pace
            if self._owed_frames >= 1:
                self._owed_frames -= 1
                self._advance(is_heard)
            self.view.pass_time(self.playback.world)

    def frame(self, between: float | None = None, hud: bool = True) -> Frame:
        """`between` runs from the last `pass_time` to the next. Without it, time stands still."""
        with self.replay.errors_as_damage():
            pace, share = self.view.pace, 1.0
            if between is not None and pace and not self.is_at_end:
                share = min(1, self._owed_frames + between * pace)
            return self._floor_cache.reuse_in(self.view.frame(self.playback.world, share, hud))

    def _advance(self, is_heard: bool) -> None:
        if self.is_at_end:
            return
        events, world = self.playback.advance(), self.playback.world
        if self.playback.has_jumped:
            self.view = self._new_view()
        self.view.observe(world, events)
        if is_heard:
            self.director.hear(world, events, Listener(*self.view.hearing()))

    def _new_view(self) -> View:
        return self._view_spec.new_view(self.playback.world, self.style, False)
