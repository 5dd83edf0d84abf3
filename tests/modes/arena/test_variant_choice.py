"""Choosing variants: conflicts, the draw, mods, handicaps, and what the HUD says of them."""

from itertools import pairwise

import pytest
from msgspec import structs
from support.arena_view_harness import ArenaViewHarness, check_text, fighter
from support.duel import Duel, foe, hero
from support.listening import Scene

from riftrune.content.loader import BUILT_IN, built_in_catalog, load_catalog
from riftrune.engine.errors import BadInputError
from riftrune.modes.arena.rules.goals.definition import GOALS
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.arena.rules.variants.conflicts import conflicts
from riftrune.modes.arena.rules.variants.definition import VARIANTS
from riftrune.modes.arena.rules.variants.modifiers import VariantModifier
from riftrune.modes.arena.rules.variants.rule import BEHAVIOURS
from riftrune.modes.arena.rules.variants.state import VariantActed
from riftrune.modes.arena.view.variants.sounds import variant_sound
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.text.languages import translator_for
from riftrune.sim import buttons, events
from riftrune.sim.units import ONE
from riftrune.sim.validation.world_checks import check_world
from riftrune.sim.world import step

CATALOG = built_in_catalog()


def all_that_fit(goal, names):
    chosen = []
    for name in names:
        if not conflicts(CATALOG, goal, [*chosen, name]):
            chosen.append(name)
    return chosen


def next_round(duel):
    arena_of(duel.world).begin_round(duel.world)
    return duel.match.variants.active


@pytest.mark.parametrize(
    ("goal", "variants", "reason"),
    [
        ("sumo", ["one_hit"], "One Hit needs knockouts by damage, which Sumo rules out."),
        (
            "knockouts",
            ["weapons_only", "one_element"],
            "One Element Each needs magic, which Weapons Only takes away.",
        ),
        ("knockouts", ["all_ice", "gale", "flooded"], "All Ice and Flooded change the same thing."),
    ],
)
def test_a_conflict_names_its_pair_and_is_refused_from_a_file_and_the_network(
    goal, variants, reason
):
    (conflict,), tr = conflicts(CATALOG, goal, variants), translator_for("en", lambda: [CATALOG])
    names = {"first": tr.name(*conflict.first), "second": tr.name(*conflict.second)}
    assert tr(conflict.reason, **names) == reason
    with pytest.raises(BadInputError, match=f"duel: variants: {conflict}"):
        Duel(hero(), foe(5), goal=goal, variants=variants)
    with pytest.raises(ValueError, match=str(conflict)):
        ArenaSetup(entrants=(Entrant(),), goal=goal, variants=tuple(variants)).check(CATALOG)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"variants": ("calm",)}, "unknown variant 'calm'"),
        ({"variants": ("gale", "gale")}, "gale is given twice"),
        ({"drawn_variants": 4}, "drawn_variants is 4"),
        ({"handicaps": (0, -3)}, "handicap is -3"),
        ({"handicaps": (0,) * 5}, "handicaps is 5"),
    ],
)
def test_a_setup_out_of_range_is_refused(rules, cause):
    with pytest.raises(ValueError, match=cause):
        ArenaSetup(entrants=(Entrant(),), **rules).check(CATALOG)


def test_draws_never_conflict_nor_repeat_the_last_rounds_and_leave_nothing_behind():
    rules = {"variants": ["weapons_only"], "drawn_variants": 3, "ticks": 0}
    duel = Duel(hero(), foe(20), **rules)
    rounds = [duel.match.variants.active, *(next_round(duel) for _ in range(20))]
    assert rounds[0] == Duel(hero(), foe(20), **rules).match.variants.active
    assert rounds[0] != Duel(hero(), foe(20), **rules, seed=2).match.variants.active
    for last, active in pairwise(rounds):
        assert len(set(active)) == 4 and set(active) & set(last) == {"weapons_only"}
        assert not conflicts(CATALOG, "last_standing", active)
    fitting = [
        n for n in CATALOG[VARIANTS] if not conflicts(CATALOG, "last_standing", [n, "weapons_only"])
    ]
    assert {name for active in rounds for name in active} == set(fitting)
    while "one_hit" not in next_round(duel):
        assert duel.hp() == 100
    assert duel.hp() == 1 and "one_hit" not in next_round(duel) and duel.hp() == 100


def test_a_plain_first_round_has_only_the_chosen_variants():
    duel = Duel(
        hero(), foe(20), variants=["gale"], drawn_variants=1, plain_first_round=True, ticks=0
    )
    assert duel.match.variants.active == ("gale",) and len(next_round(duel)) == 2


def test_every_type_of_modifier_has_rules():
    assert set(VariantModifier.__subclasses__()) == set(BEHAVIOURS)


def with_mod(tmp_path, modifiers):
    (tmp_path / "mine.toml").write_text(f"[variant.new]\nmodifiers = [{modifiers}]")
    return load_catalog([BUILT_IN, tmp_path])


