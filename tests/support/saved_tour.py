"""What the tests of both modes do with a saved run."""

import json
import zlib

from riftrune.content.loader import built_in_catalog
from riftrune.profile.career.workshop import Workshop
from riftrune.profile.home import Home
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, UP, B


def shards_in(folder):
    return Workshop(Home(folder).progress, built_in_catalog()).shards


def play_on(couch, run, ticks=400):
    """Leave the pause, and note the checksum after each of these buttons."""
    couch.choose("pause.resume")
    checksums, observe = {}, run.observe

    def note(world, events):
        checksums[world.state.tick] = world.checksum()
        observe(world, events)

    run.observe, last = note, run.world.state.tick + ticks
    while (tick := run.world.state.tick) < last:
        couch.pad.hold((UP, RIGHT, DOWN, LEFT)[tick // 20 % 4] | B * (tick % 6 < 3))
        couch.tick()
    couch.pad.hold(0)
    return checksums


def edited(change):
    def damage(data):
        line, packed = data.split(b"\n", 1)
        bookmark, world = json.loads(line), json.loads(zlib.decompress(packed))
        change(bookmark, world)
        return json.dumps(bookmark).encode() + b"\n" + zlib.compress(json.dumps(world).encode())

    return damage
