"""Dungeon combat's rolls, measured on the real damage path."""

from collections import Counter

import pytest
from support.hero_harness import HeroHarness, hero
from support.survival_harness import CATALOG

from riftrune.modes.tavern.rules.heroes import combat
from riftrune.modes.tavern.rules.heroes.state import Missed, Struck
from riftrune.sim.combat import health, hits, statuses
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.crowd import aggro
from riftrune.sim.definitions.moves import HitDef
from riftrune.sim.rng import Rng
from riftrune.sim.state import MoveInstance
from riftrune.sim.units import ONE

ROLLS = 100_000


def attack_of(game, move_id="blade.light"):
    body, number = game.body(0), CATALOG.move_number[move_id]
    blow = CATALOG.moves[number].effects[0].hit_def
    return hits.Attack(MoveInstance(0, number, body.x, body.y, ONE, 0, 0), blow, (body.x, body.y))


def verdicts(game, attack, target, count):
    """Those that hit."""
    judged = (game.world.ruleset.judge(game.world, attack, target) for _ in range(count))
    return [verdict for verdict in judged if verdict]


def points(found):
    return Counter(verdict.damage / ONE for verdict in found)


def boost(game, stat, flat):
    game.world.state.fighters[0].modifiers += (Modifier((stat,), flat * ONE),)


