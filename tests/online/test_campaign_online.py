"""A campaign over a lossy line, with the party scattered."""

import pytest
from support.line import ROUGH, Party

from riftrune.content.loader import built_in_catalog
from riftrune.engine.transport.identity import Identity
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import raids
from riftrune.modes.tavern.rules.mode import new_run
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.online.lobby import EMPTY, HostOptions, ResumedRun
from riftrune.online.messages import LobbySlot
from riftrune.sim.buttons import VACANT
from riftrune.sim.combat import health
from riftrune.sim.world import step

SCATTERED = TavernSetup(
    entrants=(
        TavernEntrant(dungeon=1, in_lair=True),
        TavernEntrant(dungeon=2, in_lair=True, role="tank"),
        TavernEntrant(dungeon=3, in_lair=True),
        TavernEntrant(vacant=True),
    ),
    online=True,
    campaign=True,
    twist="crumbling",
    skip_countdown=True,
)


@pytest.mark.slow
def test_a_host_two_guests_in_other_dungeons_and_a_latecomer_stay_in_step_during_a_raid():
    world = new_run(built_in_catalog(), SCATTERED)
    state = world.mode.state
    health.kill(world, state.portals[2].dungeon.boss.body)
    raids.announce(world, state, state.portals[-1])
    state.assaults.raid.frames_left = 60
    step(world, [0, 0, 0, VACANT])  # at tick 0, guests would build the world from its setup
    guests = Identity(), Identity()
    kept = (LobbySlot(name="Guest", is_kept=True, owner=each.fingerprint) for each in guests)
    slots = LobbySlot(bot="expert", weapon="blade"), *kept, EMPTY
    party = Party(mode="tavern")
    party.host.options = HostOptions.resuming(ResumedRun("run", SCATTERED, world, slots))
    party.host.options.last_tick, party.host.options.waits_until_full = 330, False
    members = [party.join(ROUGH, identity=identity) for identity in guests]
    party.play_to(90)
    assert [floors.of(world, player) for player in state.present] == [1, 2, 3]
    members.append(party.join(ROUGH))
    assert len(party.finish()) == 1
    assert state.assaults.raid.has_begun and state.present == [0, 1, 2, 3]
    assert [(each.match.own_seats, each.match.session.resyncs) for each in members] == [
        ((seat,), 0) for seat in (1, 2, 3)
    ]
