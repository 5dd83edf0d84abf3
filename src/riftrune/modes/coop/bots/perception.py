"""What a co-op bot sees: the enemies on its screen, and the attacks that it has noticed."""

from collections.abc import Collection
from typing import Any, Final, NamedTuple, Self

from riftrune.bots.levels import BotLevel, BotProfile, Forbidden, profile_of
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.sim.geometry import BY_DEGREE, Vector, direction, dot, gap_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rng import Rng
from riftrune.sim.rows import HORDE, Body
from riftrune.sim.state import Fighter, Zone
from riftrune.sim.world import World


class CrowdProfile(NamedTuple):
    """How well a level of bot plays against crowds, beyond its `BotProfile`."""

    decision_frames: int  # from one look at the crowd to the next
    notice_percent: int  # the share of telegraphs and shots that it notices
    hop_error_frames: int  # early or late, at most
    spell_pause_frames: int  # after each cast
    card_noise: int  # the most that chance adds to a card's worth


CROWD_PROFILES: Final[dict[BotLevel, CrowdProfile]] = {
    "beginner": CrowdProfile(24, 60, 9, 0, 100),
    "normal": CrowdProfile(14, 85, 6, 90, 50),
    "expert": CrowdProfile(8, 95, 4, 30, 20),
    "master": CrowdProfile(5, 100, 0, 0, 1),
}


def stable_random(seed: int, subject: int, span: int) -> int:
    """A random number below `span` that is the same each time for one seed and subject."""
    return Rng(seed + subject).draw() % span


class CrowdPerception(NamedTuple):
    """One bot with its level, which decide what it notices."""

    player: int
    seed: int
    profile: BotProfile
    crowd_profile: CrowdProfile

    @classmethod
    def of(cls, player: int, level: BotLevel, rng: Rng, never: Collection[Forbidden] = ()) -> Self:
        return cls(player, rng.draw(), profile_of(level, never), CROWD_PROFILES[level])

    def noticed_zones(self, world: World, zones: list[Zone]) -> list[Zone]:
        """The harmful zones that it has noticed. Only telegraphs take its reaction time."""
        seen = world.state.tick - self.profile.reaction_frames * (zones is world.state.telegraphs)
        return [
            zone
            for zone in zones
            if zone.born <= seen
            and world.bodies.at[zone.source.body].team == HORDE
            and world.catalog.effects[zone.effect].hit_def
            and stable_random(self.seed, zone.id, 100) < self.crowd_profile.notice_percent
        ]

    def shots(self, world: World) -> Any:
        shots = world.shots.array[: world.state.shot_count]
        is_seen = (shots["team"] == HORDE) & (shots["age"] >= self.profile.reaction_frames)
        return shots[is_seen & (shots["id"] * 37 % 100 < self.crowd_profile.notice_percent)]


class Sight(NamedTuple):
    """All that a bot sees at one decision."""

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
        cls, world: World, perception: CrowdPerception, crowd: Any, bosses: list[BossState]
    ) -> "Sight":
        """The mode says which of the crowd and which bosses are in view."""
        state, bodies = world.state, world.bodies.at
        body = bodies[perception.player]
        boss = min(bosses, key=lambda one: gap_between(bodies[one.body], body), default=None)
        return cls(
            world,
            state.fighters[perception.player],
            body,
            crowd,
            boss,
            perception.noticed_zones(world, state.telegraphs),
            perception.noticed_zones(world, state.zones),
            perception.shots(world) if state.shot_count else (),
        )

    @property
    def at(self) -> Vector:
        return self.body.x, self.body.y

    def gap_to(self, other: Body) -> int:
        """The distance to another body's edge."""
        return gap_between(other, self.body) - other.radius

    @property
    def crowd_gap(self) -> int:
        return self.gap_to(self.world.bodies.at[self.crowd[0]]) if len(self.crowd) else VIEW

    @property
    def hp_percent(self) -> int:
        return 100 * self.body.hp // max(1, self.body.max_hp)

    @property
    def open_boss(self) -> Body | None:
        """The boss's body, if an attack from here would hurt it."""
        if not self.boss or self.boss.stance == "air":
            return None
        body = self.world.bodies.at[self.boss.body]
        guard = self.world.catalog[BOSSES][self.boss.boss_id].guard_degrees
        toward_bot = direction(self.body.x - body.x, self.body.y - body.y)
        ahead = dot(toward_bot, (body.face_x, body.face_y))
        return None if guard and ahead >= BY_DEGREE[guard // 2][0] else body
