"""Plays a recorded match, forward or from any frame.

The picture comes from the view track, whatever the rules are today. Only crowds are stored
roughly there, so under equal rules a match with crowds is simulated from each keyframe on.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Final

from riftrune.engine.inputs import Input
from riftrune.match import snapshots
from riftrune.match.menu_input import MenuInput
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.replay.files.reader import Replay, Span
from riftrune.replay.track.blocks import CHECK_BYTES, Block, TrackReader, check_of
from riftrune.replay.track.schema import incompatibilities, world_for
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import step

_LONGEST_MENU_FRAMES: Final = 15 * FPS  # further back, a seek would take too long


class Playback:
    """`position` counts recorded frames from 0. It is not the tick if a match was joined late."""

    def __init__(self, recording: Replay, catalog: Catalog) -> None:
        self.world = world_for(recording.schema, catalog)
        self.frames = recording.spans[-1].end
        self.position = 0
        self.has_jumped = False  # the last frame began from a snapshot
        self.is_simulating = False
        self.menus: dict[int, MenuInput] = {}  # of the players whose cursors are followed
        self._recording = recording
        self._can_simulate = not incompatibilities(recording.schema, catalog)
        self._track = TrackReader(recording.schema, self.world)
        self._index = -1
        self.seek(0)

    @property
    def inputs(self) -> Sequence[Input]:
        """Those of the last frame."""
        frame = self.position - self._span.first
        return self._track.inputs[frame - 1] if frame else [0] * len(self.world.state.fighters)

    def seek(self, position: int) -> None:
        self.position = min(max(position, 0), self.frames)
        self.is_simulating = False
        self._load(bisect_left(self._recording.spans, self.position, key=lambda span: span.end))
        self._track.reach(self.position - self._span.first)
        self._track.show(rewrite_all=True)

    def seek_with_cursors(self, position: int, players: Iterable[int]) -> None:
        """A cursor follows from the inputs since its menu opened, so it plays on from there."""
        new_menu_input = MODE_SPECS[self._recording.schema.mode].new_menu_input
        self.menus.update((player, new_menu_input(player)) for player in players)
        for start in range(position, position - _LONGEST_MENU_FRAMES, -FPS):
            self.seek(start)
            if start <= 0 or not any(menus.is_open(self.world) for menus in self.menus.values()):
                break
        while self.position < position:
            self.advance()

    def advance(self) -> list[Event]:
        """Play the next frame, of which there must be one."""
        self.has_jumped = False
        while self.position == self._span.end:
            self._load(self._index + 1)
            if self._span.is_given:
                self.has_jumped, self.is_simulating = True, False
        if self.position == self._span.first and not self.is_simulating:
            self._take_keyframe()
        self.position += 1
        frame, track = self.position - self._span.first, self._track
        for player, menus in self.menus.items():
            menus.read(self.world, self.inputs[player])
        was_simulating = self.is_simulating
        if was_simulating:
            events = step(self.world, self.inputs)
            if is_as_recorded(self.world.checksum(), track.block, frame):
                return events
            self._can_simulate = self.is_simulating = False
        track.reach(frame)
        track.show(rewrite_all=was_simulating)
        return track.events()

    @property
    def _span(self) -> Span:
        return self._recording.spans[self._index]

    def _load(self, index: int) -> None:
        if index != self._index:
            self._track.load(self._recording.block(index))
            self._index = index

    def _take_keyframe(self) -> None:
        if not (self._can_simulate and self._track.has_crowds):
            return
        if keyframe := self._recording.keyframe(self._index):
            self.world.buffer[:] = 0  # the track leaves rows that the simulation takes for unused
            try:
                snapshots.unpack(self.world, keyframe)
            except snapshots.BadSnapshotError:
                self._can_simulate = False
                self._track.show(rewrite_all=True)
            self.is_simulating = self._can_simulate


def is_as_recorded(checksum: str, block: Block, frame: int) -> bool:
    return check_of(checksum) == block.checks[(frame - 1) * CHECK_BYTES : frame * CHECK_BYTES]
