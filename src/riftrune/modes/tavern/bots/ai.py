"""A Tavern bot's decisions on one floor: to fight, to tidy its bag, or to walk on."""

from typing import Final

from riftrune.bots.navigation import ways_by_likeness
from riftrune.modes.coop.bots import dangers, hops
from riftrune.modes.coop.bots.fight_ai import DESPERATE_PERCENT, FightAi, is_ultimate_ready
from riftrune.modes.coop.bots.sight import CrowdPerception, Sight
from riftrune.modes.tavern.bots import footing, powers, targets
from riftrune.modes.tavern.bots.bag_upkeep import Packer
from riftrune.modes.tavern.bots.goals import Errands, Trip
from riftrune.modes.tavern.rules import floors, travel
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.inventory import BagCursor
from riftrune.modes.tavern.rules.heroes.state import Hero, party_of
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.sim import buttons
from riftrune.sim.fighter import abilities
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rng import Rng
from riftrune.sim.rows import Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

STEER_FRAMES: Final = 4
CALM_DECISION_FRAMES: Final = 12  # at the least
PRESS_FRAMES: Final = 6  # from one in the inventory to the next
WAND_FRAMES: Final = FPS
POTION_FRAMES: Final = 8 * FPS  # unless it heals
STUCK_FRAMES: Final = FPS
DAWDLING_FRAMES: Final = travel.STEP_FRAMES // 2
ULTIMATE_GAP: Final = 7 * TILE
CRUSH: Final = 8  # foes in view are worth the Ultimate
WARY_PERCENT: Final = 50  # of its health
STRIKING_GAP: Final = 4 * TILE  # from a portal