def test_a_mod_combines_modifiers_anew_and_gets_their_conflicts(tmp_path):
    blast = '{ type = "trigger", when = "death", attack = "bomb_blast" }'
    catalog = with_mod(tmp_path, blast + ', { type = "forbid", what = "magic" }')
    assert conflicts(catalog, "last_standing", ["new", "endless_magic"])
    players = hero("B:1"), foe(1.5, hp=1), foe(20)
    assert Duel(*players, catalog=catalog, variants=["new"], ticks=40).hits(0) == [50]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("modifiers", "cause"),
    [
        (
            '{ type = "chain", length = 0 }',
            r"modifiers\[0\].length: expected a number from 2 to 32",
        ),
        ('{ type = "swap", every_frames = 30, warning_frames = 60 }', "every_frames: must be over"),
        ('{ type = "cover", surface = "ice_bridge" }', "surface: is a bridge"),
        ('{ type = "ground", replaces = ["floor"], tile = "wall" }', "wall must be lasting ground"),
        ('{ type = "trigger", when = "cast", attack = "mend" }', "may have only the effects"),
        ('{ type = "full_magic" }, { type = "forbid", what = "magic" }', "needs and removes magic"),
    ],
)
def test_a_faulty_variant_is_named_with_its_cause(tmp_path, modifiers, cause):
    with pytest.raises(BadInputError, match=f"mine.toml: variant.new.*{cause}"):
        with_mod(tmp_path, modifiers)


@pytest.mark.parametrize(
    "fault", [{"active": ("calm",)}, {"active": ()}, {"carrier": 2}, {"bearers": []}, {"seed": -1}]
)
def test_a_state_with_faulty_variants_is_refused(fault):
    duel = Duel(hero(), foe(20), variants=["hot_potato"], ticks=1)
    check_world(duel.world)
    duel.match.variants = structs.replace(duel.match.variants, **fault)
    with pytest.raises(ValueError, match=r"variant|bearers"):
        check_world(duel.world)


@pytest.mark.slow
@pytest.mark.parametrize("goal", CATALOG[GOALS])
def test_as_many_variants_as_fit_roll_back_and_are_heard(goal):
    names, turn = list(CATALOG[VARIANTS]), 5 * list(CATALOG[GOALS]).index(goal)
    chosen = all_that_fit(goal, [n for n in names[turn:] + names[:turn] if n != "one_hit"])
    duel = Duel(*[{"bot": "expert", "hp": 500}] * 2, goal=goal, variants=chosen, ticks=400)
    world, snapshot = duel.world, duel.world.snapshot()
    checksums = []
    for _ in range(2):
        world.restore(snapshot)
        check_world(world)
        for tick in range(60):
            step(world, [buttons.RIGHT | buttons.A * (tick == 9), buttons.B * (tick % 2)])
        checksums.append(world.checksum())
    assert checksums[0] == checksums[1]
    acted = duel.all(VariantActed, moment="act")
    assert acted and all(variant_sound(world, event).name for event in acted)


def test_each_described_variant_sounds_once_in_the_countdown():
    setup = ArenaSetup(entrants=(Entrant(), Entrant()), variants=("gale", "pinball"))
    heard = Scene(setup, [lambda world: 0] * 2).run(60).names
    assert [name for name in heard if name in ("bumper", "gust_rising")] == [
        "bumper",
        "gust_rising",
    ]


def test_a_handicap_changes_health_and_speed_in_every_round_alike():
    duel = Duel(hero("down:20", handicap=2), foe(20, "down:20", handicap=-2), ticks=20)
    assert (duel.hp(0), duel.hp(1)) == (140, 60) and duel.at(0)[1] > duel.at(1)[1]
    next_round(duel)
    assert (duel.hp(0), duel.hp(1)) == (140, 60)


def test_whoever_lost_a_round_begins_the_next_with_a_shield_that_the_hud_shows():
    players = fighter(-10, -10, "B:1", facing="right"), fighter(-8.5, -10, hp=1)
    show = ArenaViewHarness(*players, rules={"comeback": True})
    assert not show.world.bodies.at[1].shield
    show.until(events.Death)
    show.run()
    show.arena.begin_round(show.world)
    assert [show.world.bodies.at[player].shield for player in (0, 1)] == [0, 20 * ONE]
    assert "20" in show.texts()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_countdown_describes_the_variants_and_cards_show_handicaps(language):
    chosen = ["gale", "red_light", "swap_places", "hot_potato"]
    players = fighter(-10, -10, handicap=1), fighter(10, 10)
    rules = {"variants": chosen, "skip_countdown": False}
    show = ArenaViewHarness(*players, rules=rules, language=language)
    show.run(60)
    shown, tr = " ".join(show.texts()), show.style.tr
    for name in chosen[1:]:
        assert tr.name("variant", name).upper() in shown
        assert tr.name("about_variant", name).split()[-1] in shown
    assert "+1" in shown
    check_text(show, sizes=(80, 150), sides=("both",))
