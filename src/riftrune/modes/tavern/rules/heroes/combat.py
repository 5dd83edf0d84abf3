"""Dungeon combat: the ruleset that the Tavern puts on the shared damage path."""

from typing import Final

from riftrune.modes.tavern.rules.definitions import CombatStats, DamageType, combat_stats_of
from riftrune.modes.tavern.rules.heroes import arms, dice, items, powers, threat
from riftrune.modes.tavern.rules.heroes.state import Missed, Struck, party_of
from riftrune.sim.combat import contact, hits, stat_sources, statuses
from riftrune.sim.crowd import ai_states
from riftrune.sim.geometry import direction
from riftrune.sim.rows import BLIND, HELPLESS, HIDDEN, NOBODY
from riftrune.sim.state import Fighter
from riftrune.sim.units import scale
from riftrune.sim.world import Attack, HitRoll, World

BLIND_DIVISOR: Final = 5  # of the attack
CREATURE_ROLL: Final = 75, 125  # percent of the damage that is typed
CREATURE_CRITICAL_PERCENT: Final = 10
STATUS_TYPES: Final[dict[str, DamageType]] = {"burn": "fire", "poison": "poison", "chill": "ice"}
HERO_WORDS: Final = {"blade": "parried", "shield_arm": "blocked"}  # by form; others dodge


