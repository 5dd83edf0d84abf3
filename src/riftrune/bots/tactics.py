"""Chooses whether a duelling bot makes a move now, and draws one by how well each suits."""

from typing import Final, TypeVar

from riftrune.bots.edges import RingOut
from riftrune.bots.elements import ElementWorth
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import is_allowed, known_spells, move_analysis_of
from riftrune.bots.perception import SIGHT_RANGE, SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.sim.combat import stat_sources
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell, Tactic
from riftrune.sim.fighter import cancels, charging, magic
from riftrune.sim.geometry import dot
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import GUARDED
from riftrune.sim.state import MAGIC_POINT
from riftrune.sim.units import FPS, ONE, TILE, scale

T = TypeVar("T")

# The chance in percent that a bot attacks at one decision with nothing to punish.
POKE_PERCENT: Final = 5
EAGER_PERCENT: Final = 30  # for a bot that is not advanced, which waits for no opening
# A move's appeal is its weight in the draw: about its damage times its chance to hit in percent.
SURE_PERCENT: Final = 100
QUICK_PERCENT: Final = 60  # for an attack that nobody can react to
SLOW_PERCENT: Final = 12
QUICK_FRAMES: Final = 10
FAVOURITE_FACTOR: Final = 6
PAYOFF_FACTOR: Final = 4
CHARGE_WORTH: Final = 25
TRICK_APPEAL: Final = 40
GUARD_APPEAL: Final = 250  # against a foe who is casting, or in retreat
HEAL_APPEAL: Final = 400

CHARGE_FRAMES: Final = FPS // 2  # between two thoughts of charging
CHARGE_PERCENT: Final = 80  # at one of those, with nothing special to gain
PAYOFF_WORTH: Final = 16  # from here on, a reaction is worth going for at once
EDGE_FRAMES: Final = 6  # between two looks for an edge behind the foe
GUARDING_PUSH: Final = TILE * 5 // 2
STYLE_FRAMES: Final = 2 * FPS
SPELLCASTING_PERCENT: Final = {"none": 0, "simple": 45, "all": 70, "perfect": 70}
LONGEST_STANCE: Final = 8 * TILE
WARY_BAND: Final = 5 * TILE, 7 * TILE
CLOSE_GAP: Final = 3 * TILE
WARY_FRAMES: Final = FPS
HEAL_UNDER_PERCENT: Final = 60
EARLY_FRAMES: Final = 2  # a press this early waits in the input buffer
SLOW_FRAMES: Final = 16  # a longer start-up is too risky against a caster


