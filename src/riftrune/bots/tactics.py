"""Chooses whether a duelling bot makes a move now, and draws one by how well each suits."""

from typing import Final, TypeVar

from riftrune.bots.edges import RingOut
from riftrune.bots.elements import ElementWorth
from riftrune.bots.levels import BotProfile, varied
from riftrune.bots.move_analysis import known_spells, move_analysis_of
from riftrune.bots.move_timing import (
    EARLY_FRAMES,
    castable,
    closing_speed,
    drifts_away,
    input_frames,
    reaches,
    weapon_moves,
    weapon_range,
)
from riftrune.bots.perception import SIGHT_RANGE, SeenTarget, Situation
from riftrune.bots.reading import FoeReading
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move, Spell, Tactic
from riftrune.sim.elements import charges
from riftrune.sim.fighter import cancels, charging, magic
from riftrune.sim.geometry import dot
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.rows import BLIND, GUARDED
from riftrune.sim.state import MAGIC_POINT
from riftrune.sim.units import FPS, ONE, TILE

T = TypeVar("T")

# The chance in percent that a bot attacks at one decision with nothing to punish.
POKE_PERCENT: Final = 5
EAGER_PERCENT: Final = 30  # for a bot that is not advanced, which waits for no opening
# A move's appeal is its weight in the draw: about its damage times its chance to hit in percent.
SURE_PERCENT: Final = 100
QUICK_PERCENT: Final = 60  # for an attack that nobody can react to
SLOW_PERCENT: Final = 12
QUICK_FRAMES: Final = 10
RECKLESS: Final = 50  # from here on, a foe is not expected to avoid slower attacks either
FAVOURITE_FACTOR: Final = 6
PAYOFF_FACTOR: Final = 4
CHARGE_WORTH: Final = 15
TRICK_APPEAL: Final = 40
GUARD_APPEAL: Final = 250  # against a foe who is casting, or in retreat
RUSHED_APPEAL: Final = 800  # of a guard, against a foe who runs straight in
HEAL_APPEAL: Final = 400

