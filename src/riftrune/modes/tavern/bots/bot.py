"""The Tavern bot: on each floor it fights, tidies its bag, or walks on."""

from collections.abc import Collection
from typing import Final

from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.bots.navigation import ways_by_angle
from riftrune.engine.inputs import Input
from riftrune.modes.coop.bots import dangers, tactics
from riftrune.modes.coop.bots.fight_ai import DESPERATE_PERCENT, FightAi, is_ultimate_ready
from riftrune.modes.coop.bots.perception import CrowdPerception, Sight
from riftrune.modes.tavern.bots import (
    ability_use,
    descents,
    foes,
    pathfinding,
    relic_spells,
    rescues,
    talent_plans,
    targets,
)
from riftrune.modes.tavern.bots.bag_upkeep import BagKeeper
from riftrune.modes.tavern.bots.descents import Descent
from riftrune.modes.tavern.bots.goals import Route, RoutePlanner
from riftrune.modes.tavern.bots.offer_ratings import ratings_for
from riftrune.modes.tavern.menu_input import TavernMenuInput
from riftrune.modes.tavern.rules import floors, seats
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.dungeons.discovery import has_found_lair
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.heroes.state import Hero, party_of
from riftrune.modes.tavern.rules.portals import recall
from riftrune.modes.tavern.rules.state import state_of
from riftrune.sim import buttons
from riftrune.sim.fighter import abilities
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.geometry import Vector, length
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

STEER_FRAMES: Final = 4
CALM_DECISION_FRAMES: Final = 12  # at the least
PRESS_FRAMES: Final = 6  # from one in the inventory to the next
HOMING_FRAMES: Final = FPS // 2  # from one thought of going home to the next
WAND_FRAMES: Final = FPS
POTION_FRAMES: Final = 8 * FPS  # unless it heals
STUCK_FRAMES: Final = FPS
DAWDLING_FRAMES: Final = seats.GATE_FRAMES // 2
ULTIMATE_GAP: Final = 7 * TILE
ULTIMATE_ENEMIES: Final = 8  # enemies in view are worth the Ultimate
WARY_PERCENT: Final = 50  # of its health
STRIKING_GAP: Final = 4 * TILE  # from a portal


class TavernBot:
    """Makes the inputs of one seat."""

    def __init__(
        self,
        player: int,
        level: BotLevel,
        seed: int,
        never: Collection[Forbidden] = (),
        descent: Descent = "judging",
    ) -> None:
        self.player = player
        self.level = level
        self.descent = descent
        self._rng = Rng(Rng(seed).draw() + player)
        self._perception = CrowdPerception.of(player, level, self._rng, never)
        self._ai: TavernAi | None = None
        self._last = 0, floors.LAND, 0  # its tick, and its floor with that one's depth
        self._menus = TavernMenuInput(player)

    @property
    def goal(self) -> str:
        """What it is doing, for reports."""
        return self._ai.goal if self._ai else "wait"

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        tick, floor = world.state.tick, floors.of(world, self.player)
        is_alive = world.bodies.at[self.player].traits & ALIVE
        state = state_of(world)
        depth = 0 if floor == floors.LAND else state.portals[floor - 1].depth
        is_playing = is_alive and state.phase in ("wave", "invasion")
        # A break in play, another floor or a jump back in time makes all plans wrong.
        if not is_playing or tick < self._last[0] or (floor, depth) != self._last[1:]:
            self._ai = None
        self._last = tick, floor, depth
        if not is_playing:
            return buttons.BY_BOT | (
                0 if is_alive else rescues.buttons_while_down(world, self.player)
            )
        self._ai = self._ai or TavernAi(world, self._perception, self._rng, self.descent)
        return buttons.BY_BOT | self._ai.next_frame(world, self._menus)


