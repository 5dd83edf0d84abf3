"""Whatever bytes arrive, they are refused or are harmless."""

import tracemalloc
import zlib
from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random

import pytest
from support import busy_campaign, fuzz, network_fuzz
from support.network_fuzz import bot_session, spoiled_snapshot
from support.tavern_harness import SCATTERED

from riftrune.content.loader import built_in_catalog
from riftrune.engine.rollback import packets
from riftrune.engine.rollback.input_queue import InputRun
from riftrune.engine.transport import enet_port
from riftrune.match import snapshots
from riftrune.online import messages
from riftrune.online.simulation import PACKETS
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import view_spec
from riftrune.sim import buttons
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

pytestmark = pytest.mark.slow

SCENES = {
    "arena": ("arena", {"skip_countdown": True}),
    "arena with holes": ("arena", {"arena": "void_ring", "lives": 3}),
    "crowd": ("survival", {"wave": 62, "scene": dict.fromkeys(built_in_catalog().enemies, 3)}),
    "boss": ("survival", {"wave": 20, "boss_mode": True}),
    "maze": ("survival", {"wave": 15, "boss_mode": True}),
    "dungeons": ("tavern", {"entrants": SCATTERED.entrants, "seconds_left": 8}),
    "campaign": ("tavern", busy_campaign.RULES),
}


@pytest.mark.parametrize("scene", SCENES)
def test_a_true_snapshot_is_taken_and_a_spoiled_one_is_refused_or_plays_and_draws(scene):
    mode, rules = SCENES[scene]
    session, lots, samples = bot_session(mode, rules), Random(1), []
    world = session.world
    if rules is busy_campaign.RULES:
        busy_campaign.make_busy(world)
    for tick in range(800 if mode == "tavern" else 1200):
        session.tick()
        if tick % 30 == 0:
            check_world(world)
            samples.append(world.snapshot())
    view, outcomes = view_spec(mode).new_view(world, plain_style(4), False), Counter()
    for case in fuzz.cases(1500)[:: len(SCENES)]:
        before = world.snapshot()
        try:
            snapshots.unpack(world, spoiled_snapshot(lots, lots.choice(samples)))
        except snapshots.BadSnapshotError:
            assert world.snapshot() == before
            outcomes["refused"] += 1
            continue
        outcomes["taken"] += 1
        for _ in range(3):
            view.observe(world, step(world, [lots.getrandbits(12) for _ in range(4)]))
        if case % 4 == 0:
            view.pass_time(world)
            view.frame(world)
    assert min(outcomes["refused"], outcomes["taken"]) > outcomes.total() / 5


@pytest.mark.parametrize("kind", ["attack", "ability"])
def test_a_state_in_which_a_fighter_performs_neither_swing_nor_spell_is_refused(kind):
    session = bot_session(*SCENES["arena"])
    world = session.world
    while not (action := world.state.fighters[0].action):
        session.tick()
    check_world(world)
    action.instance.move = [move.kind for move in world.catalog.moves].index(kind)
    with pytest.raises(ValueError, match=r"Fighter\.action"):
        check_world(world)


def test_a_snapshot_that_unpacks_to_a_gigabyte_is_refused_in_little_memory():
    world, packer = bot_session("arena", {}).world, zlib.compressobj(1)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    more = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    bomb = block + more * 1023
    tracemalloc.start()
    with pytest.raises(snapshots.BadSnapshotError, match="bytes when unpacked"):
        snapshots.unpack(world, bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 << 20


@pytest.mark.parametrize("name", network_fuzz.FUZZERS)
def test_each_fuzzer_finds_nothing_and_gets_past_the_first_check(name):
    assert len(set(islice(network_fuzz.outcomes(name), len(fuzz.cases(150))))) > 1


def test_every_type_of_message_is_fuzzed():
    decoded = {
        outcome
        for side in ("host", "guest")
        for outcome in islice(network_fuzz.outcomes(f"messages_to_{side}"), 1500)
    }
    assert {kind.__name__ for kind in messages.Message.__subclasses__()} <= decoded


def test_inputs_survive_their_coding_and_spoiled_datagrams_are_refused():
    lots, refused = Random(3), 0
    for _ in fuzz.cases(3000):
        held = [lots.getrandbits(lots.choice((4, 23, 54))) & buttons.INPUT_BITS for _ in range(4)]
        values = [value for value in held for _ in range(lots.choice((0, 1, 14)))]
        packet = packets.ClientPacket(
            1, [lots.randrange(2**31), 0], [InputRun(lots.randrange(10**6), values)]
        )
        data = PACKETS.encode_client(packet)
        assert PACKETS.decode_client(data) == packet
        noise = fuzz.spoiled_bytes(lots, data)
        assert not enet_port.commands_in(b"\0\0\x08" + noise)
        assert messages.decode_server_info(b"riftrune" + noise) is None
        refused += 2
        for decode in (PACKETS.decode_client, PACKETS.decode_host):
            with suppress(packets.BadPacketError):
                assert all(len(run.values) <= packets.MAX_RUN_FRAMES for run in decode(noise).runs)
                refused -= 1
    assert refused > 3000
