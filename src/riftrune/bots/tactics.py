"""Chooses a duelling bot's next move at random, weighted by how well each suits the moment."""

from typing import Final

from riftrune.bots import navigation
from riftrune.bots.button_output import PRESS_FRAMES
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import is_allowed, known_spells, move_analysis_of
from riftrune.bots.perception import SIGHT_RANGE, SeenTarget, Situation
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell, Tactic
from riftrune.sim.fighter import magic
from riftrune.sim.geometry import BY_BUTTONS, along
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED
from riftrune.sim.units import FPS, TILE

# A move's appeal is its chance, out of CERTAIN, to be made at one decision.
CERTAIN: Final = 100
APPEAL: Final = {"light": 60, "heavy": 12, "special": 25, "spell": 40}
MODE_B_APPEAL: Final = 8
TRICK_APPEAL: Final = 2
GUESS_APPEAL: Final = 6  # of a defence against what may be coming
KILLER_FACTOR: Final = 8

STYLE_FRAMES: Final = 2 * FPS
SPELLCASTING_PERCENT: Final = {"none": 0, "simple": 45, "all": 80, "perfect": 80}
LONGEST_STANCE: Final = 7 * TILE
HEAL_UNDER_PERCENT: Final = 60
EARLY_FRAMES: Final = 2  # a press this early waits in the input buffer