class TavernAi(FightAi):
    def __init__(
        self, world: World, perception: CrowdPerception, rng: Rng, descent: Descent = "judging"
    ) -> None:
        super().__init__(world.catalog, perception, rng)
        self._descent = descent
        self.planner = RoutePlanner(world, perception.player, descent)
        self.planner.offers.ratings = ratings_for(perception.profile.never)
        self.planner.rooms.can_cast = "cast" not in perception.profile.never
        self._selector, self._bag_keeper = targets.TargetSelector(), BagKeeper(world.catalog)
        self._target: int | None = None
        self._route: Route | None = None  # while it walks in peace
        self._sees_boss = self._is_recalling = False
        self._look_tick = self._item_tick = self._detour_tick = 0  # before which each waits
        self._halt_tick = 0
        self._is_peaceful = {"cast", "swing"} <= set(self._profile.never)
        self._stood = 0, 0, 0  # where, and since when

    @property
    def goal(self) -> str:
        return self.planner.goal if self._target is None else "fight"

    def next_frame(self, world: World, menus: TavernMenuInput) -> int:
        tick, player = world.state.tick, self._player
        hero, body = party_of(world).heroes[player], world.bodies.at[player]
        if hero.menu:
            self._pad.cancel_presses()
            if hero.menu.bits & ~buttons.AUTO_LOCK or tick % PRESS_FRAMES:
                return buttons.AUTO_LOCK
            if self._selector.target(sight := targets.look(world, self._perception)) is not None:
                return buttons.A
            if hero.menu.offer:
                press = self.planner.offers.next_press(world, hero.menu.offer, menus.offers.cursor)
                return press if press != buttons.B or menus.offers.is_ready else buttons.AUTO_LOCK
            return self._bag_keeper.next_press(hero, menus.cursor, self._is_wary(sight))
        if world.state.fighters[player].edge_frames:
            return self._get_back(world)
        if tick % HOMING_FRAMES == 0:
            self._is_recalling = descents.wants_to_go_home(world, player, self._descent)
        if self._is_recalling:
            self._pad.cancel_presses()
            return buttons.AUTO_LOCK | recall.CHORD
        low = dangers.next_low_attack(world, self._perception) if self._sees_boss else None
        is_due = tick >= self._look_tick and self._is_time_to_decide(world)
        if not (low and self._hop_over(world, low)) and is_due:
            self._decide(targets.look(world, self._perception), hero, low)
        if tick == self._halt_tick:
            self._pad.walking = 0
        if self._route and tick % STEER_FRAMES == 0 and tick >= self._detour_tick:
            self._walk(world, body, self._route)
        if state_of(world).seats[player].step_frames > DAWDLING_FRAMES:
            self._avoid_gate(world, body)
        bits = self._pad.next_frame()
        if self._is_peaceful:  # without a lock, its weapon does not strike by itself
            bits &= buttons.DIRECTIONS | buttons.A | buttons.X | buttons.Y
        is_on_land = self.planner.pathfinder.floor == floors.LAND
        is_safe = is_on_land or bits & buttons.SHOULDERS  # strokes carry nobody over an edge
        return bits if is_safe else pathfinding.without_missteps(world, body, bits)

    def _decide(self, sight: Sight, hero: Hero, low: dangers.LowAttack | None) -> None:
        world, pad = sight.world, self._pad
        self._sees_boss, self._route = bool(sight.boss), None
        self._target = self._selector.target(sight)
        if self._target is None:
            self._route = route = self.planner.next_route(sight)
            if route.portal and sight.gap_to(world.bodies.at[route.portal.body]) < STRIKING_GAP:
                self._target, self._route = route.portal.body, None
        if self._target is not None:
            goal = rescues.goal_in_fight(sight) or targets.goal_for(sight, self._target)
            goal = foes.adjusted(sight, self._target, goal)
            goal = goal._replace(at=self.planner.pathfinder.heading(world, sight.at, goal.at))
            dungeon = None if sight.boss else self.planner.dungeon(world)
            ground = pathfinding.trap_danger(sight, dungeon) if dungeon else 0
            self._fight(sight, goal, low, ground)
            self._edge_in(sight, goal.at)
            return
        self._look_tick = world.state.tick + CALM_DECISION_FRAMES
        pad.aim(None)
        if not (self.planner.rooms.cast(sight, pad) or pad.is_busy):
            self._use_quiet_moment(sight)

    def _edge_in(self, sight: Sight, stand: Vector) -> None:
        """Take a short step to a place so near that a whole decision's walk would overshoot."""
        x, y = stand[0] - sight.body.x, stand[1] - sight.body.y
        frames = length(x, y) // max(1, sight.body.speed)
        longest = max(STEER_FRAMES * 2, self._crowd_profile.decision_frames)
        is_short = STEER_FRAMES // 2 < frames < longest
        if is_short and not (self._pad.walking or sight.telegraphs or sight.fields):
            self._pad.walking = ways_by_angle((x, y))[0]
            self._halt_tick = sight.world.state.tick + frames

    def _walk(self, world: World, body: Body, route: Route) -> None:
        """Follow the path. When stuck, walk in a random direction for a moment."""
        tick, (x, y) = world.state.tick, route.goal
        is_there = length(x - body.x, y - body.y) <= route.room
        if is_there or length(self._stood[0] - body.x, self._stood[1] - body.y) > TILE:
            self._stood = body.x, body.y, tick
        if route.wall and length(route.wall[0] - body.x, route.wall[1] - body.y) <= 5 * TILE // 4:
            self._pad.walking = ways_by_angle((route.wall[0] - body.x, route.wall[1] - body.y))[0]
            if not self._pad.is_busy:
                self._pad.press(buttons.B)
        elif is_there:
            self._pad.walking = 0
        elif tick > self._stood[2] + STUCK_FRAMES:
            self._pad.walking = self._rng.pick(dangers.WAYS[: dangers.STILL])
            self._detour_tick, self._stood = tick + STUCK_FRAMES // 3, (body.x, body.y, tick)
        else:
            x, y = self.planner.pathfinder.next_stop(world, (body.x, body.y), route.goal)
            self._pad.walking = ways_by_angle((x - body.x, y - body.y))[0]
        self._keep_off_surfaces(world, body)

    def _keep_off_surfaces(self, world: World, body: Body) -> None:
        """Wait for flames on the path to die down, and leave those underfoot."""
        if world.state.tick >= world.state.surfaces_until:
            return
        danger = dangers.surface_danger(world, self._perception)
        ahead, here = danger[dangers.WAYS.index(self._pad.walking)], danger[dangers.STILL]
        if here and not self._pad.walking:
            self._pad.walking = dangers.WAYS[int(danger.argmin())]
        elif not here and 2 * ahead > dangers.SURFACE_DEPTH and not self._is_lasting(world, body):
            self._pad.walking, self._stood = 0, (body.x, body.y, world.state.tick)

    def _is_lasting(self, world: World, body: Body) -> bool:
        return pathfinding.is_lasting_harm_ahead(world, body, self._pad.walking)

    def _avoid_gate(self, world: World, body: Body) -> None:
        """Step out of a portal, or off the stairs, unless it means to go through."""
        portal = seats.gate_at(world, state_of(world), self._player)
        if portal and portal.dungeon and not (self._route and self._route.is_to_gate):
            x, y = portal.dungeon.stairs if self.planner.dungeon(world) else portal.at
            self._pad.cancel_presses()
            self._pad.walking = ways_by_angle((body.x - x | 1, body.y - y))[0]

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick moves the lock. The weapon then strikes by itself."""
        if self._target is None:
            return None
        target = sight.world.bodies.at[self._target]
        is_locked = sight.fighter.target == self._target
        if is_locked:
            self._pad.aim(None)
        else:
            self._aim_stick((target.x - sight.body.x, target.y - sight.body.y), True)
        is_aloft = sight.boss and sight.boss.body == self._target and not sight.open_boss
        return None if is_aloft else target

    def _use_quiet_moment(self, sight: Sight) -> None:
        hero = party_of(sight.world).heroes[self._player]
        if self._use_power(sight, None) or self._target is not None:
            return
        if self.planner.offers.wants_to_open(sight.world):
            self._pad.press(buttons.X)
        elif self._bag_keeper.wants_to_open(hero, self._is_wary(sight)):
            self._pad.press(buttons.X, PANEL_FRAMES + 1)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        if self._is_peaceful or not self._rng.chance(self._profile.accuracy_percent):
            return False
        is_dire = sight.hp_percent < DESPERATE_PERCENT or len(sight.crowd) >= ULTIMATE_ENEMIES
        is_worth_it = gap < ULTIMATE_GAP and (is_dire or sight.open_boss)
        if is_worth_it and not is_marked and is_ultimate_ready(sight):
            self._pad.use_ultimate()
            return True
        return self._use_power(sight, gap)

    def _use_power(self, sight: Sight, gap: int | None) -> bool:
        """One of the role's abilities, or else the chosen wand or potion."""
        world, known = sight.world, ability_use.ability_uses_of(sight.world.catalog)
        slots = abilities.with_trigger(world, sight.fighter, "hotbar")
        for number, slot in enumerate(slots[: len(buttons.HOTBAR_DIRECTIONS)]):
            if not slot.frames_left and (
                ability_use.is_due(sight, known[slot.ability], gap)
                or talent_plans.is_due(sight, slot.ability, gap)
            ):
                self._pad.use_slot(number)
                return True
        item = items.chosen_of(party_of(world).heroes[self._player])
        if not item or world.state.tick < self._item_tick:
            return False
        kind = world.catalog[ITEMS][item.id]
        power, is_wand = known[kind.use or ""], kind.kind == "wand"
        is_worth_it = item.charges if is_wand else power.purpose == "heal" or sight.boss
        if not (is_worth_it and ability_use.is_due(sight, power, gap)):
            return False
        is_brief = is_wand or power.purpose == "heal"
        self._item_tick = world.state.tick + (WAND_FRAMES if is_brief else POTION_FRAMES)
        self._pad.use_item()
        return True

    def _cast_best(self, sight: Sight, target: Body, calm_frames: int) -> int:
        spells = foes.spells_for(sight, self._spells)
        is_free = spells == self._spells and not self._is_peaceful  # no ward asks for an element
        spell = relic_spells.choose(sight, self._profile, target, calm_frames) if is_free else None
        spell = spell or tactics.best_spell(sight, spells, target, calm_frames)
        return self._pad.perform(spell) if spell else 0

    def _can_hop(self, sight: Sight, way: int) -> bool:
        is_ready = super()._can_hop(sight, way)
        return is_ready and pathfinding.is_safe_hop(sight.world, sight.body, way)

    def _is_wary(self, sight: Sight) -> bool:
        """Whether to have a potion at hand, and not a wand."""
        state = state_of(sight.world)
        is_grave = self.planner.pathfinder.floor == floors.RED or state.phase == "invasion"
        is_hurt = sight.hp_percent < WARY_PERCENT
        dungeon = self.planner.dungeon(sight.world)
        return is_grave or is_hurt or bool(dungeon and has_found_lair(sight.world, dungeon))