class Tactics:
    def __init__(
        self, catalog: Catalog, profile: BotProfile, rng: Rng, reading: FoeReading
    ) -> None:
        self._reading = reading
        self._profile = profile
        self._rng = rng
        self._analyses = move_analysis_of(catalog)
        self._spells = known_spells(catalog, profile)
        self._attack_spells = [spell for spell in self._spells if spell.bot_tactic == "attack"]
        self._favourite: Spell | None = None  # while it has one, the bot fights as a mage
        self._style_until = 0
        self._weapon_band = 0, 0
        self._wary_until = 0
        self._charge_tick = self._edge_tick = 0
        self._is_at_edge = False
        self._payoff_until = 0
        self._minds_floor = "surfaces" not in profile.never and profile.skill_percent > 0
        self._spenders = [spell for spell in self._attack_spells if charging.can_spend(spell)]

    def back_off(self, now: Situation) -> None:
        """End an exchange, and keep out of the foe's reach for a moment."""
        if self._profile.is_advanced:
            self._wary_until = now.tick + varied(self._rng, WARY_FRAMES)

    def band(self, now: Situation) -> tuple[int, int]:
        """The distances at which the bot wants to fight: a spell's, or its weapon's."""
        if now.tick >= self._style_until:
            self._choose_style(now)
        seen = now.target and now.target.seen
        is_open = seen and (seen.stunned_until > now.tick or self._is_at_edge)
        is_pressed = self._reading.expects_spell(now) or (now.target and now.target.is_guess)
        if (
            self._profile.is_advanced
            and not is_open
            and (is_pressed or now.tick < self._wary_until)
        ):
            return WARY_BAND
        if self._favourite and not (now.fighter.magic_locked or self._is_at_edge):
            return _band_of(*self._favourite.bot_range)
        return self._weapon_band

    def _choose_style(self, now: Situation) -> None:
        self._style_until = now.tick + varied(self._rng, STYLE_FRAMES)
        casts = self._rng.chance(SPELLCASTING_PERCENT[self._profile.combos])
        casts |= "swing" in self._profile.never
        spells = self._attack_spells
        self._favourite = self._rng.pick(spells) if casts and spells else None
        light = now.world.catalog.weapons[now.fighter.weapon].light
        self._weapon_band = _band_of(*_weapon_range(now, light))

    def plan_elements(self, now: Situation) -> str:
        """Look at the floor now and then. Returns an element to charge, or ""."""
        target, fighter, rng = now.target, now.fighter, self._rng
        if now.tick < self._charge_tick or not target or fighter.magic_locked:
            return ""
        self._charge_tick = now.tick + varied(rng, CHARGE_FRAMES)
        if not (self._minds_floor and target.in_line and rng.chance(self._profile.skill_percent)):
            return ""
        worth, elements = ElementWorth(now, target, True), now.world.catalog.elements
        best = max(elements, key=worth.payoff, default="")
        spenders = [s for s in self._spenders if s.bot_range[1] >= target.gap - TILE]
        if worth.payoff(best) >= PAYOFF_WORTH:
            self._payoff_until = now.tick + FPS // 2
            natives = [s for s in _castable(now, self._attack_spells) if s.element == best]
            if best == fighter.charge or any(self._is_quick_way(now, s, target) for s in natives):
                return ""
        elif fighter.charge or not rng.chance(CHARGE_PERCENT):
            return ""
        else:
            power = self._profile.skill_percent // 25  # the more skill, the less whim
            weights = [(name, max(1, worth.of_charge(name)) ** power) for name in elements]
            best = _draw(rng, weights) or ""
        is_safe = target.gap > WARY_BAND[0] or target.seen.open_until > now.tick + FPS // 4
        return best if is_safe and spenders and "charge" not in self._profile.never else ""

    def _is_quick_way(self, now: Situation, spell: Move, target: SeenTarget) -> bool:
        """Whether a spell would bring its own element to the target as soon as a charged one."""
        is_plain = not (now.fighter.charge and charging.can_spend(spell))
        is_in_range = spell.bot_range[0] <= target.gap <= spell.bot_range[1]
        return is_plain and is_in_range and spell.startup_frames <= SLOW_FRAMES

    def choose(self, now: Situation, misjudged: int, retreating: bool) -> Move | None:
        """A move by its appeal, or none. The target seems `misjudged` nearer than it is."""
        if now.busy_frames >= MODE_FRAMES:
            return None
        target, is_poke = now.target, self._rng.chance(self._poke_percent(now))
        is_poke &= not self._would_trade(now)
        if not (is_poke or (target and self._is_opening(now, target, misjudged))):
            return None
        gap = target.gap if target else SIGHT_RANGE
        spells = [s for s in self._spells if s.bot_range[0] <= gap <= s.bot_range[1] + misjudged]
        attacks = [a for a in self._weapon_moves(now) if _reaches(now, a, gap, misjudged)]
        if not (moves := attacks + _castable(now, spells)):
            return None
        worth = ElementWorth(now, target, self._minds_floor) if target else None
        options: list[tuple[Move, int]] = [
            (move, self._appeal(now, move, retreating, is_poke, worth)) for move in moves
        ]
        move = _draw(self._rng, options, GUARD_APPEAL)
        if move and self._favourite and move.id == self._favourite.id:
            self._style_until = now.tick + move.startup_frames + move.recovery_frames
        return move

    def ready_for(self, now: Situation, tactic: Tactic, within_frames: int) -> Move | None:
        """A move with this tactic that would take effect in time."""
        spells = [spell for spell in self._spells if spell.bot_tactic == tactic]
        for move in self._weapon_moves(now) + _castable(now, spells):
            if (
                move.bot_tactic == tactic
                and _input_frames(move) + move.startup_frames <= within_frames
            ):
                return move
        return None

    def follow_up(self, now: Situation) -> Move | None:
        """A spell that would land in the hitstun of the weapon hit that the bot has just made."""
        target, fighter = now.target, now.fighter
        if not target or fighter.cancel_frames < MODE_FRAMES or fighter.magic_locked:
            return None
        victim = now.world.bodies.at[fighter.cancel_target]
        if victim.hitstun_frames <= MODE_FRAMES:
            return None
        frames = victim.hitstun_frames + cancels.EXTRA_HITSTUN_FRAMES - MODE_FRAMES
        gap = now.gap_to((victim.x + victim.push_x, victim.y + victim.push_y))
        worth = ElementWorth(now, target, self._minds_floor)
        options: list[tuple[Move, int]] = [
            (spell, self._worth_of(now, spell, worth))
            for spell in self._attack_spells
            if gap <= spell.bot_range[1]
            and self._analyses[spell.id].frames_to(gap) <= frames
            and not magic.refusal(fighter, spell)
        ]
        return _draw(self._rng, options)

    def spender(self, now: Situation) -> Move | None:
        """The quickest spell that would spend a charge."""
        spells = [spell for spell in self._spells if charging.can_spend(spell)]
        return min(_castable(now, spells), key=lambda spell: spell.startup_frames, default=None)

    def counter_shot(self, now: Situation, rank: int, within_frames: int) -> Move | None:
        """A shot that would be in the air in time, and strong enough to stop one of this rank."""
        is_perfect = self._profile.combos == "perfect"
        for move in self._weapon_moves(now) + _castable(now, self._attack_spells):
            analysis = self._analyses[move.id]
            own_rank = (
                3 if is_perfect and move.kind == "spell" else 1 if move.kind == "light" else 2
            )
            is_in_time = _input_frames(move) + analysis.windup_frames < within_frames
            if analysis.shot_speed and is_in_time and own_rank >= rank:
                return move
        return None

    def is_guarding_edge(self, now: Situation) -> bool:
        """Whether the foe is over an edge, or one push from it."""
        if not (now.target and self._profile.is_advanced):
            return False
        if now.tick >= self._edge_tick:
            self._edge_tick = now.tick + EDGE_FRAMES
            self._is_at_edge = RingOut(now, now.target).worth_of(GUARDING_PUSH) > 0
        return self._is_at_edge or now.target.seen.is_over_edge

    def _poke_percent(self, now: Situation) -> int:
        if self.is_guarding_edge(now):
            return 100
        if not self._profile.is_advanced or now.tick < self._payoff_until:
            return EAGER_PERCENT + self._reading.recklessness * bool(self._profile.skill_percent)
        return POKE_PERCENT + self._reading.recklessness

    def _would_trade(self, now: Situation) -> bool:
        """Whether the foe is drawing a spell that would catch the bot in a move of its own."""
        target = now.target
        if not (target and self._profile.is_advanced and target.in_line):
            return False
        is_drawing = target.seen.is_casting and target.seen.open_until <= target.seen.tick
        is_safe = now.body.traits & GUARDED or target.seen.is_over_edge
        return is_drawing and target.gap < LONGEST_STANCE and not is_safe

    def _is_opening(self, now: Situation, target: SeenTarget, misjudged: int) -> bool:
        is_open = self._profile.is_advanced and target.seen.open_until > now.tick
        return is_open or target.gap <= min(self._weapon_band[1], 3 * TILE) + misjudged

    def _weapon_moves(self, now: Situation) -> list[Move]:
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
        return [m for m, frames in waits if frames <= EARLY_FRAMES and is_allowed(m, self._profile)]

    def _appeal(
        self,
        now: Situation,
        move: Move,
        retreating: bool,
        is_poke: bool,
        worth: ElementWorth | None,
    ) -> int:
        target, tactic = now.target, move.bot_tactic
        if self._is_too_slow(now, move):
            return 0
        if tactic == "attack":
            chance = self._chance_to_hit(now, target, move, is_poke) if target else 0
            return chance * self._worth_of(now, move, worth) if chance and worth else 0
        if not is_poke:
            return 0
        if tactic == "heal":
            return HEAL_APPEAL if _needs_healing(now) else 0
        if target is None or (tactic == "guard" and now.body.traits & GUARDED):
            return 0
        if move.kind != "spell":
            # A parry is a guess. Advanced bots keep it for an attack that they see coming.
            is_open = target.seen.open_until > now.tick
            return 0 if self._profile.is_advanced or is_open else TRICK_APPEAL
        if charging.charge_for(now.fighter, move) and not retreating:
            return TRICK_APPEAL
        is_due = retreating or (tactic == "guard" and self._reading.expects_spell(now))
        return GUARD_APPEAL if is_due else TRICK_APPEAL

    def _is_too_slow(self, now: Situation, move: Move) -> bool:
        """Whether the foe would be free to strike the bot in the move's start-up."""
        target = now.target
        if not (target and self._profile.is_advanced and move.startup_frames > SLOW_FRAMES):
            return False
        is_threat = target.gap < CLOSE_GAP or self._reading.expects_spell(now)
        return is_threat and target.seen.stunned_until < now.tick + move.startup_frames

    def _chance_to_hit(self, now: Situation, target: SeenTarget, move: Move, is_poke: bool) -> int:
        analysis, seen = self._analyses[move.id], target.seen
        warning_frames = analysis.frames_to(target.gap)
        lands = now.tick + _input_frames(move) + warning_frames
        if (analysis.needs_line and not target.in_line) or seen.safe_until >= lands:
            return 0
        is_advanced, is_spell = self._profile.is_advanced, move.kind == "spell"
        if is_advanced and analysis.is_instant and self._drifts_away(now, target, move):
            return 0
        if is_advanced and (
            seen.open_until >= lands
            or (seen.is_over_edge and analysis.windup_frames <= SLOW_FRAMES)
        ):
            chance = SURE_PERCENT
        elif warning_frames <= QUICK_FRAMES and (is_poke or move.kind == "light"):
            chance = QUICK_PERCENT
        elif (
            not is_poke
            or (is_spell and not (is_advanced or self._favourite or self._reading.recklessness))
            or (is_spell and is_advanced and not self._can_spare(now, move))
        ):
            return 0
        else:
            chance = SLOW_PERCENT * (FAVOURITE_FACTOR if move is self._favourite else 1)
            chance = chance * 2 * QUICK_FRAMES // max(QUICK_FRAMES, warning_frames)
            chance //= 4 if target.gap > LONGEST_STANCE else 1
        return chance // (4 if is_advanced and seen.guarded and move.kind != "light" else 1)

    def _drifts_away(self, now: Situation, target: SeenTarget, move: Move) -> bool:
        """Whether the two will have walked out of a move's reach by the time that it strikes."""
        body, lead_frames = now.body, _input_frames(move)
        own = dot((body.step_x, body.step_y), target.toward)
        gap = target.gap - own * lead_frames - scale(own * move.startup_frames, move.mobility)
        if target.seen.stunned_until < now.tick:
            gap += dot(target.seen.step, target.toward) * (lead_frames + move.startup_frames)
        reach = _weapon_range(now, move)[1] if move.is_swing else move.bot_range[1]
        return gap > max(reach + body.radius, target.gap)

    def _worth_of(self, now: Situation, move: Move, floor: ElementWorth) -> int:
        """In hit points, with its reactions and the fall that it may cause."""
        analysis, charge = self._analyses[move.id], charging.charge_for(now.fighter, move)
        trigger = charge or move.element or ("heavy" if move.kind == "heavy" else "")
        worth = analysis.damage // ONE + PAYOFF_FACTOR * floor.payoff(trigger, analysis.needs_line)
        push = analysis.push
        if charge:
            element = now.world.catalog.elements[charge]
            worth, push = worth + CHARGE_WORTH, 0 if element.pulls else push + element.push
        if self._profile.is_advanced:
            worth += PAYOFF_FACTOR * floor.ring_out.worth_of(push)
            # A hole is worth more the further the foe will fly.
            lost = max(0, now.body.max_hp - now.target.seen.hp) if now.target else 0
            worth += lost // ONE * analysis.breaks_tiles
        if isinstance(move, Spell) and move.mode == "B":
            worth //= 2  # it takes every slot
        return max(0, worth)

    def _can_spare(self, now: Situation, move: Move) -> bool:
        """Whether a guess is worth its magic. It may empty the pool only for its favourite."""
        cost = (move.cost + MODE_FRAMES) * MAGIC_POINT if isinstance(move, Spell) else 0
        return move is self._favourite or now.fighter.magic > cost


def _draw(rng: Rng, options: list[tuple[T, int]], least_total: int = 1) -> T | None:
    """One option by its weight. If the weights add up to less than `least_total`, perhaps none."""
    roll = rng.between(1, max(least_total, sum(weight for _, weight in options)))
    for option, weight in options:
        roll -= weight
        if roll <= 0:
            return option
    return None


def _band_of(near: int, far: int) -> tuple[int, int]:
    far = min(far, LONGEST_STANCE)
    return max(min(near, far - TILE), far * 2 // 3), far


def _input_frames(move: Move) -> int:
    return MODE_FRAMES if move.kind == "spell" else 0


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
