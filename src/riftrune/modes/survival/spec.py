"""Survival, as scenarios, replays, saves and online play see it."""

from collections.abc import Sequence
from typing import Final

from riftrune.match.mode_specs import Json, ModeSpec, RunProgress, SaveFormat
from riftrune.modes.coop.report import describe_coop_event, run_summary
from riftrune.modes.coop.rules.loadout import loadout_from
from riftrune.modes.coop.rules.saving import LoadedRun
from riftrune.modes.survival.bots.bot import SurvivalBot
from riftrune.modes.survival.rules import saving
from riftrune.modes.survival.rules.boss_state import MazeBegan, MazeSolved
from riftrune.modes.survival.rules.mode import empty_world, new_run, survival_of
from riftrune.modes.survival.rules.seats import arrival
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.survival.rules.state import CardPicked, Revived, WaveBegan
from riftrune.modes.survival.scenario import SurvivalScenario
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.units import FPS
from riftrune.sim.world import World


def _summary(world: World) -> Json:
    state = survival_of(world).state
    return run_summary(world, state.phase, state.wave, state.level, state.fight.bosses)


def _describe_event(event: Event) -> Json | None:
    match event:
        case WaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case MazeBegan(attempt):
            return {"type": "maze", "attempt": attempt}
        case MazeSolved():
            return {"type": "maze_solved"}
        case CardPicked(player, skill, level):
            return {"type": "pick", "player": player, "skill": skill, "level": level}
        case Revived(player):
            return {"type": "revive", "player": player}
    return describe_coop_event(event)


def _load(catalog: Catalog, data: object) -> LoadedRun:
    loaded = saving.SCHEMA.load(catalog, data)
    if survival_of(loaded.world).setup.boss_mode:
        raise ValueError("it holds a kind of run that is never saved")
    return loaded


def _arrived(world: World) -> list[int]:
    survivors = survival_of(world).state.survivors
    return [player for player, survivor in enumerate(survivors) if survivor.has_arrived]


def _is_milestone(world: World, events: Sequence[Event]) -> bool:
    is_new_wave = any(isinstance(event, WaveBegan) for event in events)
    return is_new_wave and survival_of(world).state.waves_cleared > 0


def _progress(world: World, player: int) -> RunProgress:
    setup, state = survival_of(world).setup, survival_of(world).state
    skills = dict(state.survivors[player].skills)
    return RunProgress(setup.online, state.wave, state.level, state.frames // FPS, skills)


SPEC: Final = ModeSpec(
    setup_type=SurvivalSetup,
    new_world=new_run,
    new_bot=SurvivalBot,
    is_over=lambda world: survival_of(world).state.phase == "game_over",
    warm_up=lambda report: warm_up(report, crowds=True),
    has_crowds=True,
    saves=SaveFormat(
        folder="saves",
        marker="survivors",
        empty_world=empty_world,
        serialize=saving.SCHEMA.serialize,
        load=_load,
        arrived=_arrived,
        is_milestone=_is_milestone,
        progress=_progress,
    ),
    scenario_type=SurvivalScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=SurvivalSetup(entrants=(), online=True),
    new_entrant=lambda weapon, team, loadout: SurvivalEntrant(
        weapon=weapon, loadout=loadout_from(loadout)
    ),
    fewest_players=1,
    longest_delay_frames=6,
    arrival=arrival,
    vacancy=SurvivalEntrant(vacant=True),
)
