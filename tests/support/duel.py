"""Plays scripted fighters, so that a test reads like its rule.

Unless told otherwise, the first fighter stands on the Crucible's spawn at (-10, -10) and faces
right, along an open lane.
"""

from decimal import Decimal

from riftrune.content.loader import built_in_catalog
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.sim import buttons, events, spatial
from riftrune.sim.definitions.moves import directions_of
from riftrune.sim.state import MAGIC_POINT
from riftrune.sim.units import ONE, TILE

SHOULDERS = {"R": "R", "L": "L", "B": "L+R"}
LOCK = "R:1 none:1"


def keys(direction):
    return "+".join(name for name, bit in buttons.BY_NAME.items() if bit & direction)


def motion(shoulders, arrows, frames=5, lead=12):
    """Hold the shoulders, then each direction for `frames`, then press B. Five is not perfect."""
    steps = [f"{shoulders}+{keys(direction)}:{frames}" for direction in directions_of(arrows)]
    return " ".join([f"{shoulders}:{lead}"] * bool(lead) + steps + [f"{shoulders}+B:1"])


def cast(spell_id, frames=5):
    spell = built_in_catalog().spells[spell_id]
    return motion(SHOULDERS[spell.mode], spell.motion, frames)


def frames_of(script):
    return sum(int(entry.split(":")[1]) for entry in script.split())


def timed(*entries):
    """One script from pairs of a tick and what begins on it."""
    script = ""
    for tick, part in zip(entries[::2], entries[1::2], strict=True):
        wait = tick - 1 - frames_of(script)
        script += f" none:{wait} {part}" if wait else f" {part}"
    return script


def hero(script="", **more):
    return {"at": (-10, -10), "facing": "right", "input": script} | more


def foe(ahead, script="", aside=0, **more):
    """Someone who faces the hero, so many tiles down the lane."""
    return {"at": (ahead - 10, aside - 10), "facing": "left", "input": script} | more


class Duel:
    """A scenario with these players, played for `ticks`. Lengths are tiles, and health is HP."""

    def __init__(self, *players, ticks=120, catalog=None, **settings):
        catalog = catalog or built_in_catalog()
        typed = [
            player | {"at": [Decimal(str(value)) for value in player["at"]]}
            if "at" in player
            else player
            for player in players
        ]
        data = {"ticks": 1, "skip_countdown": True, "player": typed} | settings
        self.session = start_scenario(decode_scenario(data, "duel", catalog), catalog)
        self.world = self.session.world
        self.log = []
        self.until(ticks)

    def until(self, tick):
        while self.world.state.tick < tick:
            happened = self.session.tick()
            self.log += [(self.world.state.tick, event) for event in happened]
        return self

    def when(self, kind, **fields):
        return [tick for tick, _ in self._matching(kind, fields)]

    def all(self, kind, **fields):
        return [event for _, event in self._matching(kind, fields)]

    def _matching(self, kind, fields):
        return [
            (tick, event)
            for tick, event in self.log
            if isinstance(event, kind) and all(getattr(event, k) == v for k, v in fields.items())
        ]

    @property
    def match(self):
        return arena_of(self.world).state

    @property
    def spells(self):
        return [event.spell for event in self.all(events.Cast, player=0)]

    def hits(self, target=1):
        return [event.damage / ONE for event in self.all(events.Hit, target=target)]

    def fighter(self, player=0):
        return self.world.state.fighters[player]

    def body(self, player=0):
        return self.world.bodies.at[player]

    def hp(self, player=0):
        return self.body(player).hp / ONE

    def magic(self, player=0):
        return self.fighter(player).magic / MAGIC_POINT

    def statuses(self, player=0):
        return [status.id for status in self.world.catalog.statuses_of(self.body(player))]

    def at(self, player=0):
        return self.in_tiles((self.body(player).x, self.body(player).y))

    def in_tiles(self, point):
        x, y = self.world.state.floors[0].centre
        return (point[0] - x) / TILE, (point[1] - y) / TILE

    def tile(self, x, y):
        """The kind of block at a point, or else of its ground."""
        left, top = self.world.state.floors[0].centre
        index = spatial.tile_at(self.world, left + round(x * TILE), top + round(y * TILE))
        tile = self.world.tiles.at[index]
        return self.world.catalog.tiles[tile.ground if tile.block < 0 else tile.block].id

    def frames_while(self, holds, limit=1000):
        """Play on until `holds()` has become true and false again; count the frames between."""
        frames = 0
        for _ in range(limit):
            if holds():
                frames += 1
            elif frames:
                break
            self.until(self.world.state.tick + 1)
        return frames


def casting(spell_id, *foes, frames=5, ticks=150, **more):
    """The hero casts to the right. Foes are placed from where the motion's steps end."""
    script = cast(spell_id, frames)
    x, y = Duel(hero(script), ticks=frames_of(script)).at()
    moved = [one | {"at": (one["at"][0] + x + 10, one["at"][1] + y + 10)} for one in foes]
    return Duel(hero(script, **more), *moved, ticks=ticks)
