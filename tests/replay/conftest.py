from types import SimpleNamespace

import pytest
from support.couch import couch_in
from support.replay_tour import record


@pytest.fixture(scope="session")
def match(tmp_path_factory):
    """A recorded fight of four bots, with the snapshot and the events of each of its ticks."""
    path = tmp_path_factory.mktemp("match") / "brawl.replay"
    ticks = record(path, 1500, note=lambda world, events: (world.snapshot(), events), people=[0])
    snapshots, events = zip(*ticks, strict=True)
    return SimpleNamespace(path=path, data=path.read_bytes(), snapshots=snapshots, events=events)


@pytest.fixture
def couch(tmp_path):
    with couch_in(tmp_path) as couch:
        yield couch
