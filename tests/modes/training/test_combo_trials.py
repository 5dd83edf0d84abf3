"""Each combo that a weapon lists is a true one, by buttons at a human pace."""

import pytest
from support.duel import LOCK, Duel, foe, hero, keys

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.modes.training.rules.combo_trials import offered, perform, trials_of
from riftrune.sim import buttons
from riftrune.sim.events import Dodge, Hit
from riftrune.sim.units import ONE, TILE

CATALOG = built_in_catalog()
TRIALS = [trial for weapon in CATALOG.weapons for trial in offered(CATALOG, weapon)]
LEAST_LEEWAY_FRAMES = 5


def test_each_weapon_has_three_combos_or_more():
    assert all(len(offered(CATALOG, weapon)) >= 3 for weapon in CATALOG.weapons)


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.id)
def test_a_combo_lands_in_a_match_on_a_foe_who_mashes_dodge(trial):
    done = perform(CATALOG, trial)
    assert done and done.leeway >= LEAST_LEEWAY_FRAMES
    assert trial.moves[0].is_swing and not any(bits & buttons.RT for bits in done.buttons)
    script = " ".join([LOCK, *(f"{keys(bits) or 'none'}:1" for bits in done.buttons)])

    def played(answer):
        attacker, ahead = hero(script, weapon=trial.weapon), trial.combo.distance / TILE
        return Duel(attacker, foe(ahead, answer), ticks=len(done.buttons))

    first = played("").when(Hit, move=trial.moves[0].id)[0]
    duel = played(f"none:{first} " + "up+A:1 up:1 " * 90)
    hits = [(tick, hit) for tick, hit in duel.log if isinstance(hit, Hit) and tick >= first]
    assert [hit.move for _, hit in hits] == [move.id for move in trial.moves]
    assert hits[-1][0] < duel.when(Dodge)[0]
    assert sum(hit.damage for _, hit in hits) <= 55 * ONE


@pytest.mark.parametrize("weapon", CATALOG.weapons)
def test_a_weapons_first_combo_works_with_combo_assist_too(weapon):
    assert perform(CATALOG, offered(CATALOG, weapon)[0], assist_spells={})


def with_combos(tmp_path, combos):
    (tmp_path / "blade.toml").write_text(f"[weapon.blade]\ncombos = [{combos}]")
    return load_catalog([BUILT_IN, tmp_path])


def test_a_listed_combo_that_can_be_dodged_has_no_performance(tmp_path):
    catalog = with_combos(tmp_path, '{ moves = ["light", "light"] }')
    (trial,) = trials_of(catalog, catalog.weapons["blade"])
    assert perform(catalog, trial) is None


@pytest.mark.parametrize(
    ("moves", "cause"),
    [('"light", "firebal"', "unknown move 'firebal'"), ('"light"', "expected 2 to 4, found 1")],
)
def test_a_faulty_combo_is_refused_with_its_place(tmp_path, moves, cause):
    with pytest.raises(BadInputError, match=rf"blade\.toml.*weapon\.blade\.combos.*{cause}"):
        with_combos(tmp_path, f"{{ moves = [{moves}] }}")
