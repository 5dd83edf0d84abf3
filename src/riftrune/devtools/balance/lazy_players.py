"""The lazy players: cheap strategies that must not beat a good bot.

Each sees its foe 15 frames late and plays by raw buttons. To add one, add a table to
`lazy_players.toml`. A new way to play is a subclass of `Strategy`, listed in STRATEGIES.
"""

import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

from msgspec import Struct, convert
from msgspec.structs import replace

from riftrune.bots import edges, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.bots.navigation import STILL, Navigator
from riftrune.bots.perception import Perception, Situation, assess
from riftrune.match.session import Player
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell
from riftrune.sim.elements import surfaces
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_BUTTONS, Vector, along, distance_between
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

LATE_FRAMES: Final = 15
DECISION_FRAMES: Final = 3
TAP_FRAMES: Final = 6
SEARCH_FRAMES: Final = 4 * FPS
FLEEING_GAP: Final = 10 * TILE
DODGE_ROOM: Final = 3 * TILE
CAMP_RADIUS: Final = 3 * TILE
LIMITS: Final[dict[BotLevel, tuple[float, float]]] = {"expert": (0, 0.35), "master": (0, 0.10)}


class Strategy:
    """Walks without falling, looks for its foe, and leaves aiming to the lock.

    It dodges only to get back from over an edge.
    """

    def __init__(self, seat: int, seed: int) -> None:
        self.seat = seat
        self.rng = Rng(Rng(seed).draw() + seat)
        self.pad = ButtonOutput(BOT_PROFILES["master"], self.rng)
        self._perception = Perception(LATE_FRAMES)
        self._navigator = Navigator()
        self._goal: Vector | None = None
        self._goal_until = 0

    def __call__(self, world: World) -> int:
        if world.state.tick % DECISION_FRAMES == 0 and (
            observation := self._perception.look(world, world.bodies.at[self.seat])
        ):
            now = assess(world, self.seat, observation)
            if edges.has_noticed_fall(now.fighter, LATE_FRAMES):
                self.pad.cancel_presses()
                self.pad.walking = 0
                self.pad.press(buttons.A)
            else:
                self.decide(now)
        return self.pad.next_frame()

    def decide(self, now: Situation) -> None:
        """Set the pad for the next few frames."""
        raise NotImplementedError

    def walk(self, now: Situation, way: Vector) -> None:
        if not navigation.is_safe(now, now.at):
            way = navigation.way_to(now, now.at)
        self.pad.walking = self._navigator.walk(now.tick, way, navigation.survey(now, now.at))

    def approach(self, now: Situation, gap: int) -> None:
        """Walk until the foe is in line and within `gap`."""
        floor, target = now.world.state.floors[0], now.target
        if target:
            self._goal, self._goal_until = target.at, now.tick + SEARCH_FRAMES
        elif self._goal is None or now.tick >= self._goal_until or now.gap_to(self._goal) < TILE:
            x, y = (
                self.rng.between(-side, side) * TILE // 3 for side in (floor.width, floor.height)
            )
            self._goal, self._goal_until = floor.from_centre((x, y)), now.tick + SEARCH_FRAMES
        is_there = target and target.in_line and target.gap <= gap
        self.walk(now, STILL if is_there else navigation.way_to(now, self._goal))

    def flee(self, now: Situation, foe: Vector) -> None:
        runs = navigation.survey(now, now.at).items()
        ends = {bits: along(now.at, BY_BUTTONS[bits], abs(run)) for bits, run in runs}
        self.walk(now, BY_BUTTONS[max(ends, key=lambda bits: distance_between(ends[bits], foe))])

    def tap(self, now: Situation, button: int) -> None:
        if not self.pad.is_busy and now.tick % TAP_FRAMES == 0:
            self.pad.press(button)

    def can_cast(self, now: Situation, spell: Spell) -> bool:
        """The next motion is drawn while the last move ends."""
        is_free = not self.pad.is_busy and now.busy_frames < MODE_FRAMES
        return is_free and not magic.refusal(now.fighter, spell)

    def weapon_reach(self, now: Situation) -> int:
        return now.world.catalog.weapons[now.fighter.weapon].light.bot_range[1]


class StandAndShoot(Strategy):
    def decide(self, now: Situation) -> None:
        self.walk(now, STILL)
        if now.target:
            self.tap(now, buttons.B)


