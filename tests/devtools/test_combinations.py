"""The check that every mix of the Arena's rules ends."""

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import combinations
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.sim.rng import Rng

CATALOG = built_in_catalog()


def test_random_setups_are_valid_and_reach_every_goal_variant_and_arena():
    setups = [combinations.random_setup(CATALOG, Rng(seed)) for seed in range(200)]
    for setup in setups:
        setup.check(CATALOG)
    assert {setup.goal for setup in setups} == set(CATALOG[GOALS])
    assert {name for setup in setups for name in setup.variants} == set(CATALOG[VARIANTS])
    assert {setup.arena for setup in setups} == set(CATALOG.arenas)


def test_a_match_that_outlasts_the_limit_misses_the_target_and_is_named():
    singles = combinations.single_setups(CATALOG, 1)
    quick = next(setup for setup in singles if setup.variants == ("one_hit",))
    outcomes = [combinations.play_match(quick), combinations.play_match(singles[0], 200)]
    result = combinations.summarise([quick], singles[:1], outcomes)
    assert [target["met"] for target in result["targets"]] == [True, False]
    assert result["endless"] == ["crucible, last_standing, lives 1, seed 1"]
    assert len(combinations.tables(result)) == 3
