"""The state that is kept in structs. With the rows and the mode's state, it is the whole game."""

from typing import Final

from msgspec import Struct, field

from riftrune.sim.combat.stats import Modifier
from riftrune.sim.geometry import Shape, Vector
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import TILE

# Magic is counted in thirds, so that both refill rates are whole numbers per frame.
MAGIC_POINT: Final = 3
FULL_MAGIC: Final = 480 * MAGIC_POINT
SPELL_SLOTS: Final = 3
FLOOR_GAP_TILES: Final = 12  # at least, between the floors of one world


class Record(Struct, array_like=True):
    """The base of all state structs. They are encoded as arrays, to keep snapshots small."""


class Stroke(Record):
    """One of the eight directions, held without a break while a shoulder is down."""

    direction: int
    start: int
    frames: int
    fresh: bool  # False if it was already held when recording began
    facing: Vector  # the fighter's, just before


class Gesture(Record):
    """A recognised motion."""

    spell: str
    perfect: bool
    facing: Vector


class Finish(Record):
    """A press of B with a shoulder down, waiting for its verdict or for its mode."""

    tick: int
    left_frames: int  # how long each shoulder had been down by then
    right_frames: int
    gesture: Gesture | None = None
    due: int = 0
    is_prompt: bool = False  # under combo assist, B came within the time of a perfect motion


class Steering(Record):
    """What tells the strokes of a motion from walking; see `fighter/steering.py`."""

    direction: int = 0  # that the fighter walks in on this frame
    held_frames: int = 0  # since the held direction changed
    is_stroke: bool = False  # the held direction does not steer
    stops_at_edges: bool = False
    follow_through_frames: int = 0
    walk: int = 0  # the direction that strokes carry on
    walk_frames: int = 0  # since the fighter last stood
    facing: Vector = (0, 0)  # before the held direction
    lag: Vector = (0, 0)  # the way that the fighter would have gone, had the strokes steered


class InputState(Record):
    """What a fighter's input parser remembers between frames."""

    bits: int = 0
    direction: int = 0  # with opposites resolved
    left_frames: int = 0
    right_frames: int = 0
    chord: bool = False
    tap_spent: bool = False
    mode: str = ""  # "R", "L", "B" or none
    grace_frames: int = 0
    faced_left: bool = False
    strokes: list[Stroke] = []
    finish: Finish | None = None
    charge_frames: int = 0  # B, held since a swing
    special_frames: int = 0  # X
    hotbar_frames: int = 0  # Y, held without a direction; -1 once it has been used
    shortcut: int = field(default=NOBODY, name="wish")  # the shortcut that was asked for
    shortcut_frames: int = field(default=0, name="wish_frames")
    # The way last walked without Y, whose directions pick a slot.
    walk_direction: Vector = field(default=(0, 0), name="course")
    assist_spells: dict[str, str] = {}  # the player's choices; see `motions/assist.py`
    is_charging: bool = False  # Y has charged an element, and is still held
    steering: Steering = field(default_factory=Steering)

    def cleared(self) -> "InputState":
        """With nothing held or half entered."""
        return InputState(assist_spells=self.assist_spells)


class MoveInstance(Record):
    """One use of a move: who, from where, which way, and how far off the target was."""

    body: int
    move: int
    x: int
    y: int
    dx: int
    dy: int
    level: int
    distance: int = 0  # 0 without a locked target
    perfect: bool = False
    charge: str = ""  # the element that it spent


class Action(Record):
    """The move that a fighter is in. Its effects come on frame `startup_frames`."""

    instance: MoveInstance = field(name="use")
    began: int
    frame: int = 0


class Request(Record):
    """A buffered action: "light", "heavy", "special", "dodge" or "spell"."""

    kind: str
    frames_left: int
    gesture: Gesture | None = None


class Slot(Record):
    """One of a fighter's three spell cooldowns."""

    spell: str = ""
    frames_left: int = 0


class AbilitySlot(Record):
    """An ability that a fighter has, with its rank and cooldown."""

    ability: str
    rank: int = 1
    frames_left: int = 0
    progress: int = 0  # toward its `every`: triggers, or the distance walked
    place: Vector = (0, 0)  # of the last trigger that had one


class MoveGrowth(Record):
    """What a mode adds to one of a fighter's moves: percent of the base, and a number."""

    damage: int = 0
    size: int = 0
    haste: int = 0
    count: int = 0


