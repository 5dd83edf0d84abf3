"""Describes the recipes of evolutions, with a survivor's progress."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.coop.view.skill_text import StatLine
from riftrune.modes.survival.rules.builds import evolutions
from riftrune.modes.survival.rules.builds.evolutions import Need
from riftrune.modes.survival.rules.state import Survivor
from riftrune.sim.definitions.catalog import Catalog


def label_of(tr: Translator, need: Need) -> str:
    match need.kind:
        case "skill":
            return tr.name("skill", need.subject)
        case "casts":
            return tr("recipe.casts", element=tr.name("element", need.subject))
        case "boon":
            return tr("recipe.boon", spell=tr.name("spell", need.subject))
    return tr(f"recipe.{need.kind}")


def need_line(tr: Translator, need: Need) -> StatLine:
    return StatLine(label_of(tr, need), f"{need.have}/{need.needed}")


def hint(tr: Translator, catalog: Catalog, survivor: Survivor, skill: Skill) -> str:
    """For a skill's card: how it evolves, or else which of the survivor's skills it helps to."""
    for evolution in evolutions.evolutions_of(catalog, skill.id):
        if evolution.id not in survivor.skills:
            needs = evolutions.needs(catalog, survivor, evolution)[1:]
            parts = ", ".join(" ".join(need_line(tr, need)) for need in needs)
            return tr("recipe.hint", needs=parts) if parts else tr("recipe.hint.maxed")
    return _helps(tr, catalog, survivor, "skill", skill.id)


def boon_hint(tr: Translator, catalog: Catalog, survivor: Survivor, spell: str) -> str:
    """For the card of a boon on this spell: which of the survivor's skills it helps to evolve."""
    return _helps(tr, catalog, survivor, "boon", spell)


def _helps(tr: Translator, catalog: Catalog, survivor: Survivor, kind: str, subject: str) -> str:
    names = [
        tr.name("skill", evolution.evolves)
        for evolution in catalog[SKILLS].values()
        if evolution.evolves and evolution.evolves in survivor.skills
        for need in evolutions.missing(catalog, survivor, evolution)
        if (need.kind, need.subject) == (kind, subject) and evolution.id not in survivor.skills
    ]
    return tr("recipe.hint.partner", skills=", ".join(names)) if names else ""
