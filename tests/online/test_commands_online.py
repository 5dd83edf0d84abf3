"""Commands over a faulty line: each counts once, in order, and none is ever predicted."""

from random import Random

import pytest
from support import fuzz
from support.line import AWFUL, CLEAN, ROUGH, Party

from riftrune.engine.inputs import MAX_COMMAND_BYTES, CommandInput
from riftrune.engine.rollback.input_queue import InputQueue, InputRun
from riftrune.engine.rollback.packets import BadPacketError, ClientPacket
from riftrune.match.mode_specs import mode_spec_of
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.online.simulation import PACKETS
from riftrune.sim import buttons
from riftrune.sim.commands import input_with
from riftrune.sim.events import Crafted
from riftrune.sim.fighter.crafting import WeaponCursor


def idle(match, seat):
    return lambda world: 0


def party_with(new_player, faults, ticks=900, **options):
    """Returns the party, and the final inputs and the events of each of the host's frames."""
    party, frames = Party(ticks=ticks, **options), []
    party.join(faults).new_player, party.join(ROUGH).new_player = new_player, idle
    party.until(lambda: party.hosted)
    party.hosted.session.listeners.append(lambda _, *frame: frames.append(frame))
    return party, frames


def test_a_prediction_holds_the_buttons_but_not_the_commands():
    queue = InputQueue(0)
    queue.append(CommandInput(buttons.B, b"x"))
    assert [queue.at(1), queue.at(2)] == [CommandInput(buttons.B, b"x"), buttons.B]


@pytest.mark.slow
@pytest.mark.parametrize("faults", [CLEAN, ROUGH, AWFUL], ids=["clean", "rough", "awful"])
def test_each_command_arrives_once_and_in_order(faults):
    sent = []

    def numbering(world):
        if not 200 < world.state.tick < 800 or world.state.tick % 7 > 1:
            return 0
        sent.append(input_with(0, WeaponCursor(len(sent))))
        return sent[-1]

    party, frames = party_with(lambda match, seat: numbering, faults)
    assert len(party.finish()) == 1
    (seat,) = party.members[0].match.own_seats
    arrived = [inputs[seat] for inputs, _ in frames if isinstance(inputs[seat], CommandInput)]
    assert arrived == sent and len(sent) > 100


@pytest.mark.parametrize("faults", [ROUGH, AWFUL], ids=["rough", "awful"])
def test_a_guest_crafts_by_buttons_and_all_hear_it_once(faults):
    def crafter(match, seat):
        script = parse_script("none:260 X:60 none:9 right:1 none:1 right:1 none:1 B:1 none:9 A:1")
        return mode_spec_of(match.setup).new_menu_input(seat).reading(ScriptedPlayer(script))

    party, frames = party_with(crafter, faults, ticks=600)
    assert len(party.finish()) == 1
    (seat,) = party.members[0].match.own_seats
    crafted = [Crafted(seat, "cannon", 0)]
    assert [one for _, events in frames for one in events if type(one) is Crafted] == crafted
    assert not party.hosted.session.world.state.fighters[seat].is_crafting
    for member in party.members:
        assert [one for one in member.news if type(one) is Crafted] == crafted


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["arena", "survival", "tavern"])
def test_a_flood_of_nonsense_neither_desyncs_nor_stalls_the_others(mode):
    rng = Random(1)

    def flooding(match, seat):
        return lambda world: CommandInput(buttons.X, rng.randbytes(MAX_COMMAND_BYTES))

    party, _ = party_with(flooding, CLEAN, ticks=400, mode=mode)
    assert len(party.finish()) == 1
    assert party.members[1].match.session.stalled_ticks < 10


def test_commands_survive_their_coding_and_spoiled_ones_are_refused():
    rng = Random(2)
    for _ in fuzz.cases(1000):
        values = [rng.choice((1, CommandInput(2, rng.randbytes(size)))) for size in (0, 3, 16, 1)]
        packet = ClientPacket(1, [5], [InputRun(7, values)])
        data = PACKETS.encode_client(packet)
        assert PACKETS.decode_client(data) == packet
        try:
            runs = PACKETS.decode_client(fuzz.spoiled_bytes(rng, data)).runs
        except BadPacketError:
            continue
        commands = (one for run in runs for one in run.values if isinstance(one, CommandInput))
        assert all(len(one.commands) <= MAX_COMMAND_BYTES for one in commands)


def test_a_command_that_is_too_long_is_refused():
    run = InputRun(0, [CommandInput(0, bytes(MAX_COMMAND_BYTES + 1))])
    with pytest.raises(BadPacketError):
        PACKETS.decode_client(PACKETS.encode_client(ClientPacket(1, [], [run])))
