"""Carries out the characters' rules, after each frame of play."""

from collections.abc import Callable
from typing import Final

from riftrune.modes.coop.rules.definitions import Skill
from riftrune.modes.coop.rules.loadout import Source
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS, Character, Rule
from riftrune.modes.survival.rules.state import SurvivalState, Survivor
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.combat.stats import StatSheet
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.fighter import abilities, magic
from riftrune.sim.geometry import gap_between
from riftrune.sim.rows import ALIVE, FOOTING, HELPLESS, OWN_TRAITS, WALL, Body
from riftrune.sim.state import FULL_MAGIC, MAGIC_POINT, Fighter
from riftrune.sim.units import TILE
from riftrune.sim.validation.ranges import check_range
from riftrune.sim.world import World

BESIDE_TILES: Final = 3
WOUNDED_PERCENT: Final = 50
SPARED_PERCENT: Final = 10  # of full health, which magic never takes
BOSS_HITS: Final = 6  # a spell's hit on a boss counts as so many on the crowd
MOST_COUNT: Final = 1 << 20
_SWING_TRIGGERS: Final = "swing", "sidearm", "hit"


class PaidWithHealth(Event, frozen=True):
    player: int
    health: int


def source_of(catalog: Catalog, name: str, level: int) -> Source:
    """Its abilities rise in rank with the party's level. Its modifiers count once."""
    character = catalog[CHARACTERS][name]
    rank = 1 + (level - 1) // character.levels_per_rank
    return Source("character", name, rank, character.modifiers, character.all_abilities)


def can_use(catalog: Catalog, name: str, skill: Skill) -> bool:
    """False for a skill that works only through a weapon, if the character has none."""
    if not (name and is_unarmed(catalog, name)):
        return True
    triggers = [catalog.abilities[ability].trigger for ability in skill.abilities]
    stats = [stat for modifier in skill.modifiers for stat in modifier.stats]
    return not (
        any(trigger in _SWING_TRIGGERS for trigger in triggers)
        or (stats and not triggers and all(stat.startswith("weapon_") for stat in stats))
    )


def is_unarmed(catalog: Catalog, name: str) -> bool:
    return StatSheet(catalog.stats, catalog[CHARACTERS][name].modifiers).value("unarmed") > 0


def check(catalog: Catalog, survivor: Survivor) -> None:
    most = len(catalog[CHARACTERS][survivor.character].rules) if survivor.character else 0
    check_range("rule_counts", len(survivor.rule_counts), 0, most)
    for count in survivor.rule_counts:
        check_range("a rule's count", count, 0, MOST_COUNT)


def migrate(catalog: Catalog, survivor: Survivor) -> list[str]:
    """For a run that was saved with other content. Returns the character's id if it is gone."""
    name = survivor.character
    survivor.character = known_or_none(catalog, name)
    rules = catalog[CHARACTERS][name].rules if survivor.character else ()
    del survivor.rule_counts[len(rules) :]
    return [f"character.{name}"] * (survivor.character != name)


def known_or_none(catalog: Catalog, name: str) -> str:
    return name if name in catalog[CHARACTERS] else ""


def advance(world: World, state: SurvivalState) -> None:
    for player, survivor in enumerate(state.survivors):
        if survivor.character and world.bodies.at[player].traits & OWN_TRAITS == ALIVE:
            character = world.catalog[CHARACTERS][survivor.character]
            survivor.rule_counts += [0] * (len(character.rules) - len(survivor.rule_counts))
            for number, rule in enumerate(character.rules):
                _follow(world, state, player, number, rule)
            if character.health_for_magic_percent:
                _pay_with_health(world, player, character)


def _follow(world: World, state: SurvivalState, player: int, number: int, rule: Rule) -> None:
    survivor, fighter = state.survivors[player], world.state.fighters[player]
    count, holds = survivor.rule_counts[number], _CONDITIONS.get(rule.when)
    if rule.needs and not statuses.has(world, player, rule.needs):
        count = 0
    elif holds:
        count = count + 1 if holds(world, fighter, world.bodies.at[player]) else 0
    else:
        count += sum(_occasions(world, player, rule, event) for event in world.events)
    count = min(count, rule.after * rule.stores)
    if count >= rule.after and _act(world, state, fighter, rule) and not holds:
        count -= rule.after
    survivor.rule_counts[number] = count


