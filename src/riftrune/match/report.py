"""A run as plain data, in tiles and hit points: what `simulate --json` prints."""

from collections.abc import Iterable
from typing import Any, Final

from riftrune.match.mode_specs import MODE_SPECS, mode_of
from riftrune.match.session import Session
from riftrune.modes.arena.rules.events import MatchEnded, RoundEnded
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten, Foe
from riftrune.modes.coop.rules.events import GameOver, LevelGained
from riftrune.modes.survival.rules import state as survival
from riftrune.modes.survival.rules.boss_state import MazeBegan, MazeSolved
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.tavern.rules import events as tavern
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim import events
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World

Json = dict[str, Any]


def run(session: Session, ticks: int) -> Json:
    """Play up to `ticks` frames, or to the match's end, and report on them."""
    world = session.world
    listed: list[Json] = []
    rules: Any = world.mode
    mode = mode_of(rules.setup)
    while world.state.tick < ticks and not MODE_SPECS[mode].is_over(world):
        listed += describe_all(world, session.tick())
    return {
        "ticks": world.state.tick,
        "checksum": world.checksum(),
        **_SUMMARIES[mode](world),
        "players": describe_players(world),
        "events": listed,
    }


def describe_players(world: World) -> list[Json]:
    return [_fighter(world, player) for player in range(len(world.state.fighters))]


def describe_all(world: World, happened: Iterable[events.Event]) -> list[Json]:
    """The public events of the frame that left `world` as it is."""
    entries = (describe(world, event) for event in happened)
    return [{"tick": world.state.tick, **entry} for entry in entries if entry]


def describe(world: World, event: events.Event) -> Json | None:
    """The public form of an event, if it has one."""
    match event:
        case events.Cast(player, spell, perfect):
            return {"type": "cast", "player": player, "spell": spell, "perfect": perfect}
        case events.Fizzle(player, reason):
            return {"type": "fizzle", "player": player, "reason": reason}
        case events.Swing(player, weapon, attack):
            return {"type": "swing", "player": player, "weapon": weapon, "attack": attack}
        case events.Dodge(player):
            return {"type": "dodge", "player": player}
        case events.Hit(player, target, damage, move) if world.fighter_of(target):
            hit = {"player": _player(player), "target": target, "damage": _number(damage, ONE)}
            return {"type": "hit", **hit, "move": move}
        case events.Blocked(player, target):
            return {"type": "block", "player": _player(player), "target": target}
        case events.Crafted(player, weapon, node):
            return {"type": "craft", "player": player, "weapon": weapon, "node": node}
        case events.Fall(body) if world.fighter_of(body):
            return {"type": "fall", "player": body}
        case events.Death(body, killer) if world.fighter_of(body):
            return {"type": "death", "player": body, "killer": _player(killer)}
        case events.TileCracked(player, at):
            return {"type": "tile_cracked", "player": _player(player), **_position(world, at)}
        case events.TileDestroyed(player, at):
            return {"type": "tile_destroyed", "player": _player(player), **_position(world, at)}
        case RoundEnded(winner):
            return {"type": "round_end", "winner": _player(winner)}
        case MatchEnded(winner):
            return {"type": "match_end", "winner": winner}
        case LevelGained(level):
            return {"type": "level_up", "level": level}
        case GameOver(wave):
            return {"type": "game_over", "wave": wave}
    return _describe_survival(event) or _describe_tavern(event)


def _describe_survival(event: events.Event) -> Json | None:
    match event:
        case survival.WaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case BossAppeared(boss):
            return {"type": "boss", "id": boss}
        case BossBeaten(boss):
            return {"type": "boss_beaten", "id": boss}
        case MazeBegan(attempt):
            return {"type": "maze", "attempt": attempt}
        case MazeSolved():
            return {"type": "maze_solved"}
        case survival.CardPicked(player, skill, level):
            return {"type": "pick", "player": player, "skill": skill, "level": level}
        case survival.Revived(player):
            return {"type": "revive", "player": player}
    return None


def _describe_tavern(event: events.Event) -> Json | None:
    match event:
        case tavern.WaveBegan(wave):
            return {"type": "wave", "wave": wave}
        case tavern.PortalBroke(floor):
            return {"type": "portal_broke", "floor": floor}
        case tavern.Travelled(player, _, floor):
            return {"type": "travel", "player": player, "floor": floor}
        case tavern.DungeonCleared(floor, xp):
            return {"type": "dungeon_cleared", "floor": floor, "xp": xp}
        case tavern.InvasionBegan(count):
            return {"type": "invasion", "enemies": count}
        case tavern.Respawned(player):
            return {"type": "revive", "player": player}
    return None


def _of_match(world: World) -> Json:
    state = arena_of(world).state
    phase = "round_end" if state.phase == "crafting" else state.phase
    return {"state": phase, "winner": _player(state.winner)}


def _of_run(world: World) -> Json:
    state = survival_of(world).state
    return _of_party(world, state, state.fight.foes)


def _of_tavern(world: World) -> Json:
    state = tavern_of(world).state
    return _of_party(world, state, state.foes) | {
        "tavern_hp": _number(world.bodies.at[state.tavern].hp, ONE),
        "floors": [floors.of(world, player) for player in range(len(state.seats))],
    }


_SUMMARIES: Final = {"arena": _of_match, "survival": _of_run, "tavern": _of_tavern}


def _of_party(world: World, state: survival.SurvivalState | TavernState, foes: list[Foe]) -> Json:
    bosses = sum(world.bodies.at[foe.body].traits & ALIVE for foe in foes)
    return {
        "state": state.phase if state.phase in ("countdown", "game_over") else "combat",
        "winner": None,
        "wave": state.wave,
        "level": state.level,
        "enemies": world.state.crowd_count + bosses,
    }


def _fighter(world: World, player: int) -> Json:
    body = world.bodies.at[player]
    return {
        "hp": _number(body.hp, ONE),
        "max_hp": _number(body.max_hp, ONE),
        **_position(world, (body.x, body.y)),
        "alive": bool(body.traits & ALIVE),
        "statuses": [s.id for s in world.catalog.statuses_in(body.statuses) if s.listed],
    }


def _position(world: World, at: Vector) -> Json:
    x, y = world.state.floors[0].centre
    return {"x": round((at[0] - x) / TILE, 4), "y": round((at[1] - y) / TILE, 4)}


def _number(value: int, unit: int) -> float:
    return value // unit if value % unit == 0 else value / unit


def _player(index: int) -> int | None:
    return None if index == NOBODY else index
