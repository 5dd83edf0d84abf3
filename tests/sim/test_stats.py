"""The stat pipeline."""

from decimal import Decimal
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.duel import Duel, hero

from riftrune.sim.combat import stat_sources
from riftrune.sim.combat.stats import Modifier, Stat, resolve
from riftrune.sim.units import ONE

FINE = 10**12
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
amounts = st.integers(0, 10**6 * ONE)
modifier_lists = st.lists(
    st.builds(
        Modifier,
        flat=amounts,
        points=st.integers(-20 * ONE, 80 * ONE),
        mult=st.integers(ONE // 10, 10 * ONE),
    ),
    max_size=5,
)
stats = st.builds(Stat, id=st.just("any"), interval=st.booleans(), cap=st.integers(0, 99 * ONE))


def fine(text):
    return int(Decimal(text) * FINE)


@pytest.mark.parametrize(
    ("stat", "base", "parts", "value", "lost"),
    [
        ({}, "10", [("flat", "14.4"), ("mult", "2.4"), ("mult", "1.3")], "76.128", 0),
        ({}, "0", [("flat", "4"), ("mult", "1.6")], "6.4", 0),
        ({"interval": True, "cap": 60 * FINE}, "60", [("points", 8), ("points", 30)], "37.2", 0),
        ({"interval": True, "cap": 60 * FINE}, "60", [("points", p) for p in (8, 30, 30)], "24", 8),
        ({"interval": True}, "1", [("mult", "1.25")], "0.8", 0),
        ({}, "10", [("points", -150)], "0", -50),
    ],
    ids=["damage", "regeneration", "ultimate", "capped_ultimate", "attack_speed", "never_negative"],
)
def test_worked_examples(stat, base, parts, value, lost):
    modifiers = [Modifier(**{"mult": FINE, kind: fine(amount)}) for kind, amount in parts]
    result = resolve(Stat(id="any", **stat), fine(base), modifiers, one=FINE)
    assert (result.value, result.points_lost) == (fine(value), lost * FINE)


@quick
@given(stats, amounts, modifier_lists)
def test_the_value_is_the_exact_formula_rounded_down_once(stat, base, modifiers):
    total = sum(modifier.points for modifier in modifiers)
    points = Fraction(min(total, stat.cap), 100 * ONE)
    product = prod((Fraction(modifier.mult, ONE) for modifier in modifiers), start=Fraction(1))
    factor = (1 - points) / product if stat.interval else (1 + points) * product
    exact = (base + sum(modifier.flat for modifier in modifiers)) * factor
    assert resolve(stat, base, modifiers) == (int(exact), total, max(0, total - stat.cap))


@quick
@given(stats, amounts, modifier_lists, st.randoms(use_true_random=False))
def test_the_order_of_modifiers_does_not_matter(stat, base, modifiers, rng):
    shuffled = rng.sample(modifiers, len(modifiers))
    assert resolve(stat, base, shuffled) == resolve(stat, base, modifiers)


@quick
@given(stats, amounts, modifier_lists, st.integers(0, 100 * ONE))
def test_more_points_never_make_a_stat_worse(stat, base, modifiers, points):
    before = resolve(stat, base, modifiers).value
    after = resolve(stat, base, [*modifiers, Modifier(points=points)]).value
    assert after <= before if stat.interval else after >= before


def test_raising_maximum_health_adds_the_difference_and_lowering_it_clamps():
    duel = Duel(hero(hp=60), ticks=1)
    for flat, hp in ((50, 110), (20, 110), (-30, 70)):
        duel.fighter().modifiers = (Modifier(("max_hp",), flat=flat * ONE),)
        stat_sources.refresh(duel.world, 0)
        assert (duel.hp(), duel.body().max_hp) == (hp, (100 + flat) * ONE)
