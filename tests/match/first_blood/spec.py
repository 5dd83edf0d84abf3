"""The mode as scenarios, replays and online play see it."""

from riftrune.match.mode_specs import ModeSpec
from riftrune.match.report import player_or_none
from riftrune.match.scenario_parts import Scenario
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.rounds import new_world, state_of
from riftrune.modes.versus.rules.state import Entrant
from tests.match.first_blood.rules import BloodDrawn, FirstBlood, FirstBloodSetup


class FirstBloodScenario(Scenario, frozen=True, kw_only=True):
    def check(self, catalog, place):
        return catalog.arenas[self.setup().arena]

    def setup(self):
        entrants = tuple(Entrant(weapon=player.weapon, at=player.at) for player in self.player)
        return FirstBloodSetup(entrants=entrants, seed=self.seed)


def _summary(world):
    return {"state": state_of(world).phase, "winner": player_or_none(state_of(world).winner)}


def _describe_event(event):
    return {"type": "blood", "player": event.player} if isinstance(event, BloodDrawn) else None


SPEC = ModeSpec(
    setup_type=FirstBloodSetup,
    new_world=lambda catalog, setup: new_world(catalog, FirstBlood(setup)),
    new_bot=Bot,
    is_over=lambda world: state_of(world).phase == "score",
    scenario_type=FirstBloodScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=FirstBloodSetup(entrants=()),
    new_entrant=lambda weapon, team, loadout: Entrant(weapon=weapon, team=team),
    fewest_players=2,
    longest_delay_frames=4,
)
