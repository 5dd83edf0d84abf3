"""Plays a career of Survival runs on one temporary profile, to measure the pace of unlocks."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from riftrune.bots.levels import BotLevel
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance.runs import bot_session, run_seed
from riftrune.devtools.balance.survival_runs import SurvivalResult, SurvivalTrial, play_out
from riftrune.modes.coop import challenges, saved_loadout
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS
from riftrune.modes.survival import records
from riftrune.modes.survival.rewards import SurvivalRewards, figures_of
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.profile.career.workshop import Workshop
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog


class CareerRun(NamedTuple):
    character: str
    depth: int
    shards: int
    challenges: list[str]  # that it met
    feats: dict[str, int]
    result: SurvivalResult


def play_career(
    runs: int, seed: int = 1, level: BotLevel = "normal", last_wave: int | None = None
) -> Iterator[CareerRun]:
    """Before each run the bot buys the cheapest upgrades, and equips its latest Cards.

    It plays the open character that it has played least, at the deepest depth that is open. It
    gives up after `last_wave`, which stands in for a weaker player and saves time.
    """
    catalog, played = built_in_catalog(), list[str]()
    with TemporaryDirectory() as folder:
        progress = Progress(Path(folder), lambda notice: None)
        for number in range(runs):
            _spend_shards(progress, catalog)
            setup = _next_setup(progress, catalog, played, run_seed(seed, number))
            played.append(setup.entrants[0].character)
            yield _play(progress, setup, level, f"run{number}", last_wave)


def _spend_shards(progress: Progress, catalog: Catalog) -> None:
    shop = Workshop(progress, catalog)
    while on_sale := [one for one in catalog[UPGRADES].values() if shop.price(one)]:
        if not shop.buy(min(on_sale, key=lambda upgrade: shop.price(upgrade) or 0)):
            return


def _next_setup(
    progress: Progress, catalog: Catalog, played: list[str], seed: int
) -> SurvivalSetup:
    locked, weapons = challenges.locked(progress, catalog), list(catalog.weapons)
    characters = [name for name in catalog[CHARACTERS] if f"character.{name}" not in locked]
    cards = [card for card in catalog[CARDS] if f"card.{card}" not in locked][-EQUIPPED_CARDS:]
    loadout = saved_loadout.loadout_of(progress, catalog)
    entrant = SurvivalEntrant(
        weapon=weapons[len(played) % len(weapons)],
        character=min(characters, key=played.count),
        loadout=replace(loadout, cards=tuple(cards), locked=tuple(locked)).within(catalog),
    )
    depth = records.deepest_open(progress)
    return SurvivalSetup(entrants=(entrant,), seed=seed, depth=depth, skip_countdown=True)


def _play(
    progress: Progress, setup: SurvivalSetup, level: BotLevel, run: str, last_wave: int | None
) -> CareerRun:
    session, rewards = bot_session(setup, level), SurvivalRewards(progress, run, "", [0])
    world, met, (entrant,) = session.world, list[str](), setup.entrants
    trial = SurvivalTrial("career", setup.seed, entrant.weapon, entrant.character)
    result = play_out(trial, session, last_wave, lambda: met.extend(rewards.credit(world)))
    met += rewards.credit(world)
    return CareerRun(
        entrant.character, setup.depth, rewards.shards, met, figures_of(world, 0), result
    )
