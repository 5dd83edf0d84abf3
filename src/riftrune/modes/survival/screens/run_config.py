"""What the players choose for a Survival run, and the names that the screens show for it."""

from typing import NamedTuple

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.screens.summary import seed_name
from riftrune.sim.definitions.catalog import Catalog


class RunConfig(NamedTuple):
    seed: str = ""  # without one, each run draws its own
    boss_wave: int = 0  # in boss mode, the only wave that is fought


def boss_of(catalog: Catalog, wave: int) -> str | None:
    return next((boss.id for boss in catalog[BOSSES].values() if boss.wave == wave), None)


def encounter_name(tr: Translator, catalog: Catalog, wave: int) -> str:
    boss = boss_of(catalog, wave)
    return tr.name("boss", boss) if boss else tr("bosses.maze", number=wave // 10 + 1)


def run_title(tr: Translator, catalog: Catalog, seed: str, boss_wave: int) -> str:
    if boss_wave:
        return f"{tr('bosses.title')} · {encounter_name(tr, catalog, boss_wave)}"
    return seed_name(tr, seed) if seed else tr("mode.survival")
