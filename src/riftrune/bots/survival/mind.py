"""A bot's decisions: the way to walk, and then one thing to do with its other thumb."""

from typing import Any, Final

from riftrune.bots.repertoire import known_spells, lore_of
from riftrune.bots.survival import dangers, hops, spellwork
from riftrune.bots.survival.dangers import STILL, WAYS, Paths
from riftrune.bots.survival.errands import Errand, errand_of
from riftrune.bots.survival.sight import Eyes, Sight, look
from riftrune.bots.survival.thumbs import Thumbs
from riftrune.sim import abilities, buttons, crafting, sources, space
from riftrune.sim.catalog import Catalog
from riftrune.sim.controls import PANEL_FRAMES
from riftrune.sim.geometry import Shape, length
from riftrune.sim.grammar.shoulders import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import NOBODY, Body
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

LOYALTY: Final = TILE // 8  # a new way must be this much better, so that nobody jitters
CORNERED: Final = 8 * TILE  # the danger of the best way, from which it is time to hop
HOP_LENGTH: Final = 4 * TILE
SWING_RANGE: Final = 9 * TILE  # a swing also throws the fireball skill
SLOT_RANGE: Final = 5 * TILE
QUIET_GAP: Final = 10 * TILE
CRUSH_RANGE: Final = 7 * TILE
CRUSH: Final = 60  # foes within that range are worth the Ultimate
DESPERATE_PERCENT: Final = 40  # of its health
STURDY_PERCENT: Final = 70  # from which it will take a few bites for a spell
BITE_FRAMES: Final = 15
MISS_DEGREES: Final = 35
TAP_FRAMES: Final = 4


