"""The Survival bot: what it aims at, which abilities it uses and which cards it picks."""

from collections.abc import Collection
from functools import cached_property
from typing import Final

from riftrune.bots import nodes
from riftrune.bots.levels import BotLevel, Forbidden
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.engine.inputs import Input
from riftrune.modes.coop.bots import dangers
from riftrune.modes.coop.bots.fight_ai import DESPERATE_PERCENT, FightAi, is_ultimate_ready
from riftrune.modes.coop.bots.perception import (
    CrowdPerception,
    Sight,
    stable_random,
)
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.bots.errands import Casting, Errand, errands_of
from riftrune.modes.survival.bots.goals import goal_of
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.offers import DEALING_FRAMES, reward_of
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim import buttons, spatial
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.fighter import abilities, magic
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.fighter.crafting import can_afford_node
from riftrune.sim.geometry import Shape, distance_between
from riftrune.sim.kernels.crowd.steering import VIEW
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD, NOBODY, Body
from riftrune.sim.units import TILE
from riftrune.sim.world import World

SWING_RANGE: Final = 9 * TILE  # a swing also throws the fireball skill
SLOT_RANGE: Final = 5 * TILE
QUIET_GAP: Final = 10 * TILE
ULTIMATE_RANGE: Final = 7 * TILE
ULTIMATE_ENEMIES: Final = 60  # enemies within that range are worth the Ultimate
TAP_FRAMES: Final = 4
_CARD_WORTH: Final = {
    "evolution": 200,
    "boon": 70,
    "attack": 55,
    "passive": 50,
    "active": 40,
    "stat": 45,
}
# The triggers and the stats' first words that only one activity makes use of.
_NEEDED_BY: Final[dict[Forbidden, tuple[str, ...]]] = {
    "cast": ("cast", "spell", "magic", "perfect", "alternate"),
    "swing": ("swing", "sidearm", "hit", "weapon", "attack"),
    "move": ("move", "walk"),
    "dodge": ("hop", "dodge"),
}
USELESS_PENALTY: Final = 1000
EVOLVING_BONUS: Final = 15
LEVEL_BONUS: Final = 4  # for finishing a skill; a stat card loses as much with each level


class SurvivalBot:
    """Makes the inputs of one seat."""

    def __init__(
        self, player: int, level: BotLevel, seed: int, never: Collection[Forbidden] = ()
    ) -> None:
        self.player = player
        self.level = level
        self._rng = Rng(Rng(seed).draw() + player)
        self._perception = CrowdPerception.of(player, level, self._rng, never)
        self._ai: SurvivalAi | None = None
        self._last_tick = 0
        self._menus = SurvivalMenuInput(player)

    def __call__(self, world: World) -> Input:
        return self._menus.read(world, self._buttons(world))

    def _buttons(self, world: World) -> int:
        mode, tick = survival_of(world), world.state.tick
        survivor = mode.state.survivors[self.player]
        is_playing = world.bodies.at[self.player].traits & ALIVE and not (
            survivor.offer or mode.is_paused or mode.state.phase in ("countdown", "game_over")
        )
        # A break in play or a jump back in time makes all plans wrong.
        if not is_playing or tick < self._last_tick:
            self._ai = None
        self._last_tick = tick
        if survivor.offer:
            return _card_buttons(world.catalog, survivor, self._menus, self._perception)
        if not is_playing:
            return 0
        self._ai = self._ai or SurvivalAi(world.catalog, self._perception, self._rng)
        return self._ai.next_frame(world)