class TavernAi(FightAi):
    def __init__(self, world: World, eyes: CrowdPerception, rng: Rng) -> None:
        super().__init__(world.catalog, eyes, rng)
        self.errands = Errands(world, eyes.player)
        self._hunt, self._packer = targets.Hunt(), Packer(world.catalog)
        self._target: int | None = None
        self._trip: Trip | None = None  # while it walks in peace
        self._sees_boss = False
        self._look_tick = self._item_tick = self._detour_tick = 0  # before which each waits
        self._halt_tick = 0
        self._stood = 0, 0, 0  # where, and since when

    def next_frame(self, world: World, cursor: BagCursor) -> int:
        tick, player = world.state.tick, self._eyes.player
        hero, body = party_of(world).heroes[player], world.bodies.at[player]
        if hero.menu:
            self._pad.drop_everything()
            if hero.menu.bits & ~buttons.AUTO_LOCK or tick % PRESS_FRAMES:
                return buttons.AUTO_LOCK
            if self._hunt.target(sight := targets.look(world, self._eyes)) is not None:
                return buttons.A
            return self._packer.next_press(hero, cursor, self._is_wary(sight))
        low = hops.next_low(world, self._eyes) if self._sees_boss else None
        if (
            not self._hop_over(world, low)
            and self._is_time_to_decide(world)
            and tick >= self._look_tick
        ):
            self._decide(targets.look(world, self._eyes), hero, low)
        if tick == self._halt_tick:
            self._pad.walking = 0
        if self._trip and tick % STEER_FRAMES == 0 and tick >= self._detour_tick:
            self._walk(world, body, self._trip)
        if tavern_of(world).state.seats[player].step_frames > DAWDLING_FRAMES:
            self._mind_the_gate(world, body)
        bits = self._pad.next_frame()
        is_on_land = self.errands.ways.floor == floors.LAND
        return bits if is_on_land else footing.without_missteps(world, body, bits)

    def _decide(self, sight: Sight, hero: Hero, low: hops.Low | None) -> None:
        world, pad = sight.world, self._pad
        self._sees_boss, self._target, self._trip = bool(sight.boss), self._hunt.target(sight), None
        if self._target is None:
            self._trip = trip = self.errands.next_trip(sight)
            if trip.portal and sight.gap_to(world.bodies.at[trip.portal.body]) < STRIKING_GAP:
                self._target, self._trip = trip.portal.body, None
        if self._target is not None:
            errand = targets.post_for(sight, self._target)
            errand = errand._replace(goal=self.errands.ways.heading(world, sight.at, errand.goal))
            dungeon = None if sight.boss else self.errands.dungeon(world)
            ground = footing.of_traps(sight, dangers.paths_of(sight), dungeon) if dungeon else 0
            self._fight(sight, errand, low, ground)
            self._edge_in(sight, errand.goal)
            return
        self._look_tick = world.state.tick + CALM_DECISION_FRAMES
        pad.aim(None)
        if not pad.is_busy:
            self._use_quiet_moment(sight)

    def _edge_in(self, sight: Sight, post: Vector) -> None:
        """From nearer than one decision's walk, which would overshoot, it takes a short step."""
        x, y = post[0] - sight.body.x, post[1] - sight.body.y
        frames = length(x, y) // max(1, sight.body.speed)
        is_short = (
            STEER_FRAMES // 2 < frames < max(STEER_FRAMES * 2, self._eyes.temper.decision_frames)
        )
        if is_short and not (self._pad.walking or sight.telegraphs or sight.fields):
            self._pad.walking = ways_by_likeness((x, y))[0]
            self._halt_tick = sight.world.state.tick + frames

    def _walk(self, world: World, body: Body, trip: Trip) -> None:
        """One that does not get on tries any other way for a moment."""
        tick, (x, y) = world.state.tick, trip.goal
        is_there = length(x - body.x, y - body.y) <= trip.room
        if is_there or length(self._stood[0] - body.x, self._stood[1] - body.y) > TILE:
            self._stood = body.x, body.y, tick
        if is_there:
            self._pad.walking = 0
        elif tick > self._stood[2] + STUCK_FRAMES:
            self._pad.walking = self._rng.pick(dangers.WAYS[: dangers.STILL])
            self._detour_tick, self._stood = tick + STUCK_FRAMES // 3, (body.x, body.y, tick)
        else:
            x, y = self.errands.ways.next_stop(world, (body.x, body.y), trip.goal)
            self._pad.walking = ways_by_likeness((x - body.x, y - body.y))[0]

    def _mind_the_gate(self, world: World, body: Body) -> None:
        """Step out of a portal, or off the stairs, unless it means to go through."""
        portal = travel.gate_at(world, tavern_of(world).state, self._eyes.player)
        if portal and portal.dungeon and not (self._trip and self._trip.is_to_gate):
            x, y = portal.dungeon.stairs if self.errands.dungeon(world) else portal.at
            self._pad.drop_everything()
            self._pad.walking = ways_by_likeness((body.x - x | 1, body.y - y))[0]

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick moves the lock. The weapon then strikes by itself."""
        if self._target is None:
            return None
        target = sight.world.bodies.at[self._target]
        is_locked = sight.fighter.target == self._target
        if is_locked:
            self._pad.aim(None)
        else:
            self._tilt_stick((target.x - sight.body.x, target.y - sight.body.y), True)
        is_aloft = sight.boss and sight.boss.body == self._target and not sight.open_boss
        return None if is_aloft else target

    def _use_quiet_moment(self, sight: Sight) -> None:
        hero = party_of(sight.world).heroes[self._eyes.player]
        if self._use_power(sight, None) or self._target is not None:
            return
        if self._packer.wants_to_open(hero, self._is_wary(sight)):
            self._pad.press(buttons.X, PANEL_FRAMES + 1)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        if not self._rng.chance(self._eyes.skill.accuracy_percent):
            return False
        is_dire = sight.hp_percent < DESPERATE_PERCENT or len(sight.crowd) >= CRUSH
        is_worth_it = gap < ULTIMATE_GAP and (is_dire or sight.open_boss)
        if is_worth_it and not is_marked and is_ultimate_ready(sight):
            self._pad.use_ultimate()
            return True
        return self._use_power(sight, gap)

    def _use_power(self, sight: Sight, gap: int | None) -> bool:
        """One of the role's abilities, or else the chosen wand or potion."""
        world, known = sight.world, powers.powers_of(sight.world.catalog)
        slots = abilities.with_trigger(world, sight.fighter, "hotbar")
        for slot, knack in enumerate(slots[: len(buttons.HOTBAR_DIRECTIONS)]):
            if not knack.frames_left and powers.is_due(sight, known[knack.ability], gap):
                self._pad.use_slot(slot)
                return True
        item = items.chosen_of(party_of(world).heroes[self._eyes.player])
        if not item or world.state.tick < self._item_tick:
            return False
        kind = world.catalog[ITEMS][item.id]
        power, is_wand = known[kind.use or ""], kind.kind == "wand"
        is_worth_it = item.charges if is_wand else power.purpose == "heal" or sight.boss
        if not (is_worth_it and powers.is_due(sight, power, gap)):
            return False
        is_brief = is_wand or power.purpose == "heal"
        self._item_tick = world.state.tick + (WAND_FRAMES if is_brief else POTION_FRAMES)
        self._pad.use_item()
        return True

    def _can_hop(self, sight: Sight, way: int) -> bool:
        return super()._can_hop(sight, way) and footing.is_safe_hop(sight.world, sight.body, way)

    def _is_wary(self, sight: Sight) -> bool:
        """Whether to have a potion at hand, and not a wand."""
        state = tavern_of(sight.world).state
        is_grave = self.errands.ways.floor == floors.RED or state.phase == "invasion"
        return (
            is_grave or sight.hp_percent < WARY_PERCENT or self.errands.has_found_lair(sight.world)
        )