@pytest.mark.slow
def test_a_fresh_hero_hits_nine_in_ten_rolls_evenly_and_is_critical_in_one_of_ten():
    game = HeroHarness()
    found = verdicts(game, attack_of(game), game.foe(1.5), ROLLS)
    critical = [verdict for verdict in found if verdict.critical]
    plain = points(verdict for verdict in found if not verdict.critical)
    assert len(found) / ROLLS == pytest.approx(45 / (45 + 5), abs=0.004)
    assert len(critical) / len(found) == pytest.approx(0.1, abs=0.004)
    assert set(points(critical)) == {13}
    assert sorted(plain) == list(range(7, 14))
    for count in plain.values():
        assert count / plain.total() == pytest.approx(1 / 7, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(("attack", "chance"), [(100_000, 0.95), (-45, 0.05)])
def test_no_attack_is_sure_and_none_is_hopeless(attack, chance):
    game = HeroHarness()
    boost(game, "attack", attack)
    found = verdicts(game, attack_of(game), game.foe(1.5), ROLLS)
    assert len(found) / ROLLS == pytest.approx(chance, abs=0.003)


@pytest.mark.parametrize(
    ("attack", "defence", "chance"), [(30, 10, 0.75), (1, 999, 0.05), (9, 0, 0.95), (0, 0, 0.05)]
)
def test_the_chance_is_attack_over_attack_and_defence(attack, defence, chance):
    rng = Rng(3)
    hits = sum(combat.roll_hit(rng, attack, defence) for _ in range(ROLLS))
    assert hits / ROLLS == pytest.approx(chance, abs=0.004)


@pytest.mark.slow
def test_creatures_roll_against_heroes_by_the_same_rules():
    game = HeroHarness()
    row, blow = game.foe(1.5), HitDef(damage=100 * ONE)
    attack = hits.Attack(aggro.aim_attack(game.world, row, "smash"), blow, game.point(1.5, 0))
    found = verdicts(game, attack, 0, ROLLS)
    assert len(found) / ROLLS == pytest.approx(30 / (30 + 7), abs=0.004)
    assert (min(points(found)), max(points(found))) == (75 * 0.92, 125 * 0.92)
    assert sum(verdict.critical for verdict in found) / len(found) == pytest.approx(0.1, abs=0.004)


def test_strength_and_upgrades_add_to_the_roll_and_a_heavy_attack_doubles_it():
    game = HeroHarness(hero(wears=[("short_sword", 3), "might_ring"]))
    row = game.foe(1.5)
    assert sorted(points(verdicts(game, attack_of(game), row, 500))) == list(range(12, 19))
    heavy = verdicts(game, attack_of(game, "blade.heavy"), row, 500)
    assert sorted(points(heavy)) == list(range(24, 37, 2))


@pytest.mark.parametrize("how", ["behind", "invisible"])
def test_a_sneak_attack_cannot_miss_and_does_half_as_much_again(how):
    game = HeroHarness()
    row = game.foe(1.5)
    boost(game, "attack", -45)
    if how == "behind":
        game.body(row).face_x = ONE
    else:
        statuses.apply(game.world, 0, "invisibility")
    found = verdicts(game, attack_of(game), row, 500)
    assert len(found) == 500
    assert sorted(points(found)) == [roll * 1.5 for roll in range(7, 14)]


def test_a_hero_can_be_stabbed_in_the_back_but_not_by_a_mere_touch():
    game = HeroHarness()
    row = game.foe(-1)
    for move, is_sneak in (("smash", True), ("contact", False)):
        found = [event for _ in range(8) for event in game.bite(row, 1, move)]
        assert {event.sneak for event in found if isinstance(event, Struck)} == {is_sneak}


@pytest.mark.parametrize(
    ("enemy", "word"), [("bat", "dodged"), ("skeleton", "parried"), ("brute", "blocked")]
)
def test_a_miss_does_nothing_and_is_told_in_the_defenders_own_word(enemy, word):
    game = HeroHarness(hero("B:1500"))
    row = game.foe(1.5, enemy=enemy)
    for _ in range(1500):
        body = game.play(1).body(row)
        (body.x, body.y), body.face_x = game.point(1.5, 0), -ONE
    assert {event.word for event in game.all(Missed, target=row)} == {word}
    assert game.lost(row) == pytest.approx(sum(game.blows(target=row)))


def test_bosses_are_rolled_against_too_and_their_armour_counts():
    game = HeroHarness()
    boss = health.spawn_creature(game.world, "dragon", game.point(3, 0), 1000 * ONE)
    game.body(boss).face_x, game.body(boss).face_y = -ONE, 0
    found = verdicts(game, attack_of(game), boss, 10_000)
    assert len(found) / 10_000 == pytest.approx(45 / 55, abs=0.015)
    assert max(points(found)) == 13 * 0.75


def test_a_thing_is_never_missed_and_has_no_back():
    game = HeroHarness()
    portal = health.spawn_creature(game.world, "portal", game.point(2, 0), 1000 * ONE)
    game.body(portal).face_x, game.body(portal).face_y = ONE, 0
    assert [one.sneak for one in verdicts(game, attack_of(game), portal, 200)] == [False] * 200


def test_armour_stops_at_sixty_percent_and_elements_ignore_it():
    game = HeroHarness(hero(wears=[("plate_armour", 15, "stone")]))
    row = game.foe(1.5)
    use, at = aggro.aim_attack(game.world, row, "smash"), game.point(1.5, 0)
    physical = verdicts(game, hits.Attack(use, HitDef(damage=100 * ONE), at), 0, 500)
    fire = verdicts(
        game, hits.Attack(use, HitDef(damage=100 * ONE, statuses=("burn",)), at), 0, 500
    )
    assert max(points(physical)) == 125 * 0.4
    assert points(fire) == {100: 500}


@pytest.mark.parametrize(
    ("enemy", "share"), [("bat", 1), ("brute", 1), ("bomber", 0.5), ("spore_mushroom", 2)]
)
def test_spells_always_hit_ignore_armour_and_meet_resistances(enemy, share):
    game = HeroHarness()
    attack = attack_of(game, "fireball")
    found = verdicts(game, attack, game.foe(3, enemy=enemy), 200)
    assert points(found) == {attack.hit.damage * share / ONE: 200}


def test_the_helpless_have_no_defence_and_the_blind_little_attack():
    game = HeroHarness()
    bat = game.foe(1.5, enemy="bat")
    statuses.apply(game.world, 0, "blind")
    assert len(verdicts(game, attack_of(game), bat, 5000)) == pytest.approx(5000 * 9 / 29, rel=0.07)
    statuses.apply(game.world, bat, "paralysis")
    assert len(verdicts(game, attack_of(game), bat, 5000)) == pytest.approx(4750, rel=0.02)
