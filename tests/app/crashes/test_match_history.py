"""The last seconds of a match, as a crash report stores them."""

import msgspec
import pytest
from support.menus import BROWSING, SETUPS, session_in

from riftrune.app.crashes.match_history import first_world, history_of
from riftrune.profile.crash_reports import MatchHistory
from riftrune.sim.world import step


def stored_history(mode):
    session, _ = session_in(mode, BROWSING[mode] + " none:1 B:1")
    session.world.keep_history()
    for _ in range(60):
        session.tick()
    text = msgspec.json.encode(history_of(session.world, [0]))
    return session.world, msgspec.json.decode(text, type=MatchHistory)


@pytest.mark.parametrize("mode", SETUPS)
def test_they_run_again_with_their_commands(mode):
    played, history = stored_history(mode)
    world = first_world(history)
    for inputs in history.frames():
        step(world, inputs)
    assert history.commands and world.checksum() == played.checksum()


@pytest.mark.parametrize("commands", [{2: b"\x90"}, {0: bytes(17)}])
def test_a_command_of_no_seat_or_of_any_length_is_refused(commands):
    history = msgspec.structs.replace(stored_history("arena")[1], commands={0: commands})
    with pytest.raises(ValueError, match="a command is too long or out of place"):
        first_world(history)
