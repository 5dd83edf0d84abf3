"""Gold lies in piles, is carried by a hero, and is banked in the party's one treasury.

The treasury pays in town, and carried gold pays in dungeons.
"""

from typing import Final

from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes.gold_state import (
    Gold,
    GoldBanked,
    GoldDropped,
    GoldTaken,
    Pile,
)
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.sim import spatial
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import Floor
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import (
    LAST_TICK,
    check_counts,
    check_place,
    check_range,
    require,
)
from riftrune.sim.world import World

MOST_PILES: Final = 96  # more gold joins the nearest pile on its floor, if that has one
MERGE_RANGE: Final = TILE // 2
REACH: Final = 5 * TILE // 2
SETTLE_FRAMES: Final = 24  # a pile is seen to land before it can be taken
CHECK_FRAMES: Final = 6


def of(world: World) -> Gold:
    return party_of(world).gold


def carried(world: World, player: int) -> int:
    return of(world).carried[player]


def treasury(world: World) -> int:
    return of(world).banked


def drop(world: World, at: Vector, amount: int) -> None:
    """Put new gold on the ground."""
    of(world).found += amount
    _lay(world, at, amount)


def earn(world: World, player: int, amount: int) -> None:
    """Give a hero new gold to carry."""
    gold, body = of(world), world.bodies.at[player]
    gold.found += amount
    gold.carried[player] += amount
    world.emit(GoldTaken(player, amount, (body.x, body.y)))


def grant(world: World, amount: int) -> None:
    """Put new gold into the treasury."""
    of(world).found += amount
    of(world).banked += amount


def drop_carried(world: World, player: int) -> None:
    """Leave all that a hero carries where they are."""
    gold, body = of(world), world.bodies.at[player]
    if amount := gold.carried[player]:
        gold.carried[player] = 0
        _lay(world, (body.x, body.y), amount, is_dropped=True)
        world.emit(GoldDropped(player, amount, (body.x, body.y)))


def bank(world: World, player: int) -> None:
    gold = of(world)
    if amount := gold.carried[player]:
        gold.carried[player], gold.banked = 0, gold.banked + amount
        world.emit(GoldBanked(player, amount))


def spend(world: World, amount: int) -> bool:
    """Pay from the treasury, if it holds enough."""
    gold = of(world)
    if amount > gold.banked:
        return False
    gold.banked, gold.spent = gold.banked - amount, gold.spent + amount
    return True


def refund(world: World, amount: int) -> None:
    """Put spent gold back into the treasury."""
    gold = of(world)
    gold.banked, gold.spent = gold.banked + amount, gold.spent - amount


def spend_carried(world: World, player: int, amount: int) -> bool:
    """Pay from what a hero carries, if it is enough."""
    gold = of(world)
    if amount > gold.carried[player]:
        return False
    gold.carried[player] -= amount
    gold.spent += amount
    return True


def steal(world: World, player: int, amount: int) -> None:
    """Take gold from a hero. It counts as lost unless it is recovered."""
    of(world).carried[player] -= amount
    of(world).lost += amount


def recover(world: World, at: Vector, amount: int) -> None:
    """Put stolen gold on the ground."""
    of(world).lost -= amount
    _lay(world, at, amount)


def sweep(world: World, floor: Floor) -> None:
    """Take away the piles of a floor that closes."""
    gold = of(world)
    gold.lost += sum(pile.amount for pile in gold.piles if floor.holds(pile.x, pile.y))
    gold.piles = [pile for pile in gold.piles if not floor.holds(pile.x, pile.y)]


def advance(world: World) -> None:
    """Let the living heroes take the piles beside them, and bank at home."""
    if world.state.tick % CHECK_FRAMES:
        return
    for player, hero in enumerate(party_of(world).heroes):
        if world.bodies.at[player].traits & ALIVE:
            _pick_up(world, player)
            if hero.is_home:
                bank(world, player)


def check(world: World) -> None:
    gold = of(world)
    check_range("carried gold", len(gold.carried), MAX_PLAYERS, MAX_PLAYERS)
    check_range("piles", len(gold.piles), 0, MOST_PILES + floors.RED + 1)
    check_counts(gold, LAST_TICK)
    require(min(gold.carried) >= 0, "carried gold")
    for pile in gold.piles:
        check_counts(pile, LAST_TICK)
        check_place(world, "a pile", (pile.x, pile.y))
    require(gold.found == gold.accounted, "the sum of the gold")


def _pick_up(world: World, player: int) -> None:
    gold, body, settled = of(world), world.bodies.at[player], world.state.tick - SETTLE_FRAMES
    x, y = body.x, body.y
    for pile in [one for one in gold.piles if abs(one.y - y) <= REACH and one.born <= settled]:
        at = pile.x, pile.y
        if _square_distance(pile, (x, y)) <= REACH * REACH and spatial.is_clear(world, (x, y), at):
            gold.piles = [one for one in gold.piles if one is not pile]
            gold.carried[player] += pile.amount
            world.emit(GoldTaken(player, pile.amount, at))


def _lay(world: World, at: Vector, amount: int, is_dropped: bool = False) -> None:
    if amount <= 0:
        return
    piles, at = of(world).piles, spatial.ground_near(world, at)
    is_full, floor = len(piles) >= MOST_PILES, floors.at(at[1])
    near = [pile for pile in piles if floors.at(pile.y) == floor] if is_full else piles
    nearest = min(near, key=lambda pile: _square_distance(pile, at), default=None)
    if nearest and (is_full or _square_distance(nearest, at) <= MERGE_RANGE**2):
        nearest.amount += amount
        nearest.is_dropped |= is_dropped
    else:
        piles.append(Pile(*at, amount, world.state.tick, is_dropped))


def _square_distance(pile: Pile, at: Vector) -> int:
    return (pile.x - at[0]) ** 2 + (pile.y - at[1]) ** 2
