"""Makes a world that can be played on from any frame of a recording."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from riftrune.engine.inputs import Input
from riftrune.match import snapshots
from riftrune.replay.files.reader import Replay
from riftrune.replay.playback import Playback, is_as_recorded
from riftrune.replay.track.blocks import TrackReader
from riftrune.replay.track.schema import incompatibilities, world_for
from riftrune.sim import serialization
from riftrune.sim.combat import stat_sources, statuses
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import State
from riftrune.sim.units import FPS
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import World, step

FUTURE_FRAMES: Final = 60 * FPS


class Takeover(NamedTuple):
    world: World
    is_exact: bool  # it has the recorded checksum, and the rules are those of the recording
    future: list[Sequence[Input]]  # the inputs of the frames that followed


class CannotTakeOverError(Exception):
    def __init__(self, reason: Literal["crowd", "content", "invalid"], detail: str = "") -> None:
        super().__init__(f"{reason} {detail}")
        self.reason, self.detail = reason, detail


def take_over(recording: Replay, catalog: Catalog, position: int) -> Takeover:
    """By simulation from the last keyframe; failing that, from the state in the view track."""
    track = TrackReader(recording.schema, world_for(recording.schema, catalog))
    index = bisect_left(recording.spans, position, key=lambda span: span.end)
    exact = _simulated(recording, catalog, track, index, position)
    world = exact or _from_track(recording, catalog, position)
    future: list[Sequence[Input]] = []
    for number, span in enumerate(recording.spans[index:], start=index):
        if len(future) >= FUTURE_FRAMES or (span.is_given and number > index):
            break
        track.load(recording.block(number))
        future += track.inputs[max(0, position - span.first) :]
    return Takeover(world, exact is not None, future[:FUTURE_FRAMES])


def _simulated(
    recording: Replay, catalog: Catalog, track: TrackReader, index: int, position: int
) -> World | None:
    if incompatibilities(recording.schema, catalog):
        return None
    first = index
    while (keyframe := recording.keyframe(first)) is None:
        first -= 1
    world = world_for(recording.schema, catalog)
    try:
        snapshots.unpack(world, keyframe)
    except snapshots.BadSnapshotError:
        return None
    for number in range(first, index + 1):
        track.load(block := recording.block(number))
        wanted = track.inputs[: position - recording.spans[number].first]
        for frame, inputs in enumerate(wanted, start=1):
            step(world, inputs)
            if not is_as_recorded(world.checksum(), block, frame):
                return None
    return world


def _from_track(recording: Replay, catalog: Catalog, position: int) -> World:
    playback = Playback(recording, catalog)
    playback.seek(position)
    shown, world = playback.world, world_for(recording.schema, catalog)
    if shown.has_crowd:
        raise CannotTakeOverError("crowd")
    world.catalog = catalog
    old = shown.catalog  # with a placeholder for each entry that is gone
    if len(old.statuses) > len(catalog.statuses) or len(old.tiles) > len(catalog.tiles):
        raise CannotTakeOverError("content")
    try:
        world.restore(shown.snapshot())
        _renumber(world, shown)
        check_world(world)
        _restart_statuses(world)
    except LookupError:
        raise CannotTakeOverError("content") from None
    except ValueError as error:
        if len(old.moves) > len(catalog.moves):
            raise CannotTakeOverError("content") from None
        raise CannotTakeOverError("invalid", str(error)[:80]) from None
    return world


def _restart_statuses(world: World) -> None:
    """The track says who has a status, but not for how long or from whom."""
    for index in range(world.state.body_count):
        for status in world.catalog.statuses_of(world.bodies.at[index]):
            instance = statuses.instance_of(world, index, status.id)
            instance.frames_left, instance.source = max(1, status.frames), NOBODY
            instance.potency = stat_sources.potency_of(world, NOBODY)
        if world.bodies.at[index].traits:
            stat_sources.refresh(world, index)


def _renumber(world: World, shown: World) -> None:
    """From the recording's numbers for content to today's, as for a saved run."""
    old, now = shown.catalog, serialization.ids_of(world.catalog)
    # The recording lists its effects apart from its moves.
    effects = [now["effects"][world.catalog.effect_number(effect)] for effect in old.effects]
    then = serialization.ids_of(old) | {"effects": effects}
    world.state = serialization.rebuilt(serialization.named(shown.state, then), State, now, "state")
    world.status_rows.words[:] = 0
    serialization.fill_rows(world, serialization.columns_of(shown), then)
