"""One move of a mod, made by any kind of user in any mode, among a friend and foes of each kind.

The user faces right. The friend stands a tile ahead, and the foes in a line behind the friend.
"""

from functools import cache

from support.duel import Duel, cast, frames_of
from support.survival_harness import SurvivalHarness, survivor
from support.tavern_harness import TavernHarness, guest

from riftrune.content.mods import catalog_with
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes import build
from riftrune.sim import events, spatial
from riftrune.sim.combat import health
from riftrune.sim.crowd import ai_states, spawns
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import ONE, TILE

MODES = "arena", "survival", "tavern"
USERS = [
    *((user, mode) for user in ("spell", "weapon", "summon") for mode in MODES),
    *((user, mode) for user in ("enemy", "boss") for mode in MODES[1:]),
    ("skill", "survival"),
    ("item", "tavern"),
]
MOVES = {"spell": "fireball", "weapon": "blade.special", "skill": "trick", "item": "trinket"}

_MOD = """
[template.tested]
element = "fire"
cooldown_frames = 9000
effects = [{effects}]

[spell.fireball]
effects = [{effects}]

[weapon.blade]
special = {{ inherits = "tested", startup_frames = 4, recovery_frames = 4 }}

[weapon.claw.special]
startup_frames = 1
recovery_frames = 1
cooldown_frames = 1
effects = [{{ type = "summon", enemy = "caster", count = 1, most = 1, radius = 1 }}]

[ability]
trick = {{ inherits = "tested", trigger = "hotbar" }}
trinket = {{ inherits = "tested", trigger = "item" }}

[skill.trick]
kind = "active"
abilities = ["trick"]

[pacing.survival]
first_skills = []

[attack.stunt]
inherits = "tested"
startup_frames = 4
recovery_frames = 200

[enemy]
post = {{ hp = 1000, radius = 0.3 }}
caster = {{ hp = 1000, radius = 0.3, attack = "stunt", reach = 10 }}

[boss.golem]
radius = 0.5
speed = 0
contact = 0
moves = [{{ attack = "stunt" }}]

[haunt.proving]
boss = "golem"
boss_hp = 1000
enemies = ["post"]

[prowess]
post = {{ inert = true }}
golem = {{ inert = true }}
"""
_NEVER = 1_000_000


@cache
def catalog_for(effects):
    return catalog_with((Mod("proving", (("a.toml", _MOD.format(effects=effects)),)),))