class SurvivalAi(FightAi):
    _is_swinging = False

    def next_frame(self, world: World) -> int:
        self._pad.hurries = sheet_of(world, self._player).value("perfect_casts_only") > 0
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
            sight = _look(world, self._perception)
            errand = next(iter(errands_of(world, self._player, self._casting)), None)
            must_cast = errand and errand.action == "cast" and _has_arrived(sight, errand)
            if errand and must_cast and not pad.is_busy:
                self._cast_at(sight, errand)
            self._fight(sight, goal_of(sight, errand), low)
            self._is_swinging &= not (errand and must_cast and errand.elements)

    @cached_property
    def _casting(self) -> Casting:
        elements = frozenset(spell.element for spell in self._spells if spell.element)
        return Casting(elements, self._profile.combos == "perfect")

    def _cast_at(self, sight: Sight, errand: Errand) -> None:
        """The quickest spell that a site asks for."""
        fighter, tick = sight.fighter, sight.world.state.tick
        if tick < self._cast_tick or fighter.action:
            return
        asked = (
            s for s in self._spells if s.element in (errand.elements or self._casting.elements)
        )
        ready = [spell for spell in asked if not magic.refusal(fighter, spell)]
        if spell := min(ready, key=lambda one: one.startup_frames, default=None):
            self._cast_tick = tick + self._pad.perform(spell) + MODE_FRAMES

    def _take_aim(self, sight: Sight) -> Body | None:
        """The stick picks out a boss. Among the crowd, the lock finds the nearest by itself."""
        world, boss = sight.world, sight.open_boss
        target = boss if sight.crowd_gap > TILE else None
        if not target and len(sight.crowd):
            locked = sight.fighter.target
            is_locked = locked != NOBODY and not sight.boss
            target = world.bodies.at[locked if is_locked else sight.crowd[0]]
        way = (target.x - sight.body.x, target.y - sight.body.y) if target else None
        self._aim_stick(way, bool(sight.boss))
        may_swing = "swing" not in self._profile.never
        self._is_swinging = bool(may_swing and target and sight.gap_to(target) < SWING_RANGE)
        return target

    def _use_quiet_moment(self, sight: Sight) -> None:
        is_quiet = sight.crowd_gap > QUIET_GAP and not survival_of(sight.world).state.fight.bosses
        crafts = self._profile.crafting != "no" and "swing" not in self._profile.never
        if is_quiet and crafts and can_afford_node(sight.world, sight.fighter):
            self._pad.press(buttons.X, PANEL_FRAMES)

    def _use_abilities(self, sight: Sight, gap: int, is_cornered: bool, is_marked: bool) -> bool:
        world, fighter = sight.world, sight.fighter
        if not self._rng.chance(self._profile.accuracy_percent):
            return False
        if is_ultimate_ready(sight) and not is_marked and _is_worth_ultimate(sight, gap):
            self._pad.use_ultimate()
            return True
        slots = abilities.with_trigger(world, fighter, "hotbar")[: len(buttons.HOTBAR_DIRECTIONS)]
        for number, slot in enumerate(slots):
            is_escape = move_analysis_of(world.catalog)[slot.ability].jump
            is_due = (
                is_cornered and "move" not in self._profile.never if is_escape else gap < SLOT_RANGE
            )
            if is_due and not slot.frames_left:
                self._pad.use_slot(number)
                return True
        return False

    def _favoured_elements(self, sight: Sight) -> Collection[str]:
        """Those that have not been cast often enough for their evolutions."""
        survivor = survival_of(sight.world).state.survivors[self._player]
        casts = survivor.tally.casts_by_element
        enough = survival_config_of(sight.world.catalog).casts_to_evolve
        elements = (spell.element or "" for spell in self._spells)
        return [element for element in elements if casts.get(element, 0) < enough]

    def _calm_frames(self, sight: Sight, low: dangers.LowAttack | None) -> int:
        is_in_a_hurry = _is_in_maze(sight) and not sight.boss and sight.crowd_gap > 2 * TILE
        return 0 if is_in_a_hurry else super()._calm_frames(sight, low)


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
    crowd = rows[rows >= FIRST_OF_CROWD] if fight.bosses else rows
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


def _card_buttons(
    catalog: Catalog, survivor: Survivor, menus: SurvivalMenuInput, perception: CrowdPerception
) -> int:
    """Walk the cursor to the best card and take it, letting go between presses."""
    if survivor.choice_frames <= DEALING_FRAMES or menus.held or menus.taps.blocked & buttons.B:
        return 0
    if reward_of(survivor).kind == "chest":
        return buttons.B
    taken = sum(survivor.skills.values())
    likings = [
        (
            _card_worth(catalog, survivor, option.id)
            - USELESS_PENALTY * _is_useless(catalog, option.id, perception.profile.never)
            if option.kind == "skill"
            else _CARD_WORTH["boon"] - USELESS_PENALTY * ("cast" in perception.profile.never)
        )
        + stable_random(perception.seed, 8 * taken + place, perception.crowd_profile.card_noise)
        for place, option in enumerate(survivor.offer)
    ]
    return buttons.B if menus.card_of(survivor) == likings.index(max(likings)) else buttons.RIGHT


def _card_worth(catalog: Catalog, survivor: Survivor, name: str) -> int:
    kind, level = catalog[SKILLS][name].kind, survivor.skills.get(name, 0)
    evolves = any(skill.evolves == name for skill in catalog[SKILLS].values())
    bonus = EVOLVING_BONUS + LEVEL_BONUS * level if evolves else -LEVEL_BONUS * level
    return _CARD_WORTH[kind] + bonus


def _is_useless(catalog: Catalog, name: str, never: Collection[Forbidden]) -> bool:
    """Whether all that a card gives needs something that the bot may not do."""
    skill, barred = catalog[SKILLS][name], [w for each in never for w in _NEEDED_BY.get(each, ())]
    needs = [stat.partition("_")[0] for modifier in skill.modifiers for stat in modifier.stats]
    for ability in skill.abilities:
        is_jump = move_analysis_of(catalog)[ability].jump
        needs.append("move" if is_jump else catalog.abilities[ability].trigger)
    return bool(needs) and all(need in barred for need in needs)
