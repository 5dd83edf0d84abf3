"""The Tavern, as scenarios, replays, saves and online play see it."""

from collections.abc import Sequence
from typing import Final

from riftrune.match.mode_specs import Json, ModeSpec, RunProgress, SaveFormat
from riftrune.match.report import hit_points
from riftrune.modes.coop.report import describe_coop_event, run_summary
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import floors, saving
from riftrune.modes.tavern.rules.events import (
    DungeonCleared,
    DungeonLeft,
    InvasionBeaten,
    InvasionBegan,
    PortalBroke,
    Respawned,
    Travelled,
    WaveBegan,
)
from riftrune.modes.tavern.rules.mode import empty_world, new_run, tavern_of
from riftrune.modes.tavern.rules.seats import arrival
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup, entrant_from
from riftrune.modes.tavern.scenario import TavernScenario
from riftrune.sim.events import Event
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.units import FPS
from riftrune.sim.world import World


def _summary(world: World) -> Json:
    state = tavern_of(world).state
    return run_summary(world, state.phase, state.wave, state.level, state.bosses) | {
        "tavern_hp": hit_points(world.bodies.at[state.tavern].hp),
        "floors": [floors.of(world, player) for player in range(len(state.seats))],
    }


def _describe_event(event: Event) -> Json | None:
    match event:
        case WaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case PortalBroke(floor):
            return {"type": "portal_broke", "floor": floor}
        case Travelled(player, _, floor):
            return {"type": "travel", "player": player, "floor": floor}
        case DungeonCleared(floor, xp):
            return {"type": "dungeon_cleared", "floor": floor, "xp": xp}
        case InvasionBegan(count):
            return {"type": "invasion", "enemies": count}
        case Respawned(player):
            return {"type": "revive", "player": player}
    return describe_coop_event(event)


def _arrived(world: World) -> list[int]:
    return [player for player, seat in enumerate(tavern_of(world).state.seats) if seat.has_arrived]


def _is_milestone(world: World, events: Sequence[Event]) -> bool:
    return any(isinstance(event, DungeonLeft | InvasionBeaten) for event in events)


def _progress(world: World, player: int) -> RunProgress:
    setup, state = tavern_of(world).setup, tavern_of(world).state
    mode_stats = {
        "seconds_left": max(0, -(-state.frames_left // FPS)),
        "dungeons": state.dungeons_cleared,
        "relaxed": int(setup.relaxed),
    }
    return RunProgress(
        setup.online, state.wave, state.level, state.frames // FPS, mode_stats=mode_stats
    )


SPEC: Final = ModeSpec(
    setup_type=TavernSetup,
    new_world=new_run,
    new_bot=TavernBot,
    is_over=lambda world: tavern_of(world).state.phase == "game_over",
    warm_up=lambda report: warm_up(report, crowds=True),
    has_crowds=True,
    saves=SaveFormat(
        folder="saves/tavern",
        marker="band",
        empty_world=empty_world,
        serialize=saving.SCHEMA.serialize,
        load=saving.SCHEMA.load,
        arrived=_arrived,
        is_milestone=_is_milestone,
        progress=_progress,
        role_of=lambda world, player: tavern_of(world).state.party.heroes[player].role,
    ),
    scenario_type=TavernScenario,
    summary=_summary,
    describe_event=_describe_event,
    online_rules=TavernSetup(entrants=(), online=True),
    new_entrant=lambda weapon, team, loadout: entrant_from(weapon, loadout),
    fewest_players=1,
    longest_delay_frames=6,
    arrival=arrival,
    vacancy=TavernEntrant(vacant=True),
)
