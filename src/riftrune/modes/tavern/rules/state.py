"""The state of a Tavern run. Each body's floor is in `world.ai_rows`."""

from typing import Final, Literal

from msgspec import field

from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.participation import Participation
from riftrune.modes.tavern.rules.assaults.state import Assaults
from riftrune.modes.tavern.rules.dungeons.definitions import Lock
from riftrune.modes.tavern.rules.dungeons.state import Crack, Key, RoomHistory
from riftrune.modes.tavern.rules.floors import RED
from riftrune.modes.tavern.rules.foes.state import Foes
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL, Party
from riftrune.modes.tavern.rules.special_rooms.state import SpecialRooms
from riftrune.modes.tavern.rules.town.state import Town
from riftrune.sim.geometry import Vector
from riftrune.sim.rows import NOBODY
from riftrune.sim.state import Floor, Record
from riftrune.sim.units import FPS
from riftrune.sim.world import World

PLAYERS: Final = 1  # their team, and the tavern's
VICTORY_FRAMES: Final = 10 * FPS

Phase = Literal["countdown", "wave", "invasion", "fallen", "game_over", "won"]
# The red portal is "gone" once its garrison has broken out, or in the campaign once it is cleared.
Stage = Literal["sealed", "open", "closing", "gone"]

Reward = Literal["gold", "xp", "repair", "arms", "relic"]


class Seat(Record):
    has_arrived: bool = False
    is_present: bool = False
    respawn_frames: int = 0  # still to wait
    step_frames: int = 0  # spent in an open portal or on the stairs
    deaths: int = 0
    is_bot: bool = False
    recall_frames: int = 0  # spent calling for the way home
    is_recall_held: bool = False  # until both of its buttons are released
    # While they are down:
    revival: int = 0  # frames of a friend's help, in fixed point
    leave_frames: int = 0  # for which A has been held
    push_frames: int = 0  # until B works again
    part: Participation = field(default_factory=Participation)


class Door(Record):
    tiles: tuple[int, int]  # the same twice, if it has one
    open_frames: int = 0  # until it shuts
    lock: Lock = ""
    bar_frames: int = 0  # of battering that its bar can still take; 0 without one
    # Barred: how long a hero has pushed. Locked: until the next report. Else: held against beasts.
    wait_frames: int = 0
    is_broken: bool = False


class Trap(Record):
    tile: int
    frames: int = 0  # since it was trodden on; 0 while it is armed


class PlacedRoom(Floor, frozen=True):
    """The rectangle within a room's outer wall. Tiles are indices into the world's grid."""

    markers: dict[str, tuple[int, ...]] = field(default_factory=dict)  # their tiles, by name
    doorways: tuple[int, ...] = ()

    @property
    def id(self) -> str:
        return self.layout

    @property
    def area(self) -> Floor:
        return Floor("room", self.left, self.top, self.width, self.height)


class Dungeon(Record):
    theme: str = field(name="haunt")
    level: int
    rooms: list[PlacedRoom]  # from the start to the lair
    stairs: Vector
    caches: list[Vector]  # where each hero finds something
    doors: list[Door]  # the lair's first
    traps: list[Trap]
    seen: list[int]  # for each row, a bit for each tile
    boss: BossState | None = field(default=None, name="foe")
    visitors: int = 0  # a bit for each player who has been here
    entered: int = 0  # a bit for each room that a hero has been in
    keys: list[Key] = field(default_factory=list)  # those not yet used
    cracks: list[Crack] = field(default_factory=list)
    specials: SpecialRooms = field(default_factory=SpecialRooms)


class Exits(Record):
    """The ways out of a lair whose boss is beaten."""

    home: Vector
    stairs: Vector | None  # the last floor has none
    # By player: one more than the frames spent in an exit, or 0 until they have stood outside.
    steps: list[int]
    descending: int = 0  # a bit for each player who has chosen the stairs
    frames: int = 0  # since they opened


