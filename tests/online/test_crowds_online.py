"""Survival over the same lines: late join, and bandwidth that no crowd changes."""

import pytest
from support.deep_run import SPELLS
from support.line import CLEAN, ROUGH, Party

from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.coop.rules.loadout import lockable_in
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.enemies.elite_definitions import EliteOrder
from riftrune.modes.survival.rules.sites.state import SiteCompleted
from riftrune.online.messages import PlayerPrefs
from riftrune.sim import buttons
from riftrune.sim.units import FPS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "rules",
    [{"wave": 30}, {"wave": 2, "scene": {"spider": 600, "bat": 300}}, {"wave": 35}],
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


def rerolling_caster(match, seat):
    """Rerolls while it can, takes each offer, and tears chasms in between."""
    spells = ScriptedPlayer(parse_script(SPELLS))

    def press(world):
        survivor = world.mode.state.survivors[seat]
        if not survivor.offer:
            return spells(world)
        is_rerolling = not (survivor.tokens_spent or survivor.is_rewarded)
        return (buttons.X if is_rerolling else buttons.A) * (world.state.tick % 40 < 3)

    return SurvivalMenuInput(seat).reading(press)


def test_offers_chests_sites_elites_and_chasms_stay_in_step_at_the_greatest_depth():
    party = Party(
        2,
        ticks=700,
        mode="survival",
        skip_countdown=True,
        depth=MAX_DEPTH,
        scene={"spider": 60},
        scene_elites=(EliteOrder(traits=("warded",)),),
        scene_sites={"chest": (0, 0), "fountain": (0, 0)},
    )
    party.host.options.waits_until_full, happened = False, []
    loadout = {"workshop": {"loaded_dice": 1, "health": 5, "armour": 5, "phoenix": 2}}
    first = party.join(ROUGH, player_prefs=PlayerPrefs(ready=True, role="ram", loadout=loadout))
    first.new_player = rerolling_caster
    party.until(lambda: party.hosted)
    party.hosted.session.listeners.append(lambda _, inputs, events: happened.extend(events))
    party.play_to(300)
    locked = tuple(lockable_in(party.host.catalog)[::2])
    prefs = PlayerPrefs("Late", ready=True, role="jester", loadout={"locked": locked})
    late = party.join(ROUGH, player_prefs=prefs)
    assert len(party.finish()) == 1
    assert (first.match.session.resyncs, late.match.session.resyncs) == (0, 0)
    newcomer = late.match.sync_layer.confirmed.mode.state.survivors[1]
    assert (newcomer.character, newcomer.loadout.locked) == ("jester", locked)
    assert {"OfferChanged", "EliteAppeared", "CrowdFell"} <= {type(e).__name__ for e in happened}
    assert {e.site for e in happened if isinstance(e, SiteCompleted)} >= {"chest", "fountain"}
