"""Reads a whole replay for `riftrune replay`: `--verify` and `--json`.

Verifying runs the inputs through the simulation and compares all that was stored. The JSON comes
from the view track and is never simulated, so it holds under any rules and content.
"""

from collections.abc import Callable

import numpy as np

from riftrune.match import snapshots
from riftrune.match.mode_specs import Json
from riftrune.match.report import describe, describe_all, describe_players
from riftrune.replay.files.reader import Replay
from riftrune.replay.playback import is_as_recorded
from riftrune.replay.track.blocks import TrackReader
from riftrune.replay.track.schema import incompatibilities, world_for
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World, step


class MismatchError(Exception):
    pass


def verify(
    recording: Replay, catalog: Catalog, report: Callable[[int, int], None] = lambda *_: None
) -> list[int]:
    """Returns the ticks whose state had to be taken as given: a late start, or a resync."""
    if found := incompatibilities(recording.schema, catalog):
        raise MismatchError("; ".join(found))
    world = world_for(recording.schema, catalog)
    track = TrackReader(recording.schema, world_for(recording.schema, catalog))
    given = []
    for index, span in enumerate(recording.spans):
        if keyframe := recording.keyframe(index):
            expected = world.checksum()
            snapshots.unpack(world, keyframe)
            if world.checksum() != expected:
                _require(span.is_given, "keyframe", world)
                given.append(world.state.tick)
        track.load(block := recording.block(index))
        for frame, inputs in enumerate(track.inputs, start=1):
            step(world, inputs)
            _require(is_as_recorded(world.checksum(), block, frame), "checksum", world)
        is_same = (world.state.tick, world.checksum()) == (block.last_tick, block.checksum)
        _require(is_same, "checksum", world)
        track.reach(len(track.inputs))
        track.show(rewrite_all=True)
        _require(_is_same_view(world, track.world), "view track", world)
        report(span.end, recording.spans[-1].end)
    return given


def _require(is_same: bool, what: str, world: World) -> None:
    if not is_same:
        raise MismatchError(
            f"its {what} at tick {world.state.tick} does not follow from its inputs"
        )


def _is_same_view(world: World, shown: World) -> bool:
    fighters = len(world.state.fighters)
    return (
        world.state.fighters == shown.state.fighters
        and world.mode.state == shown.mode.state
        and np.array_equal(world.bodies.words[:fighters], shown.bodies.words[:fighters])
    )


def players_and_events(
    recording: Replay, catalog: Catalog, report: Callable[[int, int], None] = lambda *_: None
) -> Json:
    """The players at the last frame, and the public events of all frames."""
    world = world_for(recording.schema, catalog)
    track = TrackReader(recording.schema, world)
    listed: list[Json] = []
    for index, span in enumerate(recording.spans):
        track.load(recording.block(index))
        for frame in range(1, span.end - span.first + 1):
            track.reach(frame)
            happened = track.events()
            # Filling in the world is the slow part, and most frames have nothing to list.
            if any(describe(world, event) for event in happened):
                track.show(rewrite_all=False)
                listed += describe_all(world, happened)
        report(span.end, recording.spans[-1].end)
    track.show(rewrite_all=True)
    return {"players": describe_players(world), "events": listed}
