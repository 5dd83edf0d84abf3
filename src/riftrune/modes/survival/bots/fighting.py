"""A Survival bot in play: where it steps, what it aims at, and which abilities it uses."""

from typing import Any, Final

from riftrune.bots import nodes
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.modes.coop.bots import dangers
from riftrune.modes.coop.bots.dangers import STILL, Paths
from riftrune.modes.coop.bots.fight_ai import (
    DESPERATE_PERCENT,
    STURDY_PERCENT,
    FightAi,
    is_ultimate_ready,
)
from riftrune.modes.coop.bots.perception import CrowdPerception, Sight
from riftrune.modes.coop.bots.tactics import Goal
from riftrune.modes.survival.bots import ground, targets
from riftrune.modes.survival.bots.casting import Spellbook
from riftrune.modes.survival.bots.errands import Casting, Errand, errands_of
from riftrune.modes.survival.bots.goals import goal_of, waypoint_to
from riftrune.modes.survival.bots.plans import Plan
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.sim import buttons, spatial
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.fighter import abilities, magic
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.fighter.crafting import can_afford_node
from riftrune.sim.geometry import BY_BUTTONS, Shape, distance_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SWING_RANGE: Final = 9 * TILE  # a swing also throws the fireball skill
SLOT_RANGE: Final = 5 * TILE
QUIET_GAP: Final = 10 * TILE
ULTIMATE_RANGE: Final = 7 * TILE
ULTIMATE_ENEMIES: Final = 60  # enemies within that range are worth the Ultimate
TAP_FRAMES: Final = 4
CLOSE_GAP: Final = TILE * 3 // 2  # an enemy so near comes before any other target
HOPPING_GAP: Final = 2 * TILE  # to an enemy, for a build whose hops hurt
STANDING_WORTH: Final = 2 * TILE  # in danger, for a character who gains by it
RUNNING_WORTH: Final = TILE
SURFACE_FACTOR: Final = 3  # a burn lasts, and a crowd's danger adds up over many
BOLD_FRAMES: Final = 25
CHARGE_PAUSE_FRAMES: Final = 5 * FPS


