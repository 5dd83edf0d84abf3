"""The Arena, as scenarios, replays and online play see it."""

from typing import Final

from riftrune.match.mode_specs import Json, ModeSpec
from riftrune.match.report import player_or_none
from riftrune.modes.arena.rules.events import MatchEnded, RoundEnded
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.scenario import ArenaScenario
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.modes.versus.rules.setup import ArenaSetup, Entrant
from riftrune.sim.events import Event
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.world import World


def _summary(world: World) -> Json:
    state = arena_of(world).state
    phase = "round_end" if state.phase == "crafting" else state.phase
    return {"state": phase, "winner": player_or_none(state.winner)}


def _describe_event(event: Event) -> Json | None:
    match event:
        case RoundEnded(winner):
            return {"type": "round_end", "winner": player_or_none(winner)}
        case MatchEnded(winner):
            return {"type": "match_end", "winner": winner}
    return None


SPEC: Final = ModeSpec(
    setup_type=ArenaSetup,
    new_world=new_match,
    new_bot=Bot,
    is_over=lambda world: state_of(world).phase == "score",
    warm_up=warm_up,
    scenario_type=ArenaScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=ArenaSetup(entrants=()),
    new_entrant=lambda weapon, team, loadout: Entrant(weapon=weapon, team=team),
    fewest_players=2,
    longest_delay_frames=4,
)