class DungeonCombat:
    def judge(self, world: World, attack: Attack, target: int) -> HitRoll | None:
        body, user = world.bodies.at[target], attack.use.body
        if not body.hp:
            return None
        kind = type_of(world, attack)
        is_armed = world.fighter_of(user) or _combat_stats_of(world, user)
        if not (kind == "physical" and is_armed and attack.hit.damage):
            damage = hits.damage_of(world, attack.use, attack.hit)
            return HitRoll(_lessened(world, target, damage, kind), kind)

        is_sneak = _is_sneak(world, attack, target)
        defence = None if is_sneak else _defence_of(world, target)
        if defence is not None and not dice.hits(world.state.rng, _attack_of(world, user), defence):
            world.emit(Missed(user, target, _word_of(world, target), (body.x, body.y)))
            return None
        damage, is_critical = _rolled(world, attack)
        if is_sneak:
            bonus = stat_sources.sheet_of(world, user).value("backstab_damage", dice.SNEAK_BONUS)
            damage = scale(damage, bonus)
        return HitRoll(_lessened(world, target, damage, kind), kind, is_critical, is_sneak)

    def landed(self, world: World, attack: Attack, target: int) -> None:
        body, user, verdict = world.bodies.at[target], attack.use.body, attack.verdict
        for status in attack.hit.statuses:
            _resist_status(world, target, status)
        if not (verdict and attack.hit.damage):
            return
        damage = body.last_damage if verdict.damage else 0
        world.emit(Struck(user, target, damage, *verdict[1:], (body.x, body.y)))
        if world.fighter_of(user) and world.catalog.moves[attack.use.move].is_swing:
            occasions = ("hit", "critical") if verdict.critical else ("hit",)
            slot = arms.slot_behind(world.catalog, party_of(world).heroes[user], attack)
            for status in powers.fire(world, user, occasions, target, damage, slot):
                _resist_status(world, target, status)
        if world.fighter_of(target) and damage:
            for status in powers.fire(world, target, ("hurt",), user, damage):
                _resist_status(world, user, status)

    def healed(self, world: World, healer: int, amount: int) -> None:
        if world.fighter_of(healer):
            threat.add(world, healer, amount // threat.HEALING_DIVISOR)

    def pays_for_swing(self, world: World, fighter: Fighter) -> bool:
        return arms.spend_ammunition(party_of(world).heroes[fighter.index])


def type_of(world: World, attack: Attack) -> DamageType:
    """Only physical attacks are rolled for, and only they meet armour."""
    move = world.catalog.moves[attack.use.move]
    if move.is_swing:
        return "physical"
    if move.element:
        return move.element
    for status in attack.hit.statuses:
        if status in STATUS_TYPES:
            return STATUS_TYPES[status]
    if move.kind != "attack":
        return "magic"
    combat_stats = _combat_stats_of(world, attack.use.body)
    return combat_stats.casts if combat_stats and attack.ranged else "physical"


def _combat_stats_of(world: World, index: int) -> CombatStats | None:
    """Of a creature. An empty row, such as that of an archer who has died, has none."""
    body = world.bodies.at[index]
    return (
        combat_stats_of(world.catalog, body.kind) if body.kind != NOBODY and body.radius else None
    )


def _attack_of(world: World, index: int) -> int:
    combat_stats = _combat_stats_of(world, index)
    attack = (
        combat_stats.attack if combat_stats else stat_sources.sheet_of(world, index).value("attack")
    )
    return attack // BLIND_DIVISOR if world.bodies.at[index].traits & BLIND else attack


def _defence_of(world: World, index: int) -> int | None:
    """None for what cannot be missed."""
    combat_stats = _combat_stats_of(world, index)
    if not _has_wits(world, index):
        return None
    if world.bodies.at[index].traits & HELPLESS:
        return 0
    return (
        combat_stats.defence
        if combat_stats
        else stat_sources.sheet_of(world, index).value("defence")
    )


def _has_wits(world: World, index: int) -> bool:
    combat_stats = _combat_stats_of(world, index)
    return not combat_stats.inert if combat_stats else bool(world.fighter_of(index))


def _word_of(world: World, index: int) -> str:
    if fighter := world.fighter_of(index):
        return HERO_WORDS.get(fighter.weapon, "dodged")
    return combat_stats_of(world.catalog, world.bodies.at[index].kind).word


def _is_sneak(world: World, attack: Attack, target: int) -> bool:
    body, user = world.bodies.at[target], world.bodies.at[attack.use.body]
    if not _has_wits(world, target):
        return False
    if body.kind != NOBODY and (user.traits & HIDDEN or ai_states.is_unaware(world, target)):
        return True
    is_touch = world.catalog.moves[attack.use.move].id == contact.MOVE
    if is_touch or (attack.ranged and not attack.is_shot):
        return False
    x, y = attack.origin if attack.is_shot else (user.x, user.y)
    return hits.is_behind(body, direction(body.x - x, body.y - y, (attack.use.dx, attack.use.dy)))


def _rolled(world: World, attack: Attack) -> tuple[int, bool]:
    catalog, rng, use = world.catalog, world.state.rng, attack.use
    if not (world.fighter_of(use.body) and catalog.moves[use.move].is_swing):
        percent, is_critical = dice.roll(rng, *CREATURE_ROLL, CREATURE_CRITICAL_PERCENT)
        return scale(hits.damage_of(world, use, attack.hit), percent, 100), is_critical
    sheet = stat_sources.sheet_of(world, use.body)
    hero = party_of(world).heroes[use.body]
    weapon = hero.worn[arms.slot_behind(catalog, hero, attack)]
    low, high = items.damage_range(catalog, weapon)
    points, is_critical = dice.roll(rng, low, high, sheet.value("critical_chance"))
    # A heavy attack, a special or a splash is as many light attacks as it is in the Arena.
    light = arms.light_damage(catalog, catalog.moves[use.move].id.partition(".")[0])
    base = scale(dice.with_strength(points, sheet.value("strength")), attack.hit.damage, light)
    return sheet.value("weapon_damage", base, ("damage",)), is_critical


def _lessened(world: World, target: int, damage: int, kind: DamageType) -> int:
    if kind == "physical":
        combat_stats = _combat_stats_of(world, target)
        armour = (
            combat_stats.armour
            if combat_stats
            else stat_sources.sheet_of(world, target).value("armour")
        )
        damage = dice.reduced(damage, dice.armour_within_limit(armour))
    return dice.reduced(damage, _resistance_of(world, target, kind))


def _resistance_of(world: World, index: int, kind: DamageType) -> int:
    if combat_stats := _combat_stats_of(world, index):
        return combat_stats.resists.get(kind, 0)
    if kind == "physical":
        return 0
    stat = f"{kind}_resistance"
    return stat_sources.sheet_of(world, index).value(
        stat if stat in world.catalog.stats else "magic_resistance"
    )


def _resist_status(world: World, index: int, status: str) -> None:
    """Weaken or strengthen a status that was just given. The immune shake it off."""
    if status in STATUS_TYPES and statuses.has(world, index, status):
        percent = _resistance_of(world, index, STATUS_TYPES[status])
        instance = statuses.instance_of(world, index, status)
        instance.potency = dice.reduced(instance.potency, percent)
        if percent >= 100:
            statuses.cure(world, index, status)
