"""Prints the online page's figures: `PYTHONPATH=tests uv run tests/online/measure_lines.py`."""

from random import Random

from support.line import AWFUL, CLEAN, ROUGH, Party

from riftrune.sim.units import FPS

SEEDS = range(1, 6)


def whole_matches(name, faults, mashing=False):
    agreed = resyncs = stalled = rate = 0
    for seed in SEEDS:
        party = Party(4, ticks=600 if mashing else 100_000, seed=seed)
        members, lots = [party.join(faults) for _ in range(4)], Random(seed)
        for member in members if mashing else ():
            member.new_player = lambda *_, lots=lots: lambda world: lots.getrandbits(23)
        party.play_to(1)
        began = party.now
        agreed += len(party.finish()) == 1
        ticks = party.hosted.session.world.state.tick
        for member in members:
            resyncs += member.match.session.resyncs
            stalled = max(stalled, member.match.session.stalled_ticks / ticks)
            sent = max(end.unreliable_bytes for end in member.line.ends)
            rate = max(rate, sent * 8 / (party.now - began))
    print(
        f"{name}: {agreed} of {len(SEEDS)} agree, {resyncs} resyncs, "
        f"at most {stalled:.2%} stalled and {rate:.1f} kbit/s"
    )


def outage(seed):
    party = Party(3, ticks=17 * FPS, seed=seed, best_of=7)
    lost, *others = (party.join(faults) for faults in (ROUGH, CLEAN, CLEAN))
    party.play_to(200)
    lost.line.down_since = party.now
    party.tick(5 * FPS)
    lost.line.down_since = None
    ticks = party.until(lambda: party.hosted.session.is_held_by_person(lost.match.own_seats[0]))
    assert len(party.finish()) == 1
    return ticks / FPS, sum(other.match.session.stalled_ticks for other in others)


def desync(seed):
    party = Party(2, seed=seed)
    altered, _ = party.join(ROUGH), party.join(ROUGH)
    party.play_to(200 + seed)
    altered.match.sync_layer.confirmed.state.fighters[0].materials += 7
    return party.until(lambda: altered.match.desyncs) / FPS


if __name__ == "__main__":
    whole_matches("150 ms, 5% loss", ROUGH)
    whole_matches("250 ms, 20% loss", AWFUL)
    whole_matches("150 ms, new buttons on every frame", ROUGH, mashing=True)
    seconds, stalls = zip(*map(outage, SEEDS), strict=True)
    print(f"5 s outage: back after at most {max(seconds):.2f} s; the others stall {sum(stalls)}")
    print(f"altered state: in step after at most {max(map(desync, SEEDS)):.2f} s")