class SurvivalAi(FightAi):
    """It lasts until the next offer, so its build does not change."""

    def __init__(self, world: World, perception: CrowdPerception, rng: Rng, plan: Plan) -> None:
        super().__init__(world.catalog, perception, rng)
        self._book = Spellbook(world, self._player, self._profile, plan)
        self._habits = self._book.habits
        elements = frozenset(spell.element for spell in self._book.spells if spell.element)
        self._casting = Casting(elements, self._profile.combos == "perfect")
        self._pad.hurries = sheet_of(world, self._player).value("perfect_casts_only") > 0
        self._is_swinging = self._is_cornered = False
        self._aim_tick = 0  # until which the stick stays on a spell's aim
        self._charge_tick = 0  # before which it charges nothing

    def next_frame(self, world: World) -> int:
        if world.state.fighters[self._player].edge_frames:
            return self._get_back(world)
        # Only bosses and elites attack low.
        state = survival_of(world).state
        has_bosses = state.fight.bosses or state.director.elites
        low = dangers.next_low_attack(world, self._perception) if has_bosses else None
        if not self._hop_over(world, low):
            self._act(world, low)
        return self._pad.next_frame()

    def _act(self, world: World, low: dangers.LowAttack | None) -> None:
        pad, fighter = self._pad, world.state.fighters[self._player]
        if not self._is_time_to_decide(world):
            if self._is_swinging and not pad.is_busy and world.state.tick % TAP_FRAMES == 0:
                pad.press(buttons.B)
        elif fighter.is_crafting:
            pad.walking, self._is_swinging = 0, False
            pad.cancel_presses()
            pad.press(nodes.panel_button(world, fighter, self._rng))
        else:
            self._decide(_look(world, self._perception), low)

    def _decide(self, sight: Sight, low: dangers.LowAttack | None) -> None:
        errand = next(iter(errands_of(sight.world, self._player, self._casting)), None)
        must_cast = errand and errand.action == "cast" and _has_arrived(sight, errand)
        if errand and must_cast and not self._pad.is_busy:
            self._cast_at(sight, errand)
        goal = goal_of(sight, self._habits, self._profile, errand)
        waypoint = waypoint_to(sight, goal.at)
        if not self._hop_over_hole(sight, goal, is_cut_off=waypoint is None):
            self._fight(sight, goal._replace(at=waypoint or goal.at), low)
        self._is_swinging &= not (errand and must_cast and errand.elements)

    def _hop_over_hole(self, sight: Sight, goal: Goal, is_cut_off: bool) -> bool:
        """Hop if the floor under it is gone, or if no path leads to its goal."""
        is_stranded = not spatial.is_walkable(sight.world, *sight.at)
        is_due = is_stranded or (is_cut_off and not self._pad.is_busy)
        if not (is_due and super()._can_hop(sight, 0)) or "move" in self._profile.never:
            return False
        if way := ground.hop_toward(sight, goal.at, -VIEW if is_stranded else 2 * TILE):
            self._pad.cancel_presses()
            self._pad.hop(way)
        return bool(way)

    def _can_hop(self, sight: Sight, way: int) -> bool:
        return super()._can_hop(sight, way) and bool(ground.landing_of(sight, way))

    def _floor_danger(self, sight: Sight, paths: Paths) -> Any:
        world, late = sight.world, self._profile.reaction_frames
        danger = ground.crack_danger(world, paths, world.state.tick - late)
        danger += ground.patch_danger(world, paths, late)
        danger[STILL] += RUNNING_WORTH * (self._habits.runs and sight.crowd_gap < QUIET_GAP)
        surfaces = super()._floor_danger(sight, paths)
        surfaces[paths.runs[:, 0] < TILE // 2] = surfaces[STILL]  # a wall leads out of no flames
        return danger + SURFACE_FACTOR * surfaces

    def _best_way(self, paths: Paths, danger: Any, goal: Goal) -> int:
        if self._habits.stands and not goal.is_hurried and goal.weight < 100:
            danger[STILL] -= STANDING_WORTH
        return super()._best_way(paths, danger, goal)

    def _cast_at(self, sight: Sight, errand: Errand) -> None:
        """The quickest spell that a site asks for."""
        fighter, tick = sight.fighter, sight.world.state.tick
        if tick < self._cast_tick or fighter.action:
            return
        spells = (
            s for s in self._book.spells if not move_analysis_of(sight.world.catalog)[s.id].jump
        )
        asked = (s for s in spells if s.element in (errand.elements or self._casting.elements))
        ready = [spell for spell in asked if not magic.refusal(fighter, spell)]
        if spell := min(ready, key=lambda one: one.startup_frames, default=None):
            self._cast_tick = tick + self._pad.perform(spell) + MODE_FRAMES

    def _cast_best(self, sight: Sight, target: Body, calm_frames: int) -> int:
        pad, tick = self._pad, sight.world.state.tick
        escape = BY_BUTTONS.get(pad.walking) or (sight.body.x - target.x, sight.body.y - target.y)
        if not (cast := self._book.choose(sight, calm_frames, escape, self._is_cornered)):
            return 0
        may_charge = self._profile.minds_floor and "charge" not in self._profile.never
        if may_charge and tick >= self._charge_tick and not self._is_cornered:
            self._charge_tick = tick + CHARGE_PAUSE_FRAMES
            is_due = self._rng.chance(self._profile.skill_percent)
            if is_due and (element := self._book.charge_for(sight, cast.spell)):
                pad.charge(element)
                return 0
        self._aim_stick(cast.way, is_needed=True)
        frames = pad.perform(cast.spell)
        self._aim_tick = tick + frames + cast.spell.startup_frames
        return frames

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick singles out a target. Among the crowd, the lock finds the nearest by itself."""
        world, target = sight.world, None
        if sight.crowd_gap > (TILE if sight.boss else CLOSE_GAP):
            target = targets.large_target(sight)
            if not target and self._profile.is_advanced:
                target = targets.priority_target(sight)
                target = target if target and sight.gap_to(target) < SLOT_RANGE else None
        is_needed = bool(target or sight.boss)
        if not target and len(sight.crowd):
            locked = sight.fighter.target
            is_locked = locked != NOBODY and not sight.boss
            target = world.bodies.at[locked if is_locked else sight.crowd[0]]
        if world.state.tick >= self._aim_tick:
            way = (target.x - sight.body.x, target.y - sight.body.y) if target else None
            self._aim_stick(way, is_needed)
        may_swing = "swing" not in self._profile.never
        self._is_swinging = bool(may_swing and target and sight.gap_to(target) < SWING_RANGE)
        return target

    def _use_quiet_moment(self, sight: Sight) -> None:
        is_quiet = sight.crowd_gap > QUIET_GAP and not survival_of(sight.world).state.fight.bosses
        crafts = self._profile.crafting != "no" and "swing" not in self._profile.never
        if is_quiet and crafts and can_afford_node(sight.world, sight.fighter):
            self._pad.press(buttons.X, PANEL_FRAMES)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        world, fighter, pad = sight.world, sight.fighter, self._pad
        self._is_cornered = is_cornered
        if not self._rng.chance(self._profile.accuracy_percent):
            return False
        if is_ultimate_ready(sight) and not is_marked and _is_worth_ultimate(sight, gap):
            pad.use_ultimate()
            return True
        slots = abilities.with_trigger(world, fighter, "hotbar")[: len(buttons.HOTBAR_DIRECTIONS)]
        may_jump = "move" not in self._profile.never and pad.walking
        for number, slot in enumerate(slots):
            is_jump = move_analysis_of(world.catalog)[slot.ability].jump
            is_pressed = is_cornered or (sight.crowd_gap < CLOSE_GAP and not sight.boss)
            if not slot.frames_left and (may_jump and is_pressed if is_jump else gap < SLOT_RANGE):
                pad.use_slot(number)
                return True
        # Beside a boss, the hop is kept for its attacks.
        wants_hop = self._habits.hops and sight.crowd_gap < HOPPING_GAP and not sight.boss
        if wants_hop and pad.walking and not is_marked and self._can_hop(sight, pad.walking):
            pad.hop(pad.walking)
            return True
        return False

    def _calm_frames(self, sight: Sight, low: dangers.LowAttack | None) -> int:
        is_in_a_hurry = _is_in_maze(sight) and not sight.boss and sight.crowd_gap > 2 * TILE
        if is_in_a_hurry:
            return 0
        # What a spell kills does not arrive, so a healthy bot stands for longer in a crowd.
        is_bold = sight.hp_percent >= STURDY_PERCENT and not (low or sight.boss)
        return super()._calm_frames(sight, low) + BOLD_FRAMES * is_bold


def _look(world: World, perception: CrowdPerception) -> Sight:
    """What the bot sees. A maze's gnome counts only in the line of sight."""
    fight, bodies = survival_of(world).state.fight, world.bodies.at
    body = bodies[perception.player]
    rows = spatial.rows_in(world, Shape(body.x, body.y, VIEW), body.team)
    bosses = [
        boss
        for boss in fight.bosses
        if not fight.maze or (boss.body in rows and spatial.can_see(world, body, bodies[boss.body]))
    ]
    crowd = rows
    for boss in fight.bosses:
        crowd = crowd[crowd != boss.body]
    return Sight.of(world, perception, crowd, bosses)


def _has_arrived(sight: Sight, errand: Errand) -> bool:
    return distance_between(sight.at, errand.site.at) < errand.radius - TILE // 4


def _is_in_maze(sight: Sight) -> bool:
    return bool(survival_of(sight.world).state.fight.maze)


def _is_worth_ultimate(sight: Sight, gap: int) -> bool:
    if gap > ULTIMATE_RANGE:
        return False
    if sight.hp_percent < DESPERATE_PERCENT or (sight.open_boss and not _is_in_maze(sight)):
        return True
    near = spatial.rows_in(sight.world, Shape(*sight.at, ULTIMATE_RANGE), sight.body.team)
    return len(near) > ULTIMATE_ENEMIES
