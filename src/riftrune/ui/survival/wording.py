"""Names and figures that several of Survival's screens show."""

from riftrune.career import seeds
from riftrune.sim.catalog import Catalog
from riftrune.text.words import Words


def clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def boss_of(catalog: Catalog, wave: int) -> str | None:
    return next((boss.id for boss in catalog.bosses.values() if boss.wave == wave), None)


def encounter_name(words: Words, catalog: Catalog, wave: int) -> str:
    boss = boss_of(catalog, wave)
    return words.name("boss", boss) if boss else words("bosses.maze", number=wave // 10 + 1)


def seed_name(words: Words, seed: str) -> str:
    return words("camp.of_day" if seeds.is_daily(seed) else "camp.of_seed", seed=seed)


def quest_name(words: Words, catalog: Catalog, seed: str, boss_wave: int) -> str:
    if boss_wave:
        return f"{words('bosses.title')} · {encounter_name(words, catalog, boss_wave)}"
    return seed_name(words, seed) if seed else words("mode.survival")
