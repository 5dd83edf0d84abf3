"""A match as JSON, in tiles and hit points: what `simulate --json` prints."""

from collections.abc import Iterable

from riftrune.match.mode_specs import Json, mode_spec_of
from riftrune.match.session import Session
from riftrune.match.setup import setup_of
from riftrune.sim import events
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE, NOBODY
from riftrune.sim.units import ONE, TILE
from riftrune.sim.world import World


def run(session: Session, ticks: int) -> Json:
    """Play up to `ticks` frames, or to the match's end, and report on them."""
    world = session.world
    listed: list[Json] = []
    spec = mode_spec_of(setup_of(world))
    while world.state.tick < ticks and not spec.is_over(world):
        listed += describe_all(world, session.tick())
    return {
        "ticks": world.state.tick,
        "checksum": world.checksum(),
        **spec.summary(world),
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
        case events.Cast(player, spell, perfect, charge):
            cast = {"type": "cast", "player": player, "spell": spell, "perfect": perfect}
            return cast | _charge(charge)
        case events.ElementCharged(player, element) if element:
            return {"type": "charge", "player": player, "element": element}
        case events.Reacted(player, reaction, shape):
            at = _position(world, (shape.x, shape.y))
            return {"type": "reaction", "id": reaction, "player": player_or_none(player), **at}
        case events.Clashed(player, other, _, is_won):
            players = {"player": player_or_none(player), "other": player_or_none(other)}
            return {"type": "clash", **players, "won": is_won}
        case events.Fizzle(player, reason):
            return {"type": "fizzle", "player": player, "reason": reason}
        case events.Swing(player, weapon, attack, charge):
            swing = {"type": "swing", "player": player, "weapon": weapon, "attack": attack}
            return swing | _charge(charge)
        case events.Dodge(player):
            return {"type": "dodge", "player": player}
        case events.Hit(player, target, damage, move) if world.fighter_of(target):
            hit = {"player": player_or_none(player), "target": target, "damage": hit_points(damage)}
            return {"type": "hit", **hit, "move": move, **_charge(event.charge)}
        case events.Blocked(player, target):
            return {"type": "block", "player": player_or_none(player), "target": target}
        case events.Crafted(player, weapon, node, choice):
            bought = {"node": node} | ({"choice": choice} if choice else {})
            return {"type": "craft", "player": player, "weapon": weapon, **bought}
        case events.Countered(player, target):
            return {"type": "counter", "player": player, "target": target}
        case events.Tripped(player, target):
            return {"type": "trip", "player": player, "target": target}
        case events.BurstOut(player):
            return {"type": "burst", "player": player}
        case events.Recovered(player):
            return {"type": "recover", "player": player}
        case events.Fall(body) if world.fighter_of(body):
            return {"type": "fall", "player": body}
        case events.Death(body, killer) if world.fighter_of(body):
            return {"type": "death", "player": body, "killer": player_or_none(killer)}
        case events.TileCracked(player, at) | events.TileDestroyed(player, at):
            kind = "tile_cracked" if isinstance(event, events.TileCracked) else "tile_destroyed"
            return {"type": kind, "player": player_or_none(player), **_position(world, at)}
    return mode_spec_of(setup_of(world)).describe_event(event)


def _charge(element: str) -> Json:
    return {"charge": element} if element else {}


def _fighter(world: World, player: int) -> Json:
    body = world.bodies.at[player]
    return {
        "hp": hit_points(body.hp),
        "max_hp": hit_points(body.max_hp),
        **_position(world, (body.x, body.y)),
        "alive": bool(body.traits & ALIVE),
        "statuses": [s.id for s in world.catalog.statuses_of(body) if s.listed],
    }


def _position(world: World, at: Vector) -> Json:
    x, y = world.state.floors[0].centre
    return {"x": round((at[0] - x) / TILE, 4), "y": round((at[1] - y) / TILE, 4)}


def hit_points(value: int) -> float:
    """A fixed-point amount of health or damage, as an integer if it is whole."""
    return value // ONE if value % ONE == 0 else value / ONE


def player_or_none(index: int) -> int | None:
    return None if index == NOBODY else index
