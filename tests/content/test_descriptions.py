"""What the descriptions say is what the rules do, in each language."""

import re

import pytest

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.frame import WIDTH
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.modes.tavern.rules.definitions import GLYPHS, ITEMS, ROLES
from riftrune.presentation.text.languages import texts_of
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.sim.combat import hits
from riftrune.sim.fighter import actions
from riftrune.sim.units import FPS, ONE, TILE

CATALOG = built_in_catalog()
ABILITIES, ITEMS, STATUSES = CATALOG.abilities, CATALOG[ITEMS], CATALOG.statuses


def status(name):
    return STATUSES[CATALOG.status_number[name]]


def seconds_of(ability):
    """Of the status that it gives."""
    (effect,) = ABILITIES[ability].effects
    return (effect.frames or status(effect.status).frames) / FPS


def bonus(entry, index=0):
    modifier = entry.modifiers[index]
    return abs(modifier.points or modifier.flat) / ONE


def stats_of(entry):
    return {stat for modifier in entry.modifiers for stat in modifier.stats}


def beam_tiles(spell):
    return max(getattr(effect, "length", 0) for effect in spell.effects) / TILE


# The numbers in each description that has digits in any language.
NUMBERS = {
    "about_role.tank": [bonus(CATALOG[ROLES]["tank"])],
    "about_role.damage": [bonus(CATALOG[ROLES]["damage"])],
    "about_role.healer": [bonus(CATALOG[ROLES]["healer"])],
    "about_passive.tank": [bonus(CATALOG[ROLES]["tank"].passive, 1)],
    "about_ability.iron_skin": [
        100 - 100 * status("iron_skin").modifiers[0].mult / ONE,
        seconds_of("iron_skin"),
    ],
    "about_ability.vanish": [seconds_of("vanish")],
    "about_ability.frenzy": [seconds_of("frenzy")],
    "about_ability.blessing": [seconds_of("blessing")],
    "about_ability.singularity": [round(ABILITIES["singularity"].effects[1].delay_frames / FPS)],
    "about_ability.spellstorm": [status("spellstorm").frames / FPS],
    "about_ability.overload": [ABILITIES["overload"].effects[0].frames / FPS],
    "about_ability.rampart": [ABILITIES["rampart"].effects[0].frames / FPS],
    "about_ability.call_spirits": [round(ABILITIES["call_spirits"].effects[0].frames / FPS)],
    "about_item.lodestone_ring": [ABILITIES["lodestone_ring"].effects[0].radius / TILE],
    "about_item.hollow_crown": [ITEMS["hollow_crown"].powers[0].rest_frames / FPS],
    "about_item.rime_coat": [ABILITIES["rime_coat"].cooldown_frames / FPS],
    "about_item.hand_cannon": [ITEMS["hand_cannon"].charges],
    "about_item.repeater": [ITEMS["repeater"].charges],
    "about_item.mage_robe": [bonus(ITEMS["mage_robe"])],
    "about_item.shadow_cloak": [ABILITIES["cloak"].cooldown_frames / FPS],
    "about_item.stopped_watch": [ABILITIES["standstill"].cooldown_frames / FPS],
    "about_item.healing_potion": [100 * ABILITIES["drink_healing"].effects[0].heals_share / ONE],
    "about_item.rage_potion": [seconds_of("drink_rage")],
    "about_item.invisibility_potion": [seconds_of("drink_invisibility")],
    "about_rune.stone": [bonus(CATALOG[GLYPHS]["stone"])],
    "about_rune.swiftness": [bonus(CATALOG[GLYPHS]["swiftness"])],
    "about_rune.warding": [bonus(CATALOG[GLYPHS]["warding"])],
}

# A text, a claim that it might make in English or German, and whether the rules bear it out.
CLAIMS = [
    (
        "about_spell.sun_lance",
        "Crosses|Durchquert",
        beam_tiles(CATALOG.spells["sun_lance"]) >= 32,
    ),
    (
        "about_spell.sun_lance",
        "longest|längste",
        max(CATALOG.spells.values(), key=beam_tiles).id == "sun_lance",
    ),
    (
        "about_ability.nova",
        "in sight|in Sicht",
        32 * ABILITIES["nova"].effects[0].radius / TILE >= WIDTH / 2,
    ),
    (
        "about_card.spring",
        "Whatever mends|Was dich heilt",
        {"healing", "lifesteal"} <= stats_of(CATALOG[CARDS]["spring"]),
    ),
    (
        "about_card.sands_of_time",
        "All that|Alles",
        {"spell_cooldown", "dodge_cooldown"} <= stats_of(CATALOG[CARDS]["sands_of_time"]),
    ),
    (
        "about_card.quake_boots",
        "once a second|einmal pro Sekunde",
        ABILITIES["quake"].cooldown_frames == FPS,
    ),
    (
        "about_item.greataxe",
        "hardest|härtesten",
        max(ITEMS.values(), key=lambda item: max(item.damage or [0])).id == "greataxe",
    ),
    (
        "about_enemy.turtle",
        "Blocks from|Blockt von",
        CATALOG.enemies["turtle"].front_guard == "all",
    ),
    (
        "tutorial.task.dodge",
        "in a dodge|Dabei trifft",
        actions.DODGE_INVULNERABLE_FRAMES >= actions.DODGE_FRAMES,
    ),
    (
        "moves.magic",
        "and a fifth|und ein Fünftel",
        CATALOG.spells["meteor"].effects[0].hit.damage * 1.2 <= hits.PERFECT_DAMAGE_LIMIT,
    ),
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_number_in_a_description_is_that_of_the_rules(language):
    kinds = "about_role", "about_passive", "about_ability", "about_item", "about_rune", "about_card"
    for key, text in texts_of(language).items():
        if key.partition(".")[0] in kinds and (numbers := re.findall(r"\d+", text)):
            assert sorted(map(int, numbers)) == sorted(NUMBERS[key]), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_description_claims_more_than_the_rules_do(language):
    texts = texts_of(language)
    false = [key for key, claim, holds in CLAIMS if re.search(claim, texts[key]) and not holds]
    assert false == []
