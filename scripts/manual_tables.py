"""Writes the manual's tables from the game's data and texts: `uv run scripts/manual_tables.py`.

A page asks for one with `<!-- table: NAME -->`, and the rows below that line are replaced.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Final, get_args

from riftrune.content.loader import built_in_catalog
from riftrune.engine.text.names import readable
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss, BossMove
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES
from riftrune.modes.coop.rules.definitions import CARDS, SKILLS, UPGRADES, Perk
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.view.challenge_text import goal_text, reward_kind, reward_name
from riftrune.modes.coop.view.skill_text import StatLine, figure, modifier_lines, skill_lines
from riftrune.modes.survival.rules.boss_fight import health_percent
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.evolutions import needs as needs_of
from riftrune.modes.survival.rules.depths.definitions import DEPTHS
from riftrune.modes.survival.rules.enemies.elite_definitions import TRAITS
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS
from riftrune.modes.survival.rules.enemies.waves import first_wave_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.view.recipe_text import label_of
from riftrune.modes.tavern.rules.definitions import ENCHANTMENTS, GLYPHS, ITEMS, ROLES, THEMES
from riftrune.modes.tavern.rules.heroes.definitions import WEAPONS, ItemKind, Kind
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.presentation.hud import weapon_text
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.career.goals import ACHIEVEMENTS, UNLOCKS
from riftrune.sim import buttons
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION, Move
from riftrune.sim.units import FPS, ONE

DOCS: Final = Path(__file__).parent.parent / "docs"
TABLE: Final = re.compile(r"^(<!-- table: (\w+) -->\n)(?:\|.*\n)*", re.MULTILINE)

Rows = Iterator[tuple[object, ...]]  # the first is the header
TABLES: Final[dict[str, Callable[[], Rows]]] = {}

_TRAITS: Final = {
    "helpless": "Cannot act",
    "rooted": "Cannot walk, but can attack",
    "hidden": "Cannot be locked or hunted",
    "blind": "No lock and no aim",
    "afraid": "Flees",
    "flying": "No surface affects it",
}

catalog, tr = built_in_catalog(), translator_for("en")


def refreshed(page: str) -> str:
    return TABLE.sub(lambda found: found[1] + _markdown(TABLES[found[2]]()), page)


def table(rows: Callable[[], Rows]) -> Callable[[], Rows]:
    TABLES[rows.__name__] = rows
    return rows


@table
def spells() -> Rows:
    yield "Mode", "Spell", "Motion", "Assist", "Damage", "Start-up", "Cooldown", "Does"
    for spell in catalog.spells.values():
        name, about = _texts("spell", spell.id)
        timing = f"{spell.startup_frames} f", _seconds(spell.cooldown_frames)
        yield spell.mode, name, spell.motion, spell.assist, _damage(spell), *timing, about


@table
def statuses() -> Rows:
    yield "Status", "Lasts", "Effect"
    for status in catalog.statuses:
        effects = [_TRAITS[trait] for trait in status.traits]
        if status.falls_at_once:
            effects.append("Cannot get back from an edge")
        if status.damage_per_second:
            effects.append(f"{_amount(status.damage_per_second)} damage a second")
        if status.modifiers:
            effects.append(_listed(modifier_lines(tr, catalog, status.modifiers)))
        if status.stacks_into:
            within = _seconds(status.stack_frames)
            effects.append(f"{status.stacks_needed} within {within} become {status.stacks_into}")
        if effects and status.listed:
            yield readable(status.id), _seconds(status.frames), ". ".join(effects)


@table
def charges() -> Rows:
    yield "Arrow", "Element", "Does"
    for direction, element in ELEMENT_BY_DIRECTION.items():
        yield buttons.ARROWS[direction], *_texts("element", element)


@table
def surfaces() -> Rows:
    yield "Surface", "Does", "Lasts", "Damage a second"
    for surface in catalog.surfaces:
        damage = _amount(surface.damage_per_second)
        yield *_texts("surface", surface.id), _seconds(surface.frames), damage


@table
def reactions() -> Rows:
    yield "Reaction", "Does", "Damage"
    for reaction in catalog.reactions:
        factor = [f"×{_amount(reaction.damage_factor)}"] * (reaction.damage_factor != ONE)
        blow = [_amount(reaction.hit.damage)] if reaction.hit and reaction.hit.damage else []
        yield *_texts("reaction", reaction.id), ", and to others ".join(factor + blow)


@table
def weapons() -> Rows:
    yield "Weapon", "Light", "Every", "Reach", "Heavy", "Special"
    for weapon in catalog.weapons.values():
        reach = f"{figure(tr, weapon_text.stats_of(catalog, weapon).reach)} tiles"
        light = _damage(weapon.light), f"{weapon.light.cooldown_frames} f", reach
        special = f"{tr(f'special.{weapon.id}')} {_damage(weapon.special)}".strip()
        yield tr.name("weapon", weapon.id), *light, _damage(weapon.heavy), special


@table
def nodes() -> Rows:
    yield "Weapon", "Node", "Button", "Choice", "Does", "Damage", "At most every"
    for weapon in catalog.weapons.values():
        for index, node in enumerate(weapon.nodes):
            place = tr.name("weapon", weapon.id), weapon_text.kind_of(tr, node, index)
            for button, choice in zip("BY", catalog.choices_of(node), strict=True):
                texts = weapon_text.name_of(tr, choice), weapon_text.describe(tr, choice)
                ability = catalog.abilities.get(choice.ability or "")
                every = f"{ability.cooldown_frames} f" if ability else ""
                yield *place, button, *texts, _damage(ability) if ability else "", every


@table
def arenas() -> Rows:
    yield "Arena", "Tiles", "Players", "Layout"
    for arena in catalog.arenas.values():
        name, about = _texts("arena", arena.id)
        yield name, f"{arena.width} × {arena.height}", ", ".join(map(str, arena.players)), about


@table
def devices() -> Rows:
    yield "Device", "Does"
    for device in catalog.devices:
        yield _texts("device", device)


@table
def achievements() -> Rows:
    yield "Achievement", "Goal", "Unlocks"
    for name, goal in ACHIEVEMENTS.items():
        unlocks = (
            f"{tr(f'collection.{one.category}')}: {tr(f'unlock.{one.id}')}"
            for one in UNLOCKS
            if one.goal == goal
        )
        needs = tr(f"goal.{goal.measure}", count=goal.needed)
        yield tr(f"achievement.{name}"), needs, ", ".join(unlocks)


@table
def skills() -> Rows:
    yield "Skill", "Slot", "Kind", "Levels", "Does", "At level 1"
    for skill in catalog[SKILLS].values():
        if not skill.evolves:
            name, about = _texts("skill", skill.id)
            facts = _listed(skill_lines(tr, catalog, skill, 1))
            yield name, skill.slot.title(), skill.kind.title(), skill.levels, about, facts


@table
def evolutions() -> Rows:
    yield "Evolution", "Skill", "Recipe", "Does"
    for skill in catalog[SKILLS].values():
        if skill.evolves:
            name, about = _texts("skill", skill.id)
            base = tr.name("skill", skill.evolves)
            parts = needs_of(catalog, Survivor(Loadout()), skill)[1:]
            recipe = (f"{label_of(tr, part)}: {part.needed}" for part in parts)
            yield name, base, ", ".join(recipe), about


@table
def boons() -> Rows:
    yield "Spell", "Boon", "Does"
    for spell in catalog.spells:
        names = [boon.id for boon in catalog[BOONS].values() if boon.spell == spell]
        for name in names:
            yield tr.name("spell", spell) * (name == names[0]), *_texts("boon", name)


@table
def duo_boons() -> Rows:
    yield "Elements", "Boon", "Does", "Also set off by"
    for boon in catalog[BOONS].values():
        if boon.elements:
            elements = " + ".join(tr.name("element", one) for one in boon.elements)
            reactions = ", ".join(tr.name("reaction", one) for one in boon.reactions)
            yield elements, *_texts("boon", boon.id), reactions


@table
def enemies() -> Rows:
    yield "Enemy", "From wave", "Health", "Contact a second", "Attack", "Behaviour"
    for enemy in sorted(catalog.enemies.values(), key=first_wave_of):
        if enemy.share:
            name, about = _texts("enemy", enemy.id)
            attack = _damage(catalog.attacks[enemy.attack]) if enemy.attack else ""
            numbers = first_wave_of(enemy), _amount(enemy.hp), _amount(enemy.contact), attack
            yield name, *numbers, about


@table
def elites() -> Rows:
    yield "Trait", "From wave", "What it does"
    for trait in catalog[TRAITS].values():
        if trait.weight:
            name, about = _texts("elite", trait.id)
            yield name, trait.from_wave, about


@table
def events() -> Rows:
    yield "Event", "From wave", "Formation of", "What to do"
    for event in catalog[EVENTS].values():
        name, about = _texts("event", event.id)
        kinds = dict.fromkeys(tr.name("enemy", group.enemy) + "s" for group in event.formation)
        yield name, event.from_wave, ", ".join(kinds), about


@table
def workshop() -> Rows:
    yield "Upgrade", "Each level", "Shards, level by level"
    for upgrade in catalog[UPGRADES].values():
        costs = ", ".join(str(upgrade.cost_of(level + 1)) for level in range(upgrade.levels))
        yield tr.name("upgrade", upgrade.id), _bonus(upgrade), costs


@table
def cards() -> Rows:
    yield "Card", "Gives"
    for card in catalog[CARDS].values():
        name, about = _texts("card", card.id)
        yield name, _bonus(card) or about


@table
def challenges() -> Rows:
    yield "Challenge", "Goal", "Unlocks"
    for one in catalog[CHALLENGES].values():
        reward = f"{reward_kind(tr, one)}: {reward_name(tr, one)}"
        yield tr.name("challenge", one.id), goal_text(tr, one), reward


@table
def depths() -> Rows:
    yield "Depth", "Name", "Shards", "Foes", "Rule"
    for depth in catalog[DEPTHS].values():
        name, about = _texts("depth", depth.id)
        rule = ": ".join(_texts("depth_rule", depth.rule)) if depth.rule else about
        foes = _listed(modifier_lines(tr, catalog, depth.modifiers))
        yield depth.level, name, f"{depth.shards_percent}%", foes, rule


@table
def ultimates() -> Rows:
    yield "Ultimate", "Does"
    for name in catalog.ultimates:
        yield _texts("ability", name)


@table
def bosses() -> Rows:
    yield "Wave", "Boss", "Health", "Enraged below", "Nature"
    for boss in _wave_bosses():
        name, about = _texts("boss", boss.id)
        rage = f"{_amount(100 * boss.rage.below)}%" if boss.rage else ""
        hp = boss.hp * health_percent(catalog, boss.wave) // 100
        yield boss.wave, name, _amount(hp), rage, about


@table
def boss_moves() -> Rows:
    yield "Boss", "Move", "Damage", "Notes"
    for boss in _wave_bosses():
        for move in boss.moves:
            for name in filter(None, (move.attack, move.volley.attack if move.volley else None)):
                attack, label = catalog.attacks[name], name.partition("_")[2].replace("_", " ")
                notes = ", ".join(_boss_notes(move, attack))
                yield tr.name("boss", boss.id), label.capitalize(), _damage(attack), notes


@table
def haunts() -> Rows:
    yield "Haunt", "Boss", "Its health", "Enemies"
    for haunt in catalog[THEMES].values():
        names = ", ".join(tr.name("enemy", name) for name in dict.fromkeys(haunt.enemies))
        yield f"`{haunt.id}`", tr.name("boss", haunt.boss), _amount(haunt.boss_hp), names


@table
def roles() -> Rows:
    yield "Role", "Id", "Bonus", "Passive"
    for role in catalog[ROLES].values():
        passive = ": ".join(_texts("passive", role.id))
        yield tr.name("role", role.id), f"`{role.id}`", _bonus(role), passive


@table
def subclasses() -> Rows:
    yield "Role", "Subclass", "Id", "Does", "Its ability"
    for talent in catalog[TALENTS].values():
        if talent.subclass and talent.role:
            name, about = _texts("talent", talent.id)
            gained = " ".join(": ".join(_texts("ability", one)) for one in talent.replaces.values())
            yield tr.name("role", talent.role), name, f"`{talent.id}`", about, gained


@table
def talents() -> Rows:
    yield "For", "Talent", "Id", "Does"
    for talent in catalog[TALENTS].values():
        if not talent.subclass:
            name, about = _texts("talent", talent.id)
            who = tr.name("role", talent.role) if talent.role else "Anyone"
            yield (
                tr.name("talent", talent.needs) if talent.needs else who,
                name,
                f"`{talent.id}`",
                about,
            )


@table
def abilities() -> Rows:
    yield "Role", "Y and", "Ability", "Damage", "Cooldown", "Does"
    for role in catalog[ROLES].values():
        for arrow, ability in zip("↑→↓←", role.abilities, strict=True):
            (name, about), move = _texts("ability", ability), catalog.abilities[ability]
            figures = _damage(move), _seconds(move.cooldown_frames)
            yield tr.name("role", role.id), arrow, name, *figures, about


@table
def items() -> Rows:
    yield "Kind", "Item", "Tier", "Base", "Does"
    for item in sorted(catalog[ITEMS].values(), key=lambda item: get_args(Kind).index(item.kind)):
        if not item.relic:
            yield _item_row(item)


@table
def relics() -> Rows:
    yield "Kind", "Relic", "Tier", "Base", "Does", "Curse"
    for item in sorted(catalog[ITEMS].values(), key=lambda item: get_args(Kind).index(item.kind)):
        if item.relic:
            yield *_item_row(item), ": ".join(_texts("curse", item.curse)) if item.curse else ""


def _item_row(item: ItemKind) -> tuple[str, str, int, str, str]:
    base = ["{}-{} damage".format(*item.damage)] if item.damage else []
    base += [f"{item.armour}% armour"] if item.armour else []
    unit = "shots" if item.kind in WEAPONS else "charges"
    base += [f"{item.charges} {unit}"] if item.charges else []
    base += [_bonus(item)] if item.kind == "ring" and item.modifiers else []
    base += [tr.name("role", item.role)] if item.role else []
    name, about = _texts("item", item.id)
    return tr(f"item_kind.{item.kind}"), name, item.tier, ", ".join(base), about


@table
def runes() -> Rows:
    yield "On", "Rune", "Does"
    for place, kinds in (("Weapon", catalog[ENCHANTMENTS]), ("Armour", catalog[GLYPHS])):
        for name in kinds:
            yield place, *_texts("rune", name)


def _wave_bosses() -> list[Boss]:
    return sorted((boss for boss in catalog[BOSSES].values() if boss.wave), key=lambda b: b.wave)


def _boss_notes(move: BossMove, attack: Move) -> Iterator[str]:
    if move.volley and (move.volley.attack or move.attack) == attack.id:
        yield f"a volley of {move.volley.count}"
    for effect in attack.effects:
        if hit := effect.hit_def:
            yield from ["**low**"] * hit.low + list(hit.statuses)
        elif enemy := getattr(effect, "enemy", None):
            yield f"calls {tr.name('enemy', enemy)}s"
    if move.enraged_again_frames:
        yield "twice when enraged"


def _texts(kind: str, name: str) -> tuple[str, str]:
    """A thing's name and description. A missing one is an error here."""
    return tr(f"{kind}.{name}"), tr(f"about_{kind}.{name}")


def _bonus(perk: Perk) -> str:
    return _listed(modifier_lines(tr, catalog, perk.modifiers))


def _listed(facts: Iterable[StatLine]) -> str:
    return ", ".join(f"{fact.label} {fact.value}" for fact in facts)


def _damage(move: Move) -> str:
    return _amount(sum(hit.damage for effect in move.effects if (hit := effect.hit_def)))


def _amount(amount: int) -> str:
    return f"{amount / ONE:,g}" if amount else ""


def _seconds(frames: int) -> str:
    return f"{figure(tr, frames / FPS)} s"


def _markdown(rows: Rows) -> str:
    header, *body = (f"| {' | '.join(map(str, row))} |\n" for row in rows)
    return "".join([header, "|---" * (header.count("|") - 1) + "|\n", *body])


if __name__ == "__main__":
    for path in sorted(DOCS.rglob("*.md")):
        if (fresh := refreshed(old := path.read_text("utf-8"))) != old:
            path.write_text(fresh, "utf-8", newline="\n")
            print(path, file=sys.stderr)