class Fighter(Record):
    """A player's part of the state. Their position and health are in row `index` of the bodies."""

    index: int
    weapon: str
    nodes: dict[str, int] = {}
    materials: int = 0
    modifiers: tuple[Modifier, ...] = ()
    input_state: InputState = field(default_factory=InputState, name="hands")
    action: Action | None = None
    request: Request | None = None
    last_attack: str = ""
    weapon_cooldown: int = 0
    special_cooldown: int = 0
    dodge_cooldown: int = 0
    dodge_frames: int = 0
    # The direction of a dodge, or of the last step.
    move_direction: Vector = field(default=(0, 0), name="drift")
    magic: int = FULL_MAGIC
    magic_locked: bool = False
    rest_frames: int = 0
    slots: list[Slot] = field(default_factory=lambda: [Slot() for _ in range(SPELL_SLOTS)])
    target: int = NOBODY
    target_chosen: bool = False  # by the player, not by auto-lock
    switch_cooldown: int = 0
    combo_hits: int = 0
    combo_tick: int = 0
    combo_until: int = 0
    is_crafting: bool = False  # the crafting panel is open
    # Their abilities, in the order gained.
    ability_slots: list[AbilitySlot] = field(default_factory=list, name="knacks")
    charge: str = ""  # the element that the next Mode R spell or heavy attack spends
    edge_frames: int = 0  # left to get back from over an edge; see `fighter/edges.py`
    edge_cooldown: int = 0  # until they have that chance again
    edge_pusher: int = NOBODY  # the player who put them there
    is_dodging_back: bool = False
    cancel_frames: int = 0  # left to cancel a weapon hit; see `fighter/cancels.py`
    cancel_target: int = NOBODY
    string_hits: int = 0  # of the string that they are taking; see `combat/strings.py`
    string_steps: int = 0  # frames on which those landed
    string_damage: int = 0
    string_tick: int = 0  # of the last
    string_player: int = NOBODY  # who landed it
    node_choices: dict[str, tuple[str, ...]] = {}  # by weapon; see `combat/builds.py`
    node_ready: dict[str, int] = {}  # the tick from which a choice's ability can fire again
    last_element: str = ""  # of the last cast, kept only while they have abilities
    move_growth: dict[str, MoveGrowth] = {}  # by move; see also `combat/reports.py`


class Zone(Record):
    """An effect with a place and a time: a telegraph until it lands, or a field while it lasts."""

    id: int
    effect: int
    source: MoveInstance = field(name="use")  # the move that made it
    shape: Shape
    born: int
    until: int
    opaque: bool = False
    body: int = NOBODY
    low: bool = False  # a hop clears it
    struck: int = 0  # one bit for each body before the crowd that it has already hit
    struck_crowd: tuple[int, ...] = ()  # likewise for the crowd, with as many bits in each number


class Floor(Struct, array_like=True, frozen=True):
    """A walled rectangle of the tile grid. Several can lie side by side in one world."""

    layout: str
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> Vector:
        return (2 * self.left + self.width) * TILE // 2, (2 * self.top + self.height) * TILE // 2

    def from_centre(self, offset: Vector, unit: int = 1) -> Vector:
        x, y = self.centre
        return x + offset[0] * unit, y + offset[1] * unit

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x // TILE - self.left < self.width and 0 <= y // TILE - self.top < self.height

    def packed(self) -> tuple[int, int, int, int]:
        """The form that kernels take."""
        return self.left, self.top, self.width, self.height

    def clamp(self, at: Vector, margin: int) -> Vector:
        """The nearest point that is so far from its walls."""
        x = min(max(at[0], self.left * TILE + margin), (self.left + self.width) * TILE - margin)
        y = min(max(at[1], self.top * TILE + margin), (self.top + self.height) * TILE - margin)
        return x, y


class State(Record):
    rng: Rng
    tick: int = 0
    last_id: int = 0
    body_count: int = 0
    shot_count: int = 0
    next_tile_due: int = 0
    floors: list[Floor] = []
    fighters: list[Fighter] = []
    telegraphs: list[Zone] = []
    zones: list[Zone] = []
    crowd_count: int = 0  # alive
    death_count: int = 0  # of the crowd, ever
    drop_count: int = 0
    horde_modifiers: tuple[Modifier, ...] = ()  # of every creature
    surfaces_until: int = 0  # no surface acts on this tick or later
    # One more than the frames played on a floor with devices or lasting surfaces; else 0.
    device_frames: int = 0
