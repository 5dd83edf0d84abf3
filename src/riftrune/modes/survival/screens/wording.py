"""Names that several of Survival's screens show."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.screens.wording import seed_name
from riftrune.sim.definitions.catalog import Catalog


def boss_of(catalog: Catalog, wave: int) -> str | None:
    return next((boss.id for boss in catalog.bosses.values() if boss.wave == wave), None)


def encounter_name(words: Translator, catalog: Catalog, wave: int) -> str:
    boss = boss_of(catalog, wave)
    return words.name("boss", boss) if boss else words("bosses.maze", number=wave // 10 + 1)


def quest_name(words: Translator, catalog: Catalog, seed: str, boss_wave: int) -> str:
    if boss_wave:
        return f"{words('bosses.title')} · {encounter_name(words, catalog, boss_wave)}"
    return seed_name(words, seed) if seed else words("mode.survival")