class EffectHarness:
    """`effects` is TOML. All are hurt to half their health, so that healing shows too."""

    def __init__(self, effects, user, mode):
        self.kind, self.mode, self.move = user, mode, MOVES.get(user, "stunt")
        self.is_of_players = user not in ("enemy", "boss")
        self.game = self._new_game(catalog_for(effects))
        self.world = self.game.world
        self.user = self._make_user()
        self.friend, self.foes = self._make_others()
        self.watchers = []

    def body(self, row):
        return self.world.bodies.at[row]

    def point(self, x, y=0):
        return self.origin[0] + round(x * TILE), self.origin[1] + round(y * TILE)

    def at(self, row):
        body = self.body(row)
        return (body.x - self.origin[0]) / TILE, (body.y - self.origin[1]) / TILE

    def health(self, row):
        return self.body(row).hp + self.body(row).shield

    def gain(self, row):
        return (self.health(row) - self.before[row]) / ONE

    def press(self, script, player=0):
        self.game.session.players[player] = ScriptedPlayer(parse_script(script))

    def play(self, frames):
        for _ in range(frames):
            seen = len(self.game.log)
            self.game.until(self.world.state.tick + 1)
            for row, ticks in self.hurt_ticks.items():
                if self.body(row).hurt_tick == self.world.state.tick:
                    ticks.append(self.world.state.tick)
            for watch in self.watchers:
                watch([event for _, event in self.game.log[seen:]])
        return self

    def use(self):
        """Line everyone up, and play until the move is released."""
        for row, x in zip((self.user, self.friend, *self.foes), (0, 1, 2, 3.1), strict=True):
            body = self.body(row)
            health.place(self.world, body, self.point(x))
            body.hp, body.face_x, body.face_y = body.max_hp // 2, ONE if x < 2 else -ONE, 0
            body.invulnerable_until = 0
        self.before = {row: self.health(row) for row in (self.user, self.friend, *self.foes)}
        self.hurt_ticks = {row: [] for row in self.before}
        self._begin()
        for _ in range(40):
            self.play(1)
            used = self.game.all(events.AbilityUsed, ability=self.move)
            if used or self.game.all(events.Released, move=self.move):
                return self
        raise AssertionError("the move was not made")

    def _begin(self):
        if self.mode == "tavern":  # where a boss is hurt only soon after a hero's own attack
            self.game.run.party.heroes[0].attacks_until = self.world.state.tick + 600
        if self.kind in ("spell", "weapon", "skill"):
            self.press({"spell": "R+B:1", "weapon": "X:1", "skill": "Y+up:1"}[self.kind])
        elif self.kind == "item":
            build.queue_ability(self.game.run.party.heroes[0], self.move)
        elif self.kind == "boss":
            self.boss.rest_frames = 0
        else:
            self.body(self.user).rest_frames = 0
            if self.kind == "enemy" and self.mode == "tavern":
                self.world.ai_rows.at[self.user].target = self.foes[0]

    def _new_game(self, catalog):
        """The first player uses the move or calls its user. The second is a friend of theirs."""
        weapon, is_boss = "claw" if self.kind == "summon" else "blade", self.kind == "boss"
        if self.mode == "arena":
            teams = zip((weapon, "blade", "blade", "claw"), (1, 1, 2, 2), strict=True)
            players = [{"weapon": name, "team": team} for name, team in teams]
            return Duel(*players, ticks=1, catalog=catalog)
        if self.mode == "survival":
            players = survivor(weapon=weapon, skills={"trick": 1}), survivor(weapon="claw")
            return SurvivalHarness(*players, catalog=catalog, wave=10 if is_boss else 1).play(1)
        place = {"dungeon": 1, "in_lair": True} if is_boss else {"at": (8, 0)}
        players = guest(weapon=weapon, **place), guest(weapon="claw", **place)
        return TavernHarness(*players, catalog=catalog, theme="proving").play(1)

    def _make_user(self):
        x, y = self.world.state.floors[0].centre
        self.origin = {"arena": (x - 10 * TILE, y - 10 * TILE), "survival": (x, y)}.get(
            self.mode, (x + 8 * TILE, y)
        )
        if self.kind == "boss":
            is_in_tavern = self.mode == "tavern"
            self.boss = self.game.dungeon().boss if is_in_tavern else self.game.run.fight.bosses[0]
            self.origin = floors.lair_of(self.world, 1).centre if is_in_tavern else self.origin
            self.boss.rest_frames = _NEVER
            return self.boss.body
        for player in (0, 1):
            health.place(self.world, self.body(player), self.point(0, -2 * player))
            self.body(player).face_x, self.body(player).face_y = ONE, 0
        if self.kind == "spell":
            strokes = cast("fireball").removesuffix("R+B:1")
            self.press(strokes)
            self.game.until(self.world.state.tick + frames_of(strokes))
        if self.kind == "summon":
            row = self._summon(0)
            health.place(self.world, self.body(0), self.point(0, 2))
            return row
        return self._enemy("caster") if self.kind == "enemy" else 0

    def _make_others(self):
        if not self.is_of_players:
            health.place(self.world, self.body(1), self.point(0, -4))
            return self._enemy("post"), [0, self._body_for(1)]
        if self.mode == "arena":
            return 1, [2, self._body_for(3)]
        boss = health.spawn_creature(self.world, "golem", self.point(3), 1000 * ONE)
        return 1, [self._enemy("post"), boss]

    def _body_for(self, player):
        """A body on the player's side that is no fighter."""
        team = self.body(player).team
        return health.spawn_body(self.world, team, player, self.point(3), (ONE, 0), 1000 * ONE)

    def _summon(self, player):
        self.press("X:1", player)
        while not self.world.state.zones:
            assert self.world.state.tick < 20, "nothing was summoned"
            self.game.until(self.world.state.tick + 1)
        row = self.world.state.zones[0].body
        self.body(row).rest_frames = _NEVER
        return row

    def _enemy(self, name):
        row = spawns.spawn_one(self.world, name, self.origin, 0, 1000 * ONE)
        self.body(row).rest_frames = _NEVER
        if self.mode == "tavern":
            mind = ai_states.give(self.world, row, floors.at(self.origin[1]), HUNTING)
            mind.summon_factor, mind.has_fled = ONE, True
        return row

    def newcomers(self):
        """The bodies near the user that were not there before the move."""
        near = spatial.bodies_in(self.world, Shape(*self.origin, 8 * TILE))
        since = self.game.when(events.Released, move=self.move) or self.game.when(
            events.AbilityUsed, ability=self.move
        )
        return [row for row in near if self.body(row).born >= since[0]]
