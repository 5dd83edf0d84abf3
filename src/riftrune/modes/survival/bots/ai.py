"""A Survival bot's own decisions: what it sees, swings at, uses and forges."""

from collections.abc import Collection
from typing import Final

from riftrune.bots.move_analysis import move_analysis_of
from riftrune.modes.coop.bots import hops
from riftrune.modes.coop.bots.fight_ai import DESPERATE_PERCENT, FightAi, is_ultimate_ready
from riftrune.modes.coop.bots.sight import CrowdPerception, Sight
from riftrune.modes.survival.bots.goals import errand_of
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.sim import buttons, spatial
from riftrune.sim.fighter import abilities, crafting
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.geometry import Shape
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.rows import FIRST_OF_CROWD, NOBODY, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SWING_RANGE: Final = 9 * TILE  # a swing also throws the fireball skill
SLOT_RANGE: Final = 5 * TILE
QUIET_GAP: Final = 10 * TILE
CRUSH_RANGE: Final = 7 * TILE
CRUSH: Final = 60  # foes within that range are worth the Ultimate
TAP_FRAMES: Final = 4


class SurvivalAi(FightAi):
    _is_swinging = False

    def next_frame(self, world: World) -> int:
        # Only bosses attack low.
        low = hops.next_low(world, self._eyes) if survival_of(world).state.fight.bosses else None
        if not self._hop_over(world, low):
            self._act(world, low)
        return self._pad.next_frame()

    def _act(self, world: World, low: hops.Low | None) -> None:
        pad, fighter = self._pad, world.state.fighters[self._eyes.player]
        if not self._is_time_to_decide(world):
            if self._is_swinging and not pad.is_busy and world.state.tick % TAP_FRAMES == 0:
                pad.press(buttons.B)
        elif fighter.is_crafting:
            pad.walking, self._is_swinging = 0, False
            pad.drop_everything()
            pad.press(buttons.B if _can_forge(world, fighter) else buttons.A)
        else:
            sight = _look(world, self._eyes)
            self._fight(sight, errand_of(sight), low)

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick picks out a boss. Among the crowd, the lock finds the nearest by itself."""
        world, boss = sight.world, sight.open_boss
        target = boss if sight.crowd_gap > TILE else None
        if not target and len(sight.crowd):
            locked = sight.fighter.target
            is_locked = locked != NOBODY and not sight.boss
            target = world.bodies.at[locked if is_locked else sight.crowd[0]]
        way = (target.x - sight.body.x, target.y - sight.body.y) if target else None
        self._tilt_stick(way, bool(sight.boss))
        self._is_swinging = bool(target and sight.gap_to(target) < SWING_RANGE)
        return target

    def _use_quiet_moment(self, sight: Sight) -> None:
        is_quiet = sight.crowd_gap > QUIET_GAP and not survival_of(sight.world).state.fight.bosses
        is_smith = self._eyes.skill.crafting != "no"
        if is_quiet and is_smith and _can_forge(sight.world, sight.fighter):
            self._pad.press(buttons.X, PANEL_FRAMES)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        world, fighter = sight.world, sight.fighter
        if not self._rng.chance(self._eyes.skill.accuracy_percent):
            return False
        if is_ultimate_ready(sight) and not is_marked and _is_worth_ultimate(sight, gap):
            self._pad.use_ultimate()
            return True
        slots = abilities.with_trigger(world, fighter, "hotbar")[: len(buttons.HOTBAR_DIRECTIONS)]
        for slot, knack in enumerate(slots):
            is_escape = move_analysis_of(world.catalog)[knack.ability].jump
            if not knack.frames_left and (is_cornered if is_escape else gap < SLOT_RANGE):
                self._pad.use_slot(slot)
                return True
        return False

    def _favoured_elements(self, sight: Sight) -> Collection[str]:
        """Those that have not been cast often enough for their evolutions."""
        survivor = survival_of(sight.world).state.survivors[self._eyes.player]
        casts = survivor.tally.casts_by_element
        enough = survival_config_of(sight.world.catalog).casts_to_evolve
        elements = (spell.element or "" for spell in self._spells)
        return [element for element in elements if casts.get(element, 0) < enough]

    def _calm_frames(self, sight: Sight, low: hops.Low | None) -> int:
        is_in_a_hurry = _is_in_maze(sight) and not sight.boss and sight.crowd_gap > 2 * TILE
        return 0 if is_in_a_hurry else super()._calm_frames(sight, low)


def _look(world: World, eyes: CrowdPerception) -> Sight:
    """A maze's gnome counts only once it is in the line of sight."""
    fight, bodies = survival_of(world).state.fight, world.bodies.at
    body = bodies[eyes.player]
    rows = spatial.rows_in(world, Shape(body.x, body.y, VIEW), body.team)
    bosses = [
        foe
        for foe in fight.bosses
        if not fight.maze or (foe.body in rows and spatial.can_see(world, body, bodies[foe.body]))
    ]
    return Sight.of(world, eyes, rows[rows >= FIRST_OF_CROWD] if fight.bosses else rows, bosses)


def _is_in_maze(sight: Sight) -> bool:
    return bool(survival_of(sight.world).state.fight.maze)


def _can_forge(world: World, fighter: Fighter) -> bool:
    node = crafting.next_node(world, fighter, fighter.weapon)
    return node is not None and node.cost <= fighter.materials


def _is_worth_ultimate(sight: Sight, gap: int) -> bool:
    if gap > CRUSH_RANGE:
        return False
    if sight.hp_percent < DESPERATE_PERCENT or (sight.open_boss and not _is_in_maze(sight)):
        return True
    return len(spatial.rows_in(sight.world, Shape(*sight.at, CRUSH_RANGE), sight.body.team)) > CRUSH
