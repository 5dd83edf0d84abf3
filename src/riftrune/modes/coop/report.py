"""The parts of `simulate --json` that the co-op modes share."""

from collections.abc import Iterable

from riftrune.match.mode_specs import Json
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, BossState
from riftrune.modes.coop.rules.events import GameOver, LevelGained
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.world import World


def run_summary(
    world: World, phase: str, wave: int, level: int, bosses: Iterable[BossState]
) -> Json:
    living_bosses = sum(world.bodies.at[boss.body].traits & ALIVE for boss in bosses)
    return {
        "state": phase if phase in ("countdown", "game_over") else "combat",
        "winner": None,
        "wave": wave,
        "level": level,
        "enemies": world.state.crowd_count + living_bosses,
    }


def describe_coop_event(event: Event) -> Json | None:
    match event:
        case LevelGained(level):
            return {"type": "level_up", "level": level}
        case GameOver(wave):
            return {"type": "game_over", "wave": wave}
        case BossAppeared(boss):
            return {"type": "boss", "id": boss}
        case BossBeaten(boss):
            return {"type": "boss_beaten", "id": boss}
    return None
