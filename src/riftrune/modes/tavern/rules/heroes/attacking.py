"""A boss is wounded only while a hero on its floor attacks.

Thorns, auras, traps and burning floors help an attack, and never replace one. Nor does the
automatic attack of a hero whose player has left the pad.
"""

from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.sim import buttons
from riftrune.sim.combat import health
from riftrune.sim.definitions.moves import Ability
from riftrune.sim.events import Event
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import FPS
from riftrune.sim.world import World

ATTACK_FRAMES: Final = 10 * FPS  # for which an attack counts, and a press
PRESSES: Final = (
    buttons.DIRECTIONS << buttons.WALK_SHIFT
    | buttons.DIRECTIONS
    | buttons.SHOULDERS
    | (buttons.A | buttons.B | buttons.X | buttons.Y | buttons.LT | buttons.RT)
)


class BossUnharmed(Event, frozen=True):
    """`player` struck a boss that nobody is attacking."""

    player: int


def note_move(world: World, player: int, move: str) -> None:
    """The hero has begun a spell, or used a wand."""
    effects = world.catalog.moves[world.catalog.move_number[move]].effects
    if any(effect.hit_def for effect in effects):
        party_of(world).heroes[player].attacks_until = world.state.tick + ATTACK_FRAMES


def note_hit(world: World, use: MoveInstance) -> None:
    """A move is about to hit."""
    if not world.fighter_of(use.body):
        return
    hero, move = party_of(world).heroes[use.body], world.catalog.moves[use.move]
    if isinstance(move, Ability):
        is_meant = move.trigger in ("hotbar", "ultimate")
    else:
        is_meant = not move.is_swing or world.state.tick <= hero.pressed_tick + ATTACK_FRAMES
    if is_meant:
        hero.attacks_until = world.state.tick + ATTACK_FRAMES
    if is_meant and move.is_swing:
        hero.attacks_until = hero.pressed_tick + ATTACK_FRAMES


def spares(world: World, target: int, attacker: int) -> bool:
    """Whether the target is a boss that nobody attacks. The town's defences count as attacks."""
    body = world.bodies.at[target]
    if target >= FIRST_OF_CROWD or body.kind == NOBODY:
        return False
    if world.catalog.creatures[body.kind].id not in world.catalog[BOSSES]:
        return False
    floor = floors.at(body.y)
    if floor == floors.LAND and health.player_of(world, attacker) == NOBODY:
        return False
    return not any(
        hero.attacks_until >= world.state.tick and floors.at(world.bodies.at[player].y) == floor
        for player, hero in enumerate(party_of(world).heroes)
    )
