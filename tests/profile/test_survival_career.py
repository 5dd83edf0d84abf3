"""Shards, the Workshop, Cards and seeds."""

from datetime import UTC, datetime, timedelta, timezone

import pytest

from riftrune.content.loader import built_in_catalog
from riftrune.modes.coop import saved_loadout
from riftrune.modes.coop.rules.challenge_definitions import CHALLENGES
from riftrune.modes.coop.rules.definitions import CARDS, UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.rewards import BEST, DAILY, SurvivalRewards
from riftrune.modes.survival.rules.mode import new_run, survival_of
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup, survival_config_of
from riftrune.profile.career import seeds
from riftrune.profile.career.workshop import CARDS_KEY, Workshop, shards_prefix
from riftrune.profile.home import Home
from riftrune.sim.rng import MAX_SEED

CATALOG = built_in_catalog()
POWER, ARMOUR = CATALOG[UPGRADES]["power"], CATALOG[UPGRADES]["armour"]
PER_WAVE = survival_config_of(CATALOG).shards_per_wave


@pytest.fixture
def progress(tmp_path):
    return Home(tmp_path).progress


def run_in(wave, players=1, **rules):
    world = new_run(CATALOG, SurvivalSetup(entrants=(SurvivalEntrant(),) * players, **rules))
    state = survival_of(world).state
    state.wave, state.waves_cleared, state.frames = wave, wave - 1, 600
    return world


def shards(progress):
    return Workshop(progress, CATALOG).shards


def test_prices_rise_to_the_last_level_and_refunds_give_everything_back(progress):
    progress.reach(shards_prefix("survival") + "a", 100_000)
    shop, paid = Workshop(progress, CATALOG), []
    while (before := shop.shards) and shop.buy(POWER):
        paid.append(before - shop.shards)
    assert paid == [POWER.cost * times for times in (1, 3, 6, 10, 15)]
    assert [shop.refund(POWER) for _ in range(6)] == [True] * 5 + [False]
    assert shop.shards == 100_000


def test_two_copies_of_the_game_cannot_spend_the_same_shards(tmp_path, progress):
    progress.reach(shards_prefix("survival") + "a", max(POWER.cost, ARMOUR.cost))
    progress.save()
    one, other = Workshop(progress, CATALOG), Workshop(Home(tmp_path).progress, CATALOG)
    assert (one.buy(POWER), other.buy(ARMOUR)) == (True, False)
    assert (one.refund(POWER), other.refund(POWER)) == (True, False)
    assert shards(Home(tmp_path).progress) == max(POWER.cost, ARMOUR.cost)


def test_a_run_earns_only_beyond_where_it_has_been_and_a_couch_earns_once(progress):
    balances = []
    for run, wave in [("a", 4), ("a", 4), ("a", 2), ("a", 5), ("b", 2)]:
        SurvivalRewards(progress, run, "1", [0, 1]).credit(run_in(wave, players=2))
        balances.append(shards(progress))
    assert balances == [PER_WAVE * waves for waves in (3, 3, 3, 4, 5)]


def test_a_card_is_announced_once_and_records_are_kept(progress):
    needed = CATALOG[CHALLENGES]["warming_up"].at_least
    first = SurvivalRewards(progress, "a", "2031-02-03", [0])
    booked = [first.credit(run_in(wave)) for wave in (needed - 1, needed, needed)]
    assert booked == [[], ["warming_up"], []]
    assert progress.marks(CARDS_KEY) == {"troll_blood"}
    assert (progress.peak(BEST + "wave"), progress.peaks(DAILY)) == (needed, {"2031-02-03": needed})
    second = SurvivalRewards(progress, "b", "7", [0])
    second.credit(run_in(needed + 1))
    assert [second.is_record("wave", needed + more) for more in (0, 1)] == [False, True]


@pytest.mark.parametrize(("people", "rules"), [([], {}), ([0], {"boss_mode": True})])
def test_watchers_and_boss_mode_earn_nothing(progress, people, rules):
    assert SurvivalRewards(progress, "a", "1", people).credit(run_in(20, **rules)) == []
    assert progress.peaks("") == {}


def test_three_earned_cards_can_be_equipped(progress):
    cards = list(CATALOG[CARDS])
    for card in cards[:4]:
        progress.mark(CARDS_KEY, card)
    toggled = [saved_loadout.toggle(progress, CATALOG, cards[n]) for n in (4, 0, 1, 2, 3, 0, 3)]
    assert toggled == [False, True, True, True, False, True, True]
    assert saved_loadout.loadout_of(progress, CATALOG).cards == tuple(cards[1:4])


def test_nonsense_in_the_profile_is_the_plain_loadout(progress):
    progress.mark(CARDS_KEY, "joker")
    nonsense = {
        "equipped": "joker crown",
        "ultimate": "?",
        "workshop.power": "5",
        "workshop.boots": "-1",
    }
    for name, value in nonsense.items():
        progress.choose(f"survival.{name}", value)
    assert saved_loadout.loadout_of(progress, CATALOG) == Loadout()


def test_a_seed_means_the_same_however_it_is_typed():
    assert {seeds.number_of(text) for text in ("42", " 042 ", "\uff14\uff12")} == {42}
    assert len({seeds.number_of(text) for text in ("Große Höhle", " GROSSE  ho\u0308hle")}) == 1
    numbers = {seeds.number_of(text) for text in ("9" * 19, "-1", "a", "b", "\ud800")}
    assert len(numbers) == 5
    assert all(0 <= number <= MAX_SEED for number in numbers)


def test_the_daily_seed_is_the_same_in_every_time_zone():
    now = datetime(2031, 2, 3, 23, 30, tzinfo=UTC)
    zones = (timezone(timedelta(hours=hours)) for hours in (-11, 0, 13))
    assert {seeds.daily_seed(now.astimezone(zone)) for zone in zones} == {"2031-02-03"}
