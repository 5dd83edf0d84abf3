"""Takes a bot to the special rooms that it has seen, does their steps, and rates their deals."""

from collections import Counter
from typing import Final

from riftrune.modes.coop.bots.fight_ai import CoopButtons
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.bots.pathfinding import Pathfinder
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import gold, sheet
from riftrune.modes.tavern.rules.heroes.state import Offer, party_of
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.rules.special_rooms.definitions import Cross, Deal, Fight, SpellStep
from riftrune.modes.tavern.rules.special_rooms.places import SpecialRoom, room_named, rooms_on
from riftrune.modes.tavern.rules.special_rooms.sections import DEALS
from riftrune.modes.tavern.rules.special_rooms.spells import Solution
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.sim import spatial
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import Vector, distance_between
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SURVEY_FRAMES: Final = FPS
PATIENCE_FRAMES: Final = 40 * FPS  # for one step, with the way there
HELPING_FRAMES: Final = 20 * FPS  # that a person gets to solve a step alone
BROWSING_FRAMES: Final = 5 * FPS // 2  # longer than it takes to notice a new station
RECAST_FRAMES: Final = 2 * FPS
STANDING_GAP: Final = TILE // 2
FIT_PERCENT: Final = 50  # of its health, to begin a fight or to be left with after a price
SPARE_FRAMES: Final = 4 * 60 * FPS  # of the wave, to pay with time
# What a bot takes things to be worth, in gold.
ITEM_WORTH: Final = 20
UPGRADE_WORTH: Final = 45
STATUS_WORTH: Final = 16
HEALTH_PER_GOLD: Final = 2  # percent
GOLD_PER_GAIN: Final = 4  # for each percent by which gear makes it better


class RoomSolver:
    def __init__(self, pathfinder: Pathfinder) -> None:
        self._pathfinder = pathfinder
        self.can_cast = True
        self._chosen = ""
        self._survey_tick = self._cast_tick = self._last_tick = 0
        self._spent_frames: Counter[tuple[str, int]] = Counter()  # by room and step
        self._browsed_frames: Counter[str] = Counter()
        self._due: tuple[Solution, Vector] | None = None  # to cast now, and toward what

    def goal(self, sight: Sight, person: int | None = None) -> Vector | None:
        """Where to go for a special room. With a `person`, only to help them with a spell."""
        world, tick = sight.world, sight.world.state.tick
        passed, self._last_tick, self._due = min(FPS, tick - self._last_tick), tick, None
        if tick >= self._survey_tick:
            self._survey_tick, self._chosen = tick + SURVEY_FRAMES, self._choose(sight, person)
        for room in rooms_on(world, self._pathfinder.floor) if self._chosen else ():
            if room.state.id == self._chosen and self._is_wanted(sight, room, person):
                self._spent_frames[room.state.id, len(room.state.done_ticks)] += passed
                if not room.step and room.area.holds(*sight.at):
                    self._browsed_frames[room.state.id] += passed
                return self._next_place(sight, room)
        return None

    def cast(self, sight: Sight, pad: CoopButtons) -> bool:
        """Aim, and begin the charge or the spell that is due. False if none is."""
        due, fighter, tick = self._due, sight.fighter, sight.world.state.tick
        if not due or tick != self._last_tick:
            return False
        (spell, charge), (x, y) = due
        pad.aim((x - sight.body.x, y - sight.body.y))
        if pad.is_busy or fighter.action or tick < self._cast_tick or magic.refusal(fighter, spell):
            return True
        if charge and fighter.charge != charge:
            pad.charge(charge)
        else:
            hurried, pad.hurries = pad.hurries, True  # or a bot that knows no motions could not
            self._cast_tick = tick + pad.perform(spell, stands=True) + RECAST_FRAMES
            pad.hurries = hurried
        return True

    def _choose(self, sight: Sight, person: int | None) -> str:
        """The room that it is in, or else the one with the shortest known way to its door."""
        world, doors = sight.world, dict[Vector, str]()
        for room in rooms_on(world, self._pathfinder.floor):
            if self._is_wanted(sight, room, person):
                if room.area.holds(*sight.at):
                    return room.state.id
                doors |= {spatial.centre_of(world, t): room.state.id for t in room.area.doorways}
        door = self._pathfinder.nearest_of(world, sight.at, list(doors))
        return doors[door] if door else ""

    def _is_wanted(self, sight: Sight, room: SpecialRoom, person: int | None) -> bool:
        state, step = room.state, room.step
        if self._spent_frames[state.id, len(state.done_ticks)] > PATIENCE_FRAMES:
            return False
        if isinstance(step, SpellStep) and not self.can_cast:
            return False
        if person is not None:
            is_stuck = isinstance(step, SpellStep) and state.waited_frames >= HELPING_FRAMES
            return is_stuck and room.holds(person)
        fights = any(isinstance(one, Fight) for one in room.rules.steps[len(state.done_ticks) :])
        if fights and sight.hp_percent < FIT_PERCENT and not state.is_barred:
            return False
        is_browsing = room.rules.deals and self._browsed_frames[state.id] < BROWSING_FRAMES
        return bool(step or not state.is_found or (is_browsing and room.area.holds(*sight.at)))

    def _next_place(self, sight: Sight, room: SpecialRoom) -> Vector:
        world, step = sight.world, room.step
        if not (step and room.area.holds(*sight.at)):
            return room.threshold
        if isinstance(step, Fight):
            return room.area.centre
        places = [spatial.centre_of(world, tile) for _, tile in room.open_tiles]
        if isinstance(step, SpellStep):
            if isinstance(step, Cross) and (
                far := self._pathfinder.nearest_of(world, sight.at, places)
            ):
                return far
            stand, aim = room.line_of(step)
            solution = room.solution_of(step)
            if solution and distance_between(stand, sight.at) <= STANDING_GAP:
                self._due = solution, aim
                return sight.at
            return stand
        return min(places, key=lambda place: distance_between(place, sight.at))


