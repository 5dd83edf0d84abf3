"""What the players choose for a Survival run, and the names that the screens show for it."""

from typing import NamedTuple

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.screens.wording import seed_name
from riftrune.sim.definitions.catalog import Catalog


class RunConfig(NamedTuple):
    seed: str = ""  # without one, each run draws its own
    boss_wave: int = 0  # in boss mode, the only wave that is fought


def boss_of(catalog: Catalog, wave: int) -> str | None:
    return next((boss.id for boss in catalog.bosses.values() if boss.wave == wave), None)


def encounter_name(words: Translator, catalog: Catalog, wave: int) -> str:
    boss = boss_of(catalog, wave)
    return words.name("boss", boss) if boss else words("bosses.maze", number=wave // 10 + 1)


def run_title(words: Translator, catalog: Catalog, seed: str, boss_wave: int) -> str:
    if boss_wave:
        return f"{words('bosses.title')} · {encounter_name(words, catalog, boss_wave)}"
    return seed_name(words, seed) if seed else words("mode.survival")
