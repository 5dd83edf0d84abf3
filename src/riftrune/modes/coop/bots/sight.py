"""What a bot sees: the foes on its screen, and the marks that it has had time to notice."""

from typing import Any, NamedTuple

from riftrune.bots.levels import Skill
from riftrune.modes.coop.bots.crowd_levels import CrowdLevel, whim
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim.geometry import BY_DEGREE, Vector, direction, dot, gap_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import HORDE, Body
from riftrune.sim.state import Fighter, Zone
from riftrune.sim.world import World


class CrowdPerception(NamedTuple):
    player: int
    seed: int
    skill: Skill
    temper: CrowdLevel

    def marks(self, world: World, zones: list[Zone]) -> list[Zone]:
        """The harmful ones. A field is no surprise, since its telegraph came first."""
        seen = world.state.tick - self.skill.reaction_frames * (zones is world.state.telegraphs)
        return [
            zone
            for zone in zones
            if zone.born <= seen
            and world.bodies.at[zone.use.body].team == HORDE
            and world.catalog.effects[zone.effect].hit_def
            and whim(self.seed, zone.id, 100) < self.temper.heed_percent
        ]

    def shots(self, world: World) -> Any:
        shots = world.shots.array[: world.state.shot_count]
        is_seen = (shots["team"] == HORDE) & (shots["age"] >= self.skill.reaction_frames)
        return shots[is_seen & (shots["id"] * 37 % 100 < self.temper.heed_percent)]


class Sight(NamedTuple):
    world: World
    fighter: Fighter
    body: Body
    crowd: Any  # rows, nearest first
    boss: BossState | None  # the nearest
    telegraphs: list[Zone]
    fields: list[Zone]
    shots: Any

    @classmethod
    def of(
        cls, world: World, eyes: CrowdPerception, crowd: Any, bosses: list[BossState]
    ) -> "Sight":
        """Which creatures are in view is the mode's affair."""
        state, bodies = world.state, world.bodies.at
        body = bodies[eyes.player]
        boss = min(
            bosses,
            key=lambda foe: gap_between(bodies[foe.body], body),
            default=None,
        )
        return cls(
            world,
            state.fighters[eyes.player],
            body,
            crowd,
            boss,
            eyes.marks(world, state.telegraphs),
            eyes.marks(world, state.zones),
            eyes.shots(world) if state.shot_count else (),
        )

    @property
    def at(self) -> Vector:
        return self.body.x, self.body.y

    def gap_to(self, other: Body) -> int:
        """To its edge."""
        return gap_between(other, self.body) - other.radius

    @property
    def crowd_gap(self) -> int:
        return self.gap_to(self.world.bodies.at[self.crowd[0]]) if len(self.crowd) else VIEW

    @property
    def hp_percent(self) -> int:
        return 100 * self.body.hp // max(1, self.body.max_hp)

    @property
    def open_boss(self) -> Body | None:
        """The boss, if a blow from here would hurt it."""
        if not self.boss or self.boss.stance == "air":
            return None
        body = self.world.bodies.at[self.boss.body]
        guard = self.world.catalog[BOSSES][self.boss.boss_id].guard_degrees
        ahead = dot(
            direction(self.body.x - body.x, self.body.y - body.y), (body.face_x, body.face_y)
        )
        return None if guard and ahead >= BY_DEGREE[guard // 2][0] else body
