"""The pause menu's list of evolutions, each with the progress of its recipe."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.coop.screens.pages import GridItem
from riftrune.modes.survival.rules.builds import evolutions, slots
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.view.recipe_text import need_line
from riftrune.presentation.hud.icons import icons_of
from riftrune.sim.definitions.catalog import Catalog


def recipe_items(tr: Translator, catalog: Catalog, survivor: Survivor) -> list[GridItem]:
    """Those of the survivor's own skills come first."""
    found = [skill for skill in catalog[SKILLS].values() if skill.evolves]
    found.sort(key=lambda evolution: evolution.evolves not in survivor.skills)
    return [_item(tr, catalog, survivor, evolution) for evolution in found]


def _item(tr: Translator, catalog: Catalog, survivor: Survivor, evolution: Skill) -> GridItem:
    name, needs = evolution.id, evolutions.needs(catalog, survivor, evolution)
    item = GridItem(
        name,
        icons_of(catalog)[f"skill.{name}"],
        tr.name("skill", name),
        about=tr.name("about_skill", name),
        facts=[need_line(tr, need) for need in needs],
    )
    if name in survivor.skills:
        return item._replace(caption=tr("recipe.evolved"), is_lit=True)
    if all(need.is_met for need in needs):
        return item._replace(caption=tr("recipe.ready"), status=tr("recipe.next"), is_lit=True)
    lacking = [need.subject for need in needs if need.kind == "skill" and not need.have]
    status = next(filter(None, (_obstacle(tr, catalog, survivor, one) for one in lacking)), "")
    if evolution.evolves in lacking:
        return item._replace(caption=item.facts[0].label, status=status, is_dim=True)
    share = sum(need.have / need.needed for need in needs) / len(needs)
    return item._replace(status=status, share=share)


def _obstacle(tr: Translator, catalog: Catalog, survivor: Survivor, skill: str) -> str:
    """Why a skill cannot be taken in this run, if it cannot."""
    if f"skill.{skill}" in (*survivor.loadout.locked, *survivor.banished):
        return tr("recipe.not_offered", skill=tr.name("skill", skill))
    if not slots.has_room_for_skill(catalog, survivor, catalog[SKILLS][skill]):
        return tr("recipe.no_slot", skill=tr.name("skill", skill))
    return ""
