"""Which move a bot makes next. Moves are told apart only by their data."""

from collections.abc import Iterator
from typing import Final

from riftrune.bots import navigation
from riftrune.bots.hands import PRESS_FRAMES
from riftrune.bots.levels import Skill, varied
from riftrune.bots.repertoire import known_spells, lore_of
from riftrune.bots.situation import Quarry, Situation
from riftrune.sim import magic, sources
from riftrune.sim.catalog import Catalog
from riftrune.sim.definitions import Move, Spell, Tactic
from riftrune.sim.geometry import BY_BUTTONS
from riftrune.sim.grammar.shoulders import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED
from riftrune.sim.units import FPS, TILE

# A move's appeal is its chance, out of CERTAIN, to be made at one decision.
CERTAIN: Final = 100
APPEAL: Final = {"light": 60, "heavy": 12, "special": 25, "spell": 40}
MODE_B_APPEAL: Final = 8
TRICK_APPEAL: Final = 2
KILLER_FACTOR: Final = 8

STYLE_FRAMES: Final = 2 * FPS
SPELLCASTING_PERCENT: Final = {"none": 0, "simple": 45, "all": 80, "perfect": 80}
LONGEST_STANCE: Final = 7 * TILE
HEAL_UNDER_PERCENT: Final = 60


class Tactics:
    def __init__(self, catalog: Catalog, skill: Skill, rng: Rng) -> None:
        self._skill = skill
        self._rng = rng
        self._lore = lore_of(catalog)
        self._spells = known_spells(catalog, skill)
        self._attack_spells = [spell for spell in self._spells if spell.bot_tactic == "attack"]
        self._favourite: Spell | None = None  # while it has one, the bot fights as a mage
        self._style_until = 0

    def band(self, now: Situation) -> tuple[int, int]:
        """The distances at which the bot wants to fight: a spell's, or its weapon's."""
        if now.tick >= self._style_until:
            self._style_until = now.tick + varied(self._rng, STYLE_FRAMES)
            casts = self._rng.chance(SPELLCASTING_PERCENT[self._skill.combos])
            spells = self._attack_spells
            self._favourite = self._rng.pick(spells) if casts and spells else None
        if self._favourite and not now.fighter.magic_locked:
            near, far = self._favourite.bot_range
        else:
            near, far = _range_of(now, now.world.catalog.weapons[now.fighter.weapon].light)
        far = min(far, LONGEST_STANCE)
        return max(min(near, far - TILE), far // 2), far

    def choose(self, now: Situation, misjudged: int, retreating: bool) -> Move | None:
        """A move by its appeal, or none. The quarry seems `misjudged` nearer than it is."""
        options = [
            (move, appeal)
            for move in self._ready_moves(now)
            if (appeal := self._appeal(now, move, misjudged, retreating))
        ]
        roll = self._rng.between(1, max(CERTAIN, sum(appeal for _, appeal in options)))
        for move, appeal in options:
            roll -= appeal
            if roll <= 0:
                return move if _has_room_for(now, move) else None
        return None

    def ready_for(self, now: Situation, tactic: Tactic, within_frames: int) -> Move | None:
        """A move with this tactic that would take effect in time."""
        for move in self._ready_moves(now):
            frames = move.startup_frames + (MODE_FRAMES if move.kind == "spell" else 0)
            if move.bot_tactic == tactic and frames <= within_frames:
                return move
        return None

    def _ready_moves(self, now: Situation) -> Iterator[Move]:
        fighter = now.fighter
        weapon, busy_frames = now.world.catalog.weapons[fighter.weapon], _busy_frames(now)
        if busy_frames <= 2:
            if fighter.weapon_cooldown <= 2:
                yield weapon.light
            if not fighter.weapon_cooldown or fighter.last_attack == "light":
                yield weapon.heavy
            if not fighter.special_cooldown:
                yield weapon.special
        # The next motion can be made while the last move is still ending.
        if busy_frames < MODE_FRAMES and not fighter.magic_locked:
            yield from (spell for spell in self._spells if not magic.refusal(fighter, spell))

    def _appeal(self, now: Situation, move: Move, misjudged: int, retreating: bool) -> int:
        quarry, tactic = now.quarry, move.bot_tactic
        near, far = _range_of(now, move)
        if tactic == "heal":
            is_alone = quarry is None or near <= quarry.gap <= far
            return APPEAL["spell"] if is_alone and _needs_healing(now) else 0
        if quarry is None or not near <= quarry.gap <= far + misjudged:
            return 0
        if tactic == "attack":
            return self._attack_appeal(now, quarry, move)
        if tactic == "guard" and now.body.traits & GUARDED:
            return 0
        if retreating:
            return APPEAL["special"]
        is_pressed = quarry.seen.in_mode or (tactic == "guard" and move.kind == "special")
        return TRICK_APPEAL * 3 if is_pressed else TRICK_APPEAL

    def _attack_appeal(self, now: Situation, quarry: Quarry, move: Move) -> int:
        lore, seen = self._lore[move.id], quarry.seen
        lands = now.tick + move.startup_frames + (MODE_FRAMES if move.kind == "spell" else 0)
        if (lore.needs_line and not quarry.in_line) or seen.safe_until >= lands:
            return 0
        appeal = APPEAL[move.kind]
        if isinstance(move, Spell):
            appeal = MODE_B_APPEAL if move.mode == "B" else appeal
            if move is self._favourite:
                appeal *= 2
            elif self._favourite is None and not self._skill.cunning:
                return 0
            if quarry.gap > LONGEST_STANCE:
                appeal //= 4
        if not self._skill.cunning:
            return appeal
        if seen.guarded and move.kind != "light":
            appeal //= 4
        if move.kind != "light" and seen.open_until >= lands:
            appeal *= KILLER_FACTOR
        if lore.push > TILE and navigation.drops_within(now, quarry.at, quarry.toward, lore.push):
            appeal *= KILLER_FACTOR
        return appeal


def _range_of(now: Situation, move: Move) -> tuple[int, int]:
    if move.kind == "spell":
        return move.bot_range
    near, far = move.bot_range
    return near, sources.sheet_of(now.world, now.fighter.index).value("weapon_reach", far)


def _busy_frames(now: Situation) -> int:
    frames = max(now.body.hitstun_frames, now.fighter.dodge_frames)
    if action := now.fighter.action:
        move = now.world.catalog.moves[action.use.move]
        frames = max(frames, move.startup_frames + move.recovery_frames - action.frame)
    return frames + now.body.pause_frames


def _needs_healing(now: Situation) -> bool:
    return now.health_is_under(HEAL_UNDER_PERCENT) and not any(
        zone.use.body == now.fighter.index
        and now.world.catalog.moves[zone.use.move].bot_tactic == "heal"
        for zone in now.world.state.zones
    )


def _has_room_for(now: Situation, move: Move) -> bool:
    """The directions of a motion also walk, and must not do so off an edge."""
    at = now.at
    for bits in move.directions if isinstance(move, Spell) else ():
        at = navigation.along(at, BY_BUTTONS[bits], PRESS_FRAMES * now.body.speed)
        if navigation.drops_within(now, now.at, BY_BUTTONS[bits], navigation.STRIDE):
            return False
    return True