class Mash(Strategy):
    """Runs at its foe, and taps B whenever they are near."""

    def decide(self, now: Situation) -> None:
        reach = self.weapon_reach(now)
        self.approach(now, reach * 2 // 3)
        if now.target and now.target.gap < reach + 2 * TILE:
            self.tap(now, buttons.B)


class SpellList(Mash):
    """Casts the first of its spells that is ready and in range. Without magic, it mashes."""

    def __init__(
        self, seat: int, seed: int, spells: Sequence[str], assist: bool = False, charge: str = ""
    ) -> None:
        super().__init__(seat, seed)
        self._spell_ids, self._charge = spells, charge
        self.pad.uses_assist = assist

    def decide(self, now: Situation) -> None:
        spells = _spells_named(now, self._spell_ids)
        if now.fighter.magic_locked or not spells:
            super().decide(now)
            return
        self.approach(now, min(spell.bot_range[1] for spell in spells) * 3 // 4)
        self.cast_first(now, spells)

    def cast_first(self, now: Situation, spells: list[Spell]) -> None:
        if self._charge and not (now.fighter.charge or self.pad.is_busy):
            self.pad.charge(self._charge)
        for spell in spells:
            is_in_range = now.target and now.target.in_line and now.target.gap <= spell.bot_range[1]
            if is_in_range and self.can_cast(now, spell):
                self.pad.perform(spell)
                return


class Hide(SpellList):
    """Stands in the darkness of a charged shield, and casts its list from there."""

    def __init__(self, seat: int, seed: int, spells: Sequence[str], cover: Sequence[str]) -> None:
        super().__init__(seat, seed, spells)
        self._element, *self._shields = cover

    def decide(self, now: Situation) -> None:
        self.walk(now, STILL)
        if now.fighter.magic_locked:
            if now.target and now.target.gap < self.weapon_reach(now):
                self.tap(now, buttons.B)
        elif surfaces.surface_at(now.world, *now.at):
            self.cast_first(now, _spells_named(now, self._spell_ids))
        elif not now.fighter.charge and not self.pad.is_busy:
            self.pad.charge(self._element)
        else:
            for shield in _spells_named(now, self._shields):
                if self.can_cast(now, shield):
                    self.pad.perform(shield)


class Rush(Mash):
    """Runs in, and uses the first that is ready of its cover, its spells, its special and B."""

    def __init__(
        self,
        seat: int,
        seed: int,
        spells: Sequence[str] = (),
        cover: Sequence[str] = (),
        charge: str = "",
        cancels: Sequence[str] = (),
    ) -> None:
        super().__init__(seat, seed)
        self._spell_ids, self._cover, self._charge, self._cancels = spells, cover, charge, cancels

    def decide(self, now: Situation) -> None:
        self.approach(now, self.weapon_reach(now) * 2 // 3)
        if self.pad.is_busy or not (target := now.target):
            return
        fighter, weapon = now.fighter, now.world.catalog.weapons[now.fighter.weapon]
        moves: list[Move] = []
        if fighter.cancel_frames:
            cancels = _spells_named(now, self._cancels)
            moves += [spell for spell in cancels if not magic.refusal(fighter, spell)]
        covers = [spell for spell in _spells_named(now, self._cover) if self.can_cast(now, spell)]
        if covers and self._charge and not (fighter.charge or moves):
            self.pad.charge(self._charge)
            return
        moves += covers
        moves += [one for one in _spells_named(now, self._spell_ids) if self.can_cast(now, one)]
        if not fighter.special_cooldown:
            moves.append(weapon.special)
        for move in (*moves, weapon.light):
            if target.in_line and target.gap <= move.bot_range[1]:
                self.pad.perform(move)
                return


class HeavySpam(Strategy):
    """Runs at its foe, and makes heavy attacks whenever they are within `tiles`."""

    def __init__(self, seat: int, seed: int, tiles: float) -> None:
        super().__init__(seat, seed)
        self._gap = int(tiles * TILE)

    def decide(self, now: Situation) -> None:
        self.approach(now, self._gap * 3 // 4)
        if now.target and now.target.in_line and now.target.gap <= self._gap:
            self.pad.press(buttons.RT)


class DodgeSpam(Strategy):
    """Dodges at a foe within `tiles` whenever it can, and taps B in between."""

    def __init__(self, seat: int, seed: int, tiles: float) -> None:
        super().__init__(seat, seed)
        self._gap = int(tiles * TILE)

    def decide(self, now: Situation) -> None:
        self.approach(now, self._gap * 3 // 4)
        if not ((target := now.target) and target.in_line and target.gap <= self._gap):
            return
        runs = navigation.survey(now, now.at)
        ways = [way for way in navigation.ways_by_angle(target.toward) if runs[way] > DODGE_ROOM]
        if ways and not (now.fighter.dodge_cooldown or now.busy_frames):
            self.pad.walking = ways[0]
            self.pad.press(buttons.A)
        elif target.gap < self.weapon_reach(now) + TILE:
            self.pad.press(buttons.B)


class CampMiddle(SpellList):
    """Walks to the middle, casts its list from there, and meets visitors with heavy attacks."""

    def decide(self, now: Situation) -> None:
        middle, target = now.world.state.floors[0].from_centre((0, 0)), now.target
        gap = now.gap_to(middle)
        self.walk(now, navigation.way_to(now, middle) if gap > TILE else STILL)
        if gap < CAMP_RADIUS and not now.fighter.magic_locked:
            self.cast_first(now, _spells_named(now, self._spell_ids))
        if target and target.in_line and target.gap < self.weapon_reach(now) + TILE:
            self.tap(now, buttons.RT)


class RunAndHeal(Strategy):
    """Keeps away, heals when hurt, and shoots at whoever follows."""

    def decide(self, now: Situation) -> None:
        target, field = now.target, now.own_field("heal")
        if target and target.gap < FLEEING_GAP:
            self.flee(now, target.at)
        else:
            self.walk(
                now, navigation.way_to(now, (field.shape.x, field.shape.y)) if field else STILL
            )
            for spell in now.world.catalog.spells.values():
                is_due = spell.bot_tactic == "heal" and now.health_is_under(100) and not field
                if is_due and self.can_cast(now, spell):
                    self.pad.perform(spell)
        if target and target.in_line and target.gap < self.weapon_reach(now):
            self.tap(now, buttons.B)


class RandomButtons:
    """Holds a random direction and random buttons for a few frames at a time."""

    def __init__(self, seat: int, seed: int) -> None:
        self._rng = Rng(Rng(seed).draw() + seat)
        self._held = self._until = 0

    def __call__(self, world: World) -> int:
        rng = self._rng
        if world.state.tick >= self._until:
            self._until = world.state.tick + rng.between(3, 12)
            self._held = rng.pick((0, *BY_BUTTONS)) | buttons.B * rng.chance(50)
            for button in (buttons.A, buttons.X, buttons.Y, buttons.L, buttons.R):
                self._held |= button * rng.chance(20)
        return self._held | buttons.AUTO_LOCK


def _spells_named(now: Situation, names: Sequence[str]) -> list[Spell]:
    return [spell for name in names if (spell := now.world.catalog.spells.get(name))]


STRATEGIES: Final[dict[str, Callable[..., Player]]] = {
    "stand_and_shoot": StandAndShoot,
    "mash": Mash,
    "random_buttons": RandomButtons,
    "spell_list": SpellList,
    "hide": Hide,
    "rush": Rush,
    "heavy_spam": HeavySpam,
    "dodge_spam": DodgeSpam,
    "camp_middle": CampMiddle,
    "run_and_heal": RunAndHeal,
}


class LazyPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of `lazy_players.toml`."""

    strategy: str
    options: dict[str, Any] = {}  # for the strategy's constructor
    weapon: str = ""  # drawn if the content has none of this name
    choices: tuple[str, ...] = ()  # of the weapon's nodes; its foe gets the same weapon and nodes
    arena: str = ""  # the plain arenas take turns if the content has none of this name
    # The least and the most that it may win against further levels.
    limits: dict[BotLevel, tuple[float, float]] = {}

    def has_build_in(self, catalog: Catalog) -> bool:
        """Whether it has choices, and the content offers them."""
        weapon = catalog.weapons.get(self.weapon)
        if not (weapon and 0 < len(self.choices) <= len(weapon.nodes)):
            return False
        return all(choice in weapon.nodes[i].choices for i, choice in enumerate(self.choices))

    def new(self, seat: int, seed: int) -> Player:
        return STRATEGIES[self.strategy](seat, seed, **self.options)


def _load() -> dict[str, LazyPlayer]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    players = convert(tables, dict[str, LazyPlayer])
    return {name: replace(one, limits=one.limits | LIMITS) for name, one in players.items()}


LAZY_PLAYERS: Final = _load()