CHARGE_FRAMES: Final = FPS // 3  # between two thoughts of charging
PAYOFF_WORTH: Final = 18  # from here on, a reaction is worth going for at once
EDGE_FRAMES: Final = 9  # between two looks for an edge behind the foe
GUARDING_PUSH: Final = TILE * 5 // 2
STYLE_FRAMES: Final = 2 * FPS
SPELLCASTING_PERCENT: Final = {"none": 0, "simple": 45, "all": 70, "perfect": 70}
LONGEST_STANCE: Final = 8 * TILE
WARY_BAND: Final = 5 * TILE, 7 * TILE
CHARGING_GAP: Final = 4 * TILE
FACING: Final = ONE * 19 // 20
CLOSE_GAP: Final = 3 * TILE
WARY_FRAMES: Final = FPS
HEAL_UNDER_PERCENT: Final = 60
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
        is_untouchable = now.target and (now.target.is_guess or now.target.seen.guarded)
        is_pressed = is_untouchable or self._reading.expects_spell(now) or now.body.traits & BLIND
        if (
            self._profile.is_advanced
            and not is_open
            and (is_pressed or now.tick < self._wary_until)
        ):
            return WARY_BAND
        if self._is_rushed(now):
            return WARY_BAND
        if self._favourite and not (now.fighter.magic_locked or self._is_at_edge):
            return _band_of(*self._favourite.bot_range)
        return self._weapon_band

    def _is_rushed(self, now: Situation) -> bool:
        """Whether the foe runs straight in, so that walking toward them would gain nothing."""
        target = now.target
        if not (target and self._profile.is_advanced):
            return False
        if target.is_guess or not self._reading.recklessness:
            return target.is_guess and target.gap < WARY_BAND[0]
        return 2 * closing_speed(target) > now.body.speed and target.gap < WARY_BAND[1]

    def _choose_style(self, now: Situation) -> None:
        self._style_until = now.tick + varied(self._rng, STYLE_FRAMES)
        casts = self._rng.chance(SPELLCASTING_PERCENT[self._profile.combos])
        casts |= "swing" in self._profile.never
        spells = self._attack_spells
        self._favourite = self._rng.pick(spells) if casts and spells else None
        light = now.world.catalog.weapons[now.fighter.weapon].light
        self._weapon_band = _band_of(*weapon_range(now, light))

    def plan_elements(self, now: Situation) -> str:
        """Look at the floor now and then. Returns an element to charge, or ""."""
        target, fighter, rng = now.target, now.fighter, self._rng
        if now.tick < self._charge_tick or not target or fighter.magic_locked:
            return ""
        self._charge_tick = now.tick + varied(rng, CHARGE_FRAMES)
        if not (self._minds_floor and rng.chance(self._profile.skill_percent)):
            return ""
        worth, elements = ElementWorth(now, target, True), now.world.catalog.elements
        best = max(elements, key=worth.payoff, default="")
        spenders = [s for s in self._spenders if s.bot_range[1] >= target.gap - TILE]
        if target.in_line and worth.payoff(best) >= PAYOFF_WORTH * (2 if fighter.charge else 1):
            self._payoff_until = now.tick + FPS // 2
            natives = [s for s in castable(now, self._attack_spells) if s.element == best]
            if best == fighter.charge or any(self._is_quick_way(now, s, target) for s in natives):
                return ""
        elif fighter.charge or not rng.chance(self._profile.skill_percent):
            return ""
        else:
            power = self._profile.skill_percent // 25  # the more skill, the less whim
            is_heedless = self._reading.is_heedless
            weights = [
                (name, max(1, worth.of_charge(name, is_heedless)) ** power) for name in elements
            ]
            best = _draw(rng, weights) or ""
        is_safe = target.gap > CHARGING_GAP or target.seen.open_until > now.tick + FPS // 4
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
        is_poke = is_poke and not self._would_trade(now)
        if not (is_poke or (target and self._is_opening(now, target, misjudged))):
            return None
        gap = target.gap if target else SIGHT_RANGE
        # It strikes where a foe who is walking in will be.
        closing = closing_speed(target) if target and self._profile.is_advanced else 0
        spells = [
            s
            for s in (() if now.fighter.magic_locked else self._spells)
            if s.bot_range[0]
            <= gap
            <= s.bot_range[1] + misjudged + closing * (MODE_FRAMES + s.startup_frames) // 2
        ]
        attacks = [
            a
            for a in weapon_moves(now, self._profile)
            if reaches(now, a, gap, misjudged + closing * a.startup_frames)
        ]
        if not (moves := attacks + castable(now, spells)):
            return None
        options, worth = [], None
        for move in moves:
            if move.bot_tactic != "attack":
                options.append((move, self._trick_appeal(now, move, retreating) if is_poke else 0))
            elif target and (chance := self._chance_to_hit(now, target, move, is_poke)):
                worth = worth or ElementWorth(now, target, self._minds_floor)
                options.append((move, chance * self._worth_of(now, move, worth)))
        chosen = _draw(self._rng, options, GUARD_APPEAL)
        if chosen and self._favourite and chosen.id == self._favourite.id:
            self._style_until = now.tick + chosen.startup_frames + chosen.recovery_frames
        return chosen

    def ready_for(self, now: Situation, tactic: Tactic, within_frames: int) -> Move | None:
        """A move with this tactic that would take effect in time."""
        spells = [spell for spell in self._spells if spell.bot_tactic == tactic]
        for move in weapon_moves(now, self._profile) + castable(now, spells):
            if (
                move.bot_tactic == tactic
                and input_frames(move) + move.startup_frames <= within_frames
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
        return min(castable(now, spells), key=lambda spell: spell.startup_frames, default=None)

    def counter_shot(self, now: Situation, rank: int, within_frames: int) -> Move | None:
        """A shot that would be in the air in time, and strong enough to stop one of this rank."""
        is_perfect = self._profile.combos == "perfect"
        for move in weapon_moves(now, self._profile) + castable(now, self._attack_spells):
            analysis = self._analyses[move.id]
            own_rank = (
                3 if is_perfect and move.kind == "spell" else 1 if move.kind == "light" else 2
            )
            is_in_time = input_frames(move) + analysis.windup_frames < within_frames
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
        if self.is_guarding_edge(now) or self._is_rushed(now):
            return 100
        if not self._profile.is_advanced or now.tick < self._payoff_until:
            return EAGER_PERCENT + self._reading.recklessness * bool(self._profile.skill_percent)
        # A foe who walks into surfaces is worth a shot that misses.
        is_paving = now.fighter.charge and self._reading.is_heedless
        return POKE_PERCENT * (3 if is_paving else 1) + self._reading.recklessness

    def _would_trade(self, now: Situation) -> bool:
        """Whether the foe is drawing a spell that would catch the bot in a move of its own."""
        target = now.target
        if not (target and self._profile.is_advanced and target.in_line):
            return False
        is_drawing = target.seen.is_casting and target.seen.open_until <= target.seen.tick
        is_safe = now.body.traits & GUARDED or target.seen.is_over_edge
        return is_drawing and target.gap < LONGEST_STANCE and not is_safe

    def _is_opening(self, now: Situation, target: SeenTarget, misjudged: int) -> bool:
        is_open = self._profile.is_advanced and target.seen.open_until > now.tick + EARLY_FRAMES
        lead = closing_speed(target) * QUICK_FRAMES * self._profile.is_advanced
        reach = min(self._weapon_band[1], CLOSE_GAP) + misjudged + lead
        return (is_open and target.in_line) or target.gap <= reach

    def _trick_appeal(self, now: Situation, move: Move, retreating: bool) -> int:
        """The appeal of a move that is no attack."""
        target, tactic = now.target, move.bot_tactic
        if self._is_too_slow(now, move):
            return 0
        if tactic == "heal":
            return HEAL_APPEAL if _needs_healing(now) else 0
        if target is None or (tactic == "guard" and now.body.traits & GUARDED):
            return 0
        if move.kind != "spell":
            # A parry is a guess. Advanced bots keep it for an attack that they see coming.
            is_open = target.seen.open_until > now.tick
            return 0 if self._profile.is_advanced or is_open else TRICK_APPEAL
        if tactic == "guard" and self._is_rushed(now):
            return RUSHED_APPEAL
        is_due = retreating or (tactic == "guard" and self._reading.expects_spell(now))
        return GUARD_APPEAL if is_due else TRICK_APPEAL

    def _is_too_slow(self, now: Situation, move: Move) -> bool:
        """Whether the foe would be free to strike the bot in the move's start-up."""
        target = now.target
        if not (target and self._profile.is_advanced and move.startup_frames > SLOW_FRAMES):
            return False
        gap = target.gap - closing_speed(target) * (input_frames(move) + move.startup_frames)
        is_threat = gap < CLOSE_GAP or self._reading.expects_spell(now)
        return is_threat and target.seen.stunned_until < now.tick + move.startup_frames

    def _chance_to_hit(self, now: Situation, target: SeenTarget, move: Move, is_poke: bool) -> int:
        analysis, seen = self._analyses[move.id], target.seen
        warning_frames = analysis.frames_to(target.gap)
        lands = now.tick + input_frames(move) + warning_frames
        if (analysis.needs_line and not target.in_line) or seen.safe_until >= lands:
            return 0
        is_advanced, is_spell = self._profile.is_advanced, move.kind == "spell"
        if self._is_too_slow(now, move) or (is_advanced and _is_wasted(now, target, move)):
            return 0
        is_reckless = is_poke and self._reading.recklessness > RECKLESS
        quick_frames = QUICK_FRAMES * (3 if is_reckless else 1)
        if is_advanced and analysis.is_instant and drifts_away(now, target, move):
            return 0
        if is_advanced and (
            seen.open_until >= lands
            or (seen.is_over_edge and analysis.windup_frames <= SLOW_FRAMES)
        ):
            chance = SURE_PERCENT
        elif warning_frames <= quick_frames and (is_poke or move.kind == "light"):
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
        return chance

    def _worth_of(self, now: Situation, move: Move, floor: ElementWorth) -> int:
        """In hit points, with its reactions and the fall that it may cause."""
        analysis, charge = self._analyses[move.id], charging.charge_for(now.fighter, move)
        trigger = charges.trigger_with(move, charge)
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
        if charge and self._reading.is_heedless:
            worth += 2 * analysis.reach // TILE  # the length of the surface that it lays
        if isinstance(move, Spell) and move.mode == "B":
            worth = worth * 3 // 4  # it takes every slot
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


def _is_wasted(now: Situation, target: SeenTarget, move: Move) -> bool:
    """The blind cannot aim. A guard is broken by a light hit, or by a shot from a safe distance."""
    if now.body.traits & BLIND:
        return dot(target.toward, (now.body.face_x, now.body.face_y)) < FACING
    if not target.seen.guarded or move.kind == "light":
        return False
    is_shot = move_analysis_of(now.world.catalog)[move.id].shot_speed
    return not (is_shot and target.gap > CHARGING_GAP)


def _band_of(near: int, far: int) -> tuple[int, int]:
    far = min(far, LONGEST_STANCE)
    return max(min(near, far - TILE), far * 2 // 3), far


def _needs_healing(now: Situation) -> bool:
    return now.health_is_under(HEAL_UNDER_PERCENT) and not now.own_field("heal")
