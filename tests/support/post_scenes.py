"""Boon scenes among enemies that stand still, but can be pushed, dropped and killed."""

from support.boon_scenes import BoonScene

from riftrune.sim import events, spatial, terrain
from riftrune.sim.combat import statuses
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.rows import FOOTING, NOBODY


class PostScene(BoonScene):
    def __init__(self, boons, **rules):
        super().__init__(boons, **rules)
        self.play(1)
        self.world.state.horde_modifiers = (Modifier(("move_speed",), mult=0),)

    def post(self, x, y=0, hp=10_000):
        row = self.put("skeleton", x, y, hp)
        self.body(row).rest_frames = 1_000_000
        return row

    def release(self, spell="", **more):
        """Cast, and play until the start-up is over."""
        before, name = len(self.all(events.Released, player=0)), spell or self.spell
        self.cast(name, **more)
        return self.play_until(lambda: len(self.all(events.Released, player=0)) > before, 200)

    def tile(self, x, y):
        return spatial.tile_at(self.world, *self.point(x, y))

    def dig(self, x, y):
        terrain.set_ground(self.world, self.tile(x, y), "hole", NOBODY)

    def is_hole(self, x, y):
        return not self.world.tiles.at[self.tile(x, y)].flags & FOOTING

    def surfaces(self):
        tiles = self.world.tiles.array
        laid = set(tiles["surface"][tiles["surface_due"] > 0].tolist())
        return {self.world.catalog.surfaces[number].id for number in laid}

    def has(self, row, status):
        return statuses.has(self.world, row, status)

    def fallen(self):
        return sum(event.count for event in self.all(events.CrowdFell))

    def hurt(self, *rows):
        return [self.lost(row) > 0 for row in rows]