class Tactics:
    def __init__(self, catalog: Catalog, profile: BotProfile, rng: Rng) -> None:
        self._profile = profile
        self._rng = rng
        self._analyses = move_analysis_of(catalog)
        self._spells = known_spells(catalog, profile)
        self._attack_spells = [spell for spell in self._spells if spell.bot_tactic == "attack"]
        self._favourite: Spell | None = None  # while it has one, the bot fights as a mage
        self._style_until = 0

    def band(self, now: Situation) -> tuple[int, int]:
        """The distances at which the bot wants to fight: a spell's, or its weapon's."""
        if now.tick >= self._style_until:
            self._style_until = now.tick + varied(self._rng, STYLE_FRAMES)
            casts = self._rng.chance(SPELLCASTING_PERCENT[self._profile.combos])
            casts |= "swing" in self._profile.never
            spells = self._attack_spells
            self._favourite = self._rng.pick(spells) if casts and spells else None
        if self._favourite and not now.fighter.magic_locked:
            near, far = self._favourite.bot_range
        else:
            near, far = _weapon_range(now, now.world.catalog.weapons[now.fighter.weapon].light)
        far = min(far, LONGEST_STANCE)
        return max(min(near, far - TILE), far // 2), far

    def choose(self, now: Situation, misjudged: int, retreating: bool) -> Move | None:
        """A move by its appeal, or none. The target seems `misjudged` nearer than it is."""
        gap = now.target.gap if now.target else SIGHT_RANGE
        spells = [s for s in self._spells if s.bot_range[0] <= gap <= s.bot_range[1] + misjudged]
        attacks = [a for a in self._weapon_moves(now) if _reaches(now, a, gap, misjudged)]
        options = [
            (move, appeal)
            for move in attacks + _castable(now, spells)
            if (appeal := self._appeal(now, move, retreating))
        ]
        roll = self._rng.between(1, max(CERTAIN, sum(appeal for _, appeal in options)))
        for move, appeal in options:
            roll -= appeal
            if roll <= 0:
                if move is self._favourite:
                    self._style_until = now.tick + move.startup_frames + move.recovery_frames
                return move if _has_room_for(now, move) else None
        return None

    def ready_for(self, now: Situation, tactic: Tactic, within_frames: int) -> Move | None:
        """A move with this tactic that would take effect in time."""
        spells = [spell for spell in self._spells if spell.bot_tactic == tactic]
        for move in self._weapon_moves(now) + _castable(now, spells):
            frames = move.startup_frames + (MODE_FRAMES if move.kind == "spell" else 0)
            if move.bot_tactic == tactic and frames <= within_frames:
                return move
        return None

    def _weapon_moves(self, now: Situation) -> list[Move]:
        return [move for move in _ready_attacks(now) if is_allowed(move, self._profile)]

    def _appeal(self, now: Situation, move: Move, retreating: bool) -> int:
        target, tactic = now.target, move.bot_tactic
        if tactic == "heal":
            return APPEAL["spell"] if _needs_healing(now) else 0
        if target is None:
            return 0
        if tactic == "attack":
            return self._attack_appeal(now, target, move)
        if tactic == "guard" and now.body.traits & GUARDED:
            return 0
        if move.kind != "spell":
            # A parry is a guess. Advanced bots keep it for an attack that they see coming.
            is_open = target.seen.open_until > now.tick
            return 0 if self._profile.is_advanced or is_open else GUESS_APPEAL
        if retreating:
            return APPEAL["special"]
        return GUESS_APPEAL if target.seen.in_mode else TRICK_APPEAL

    def _attack_appeal(self, now: Situation, target: SeenTarget, move: Move) -> int:
        analysis, seen = self._analyses[move.id], target.seen
        lands = now.tick + move.startup_frames + (MODE_FRAMES if move.kind == "spell" else 0)
        if (analysis.needs_line and not target.in_line) or seen.safe_until >= lands:
            return 0
        if isinstance(move, Spell):
            appeal = self._spell_appeal(move) // (4 if target.gap > LONGEST_STANCE else 1)
        else:
            appeal = self._weapon_appeal(now, move)
        if not self._profile.is_advanced:
            return appeal
        if seen.guarded and move.kind != "light":
            appeal //= 4
        if move.kind != "light" and seen.open_until >= lands:
            appeal *= KILLER_FACTOR
        push = analysis.push
        if push > TILE and navigation.drops_within(now, target.at, target.toward, push):
            appeal *= KILLER_FACTOR
        return appeal

    def _spell_appeal(self, spell: Spell) -> int:
        favourite = self._favourite
        if spell is favourite:
            return 2 * APPEAL["spell"]
        if favourite is None and not self._profile.is_advanced:
            return 0
        if favourite and favourite.mode == "B":
            return 0  # it needs every slot free
        return MODE_B_APPEAL if spell.mode == "B" else APPEAL["spell"]

    def _weapon_appeal(self, now: Situation, move: Move) -> int:
        """Where the light attack is much the weaker, it trades places with the heavy."""
        weapon = now.world.catalog.weapons[now.fighter.weapon]
        light, heavy = self._analyses[weapon.light.id], self._analyses[weapon.heavy.id]
        if move.kind != "special" and 2 * heavy.damage_rate > 3 * light.damage_rate:
            return APPEAL["light" if move.kind == "heavy" else "heavy"]
        return APPEAL[move.kind]


def _ready_attacks(now: Situation) -> list[Move]:
    """The weapon's moves that a press would begin now."""
    fighter = now.fighter
    if now.busy_frames > EARLY_FRAMES:
        return []
    weapon = now.world.catalog.weapons[fighter.weapon]
    waits = (
        (weapon.light, fighter.weapon_cooldown),
        (weapon.heavy, 0 if fighter.last_attack == "light" else fighter.weapon_cooldown),
        (weapon.special, fighter.special_cooldown),
    )
    return [move for move, frames in waits if frames <= EARLY_FRAMES]


def _castable(now: Situation, spells: list[Spell]) -> list[Move]:
    """The next motion can be made while the last move is still ending."""
    if now.fighter.magic_locked or now.busy_frames >= MODE_FRAMES:
        return []
    return [spell for spell in spells if not magic.refusal(now.fighter, spell)]


def _reaches(now: Situation, attack: Move, gap: int, misjudged: int) -> bool:
    near, far = _weapon_range(now, attack)
    return near <= gap <= far + misjudged


def _weapon_range(now: Situation, attack: Move) -> tuple[int, int]:
    near, far = attack.bot_range
    return near, stat_sources.sheet_of(now.world, now.fighter.index).value("weapon_reach", far)


def _needs_healing(now: Situation) -> bool:
    return now.health_is_under(HEAL_UNDER_PERCENT) and not now.own_field("heal")


def _has_room_for(now: Situation, move: Move) -> bool:
    """Whether the motion's directions, which also walk, stay clear of an edge."""
    at, step = now.at, PRESS_FRAMES * now.body.speed
    for bits in move.directions if isinstance(move, Spell) else ():
        at = along(at, BY_BUTTONS[bits], step)
        if navigation.is_drop(now, at):
            return False
    return True
