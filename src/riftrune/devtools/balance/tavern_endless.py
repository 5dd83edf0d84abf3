"""Plays the first waves of the Tavern's Endless with a party of bots, and sums up its dungeons."""

from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance import tavern_runs
from riftrune.devtools.balance.figures import span, spread, table_of
from riftrune.devtools.balance.runs import bot_session, run_seed
from riftrune.match.mode_specs import Json
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.events import DungeonCleared, InvasionBegan, PortalBroke
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.setup import TavernSetup
from riftrune.sim.units import FPS

SHORT_GOAL: Final = 2  # the wave at which a run is stopped
LONG_GOAL: Final = 4
LONG_EVERY: Final = 5  # runs


class EndlessTrial(NamedTuple):
    seed: int
    goal: int


class Clear(NamedTuple):
    """From the clear before it, so with the walk to the portal and its breaking."""

    lead: int | None  # of the party's level over a red dungeon's; None for an ordinary one
    frames: int
    deaths: int
    least_hp_percent: int  # of any hero


class EndlessResult(NamedTuple):
    run: EndlessTrial
    end: str  # "reached", "fell" or "stalled"
    wave: int
    frames: int
    level: int
    invasions: int
    clears: list[Clear]


def plan_run(seed: int, number: int) -> EndlessTrial:
    goal = SHORT_GOAL if number % LONG_EVERY else LONG_GOAL
    return EndlessTrial(run_seed(seed, number), goal)


def play_run(run: EndlessTrial) -> EndlessResult:
    """Under the default rules, and with nothing from the Workshop."""
    entrants, most_idle = tavern_runs.PARTY, tavern_runs.STALL_FRAMES
    setup = TavernSetup(entrants=entrants, seed=run.seed, skip_countdown=True)
    session = bot_session(setup, "normal")
    world, seats = session.world, range(len(entrants))
    state, bodies, clears = tavern_of(world).state, world.bodies.at, list[Clear]()
    invasions, idle_frames, least = 0, 0, 100
    while state.wave < run.goal and state.phase != "fallen" and idle_frames < most_idle:
        kills, lead = state.kills, state.level - state.portals[floors.RED - 1].level
        for event in session.tick():
            invasions += isinstance(event, InvasionBegan)
            idle_frames *= not isinstance(event, PortalBroke | DungeonCleared)
            if isinstance(event, DungeonCleared):
                frames = state.frames - sum(clear.frames for clear in clears)
                deaths = sum(s.deaths for s in state.seats) - sum(c.deaths for c in clears)
                clears.append(
                    Clear(lead if event.floor == floors.RED else None, frames, deaths, least)
                )
                least = 100
        idle_frames = idle_frames + 1 if state.kills == kills else 0
        least = min(least, *(100 * bodies[seat].hp // bodies[seat].max_hp for seat in seats))
    end = "reached" if state.wave == run.goal else "fell" if state.phase == "fallen" else "stalled"
    return EndlessResult(run, end, state.wave, state.frames, state.level, invasions, clears)


def summarise(outcomes: list[EndlessResult]) -> Json:
    clears = [clear for outcome in outcomes for clear in outcome.clears]
    leads = sorted({clear.lead for clear in clears if clear.lead is not None}, reverse=True)
    kinds = {"ordinary": None} | {f"red, lead {lead}": lead for lead in leads}
    groups = {name: [c for c in clears if c.lead == lead] for name, lead in kinds.items()}
    return {
        "runs": [
            o.run._asdict()
            | {"end": o.end, "wave": o.wave, "level": o.level, "seconds": o.frames // FPS}
            for o in outcomes
        ],
        "waves": [_reaching(outcomes, wave) for wave in (SHORT_GOAL, LONG_GOAL)],
        **{end: sum(o.end == end for o in outcomes) for end in ("fell", "stalled")},
        "invasions": sum(outcome.invasions for outcome in outcomes),
        "dungeons": {name: _figures(group) for name, group in groups.items() if group},
    }


def tables(result: Json) -> list[Table]:
    """The result of `summarise`, for the terminal."""
    runs = [
        (f"Reached wave {one['wave']}", "{reached} of {tried}".format(**one))
        for one in result["waves"]
    ]
    runs.append(("Invasions, fell, stalled", "{invasions}, {fell}, {stalled}".format(**result)))
    figures = "seconds", "deaths", "least_hp_percent"
    dungeons = [
        (name, str(one["cleared"]), *(span(one[figure]) for figure in figures))
        for name, one in result["dungeons"].items()
    ]
    headings = "Dungeon", "Cleared", "Seconds", "Deaths", "Least health, %"
    return [
        table_of(f"Endless, {len(result['runs'])} runs", ("Figure", "Runs"), runs),
        table_of("Median (least-most)", headings, dungeons),
    ]


def _reaching(outcomes: list[EndlessResult], wave: int) -> dict[str, int]:
    tried = [outcome for outcome in outcomes if outcome.run.goal >= wave]
    return {"wave": wave, "reached": sum(o.wave >= wave for o in tried), "tried": len(tried)}


def _figures(clears: list[Clear]) -> Json:
    return {
        "cleared": len(clears),
        "seconds": spread([clear.frames / FPS for clear in clears]),
        "deaths": spread([clear.deaths for clear in clears]),
        "least_hp_percent": spread([clear.least_hp_percent for clear in clears]),
    }
