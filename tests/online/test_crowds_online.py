"""Survival over the same lines: late join, and bandwidth that no crowd changes."""

import pytest
from support.line import CLEAN, ROUGH, Party

from riftrune.online.messages import PlayerPrefs
from riftrune.sim.units import FPS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "rules",
    [{"wave": 30}, {"wave": 31, "scene": {"spider": 600, "bat": 300}}, {"wave": 35}],
    ids=["boss", "crowd", "maze"],
)
def test_a_player_joins_a_running_game_and_stays_in_step_under_40_kbit(rules):
    party = Party(2, ticks=600, mode="survival", skip_countdown=True, **rules)
    party.host.options.waits_until_full = False
    first = party.join(CLEAN)
    party.play_to(150)
    player_prefs = PlayerPrefs(
        "Late", weapon="cannon", ready=True, loadout={"workshop": {"power": 2}}
    )
    late = party.join(ROUGH, player_prefs=player_prefs)
    party.until(lambda: late.match)
    ticks = party.until(lambda: party.hosted.session.is_over)
    assert len(party.finish()) == 1
    world = late.match.sync_layer.confirmed
    assert (late.match.own_seats, world.state.fighters[1].weapon) == ((1,), "cannon")
    assert world.mode.state.survivors[1].loadout.workshop == {"power": 2}
    assert (first.match.session.resyncs, late.match.session.resyncs) == (0, 0)
    assert first.match.session.stalled_ticks == 0
    assert max(end.unreliable_bytes for end in late.line.ends) * 8 / (ticks / FPS) < 40_000