def _act(world: World, state: SurvivalState, fighter: Fighter, rule: Rule) -> bool:
    """False while it must wait for magic, or for its ability."""
    player = fighter.index
    if rule.magic and fighter.magic_locked:
        return False
    if rule.ability:
        slot = next((one for one in fighter.ability_slots if one.ability == rule.ability), None)
        if not slot or slot.frames_left or world.bodies.at[player].traits & HELPLESS:
            return False
        slot.frames_left = abilities.cooldown_of(world, fighter, slot)
        state.released.append((player, rule.ability))
        world.emit(events.AbilityUsed(player, rule.ability))
    if rule.magic:
        magic.drain(world, fighter, rule.magic * MAGIC_POINT)
    if rule.status:
        _keep_status(world, player, rule.status)
    if rule.charges:
        survivor = state.survivors[player]
        turn = survivor.charge_turn % len(rule.charges)
        survivor.charge_turn, fighter.charge = turn + 1, rule.charges[turn]
        world.emit(events.ElementCharged(player, fighter.charge))
    return True


def _keep_status(world: World, player: int, name: str) -> None:
    """Renewing it is no event, since a condition does so on each frame."""
    if statuses.has(world, player, name):
        status = world.catalog.statuses[world.catalog.status_number[name]]
        statuses.instance_of(world, player, name).frames_left = max(1, status.frames)
    else:
        statuses.apply(world, player, name, player)


def _occasions(world: World, player: int, rule: Rule, event: Event) -> int:
    match rule.when, event:
        case ("cast", events.Cast(who)) | ("swing", events.Swing(who)):
            return who == player
        case "spell_hit", events.CrowdHit(who, move, hits) if who == player:
            return hits * (move in world.catalog.spells)
        case "spell_hit", events.Hit(who, target, _, move) if who == player:
            return BOSS_HITS * (move in world.catalog.spells and not world.fighter_of(target))
    return 0


def _pay_with_health(world: World, player: int, character: Character) -> None:
    """Fill the meter from health. What health cannot spare stays spent."""
    fighter, body = world.state.fighters[player], world.bodies.at[player]
    if fighter.magic_locked or fighter.magic == FULL_MAGIC:
        return
    full_price = body.max_hp * character.health_for_magic_percent // 100
    price = full_price * (FULL_MAGIC - fighter.magic) // FULL_MAGIC
    if body.hp - price > body.max_hp * SPARED_PERCENT // 100:
        body.hp, fighter.magic = body.hp - price, FULL_MAGIC
        world.emit(PaidWithHealth(player, price))


def _is_beside_hole(world: World, fighter: Fighter, body: Body) -> bool:
    room, column, row = world.state.floors[0], body.x // TILE, body.y // TILE
    left, top = max(room.left, column - BESIDE_TILES), max(room.top, row - BESIDE_TILES)
    right = min(room.left + room.width, column + BESIDE_TILES + 1)
    bottom = min(room.top + room.height, row + BESIDE_TILES + 1)
    flags = world.tiles.array["flags"].reshape(-1, world.width)[top:bottom, left:right]
    return not (flags & (FOOTING | WALL)).all()


def _is_beside_boss(world: World, fighter: Fighter, body: Body) -> bool:
    bosses = (world.bodies.at[one.body] for one in world.mode_state(SurvivalState).fight.bosses)
    return any(
        boss.traits & ALIVE and gap_between(boss, body) <= boss.radius + BESIDE_TILES * TILE
        for boss in bosses
    )


def _is_moving(world: World, fighter: Fighter, body: Body) -> bool:
    return bool(body.step_x or body.step_y)


_CONDITIONS: Final[dict[str, Callable[[World, Fighter, Body], bool]]] = {
    "moving": _is_moving,
    "standing": lambda world, fighter, body: not _is_moving(world, fighter, body),
    "hopping": lambda world, fighter, body: fighter.dodge_frames > 0,
    "attacking": lambda world, fighter, body: fighter.input_state.charge_frames > 0,
    "drawing": lambda world, fighter, body: bool(magic.active_mode(fighter)),
    "uncharged": lambda world, fighter, body: not fighter.charge,
    "wounded": lambda world, fighter, body: body.hp * 100 < body.max_hp * WOUNDED_PERCENT,
    "beside_hole": _is_beside_hole,
    "beside_boss": _is_beside_boss,
}
