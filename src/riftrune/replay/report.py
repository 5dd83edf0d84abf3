"""A recorded match as plain data, in the form that `simulate --json` prints.

It is read from the view track and never simulated, so it holds under any rules and content.
"""

from collections.abc import Callable

from riftrune.match.mode_specs import Json
from riftrune.match.report import describe, describe_all, describe_players
from riftrune.replay.files.reader import Replay
from riftrune.replay.track.blocks import TrackReader
from riftrune.replay.track.schema import world_for
from riftrune.sim.definitions.catalog import Catalog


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
                track.show(anew=False)
                listed += describe_all(world, happened)
        report(span.end, recording.spans[-1].end)
    track.show(anew=True)
    return {"players": describe_players(world), "events": listed}
