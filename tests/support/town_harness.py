"""A Tavern run with the means to shop, build and be raided."""

from support.tavern_harness import TavernHarness

from riftrune.modes.tavern.rules import floors, garrison
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.rules.town import works
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import ONE, TILE

EAST = 0


def plot_of(kind, road=EAST, number=0):
    return [n for n, plot in enumerate(PLOTS) if (plot.kind, plot.road) == (kind, road)][number]


class TownHarness(TavernHarness):
    @property
    def town(self):
        return self.run.town

    @property
    def gold(self):
        return gold.of(self.world)

    def fund(self, amount):
        gold.grant(self.world, amount)
        return self

    def station(self, kind, key="", ref=0):
        wanted = kind, key, ref
        return next(o for o in self.run.party.stations if (o.kind, o.key, o.ref) == wanted)

    def options(self, station, player=0):
        return list(choosing.options_of(self.world, player, station.offer))

    def choose(self, station, name, player=0):
        """Stand at a station, open it, pick the option with this id, and close it."""
        names = [option.id for option in self.options(station, player)]
        self.place(player, station.at).press("X:2", player)
        self.play_until(lambda: self.menus[player].offers.is_ready, 120)
        steps = (names.index(name) - self.menus[player].offers.cursor) % len(names)
        self.press(f"{'right:1 none:1 ' * steps}B:1", player).play(2 + 2 * steps)
        if self.run.party.heroes[player].menu:
            self.press("A:1", player).play(2)
        return self

    def buy(self, seller, ware, player=0):
        return self.choose(self.station("stall", seller), ware, player)

    def build(self, building, road=EAST, number=0, rank=1):
        """For free."""
        kind = self.world.catalog[BUILDINGS][building]
        defence = works.build(self.world, plot_of(kind.plot, road, number), building)
        defence.rank, defence.hp = rank, kind.ranks[rank - 1].hp
        return defence

    def raider(self, out, aside=0, enemy="skeleton", hp=None, road=EAST):
        """So many tiles out on a road. Returns its row."""
        at = roads.point(self.world, road, round(out * TILE), round(aside * TILE), 1)
        strength = garrison.Strength(self.run.assault_level)
        row = garrison.add_enemy(self.world, enemy, at, 0, floors.LAND, HUNTING, strength)
        self.mind(row).attacks_structures = True
        if hp:
            self.body(row).hp = self.body(row).max_hp = hp * ONE
        return row

    def tiles_out(self, row):
        return (self.body(row).x - self.tavern.x) / TILE
