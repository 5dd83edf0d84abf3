"""Heroes on an empty floor, with the Tavern's rules for them and none of its world.

The first hero stands in the centre and faces right.
"""

from support.survival_harness import CATALOG, SurvivalHarness

from riftrune.match.session import Session
from riftrune.match.setup import Setup
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import checks
from riftrune.modes.tavern.rules.heroes import build, items, party, upkeep
from riftrune.modes.tavern.rules.heroes.combat import DungeonCombat
from riftrune.modes.tavern.rules.heroes.state import Hero, Party, Struck, party_of
from riftrune.sim import terrain
from riftrune.sim.buttons import AUTO_LOCK
from riftrune.sim.combat import hits, statuses
from riftrune.sim.crowd import aggro
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.definitions.tiles import Layout
from riftrune.sim.frame import advance_play
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.state import Fighter, Record
from riftrune.sim.units import ONE
from riftrune.sim.world import Capacity, World

SIDE = 48
TEAM = 1
OPEN = "X:31 "
TAP_Y = "Y:2"


def taps(*names):
    return "".join(f"none:1 {name}:1 " for name in names)


def locks(world):
    return AUTO_LOCK


def hero(script="", role="healer", wears=(), carries=(), at=(0, 0), form="blade", **loadout):
    """An item is an id, or (id, upgrades, rune). A healer has no bonus in a fight."""
    return script, Hero(Loadout(**loadout), role), wears, carries, at, form


class HeroHarnessState(Record):
    party: Party
    at_home: list[int]


class HeroHarnessRules:
    def __init__(self, heroes):
        self.setup, self.state = Setup(entrants=()), HeroHarnessState(Party(heroes), [])

    def check(self, world):
        checks.check_party(world)

    def advance(self, world, inputs):
        advance_play(world, *party.before_play(world, inputs, self.state.at_home))
        party.after_play(world)


class HeroHarness(SurvivalHarness):
    menu_input_type = TavernMenuInput

    def __init__(self, *players, catalog=CATALOG, seed=1, level=1, session=Session):
        players = players or [hero()]
        capacity = Capacity(SIDE + 2, SIDE + 2, FIRST_OF_CROWD + 128, 128, corpses=128)
        world = World(catalog, HeroHarnessRules([one[1] for one in players]), capacity, seed)
        world.ruleset, self.world = DungeonCombat(), world
        layout = Layout(id="empty", grid="\n".join(["o" * SIDE] * SIDE), spawns=())
        world.state.floors = [terrain.lay_floor(world, layout)]
        world.state.fighters = [Fighter(index, "blade") for index in range(len(players))]
        self.session, self.log, self.earns_xp = session(world, [None] * len(players)), [], True
        self.party.level = level
        for player, (script, _, wears, carries, at, form) in enumerate(players):
            party.outfit(world, player, form)
            party.enter(world, player, TEAM, self.point(*at), (ONE, 0))
            self.wear(*wears, player=player)
            if carries:
                self.hero(player).bag = []
                self.carry(*carries, player=player)
            self.press(script, player)

    @property
    def party(self):
        return party_of(self.world)

    @property
    def run(self):
        return self.world.mode.state

    def hero(self, player=0):
        return self.party.heroes[player]

    def item(self, entry):
        return items.new_item(self.world.catalog, *([entry] if isinstance(entry, str) else entry))

    def wear(self, *entries, player=0):
        worn = self.hero(player).worn
        for item in map(self.item, entries):
            slots = items.slots_for(self.world.catalog, item)
            worn[next((slot for slot in slots if not worn[slot]), slots[0])] = item
        build.equip(self.world, player)
        upkeep.refill(self.world, player)
        for knack in self.world.state.fighters[player].ability_slots:
            knack.frames_left = 0

    def carry(self, *entries, player=0):
        for item in map(self.item, entries):
            assert items.stow(self.world.catalog, self.hero(player), item)

    def bag(self, player=0):
        return [item.id for item in self.hero(player).bag for _ in range(item.count)]

    def worn(self, player=0):
        return [item and item.id for item in self.hero(player).worn]

    def foe(self, x, y=0, enemy="spider"):
        """One that faces the hero, does not die, and stays unless it is let `loose`."""
        row = self.put(enemy, x, y, hp=100_000)
        body = self.body(row)
        body.face_x, body.face_y = -ONE, 0
        body.rest_frames = body.hitstun_frames = 1_000_000
        return row

    def loose(self, row):
        self.body(row).hitstun_frames = 0

    def bite(self, row, damage=10, move="smash", player=0, **blow):
        """The creature strikes the hero once, outside any frame. Returns the events."""
        body, self.world.events = self.body(row), []
        blow = HitDef(damage=damage * ONE, staggers=False, **blow)
        attack = hits.Attack(aggro.aim_attack(self.world, row, move), blow, (body.x, body.y))
        hits.strike(self.world, attack, player)
        return self.world.events

    def has(self, row, status):
        return statuses.has(self.world, row, status)

    def blows(self, **fields):
        return [event.damage / ONE for event in self.all(Struck, **fields)]
