"""Damages a replay in seeded ways, and plays what is left.

`PYTHONPATH=tests python -m support.replay_fuzz FIRST_SEED COUNT` runs many cases.
"""

import signal
import sys
import time
import traceback
import zlib
from collections import Counter
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from msgspec import msgpack
from msgspec.structs import replace
from support import survival_mix
from support.listening import Recorder as SoundLog
from support.replay_tour import BRAWL, HORDE, bot_session, record

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files import chunks
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.inspection import MismatchError, verify
from riftrune.replay.playback import Playback
from riftrune.replay.track.columns import pack_ints, unpack_ints
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.sim.rng import Rng

NUMBERS = [0, 1, -1, 2, 17, 63, 255, 999, 65_536, 10**6, 10**7, 2**31, 10**12, 2**63 - 1, -(2**63)]
OTHERS = [None, True, "", "fireball", "x" * 500, "\x1b[2J", b"", 1.5, [], {}, [[]], [0] * 300]
MOST_QUADS = 1_000_000
MOST_CPU_SECONDS = 10


def parts_of(data):
    """Each chunk as [kind, first, frames, payload]."""
    file = BytesIO(data)
    found = list(chunks.scan(file, len(data), 0))
    return [[*chunk[:3], chunks.payload_of(file, chunk)] for chunk in found]


def file_of(parts):
    return chunks.SIGNATURE + b"".join(chunks.framed(*part) for part in parts)


def rewritten(data, kind, change):
    """The file after `change(content)` on each chunk of a kind, with all checks repaired."""
    parts = parts_of(data)
    for part in parts:
        if part[0] == kind:
            content = msgpack.decode(zlib.decompress(part[3]))
            change(content)
            part[3] = zlib.compress(msgpack.encode(content))
    return file_of(parts)


def scrambled(data, lots):
    data = bytearray(data)
    for _ in range(lots.choice([1, 1, 2, 8])):
        at, size = lots.randrange(len(data) + 1), lots.choice([1, 1, 1, 4, 64])
        noise = lots.choice([lots.randbytes(size), bytes(size), b"\xff" * size, b""])
        data[at : at + lots.choice([size, size, 0])] = noise
    return bytes(data)


def altered(value, lots):
    """`value` with one thing in it changed, however deep it lies."""
    if isinstance(value, list | dict) and value and lots.random() < 0.97:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = lots.choice(keys)
        if lots.random() < 0.02:
            del value[key]
        else:
            value[key] = altered(value[key], lots)
        return value
    if isinstance(value, bytes):
        return scrambled(value, lots)
    if isinstance(value, list) and lots.random() < 0.5:
        return value * lots.choice([2, 50])
    return lots.choice(NUMBERS if isinstance(value, int) and lots.random() < 0.9 else OTHERS)


def _altered_block(block, lots):
    match lots.randrange(4):
        case 0:
            return altered(block, lots)
        case 1:
            rows = lots.choice(block["strips"])
            name = lots.choice(list(rows["columns"]))
            count = int(unpack_ints(rows["counts"], len(rows["frames"])).sum())
            values = unpack_ints(rows["columns"][name], count)
            values[lots.randrange(count or 1) :][:1] = np.int64(lots.choice(NUMBERS))
            rows["columns"][name] = pack_ints(values)
        case _:
            frames = range(len(block["moments"]))
            deltas = [msgpack.decode(delta) for delta in block["moments"]]
            eventful = [frame for frame in frames if deltas[frame][2]]
            frame, part = lots.choice(
                [(0, 0), (0, 1), (lots.choice(frames), 0), (lots.choice(eventful or frames), 2)]
            )
            deltas[frame][part] = altered(deltas[frame][part], lots)
            block["moments"][frame] = msgpack.encode(deltas[frame])
    return block


