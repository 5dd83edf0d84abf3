"""The base of the rules that carry out one modifier of a variant, and what they share."""

from collections.abc import Iterator
from typing import Final, Generic, Literal, TypeVar

from riftrune.modes.arena.rules.round_rule import RoundRule
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants.modifiers import VariantModifier
from riftrune.modes.arena.rules.variants.state import VariantActed, VariantState
from riftrune.sim import events
from riftrune.sim.combat import health, zones
from riftrune.sim.geometry import Vector
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, NOBODY, OWN_TRAITS, Body
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE
from riftrune.sim.world import World

M = TypeVar("M", bound=VariantModifier)

NEUTRAL_TEAM: Final = 4  # which no player can have


class Behaviour(RoundRule, Generic[M]):
    """Its hooks run only in the rounds that have its variant."""

    def __init__(self, variant: str, modifier: M) -> None:
        self.variant, self.modifier = variant, modifier

    def report(
        self, world: World, moment: Literal["warn", "act"], at: Vector | None = None, step: int = 0
    ) -> None:
        world.emit(VariantActed(self.variant, moment, at, step))


def memory_of(world: World) -> VariantState:
    return state_of(world).variants


def fought_frames(world: World) -> int:
    """The frames of this round's fight so far, or 0 outside it."""
    state = state_of(world)
    return state.phase_frames if state.phase == "combat" else 0


def foreseen(world: World, number: int) -> Rng:
    """A generator that is the same whenever it is asked for in this round."""
    return Rng(Rng(memory_of(world).seed + number).draw())


def standing(world: World) -> list[tuple[int, Body]]:
    """The players who are neither out nor falling, with their bodies."""
    bodies = world.bodies.at
    players = range(len(world.state.fighters))
    return [(p, bodies[p]) for p in players if bodies[p].traits & OWN_TRAITS == ALIVE]


def players_who(world: World, when: Literal["hit", "dodge", "cast", "death"]) -> Iterator[int]:
    """Those who were hit, dodged, cast a spell or were knocked out on this frame."""
    for event in world.events:
        match event:
            case events.Hit(target=player) if when == "hit":
                if not is_bite(world, event):
                    yield from _if_player(world, player)
            case events.Dodge(player) if when == "dodge":
                yield player
            case events.Cast(player) if when == "cast":
                yield player
            case events.Death(player, fell=False) if when == "death":
                yield from _if_player(world, player)


def is_bite(world: World, hit: events.Hit) -> bool:
    """A creature's touch, which has no effect of its own."""
    return not world.catalog.moves[world.catalog.move_number[hit.move]].effects


def _if_player(world: World, body: int) -> Iterator[int]:
    if world.fighter_of(body):
        yield body


def launch(world: World, user: int, attack: str, way: Vector, distance: int = 0) -> None:
    """Telegraph an attack from where a body is. It lands after its start-up."""
    body, move = world.bodies.at[user], world.catalog.attacks[attack]
    number = world.catalog.move_number[attack]
    use = MoveInstance(user, number, body.x, body.y, *way, body.level, distance)
    for effect in move.effects:
        zones.telegraph(world, effect, use, move.startup_frames + effect.delay_frames)


def launch_at(world: World, attack: str, at: Vector) -> None:
    """Telegraph an attack that can hit everyone. Its user is a row that is left empty."""
    user = health.spawn_body(world, NEUTRAL_TEAM, NOBODY, at, (0, ONE), ONE)
    if user != NOBODY:
        world.events.pop()  # nobody has spawned
        health.remove(world, user)
        launch(world, user, attack, (0, ONE))


def shove(body: Body, x: int, y: int) -> None:
    """Carry a body this much farther. A hit-pause holds it, so nothing may add up meanwhile."""
    if not body.pause_frames:
        body.push_x += x
        body.push_y += y