class Portal(Record):
    floor: int  # that it leads to
    at: Vector
    theme: str = field(name="haunt")
    level: int
    body: int = NOBODY  # while it is sealed
    stage: Stage = "sealed"
    defender_waves: int = field(default=0, name="sallies")  # that have come out so far
    closing_frames: int = 0
    dungeon: Dungeon | None = None
    depth: int = 1  # of the floor behind it
    growth: int = 0  # from being left standing, and from a party's fall
    fall_growth: int = 0  # the part from falls, which earns no gold
    twist: str = ""  # if it has one
    reward: Reward = "gold"
    grow_frames: int = 0  # toward the next stage of growth
    limit_frames: int = 0  # left on a timed floor
    lit_frames: int = 0  # of full sight on a dark floor
    exits: Exits | None = None
    is_lost: bool = False  # it closes unbeaten, and is sealed again

    @property
    def is_red(self) -> bool:
        return self.floor == RED


class CampaignState(Record):
    tier: int = 0
    rift_level: int = 1  # rises with the clock
    lead: int = 0  # the levels that the tier adds to it


class WaveLog(Record):
    """What happened in one wave, for the summary."""

    wave: int
    began_frame: int
    level: int = 1  # at its end
    floors: int = 0  # that were cleared
    depth: int = 0  # of the deepest
    theme: str = ""  # of the deepest
    floors_lost: int = 0
    is_red_cleared: bool = False
    lowest_percent: int = 100  # of the tavern's health


class TavernState(Record):
    party: Party = field(name="band")
    seats: list[Seat]
    portals: list[Portal] = field(default_factory=list)
    phase: Phase = "countdown"
    phase_frames: int = 0
    frames: int = 0  # of play
    wave: int = 1
    frames_left: int = 0  # until the invasion
    xp: int = 0  # toward the next level
    xp_hundredths: int = 0  # beside `xp`, from floors that were explored in part
    tavern: int = NOBODY  # its body
    invader: BossState | None = None  # the red dungeon's boss or the lord, on the land
    dungeons_cleared: int = 0
    waves_cleared: int = 0
    kills: int = 0
    campaign: CampaignState | None = None  # None in Endless
    logs: list[WaveLog] = field(default_factory=list)  # of the last waves
    deepest: int = 0  # the depth of the deepest floor cleared
    recent_themes: list[str] = field(default_factory=list)  # whose bosses were last beaten
    town: Town = field(default_factory=Town)
    assaults: Assaults = field(default_factory=Assaults)
    foes: Foes = field(default_factory=Foes)
    room_history: RoomHistory = field(default_factory=RoomHistory)

    @property
    def level(self) -> int:
        return self.party.level

    @property
    def assault_level(self) -> int:
        """The level of raids, invasions and the lord."""
        return min(MAX_LEVEL, self.tavern_level + (self.campaign.lead if self.campaign else 0))

    @property
    def tavern_level(self) -> int:
        """The party's or the rift's, whichever is higher, without what the tier adds."""
        return max(self.level, self.rift_level - (self.campaign.lead if self.campaign else 0))

    @property
    def rift_level(self) -> int:
        return self.campaign.rift_level if self.campaign else self.level

    @property
    def tier(self) -> int:
        return self.campaign.tier if self.campaign else 0

    @property
    def is_over(self) -> bool:
        is_celebrated = self.phase == "won" and self.phase_frames >= VICTORY_FRAMES
        return is_celebrated or self.phase == "game_over"

    @property
    def present(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.is_present]

    @property
    def bosses(self) -> list[BossState]:
        """Every living boss."""
        inside = [portal.dungeon.boss for portal in self.portals if portal.dungeon]
        lesser = [miniboss.ai for miniboss in self.foes.minibosses]
        return [boss for boss in (*inside, self.invader, *lesser) if boss]


def state_of(world: World) -> TavernState:
    return world.mode.state  # type: ignore[return-value]  # `cast` would double the cost
