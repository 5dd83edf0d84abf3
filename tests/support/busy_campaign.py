"""A campaign in which offers, the town, a descent, a boss's phases and assaults all have state."""

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import raids
from riftrune.modes.tavern.rules.heroes import gold, loot
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.tavern.rules.special_rooms.places import rooms_on
from riftrune.modes.tavern.rules.state import state_of
from riftrune.modes.tavern.rules.town import people, works
from riftrune.modes.tavern.rules.town import update as town_update
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.sim.combat import health
from riftrune.sim.world import step

RULES = {
    "entrants": (
        TavernEntrant(dungeon=1, in_lair=True),
        TavernEntrant(role="tank", dungeon=2, in_lair=True),
        TavernEntrant(role="healer", weapon="staff", dungeon=3),
        TavernEntrant(weapon="cannon"),
    ),
    "campaign": True,
    "level": 4,
    "theme": "belfry",
    "twist": "dark",
    "rooms": ("pedlars_camp", "ambush"),
    "seconds_left": 6,
    "skip_countdown": True,
}
BUSY = TavernSetup(**RULES)


def make_busy(world):
    """Of a new run of BUSY. A raid comes at once, and the first hero descends within 2 s."""
    state = state_of(world)
    fill_town(world)
    raids.announce(world, state, state.portals[-1])
    state.assaults.raid.frames_left = 10
    health.kill(world, state.portals[0].dungeon.boss.body)
    camp = next(room for room in rooms_on(world, 3) if room.rules.deals)
    health.place(world, world.bodies.at[2], camp.threshold)
    stall = next(one for one in state.party.stations if one.kind == "stall")
    health.place(world, world.bodies.at[3], stall.at)
    while not state.portals[0].exits:
        step(world, [0] * len(state.seats))
    state.portals[0].exits.descending = 1
    return world


def fill_town(world):
    """Everyone has gold and a reward to choose, all are rescued, and each building stands."""
    state = state_of(world)
    gold.grant(world, 5000)
    loot.reward(world, state.present)
    for player in state.present:
        gold.earn(world, player, 300 * (floors.of(world, player) != floors.LAND))
    for person in people.captives(world):
        people.rescue(world, person)
    town_update.restock(world, state)
    state.town.quests.append(state.town.notices.pop())
    free = list(range(len(PLOTS)))
    for building in world.catalog[BUILDINGS].values():
        free.remove(plot := next(n for n in free if PLOTS[n].kind == building.plot))
        works.build(world, plot, building.id)