def mutated(data, lots):
    """A tenth fail the container's checks. The others have them repaired."""
    if lots.random() < 0.1:
        return scrambled(data, lots)[: lots.choice([None, lots.randrange(len(data))])]
    parts = parts_of(data)
    weights = [{Kind.BLOCK: 4, Kind.HEADER: 4}.get(part[0], 1) for part in parts]
    (part,) = lots.choices(parts, weights)
    roll, raw = lots.random(), zlib.decompress(part[3])
    if roll < 0.04:
        part[lots.randrange(3)] = lots.randrange(8)
    elif roll < 0.08:
        parts.insert(lots.randrange(len(parts)), parts.pop() if roll < 0.06 else part)
    elif roll < 0.12:
        part[3] = scrambled(part[3], lots)
    elif roll < 0.25:
        part[3] = zlib.compress(scrambled(raw, lots), 1)
    else:
        change = _altered_block if part[0] == Kind.BLOCK else altered
        part[3] = zlib.compress(msgpack.encode(change(msgpack.decode(raw), lots)), 1)
    return file_of(parts)


def run_case(data, seed, path, shown_one_in=1):
    """Says how far the case got. Any failure but a refusal is raised."""
    lots, stage = Random(seed), "opening"
    path.write_bytes(mutated(data, lots))
    try:
        replay = Replay(path)
        replay.marks()
        stage = "playback"
        with replay.errors_as_damage():
            playback = Playback(replay, built_in_catalog())
            for _ in range(playback.frames):
                playback.advance()
            playback.seek(lots.randrange(playback.frames + 1))
        if seed % shown_one_in or replay.schema.mode not in MODE_SPECS:
            return "played"
        stage = "view"
        presenter = ReplayPresenter(replay, Settings(), translator_for(), SoundLog())
        while not presenter.is_at_end:
            presenter.step()
            if presenter.playback.position % 8 == 1:
                frame = presenter.frame()
                assert len(frame.overlay) + len(frame.panes[0].world) < MOST_QUADS
        stage = "verifying"
        with replay.errors_as_damage():
            try:
                verify(replay, built_in_catalog())
            except MismatchError:
                return "shown"
    except BadReplayError:
        return f"refused in {stage}"
    return "shown"


class _Hang(BaseException):
    """Not an Exception, which playback would turn into a refusal."""


def _raise_hang(*_):
    raise _Hang


def main(first, count, shown_one_in=10, *files):
    import resource  # late: Windows lacks it, and runs the tests that import this module

    sources = [Path(file).read_bytes() for file in files] or samples()
    signal.signal(signal.SIGVTALRM, _raise_hang)
    outcomes, slowest = Counter(), 0
    with TemporaryDirectory() as folder:
        for seed in range(int(first), int(first) + int(count)):
            began = time.process_time()
            signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
            try:
                data = sources[seed // int(shown_one_in) % len(sources)]
                outcomes[run_case(data, seed, Path(folder) / "case", int(shown_one_in))] += 1
            except (_Hang, Exception) as error:
                outcomes["FAILED"] += 1
                print(seed, repr(error), *traceback.format_tb(error.__traceback__)[-4:], flush=True)
            slowest = max(slowest, time.process_time() - began)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(dict(outcomes), f"slowest {slowest:.2f} s, peak {peak} MB")


def samples():
    """Short recordings from the thick of a match."""
    catalog, rng = built_in_catalog(), Rng(1)
    entrants = survival_mix.with_builds(catalog, rng, HORDE.entrants)
    horde = replace(HORDE, entrants=entrants, **survival_mix.busy_field(catalog, rng))
    with TemporaryDirectory() as folder:
        path, found = Path(folder) / "sample", []
        for setup, count in ((BRAWL, 4), (horde, 1)):
            session = bot_session(setup)
            for _ in range(count):
                for _ in range(70):
                    session.tick()
                record(path, 34, setup, session, people=[0])
                found.append(path.read_bytes())
    return found


if __name__ == "__main__":
    main(*sys.argv[1:])
