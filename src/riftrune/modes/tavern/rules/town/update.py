"""The town's part of a frame, after play: barricades, restocking, and what the events bring."""

from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.events import DungeonCleared, PortalAppeared, Travelled
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.state import ItemUsed, Station
from riftrune.modes.tavern.rules.offers import posting
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import defences, dungeon_gold, people, quests, shops
from riftrune.modes.tavern.rules.town.definitions import PEOPLE
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.rules.town.state import InterestPaid, Rescued, Restocked, config_of
from riftrune.sim import events
from riftrune.sim.geometry import Vector
from riftrune.sim.units import TILE
from riftrune.sim.world import World

COUNTER_GAP: Final = TILE // 2  # a customer stands before a stall, and not in it


def advance(world: World, state: TavernState) -> None:
    town = state.town
    for defence in town.defences:
        if defence.is_pressed:
            defences.hold_back(world, defence)
    if world.events:
        _observe(world, state)
    if town.wave != state.wave or state.frames >= town.restock_frame:
        restock(world, state)


def restock(world: World, state: TavernState) -> None:
    """Fill the stalls and the board anew. The first time, this also opens the town."""
    town = state.town
    if town.wave:
        world.emit(Restocked())
        if town.wave != state.wave:
            _pay_interest(world, state)
    town.wave, town.stock = state.wave, []
    town.restock_frame = state.frames + config_of(world).restock_frames
    for person in people.residents(world):
        shops.stock_stall(world, person)
    quests.post_notices(world, state)
    post_stations(world, state)


def post_stations(world: World, state: TavernState) -> None:
    board = floors.from_tavern(world, config_of(world).board_at, 1)
    wanted = [
        Station("board", floors.LAND, _before(board)),
        *(Station("plot", floors.LAND, plot.at(world), n) for n, plot in enumerate(PLOTS)),
        *(
            Station("stall", floors.LAND, _before(people.stall_of(world, person)), key=person.id)
            for person in people.residents(world)
        ),
    ]
    kinds = {station.kind for station in wanted}
    posting.remove_stations(world, lambda one: one.kind in kinds and one not in wanted)
    for station in wanted:
        if station not in state.party.stations:
            posting.add_station(world, station)


def _before(at: Vector) -> Vector:
    return at[0], at[1] + COUNTER_GAP


def _pay_interest(world: World, state: TavernState) -> None:
    amount, state.town.owed = state.town.owed, 0
    for person in people.residents(world):
        amount += min(person.most_interest, gold.treasury(world) * person.interest_percent // 100)
    if amount:
        gold.grant(world, amount)
        world.emit(InterestPaid(amount))


def _observe(world: World, state: TavernState) -> None:
    kills, has_changed = 0, False
    for event in world.events[:]:
        match event:
            case events.CrowdDied(_, count):
                kills += count
            case Travelled(player, start, floors.LAND) if start != floors.LAND:
                shops.end_brews(world, player)
            case ItemUsed(player, item) if world.catalog[ITEMS][item].kind == "potion":
                _note_help(world, state, player)
            case events.Death(body) if world.fighter_of(body):
                _note_help(world, state, body)
            case Rescued(person):
                shops.stock_stall(world, world.catalog[PEOPLE][person])
                post_stations(world, state)
                has_changed = True
            case DungeonCleared(floor):
                dungeon_gold.drop_for_boss(world, floor)
            case PortalAppeared():
                has_changed = True
        if state.town.quests:
            quests.observe(world, state, event)
    if kills:
        dungeon_gold.drop_for_kills(world, state, kills)
    if has_changed:
        quests.keep_possible(world, state)


def _note_help(world: World, state: TavernState, player: int) -> None:
    if (floor := floors.of(world, player)) != floors.LAND:
        state.town.visits[floor - 1].has_had_help = True
