"""Heroes in one special room, on a floor without other enemies."""

from support import input_scripts
from support.tavern_harness import TavernHarness, guest

from riftrune.bots.navigation import ways_by_angle
from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.rules.heroes import gold, loot
from riftrune.modes.tavern.rules.special_rooms.places import room_named
from riftrune.modes.tavern.rules.special_rooms.update import SURVEY_FRAMES
from riftrune.sim import buttons, spatial
from riftrune.sim.combat import health
from riftrune.sim.geometry import degrees, distance_between
from riftrune.sim.rows import FIRST_OF_CROWD
from riftrune.sim.units import TILE


def outside_of(room):
    tile, inward = room.entrances[0]
    return spatial.centre_of(room.world, tile - 2 * inward)


class RoomHarness(TavernHarness):
    """The first hero stands just inside the door, and the floor is explored."""

    def __init__(self, special, heroes=1, **rules):
        guests = [guest(dungeon=1) for _ in range(heroes)]
        super().__init__(*guests, rooms=(special,), **rules)
        self.special = special
        for row in self.creatures(1):
            if row >= FIRST_OF_CROWD:
                health.remove(self.world, row)
                self.world.state.crowd_count -= 1
        loot.sweep(self.world, self.world.state.floors[1])
        self.dungeon().seen = [(1 << 56) - 1] * len(self.dungeon().seen)
        self.place(0, self.room.threshold).play(SURVEY_FRAMES + 4)

    @property
    def room(self):
        return room_named(self.world, 1, self.special)

    @property
    def steps_done(self):
        return len(self.room.state.done_ticks)

    @property
    def is_solved(self):
        return not self.room.step

    @property
    def loot(self):
        """The ids of the first hero's items on the ground and in the bag, and of those worn."""
        party = self.run.party
        lying = [one.item for one in party.ground_items if self.room.area.holds(one.x, one.y)]
        owned = filter(None, (*party.heroes[0].bag, *party.heroes[0].worn))
        return [item.id for item in (*lying, *owned) for _ in range(item.count)]

    @property
    def gold_found(self):
        return gold.of(self.world).found

    def spot(self, marker, number=0):
        return spatial.centre_of(self.world, self.room.area.markers[marker][number])

    def nearest(self, places):
        return min(places, key=lambda at: distance_between(at, (self.body().x, self.body().y)))

    def is_blocked(self, marker):
        tiles = self.room.area.markers[marker]
        return not any(
            spatial.is_walkable(self.world, *self.spot(marker, n)) for n in range(len(tiles))
        )

    def surfaces_on(self, marker):
        tiles = (self.world.tiles.at[tile] for tile in self.room.area.markers[marker])
        return {self.world.catalog.surfaces[t.surface].id if t.surface_due else "" for t in tiles}

    def walk_to(self, goal, limit=240, within=TILE // 2):
        """By the D-pad, until the hero is there or the time is up."""
        goal = self.room.middle_of(goal) if isinstance(goal, str) else goal
        paths, body = Pathfinder(self.world, 1), self.body()

        def steer(world):
            x, y = paths.next_stop(world, (body.x, body.y), goal)
            return ways_by_angle((x - body.x, y - body.y))[0]

        self.press(steer)
        for _ in range(limit):
            if distance_between((body.x, body.y), goal) <= within:
                break
            self.play(1)
        return self.press("").play(4)

    def cast(self, spell, toward, wait=30):
        """By its motion, with the aim stick toward a marker."""
        (x, y), body = self.room.middle_of(toward), self.body()
        aim = buttons.aim_bits(degrees(x - body.x, y - body.y) * buttons.AIM_STEPS // 360)
        presses = list(input_scripts.cast(self.world, spell))
        script = iter(presses)
        return self.press(lambda world: next(script, 0) | aim).play(len(presses) + wait).press("")

    def buy(self, number):
        """Open the counter's offer, take a card, and close it if it stays open."""
        self.press("X:2 none:22 " + "right:2 none:2 " * number + "B:2 none:4")
        self.play(32 + 4 * number)
        return self.press("A:1").play(30) if self.run.party.heroes[0].menu else self