class Mind:
    def __init__(self, catalog: Catalog, eyes: Eyes, rng: Rng) -> None:
        self._eyes = eyes
        self._rng = rng
        self._pad = Thumbs(eyes.skill, rng)
        self._spells = [s for s in known_spells(catalog, eyes.skill) if s.bot_tactic == "attack"]
        self._is_swinging = False
        self._cast_tick = 0  # before which it casts nothing

    def next_frame(self, world: World) -> int:
        eyes, pad, tick = self._eyes, self._pad, world.state.tick
        fighter = world.state.fighters[eyes.player]
        # Only bosses attack low, and a hop cannot wait for the next decision.
        low = hops.next_low(world, eyes) if world.mode.state.fight.foes else None
        if low and low.frames <= hops.LEAD_FRAMES and not fighter.dodge_cooldown and tick % 2:
            pad.drop_everything()
            pad.hop(low.bits)
        elif (tick + eyes.player) % eyes.temper.decision_frames == 0:
            if fighter.panel:
                self._forge(world, fighter)
            else:
                self._decide(look(world, eyes), low)
        elif self._is_swinging and not pad.is_busy and tick % TAP_FRAMES == 0:
            pad.press(buttons.B)
        return pad.next_frame()

    def _forge(self, world: World, fighter: Fighter) -> None:
        self._pad.walking, self._is_swinging = 0, False
        self._pad.drop_everything()
        self._pad.press(buttons.B if _can_forge(world, fighter) else buttons.A)

    def _decide(self, sight: Sight, low: hops.Low | None) -> None:
        pad, fighter, errand = self._pad, sight.fighter, errand_of(sight)
        paths, is_nimble = dangers.paths_of(sight), self._eyes.skill.cunning
        can_hop = bool(low and fighter.dodge_cooldown < low.frames)
        marked = dangers.of_marks(sight, paths, can_hop) + dangers.of_shots(sight, paths)
        danger = marked + dangers.of_crowd(sight, paths, self._eyes.skill.reaction_frames)
        way = self._best_way(paths, danger, errand)
        pad.walking = WAYS[way]
        if pad.is_busy:
            return
        target = self._take_aim(sight)
        gap = sight.gap_to(target) if target else SWING_RANGE
        self._is_swinging = gap < SWING_RANGE
        is_cornered = danger[way] > CORNERED
        is_far = length(errand.goal[0] - paths.x, errand.goal[1] - paths.y) > HOP_LENGTH
        wants_hop = is_cornered or (is_nimble and errand.is_hurried and is_far)
        if wants_hop and pad.walking and not (low or fighter.dodge_cooldown):
            pad.hop(pad.walking)
        elif not target:
            self._use_quiet_moment(sight)
        elif not self._use_abilities(sight, gap, is_cornered, bool(low or marked[STILL])):
            must_run = marked[STILL] or (is_cornered and sight.hp_percent < STURDY_PERCENT)
            self._cast(sight, target, 0 if must_run else _calm_frames(sight, low))

    def _best_way(self, paths: Paths, danger: Any, errand: Errand) -> int:
        x, y = paths.after(max(dangers.FIELD_FRAMES[0], self._eyes.temper.decision_frames))
        left = dangers.lengths(x[:, 0] - errand.goal[0], y[:, 0] - errand.goal[1])
        costs = danger + left * errand.urge // 100
        costs[STILL] -= 1  # rather than walk against a wall
        held = WAYS.index(self._pad.walking)
        costs[held] -= LOYALTY * bool(paths.runs[held, 0] > TILE // 4)
        return int(costs.argmin())

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick picks out a boss. Among the crowd, the lock finds the nearest by itself."""
        world, boss = sight.world, sight.open_boss
        target = boss if sight.crowd_gap > TILE else None
        if not target and len(sight.crowd):
            locked = sight.fighter.target
            is_locked = locked != NOBODY and not sight.boss
            target = world.bodies.at[locked if is_locked else sight.crowd[0]]
        way = (target.x - sight.body.x, target.y - sight.body.y) if target else None
        if self._rng.chance(self._eyes.skill.accuracy_percent):
            self._pad.aim(way if sight.boss else None)
        else:
            self._pad.aim(way, self._rng.between(-MISS_DEGREES, MISS_DEGREES))
        return target

    def _use_quiet_moment(self, sight: Sight) -> None:
        is_quiet = sight.crowd_gap > QUIET_GAP and not sight.run.fight.foes
        is_smith = self._eyes.skill.crafting != "no"
        if is_quiet and is_smith and _can_forge(sight.world, sight.fighter):
            self._pad.press(buttons.X, PANEL_FRAMES)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        world, fighter = sight.world, sight.fighter
        if not self._rng.chance(self._eyes.skill.accuracy_percent):
            return False
        is_ready = any(
            not k.frames_left for k in abilities.with_trigger(world, fighter, "ultimate")
        )
        if is_ready and not is_marked and _is_worth_ultimate(sight, gap):
            self._pad.use_ultimate()
            return True
        slots = abilities.with_trigger(world, fighter, "hotbar")[: len(buttons.HOTBAR_DIRECTIONS)]
        for slot, knack in enumerate(slots):
            is_escape = lore_of(world.catalog)[knack.ability].jump
            if not knack.frames_left and (is_cornered if is_escape else gap < SLOT_RANGE):
                self._pad.use_slot(slot)
                return True
        return False

    def _cast(self, sight: Sight, target: Body, calm_frames: int) -> None:
        world = sight.world
        is_free = _busy_frames(world, sight.fighter) <= MODE_FRAMES  # by the end of the motion
        if world.state.tick < self._cast_tick or calm_frames <= 0 or not is_free:
            return
        self._cast_tick = world.state.tick + MODE_FRAMES
        if spell := spellwork.best_spell(sight, self._spells, target, calm_frames):
            self._cast_tick += self._pad.perform(spell) + self._eyes.temper.spell_pause_frames


def _busy_frames(world: World, fighter: Fighter) -> int:
    if not fighter.action:
        return 0
    move = world.catalog.moves[fighter.action.use.move]
    recovery = move.recovery_frames
    if move.kind == "light":
        recovery = sources.sheet_of(world, fighter.index).value("attack_interval", recovery)
    return move.startup_frames + recovery - fighter.action.frame


def _can_forge(world: World, fighter: Fighter) -> bool:
    node = crafting.next_node(world, fighter, fighter.weapon)
    return node is not None and node.cost <= fighter.materials


def _is_worth_ultimate(sight: Sight, gap: int) -> bool:
    if gap > CRUSH_RANGE:
        return False
    if sight.hp_percent < DESPERATE_PERCENT or (sight.open_boss and not sight.run.fight.maze):
        return True
    return len(space.rows_in(sight.world, Shape(*sight.at, CRUSH_RANGE), sight.body.team)) > CRUSH


def _calm_frames(sight: Sight, low: hops.Low | None) -> int:
    """For how long the bot could stand, once it has made a motion."""
    if low and low.frames < FPS + MODE_FRAMES:
        return 0
    if sight.run.fight.maze and not sight.boss and sight.crowd_gap > 2 * TILE:
        return 0
    is_boss_awake = sight.boss and sight.boss.stance != "dazed" and not sight.boss.action
    most = FPS // 3 if is_boss_awake else FPS
    if not len(sight.crowd):
        return most
    foe = sight.world.bodies.at[sight.crowd[0]]
    frames = (sight.crowd_gap - sight.body.radius) // max(1, foe.speed) - MODE_FRAMES
    return min(most, frames + BITE_FRAMES * (1 + (sight.hp_percent >= STURDY_PERCENT)))
