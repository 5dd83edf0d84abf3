"""The state and events of a living boss, with that state's validation and migration."""

from typing import Literal

from msgspec import field

from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss
from riftrune.sim import status_sets
from riftrune.sim.events import Event
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import FIRST_OF_CROWD, OWN_TRAITS
from riftrune.sim.serialization import GONE
from riftrune.sim.state import Action, Floor, Record
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.ranges import LARGEST, LAST_TICK, check_ids, check_range
from riftrune.sim.world import World

Stance = Literal["ground", "air", "dazed"]


class BossState(Record):
    """A living boss. Times are counted in frames, which stand still while cards are chosen."""

    boss_id: str = field(name="boss")
    body: int
    action: Action | None = None
    rest_frames: int = 0
    cooldowns: dict[str, int] = field(default_factory=dict)  # by attack
    is_repeat: bool = False  # its action is the second of two
    heading: int = 90  # in degrees
    stance: Stance = "ground"
    stance_frames: int = 0
    altitude: int = 0  # a share of the highest
    is_enraged: bool = False
    armour: int = 0  # the share that is left
    armoured_hp: int = 0  # its health when the armour was whole
    regrow_frames: int = 0

    def take_stance(self, stance: Stance) -> None:
        self.stance, self.stance_frames = stance, 0


class BossEvent(Event, frozen=True):
    boss: str
    body: int


class BossAppeared(BossEvent, frozen=True):
    pass


class BossEnraged(BossEvent, frozen=True):
    pass


class BossDazed(BossEvent, frozen=True):
    pass


class ArmourBroke(BossEvent, frozen=True):
    pass


class ArmourGrew(BossEvent, frozen=True):
    pass


class BossTookOff(BossEvent, frozen=True):
    pass


class BossLanded(BossEvent, frozen=True):
    pass


class BossTeleported(BossEvent, frozen=True):
    start: Vector


class BossBeaten(Event, frozen=True):
    is_final = True

    boss: str


def check_boss(world: World, boss: BossState, room: Floor, boss_def: Boss | None = None) -> None:
    """Raises ValueError if a boss from a save or a snapshot is not valid."""
    catalog, own = world.catalog, world.state
    if not boss_def:
        check_ids("boss", [boss.boss_id], catalog[BOSSES])
        boss_def = catalog[BOSSES][boss.boss_id]
    last_row = min(FIRST_OF_CROWD, own.body_count) - 1
    check_range("the boss's body", boss.body, len(own.fighters), last_row)
    body, kind = world.bodies.at[boss.body], catalog.creature_number[boss.boss_id]
    check_range("the boss's kind", body.kind, kind, kind)
    if room.clamp((body.x, body.y), TILE // 16) != (body.x, body.y):
        raise ValueError("the boss is outside its room")
    check_range("heading", boss.heading, 0, 359)
    check_range("altitude", boss.altitude, 0, ONE)
    check_range("armour", boss.armour, 0, ONE)
    check_range("armoured_hp", boss.armoured_hp, 0, LARGEST)
    for frames in (
        boss.rest_frames,
        boss.stance_frames,
        boss.regrow_frames,
        *boss.cooldowns.values(),
    ):
        check_range("the boss's timer", frames, 0, LAST_TICK)
    attacks = [move.attack for move in boss_def.moves]
    check_ids("move of the boss", boss.cooldowns, attacks)
    if action := boss.action:
        check_range("the boss's move", action.instance.move, 0, len(catalog.moves) - 1)
        check_ids("move of the boss", [catalog.moves[action.instance.move].id], attacks)
        check_range("the user of the boss's move", action.instance.body, boss.body, boss.body)
        check_range("the frame of the boss's move", action.frame, 0, LAST_TICK)


def migrate_boss(world: World, boss: BossState, stand_in: Boss) -> None:
    """A boss that is gone becomes `stand_in`, with the health that it had left."""
    catalog, body = world.catalog, world.bodies.at[boss.body]
    if boss.boss_id not in catalog[BOSSES]:
        boss.boss_id, boss.action = stand_in.id, None
        body.kind, body.radius = catalog.creature_number[stand_in.id], stand_in.radius
        boss.armour = boss.regrow_frames = 0
        status_sets.store(body, 0)
        body.traits &= OWN_TRAITS
    boss_def = catalog[BOSSES][boss.boss_id]
    attacks = [move.attack for move in boss_def.moves]
    boss.cooldowns = {name: left for name, left in boss.cooldowns.items() if name in attacks}
    move = boss.action.instance.move if boss.action else GONE
    if move == GONE or catalog.moves[move].id not in attacks:
        boss.action = None
    if boss.stance == "air" and not any(move.travel == "dive" for move in boss_def.moves):
        boss.take_stance("ground")