def rate_deal(world: World, player: int, offer: Offer, option: Option) -> int:
    """By how much gold the deal is expected to be worth more than its price."""
    deal, body = world.catalog[DEALS][option.id], world.bodies.at[player]
    health_percent = 100 * body.hp // max(1, body.max_hp)
    is_rash = deal.health_percent and health_percent - deal.health_percent < FIT_PERCENT
    is_late = deal.clock_frames and world.mode_state(TavernState).frames_left < SPARE_FRAMES
    is_all_in = deal.chance < 100 and 2 * deal.gold > gold.carried(world, player)
    is_late = is_late or (deal.clock_frames and _has_paid_with_time(world, offer))
    if is_rash or is_late or is_all_in:
        return 0
    price = deal.gold + deal.health_percent // HEALTH_PER_GOLD + deal.clock_frames // FPS
    healed = min(deal.reward.heals_percent, 100 - health_percent)
    worth = _worth_of(world, player, deal, option) + healed // HEALTH_PER_GOLD
    return worth * deal.chance // 100 - price


def _has_paid_with_time(world: World, offer: Offer) -> bool:
    """The clock is the whole party's, so one such deal at a shrine is enough."""
    room = room_named(world, offer.ref, offer.key)
    return bool(room and room.state.purchases)


def _worth_of(world: World, player: int, deal: Deal, option: Option) -> int:
    catalog, reward = world.catalog, deal.reward
    worth = reward.gold + STATUS_WORTH * bool(reward.status)
    if option.item and (fit := sheet.compare(catalog, party_of(world).heroes[player], option.item)):
        return worth + GOLD_PER_GAIN * fit.gain_percent
    for name in reward.items:
        worth += UPGRADE_WORTH if catalog[ITEMS][name].grants else ITEM_WORTH
    return worth + ITEM_WORTH * len(reward.finds) * (1 + reward.better)
