"""A Tavern run with scripted heroes, and the means to set its scenes."""

from support.survival_harness import CATALOG, SurvivalHarness

from riftrune.match.session import Session
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import floors, garrison, seats
from riftrune.modes.tavern.rules.garrison import Strength
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.portals import exits, lifecycle
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.sim import spatial, terrain
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, SLEEPING
from riftrune.sim.units import ONE, TILE

ROAD = 8, 0  # nothing stands on it, for 4 tiles to either side
SCATTERED = TavernSetup(
    entrants=(
        TavernEntrant(role="tank", dungeon=1, in_lair=True),
        TavernEntrant(weapon="cannon", dungeon=2),
        TavernEntrant(role="healer", weapon="staff", dungeon=floors.RED),
        TavernEntrant(weapon="claw"),
    ),
    seconds_left=8,
    skip_countdown=True,
)


def guest(script="", at=None, **more):
    at = at and tuple(round(part * TILE) for part in at)
    return script, TavernEntrant(at=at, facing=(ONE, 0), **more)


class TavernHarness(SurvivalHarness):
    menu_input_type = TavernMenuInput

    def __init__(self, *players, catalog=CATALOG, session=Session, **rules):
        scripts, entrants = zip(*(players or [guest()]), strict=True)
        setup = TavernSetup(entrants=entrants, **{"skip_countdown": True} | rules)
        self.world = new_run(catalog, setup)
        self.session = session(self.world, [None] * len(scripts))
        self.log, self.earns_xp = [], True
        for player, script in enumerate(scripts):
            self.press(script, player)

    @property
    def run(self):
        return tavern_of(self.world).state

    @property
    def tavern(self):
        return self.body(self.run.tavern)

    def portal(self, floor=1):
        return self.run.portals[floor - 1]

    def dungeon(self, floor=1):
        return self.portal(floor).dungeon

    def mind(self, row):
        return self.world.ai_rows.at[row]

    def floor(self, row=0):
        return floors.of(self.world, row)

    def creatures(self, floor):
        return ai_states.creatures_on(self.world, floor).tolist()

    def is_alive(self, row=0):
        return bool(self.body(row).traits & ALIVE)

    def place(self, row, at):
        health.place(self.world, self.body(row), at)
        return self

    def slay(self, *rows):
        """They die on the next frame."""
        for row in rows:
            body = self.body(row)
            health.apply_damage(self.world, row, 100 * (body.hp + body.shield), NOBODY)
        return self

    def empty(self, floor):
        """Of all but the boss."""
        while rows := [row for row in self.creatures(floor) if row >= FIRST_OF_CROWD]:
            self.slay(*rows).play(1)
        return self

    def enter(self, floor, player=0):
        """Break the portal, and stand in it."""
        if self.portal(floor).stage == "sealed":
            self.slay(self.portal(floor).body).play(1)
        self.place(player, self.portal(floor).at)
        return self.play_until(lambda: self.floor(player) == floor, seats.GATE_FRAMES + 1)

    def clear(self, floor=1):
        """All who are there take the portal home."""
        return self.enter(floor).beat_boss(floor).take_exit(floor, "home")

    def beat_boss(self, floor=1):
        """Until the exits work."""
        return self.slay(self.dungeon(floor).boss.body).play(exits.OPENING_FRAMES + 2)

    def take_exit(self, floor, name, players=None):
        """`name` is "home" or "stairs"."""
        for player in floors.heroes_on(self.world, floor) if players is None else players:
            self.place(player, getattr(self.portal(floor).exits, name))
        return self.play(exits.STEP_FRAMES)

    def beat_invasion(self):
        """Each invader dies as it comes."""
        while self.run.phase == "invasion":
            assert self.run.phase_frames < 10_000
            lifecycle.kill_creatures(self.world, floors.LAND)
            self.play(1)
        return self

    def foe(self, enemy, x, y=0, behaviour=SLEEPING, facing=(-ONE, 0), hp=None):
        """On the land. Returns its row."""
        at, strength = self.point(x, y), Strength(self.run.level)
        row = garrison.add_enemy(self.world, enemy, at, 0, floors.LAND, behaviour, strength)
        body = self.body(row)
        body.face_x, body.face_y = facing
        body.hp = body.max_hp = hp * ONE if hp else body.hp
        return row

    def pave(self, kind, *places):
        tiles = [spatial.tile_at(self.world, *at) for at in places]
        for tile in tiles:
            terrain.set_ground(self.world, tile, kind, NOBODY)
        return tiles
