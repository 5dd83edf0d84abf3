"""Plays scripted survivors against a boss, which stands at (0, 0), or in a maze."""

from support.survival_harness import CATALOG, SurvivalHarness, tough

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.survival.rules import maze
from riftrune.modes.survival.rules.mode import BOSS_MODE_LEVELS_PERCENT
from riftrune.sim import buttons, events
from riftrune.sim.combat import health
from riftrune.sim.geometry import BY_BUTTONS, length
from riftrune.sim.units import ONE, TILE

WAVE_BOSSES = [boss.id for boss in CATALOG[BOSSES].values() if boss.wave]
NEVER = 1_000_000


class BossHarness(SurvivalHarness):
    """With `only`, the boss uses just those moves, and begins at once."""

    def __init__(self, boss, *players, only=None, **rules):
        rules = {"wave": CATALOG[BOSSES][boss].wave} | rules
        super().__init__(*(players or [tough(at=(0, 6))]), **rules)
        self.play(1)
        (self.foe,) = self.run.fight.bosses
        self.row, self.boss = self.foe.body, self.body(self.foe.body)
        if only is not None:
            self.allow(*only)

    def allow(self, *attacks):
        moves = self.world.catalog[BOSSES][self.foe.boss_id].moves
        self.foe.cooldowns = {move.attack: NEVER for move in moves if move.attack not in attacks}
        self.foe.rest_frames = 0
        return self

    def leave_hp(self, share):
        self.boss.hp = max(1, int(self.boss.max_hp * share))
        return self

    def stand(self, x, y, player=0):
        """There, facing the boss."""
        health.place(self.world, self.body(player), self.point(x, y))
        return face(self, self.row, player)

    def marks(self, move):
        return _of(self.world, self.world.state.telegraphs, move)

    def fields(self, move):
        return _of(self.world, self.world.state.zones, move)

    def until_marked(self, move):
        return self.play_until(lambda: self.marks(move))

    def until_event(self, kind, count=1, **fields):
        return self.play_until(lambda: len(self.all(kind, **fields)) >= count)

    def starts(self, move):
        return self.when(events.WoundUp, move=move)

    def cuts(self):
        """What each light swing of the blade did to the boss."""
        return self.taken("blade.light", self.row)

    def spot(self, zone):
        return self.in_tiles((zone.shape.x, zone.shape.y))


def assert_picked(survivor, wave):
    """Boss mode takes cards for this wave. Each is one level of a skill, or 1 to 3 of a boon."""
    levels, picks = sum(survivor.skills.values()) - 1, wave * BOSS_MODE_LEVELS_PERCENT // 100
    assert levels + len(survivor.boons) <= picks <= levels + sum(survivor.boons.values())


def in_maze(*players, wave=5, **rules):
    return SurvivalHarness(*(players or [tough()]), wave=wave, **rules).play(1)


def face(game, row, player=0):
    body, other = game.body(player), game.body(row)
    gap = length(other.x - body.x, other.y - body.y)
    body.face_x, body.face_y = (other.x - body.x) * ONE // gap, (other.y - body.y) * ONE // gap
    return game


def follow_the_arrow(world, player=0):
    """Walk where it points, and swing all the while."""
    body, state = world.bodies.at[player], world.mode.state
    if not (at := maze.way(world, state, player)):
        return 0
    x, y = at[0] - body.x, at[1] - body.y
    way = max(BY_BUTTONS, key=lambda bits: BY_BUTTONS[bits][0] * x + BY_BUTTONS[bits][1] * y)
    return way * (length(x, y) > TILE // 4) | buttons.B * (world.state.tick % 2) | buttons.AUTO_LOCK


def _of(world, zones, move):
    return [zone for zone in zones if world.catalog.moves[zone.source.move].id == move]
