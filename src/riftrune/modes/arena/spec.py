"""The Arena's `ModeSpec`: its scenario keys, JSON results and online defaults."""

from typing import Annotated, Final, Literal

from riftrune.engine.files.schema import Number, Place
from riftrune.match.mode_specs import Json, ModeSpec
from riftrune.match.report import player_or_none
from riftrune.match.scenario_parts import Scenario, ScenarioPlayer
from riftrune.modes.arena.bots.bot import ArenaBot
from riftrune.modes.arena.menu_input import ArenaMenuInput
from riftrune.modes.arena.presets import PRESETS, preset_setups
from riftrune.modes.arena.rules.chests.definition import CHESTS, ChestId
from riftrune.modes.arena.rules.chests.state import ChestAnnounced, ChestTaken
from riftrune.modes.arena.rules.ghosts.state import GhostCracked, GhostReturned, GustBlew
from riftrune.modes.arena.rules.goals.definition import GOALS, GoalId
from riftrune.modes.arena.rules.goals.state import OvertimeBegan, Scored
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.rivals.definition import RIVALS
from riftrune.modes.arena.rules.state import MOST_HANDICAP, ArenaSetup, MatchEnded, RoundEnded
from riftrune.modes.arena.rules.variants.conflicts import fault_in
from riftrune.modes.arena.rules.variants.definition import MOST_DRAWN, VARIANTS, VariantId
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.combat import builds
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import NodeId
from riftrune.sim.definitions.tiles import ArenaId, Layout
from riftrune.sim.events import Event
from riftrune.sim.units import Count
from riftrune.sim.world import World


class ArenaPlayer(ScenarioPlayer, frozen=True, kw_only=True):
    nodes: Annotated[int, Number(0, 3)] = 0
    choices: tuple[NodeId, ...] = ()
    materials: Count = 0
    team: Count | None = None
    handicap: Annotated[int, Number(-MOST_HANDICAP, MOST_HANDICAP)] = 0
    policy: str | None = None  # a trained agent's path, from the scenario's folder

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in ("bot", "input", "options") if self.policy is not None else ():
            if getattr(self, key) not in (None, ()):
                raise ValueError(f"has both 'policy' and {key!r}; keep one")

    def entrant(self) -> Entrant:
        return Entrant(
            weapon=self.weapon,
            team=self.team,
            nodes=self.nodes,
            choices=self.choices,
            materials=self.materials,
            at=self.at,
            facing=self.direction,
            hp=self.hp,
        )


class ArenaScenario(Scenario, frozen=True, kw_only=True):
    player: tuple[ArenaPlayer, ...]
    mode: Literal["arena"] = "arena"
    arena: ArenaId = "crucible"
    rotation: tuple[ArenaId, ...] = ()
    goal: GoalId = "last_standing"
    variants: tuple[VariantId, ...] = ()
    drawn_variants: Annotated[int, Number(0, MOST_DRAWN)] = 0
    plain_first_round: bool = False
    comeback: bool = False
    best_of: Literal[1, 3, 5, 7] = 3
    lives: Annotated[int, Number(1, 99)] = 1
    timer_minutes: Annotated[int, Number(0, 60)] = 0
    chests: bool = False
    chest_contents: tuple[ChestId, ...] = ()
    ghosts: bool = False
    instant_replay: bool = False
    quick_breaks: bool = False

    def check(self, catalog: Catalog, place: Place) -> Layout:
        if fault := fault_in(catalog, self.goal, self.variants):
            raise place.at("variants").error(fault)
        for index, player in enumerate(self.player):
            try:
                builds.nodes_up_to(catalog, player.weapon, player.choices)
            except ValueError as error:
                raise place.at("player", index, "choices").error(str(error)) from None
        return catalog.arenas[self.arena]

    def setup(self) -> ArenaSetup:
        return ArenaSetup(
            entrants=tuple(player.entrant() for player in self.player),
            arena=self.arena,
            rotation=self.rotation,
            goal=self.goal,
            variants=self.variants,
            drawn_variants=self.drawn_variants,
            plain_first_round=self.plain_first_round,
            comeback=self.comeback,
            handicaps=tuple(player.handicap for player in self.player),
            seed=self.seed,
            best_of=self.best_of,
            lives=self.lives,
            timer_minutes=self.timer_minutes,
            chests=self.chests or bool(self.chest_contents),
            chest_contents=self.chest_contents,
            ghosts=self.ghosts,
            instant_replay=self.instant_replay,
            quick_breaks=self.quick_breaks,
            skip_countdown=self.skip_countdown,
        )


def _summary(world: World) -> Json:
    state = arena_of(world).state
    phase = "round_end" if state.phase in ("replay", "crafting") else state.phase
    teams = arena_of(world).teams
    scores = {"scores": [state.contest.scores[team] for team in teams]} if state.contest else {}
    return {"state": phase, "winner": player_or_none(state.winner), **scores}


def _describe_event(event: Event) -> Json | None:
    match event:
        case RoundEnded(winner):
            return {"type": "round_end", "winner": player_or_none(winner)}
        case Scored(team, points, score):
            return {"type": "score", "player": team, "points": points, "score": score}
        case OvertimeBegan():
            return {"type": "overtime"}
        case ChestAnnounced(content):
            return {"type": "chest_announced", "id": content}
        case ChestTaken(player, content):
            return {"type": "chest", "id": content, "player": player}
        case GustBlew(player, pushed=pushed):
            return {"type": "gust", "player": player, "pushed": list(pushed)}
        case GhostReturned(player):
            return {"type": "ghost_return", "player": player}
        case GhostCracked(player):
            return {"type": "ghost_crack", "player": player}
        case MatchEnded(winner):
            return {"type": "match_end", "winner": winner}
    return None


SPEC: Final = ModeSpec(
    setup_type=ArenaSetup,
    new_world=new_match,
    new_bot=ArenaBot,
    sections=(
        GOALS,
        VARIANTS,
        CHESTS,
        PRESETS,
        RIVALS,
    ),
    new_menu_input=ArenaMenuInput,
    is_over=lambda world: state_of(world).phase == "score",
    scenario_type=ArenaScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=ArenaSetup(entrants=()),
    online_presets=preset_setups,
    new_entrant=lambda weapon, team, loadout: Entrant(weapon=weapon, team=team),
    fewest_players=2,
    longest_delay_frames=4,
)
