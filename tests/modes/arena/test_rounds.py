"""Countdown, rounds, lives, teams, the timer and the crafting phase."""

import pytest
from support.duel import Duel, cast, foe, hero, timed

from riftrune.modes.arena.rules.state import CountdownTicked, MatchEnded, RoundEnded
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.sim.events import Crafted, Death, Hit, Spawned, Swing
from riftrune.sim.rows import NOBODY

MASH = "B:1 none:1 " * 1000
READY = "A:1 none:1 "
CANYON = {"arena": "rift_canyon"}


def winners(duel):
    return [event.winner for event in duel.all(RoundEnded)]


def test_nobody_moves_or_strikes_during_the_3_seconds_of_the_countdown():
    duel = Duel(hero("right+B:181"), foe(5), skip_countdown=False, ticks=180)
    assert duel.when(CountdownTicked) == [1, 61, 121, 180]
    assert [event.seconds_left for event in duel.all(CountdownTicked)] == [3, 2, 1, 0]
    assert (duel.at(), duel.match.phase) == ((-10, -10), "combat")
    assert (duel.until(181).at()[0] > -10, duel.all(Swing)) == (True, [])


@pytest.mark.parametrize(("best_of", "rounds"), [(1, 1), (3, 2), (5, 3), (7, 4)])
def test_a_match_ends_when_one_side_has_most_of_the_rounds(best_of, rounds):
    duel = Duel(foe(1.5, hp=1), hero(MASH * 2), best_of=best_of, ticks=730 * (rounds - 1) + 140)
    assert winners(duel) == [1] * rounds
    assert (duel.all(MatchEnded), duel.match.phase) == ([MatchEnded(1)], "score")


def test_a_round_gives_materials_and_10_seconds_to_craft():
    duel = Duel(hero(timed(1, "B:1", 200, "B:1")), foe(1.5, hp=1), ticks=730)
    assert (duel.when(RoundEnded), duel.when(RoundBegan)) == ([6], [6 + 120 + 600])
    assert duel.all(Crafted) == [Crafted(0, "blade", 1, "honed_edge")]
    assert [duel.fighter(player).materials for player in (0, 1)] == [5, 11]


@pytest.mark.parametrize("button", ["A", "B", "X"])
def test_tapping_on_from_the_fight_neither_buys_nor_closes_the_panel(button):
    duel = Duel(hero("B:1 none:11 " + f"{button}:2 none:10 " * 20), foe(1.5, hp=1), ticks=260)
    assert (duel.match.phase, duel.fighter().is_crafting, duel.all(Crafted)) == (
        "crafting",
        True,
        [],
    )


def test_after_a_pause_in_the_tapping_quick_presses_work_the_panel():
    script = "B:2 none:10 " * 15 + "none:30 right:1 B:1 none:1 B:1"
    duel = Duel(hero(script), foe(1.5, hp=1), ticks=220)
    assert duel.all(Crafted) == [Crafted(0, "staff", 0), Crafted(0, "staff", 1, "ironwood")]


def test_crafting_ends_when_all_are_ready():
    duel = Duel(hero(timed(1, "B:1", 150, READY)), foe(1.5, timed(170, READY), hp=1), ticks=200)
    assert duel.when(RoundBegan) == [170]


def test_a_new_round_keeps_nothing_but_weapons_and_materials():
    caster = hero(timed(1, cast("heal_field"), 160, cast("meteor")), nodes=1)
    duel = Duel(caster, foe(5, hp=40), ticks=935)
    assert duel.when(RoundBegan) == [931]
    assert (duel.at(), duel.magic(), duel.hp(1), duel.statuses(1)) == ((-10, -10), 480, 40, [])
    assert (duel.tile(-5.5, -9.5), duel.world.state.zones) == ("floor", [])
    assert (duel.fighter().nodes, duel.fighter().materials) == ({"blade": 1}, 8)


def test_nobody_acts_or_is_hurt_once_the_round_is_over():
    duel = Duel(hero("none:10 B:1 right:100"), foe(1.5, hp=1))
    assert (winners(duel), duel.at()[0] < -9.5) == ([0], True)
    # The loser's mortar shell is still in the air when the round ends.
    shot = Duel(hero("none:5 B:1", weapon="cannon"), foe(7, "none:12 X:1", hp=1, weapon="cannon"))
    assert (len(shot.all(Swing)), winners(shot), shot.hp()) == (2, [0], 100)


def test_a_double_knockout_is_a_draw_that_nobody_scores():
    duel = Duel(hero("B:1", hp=1), foe(1.5, "B:1", hp=1), best_of=1, ticks=730)
    assert (winners(duel), duel.match.round, duel.all(MatchEnded)) == ([NOBODY], 2, [])


def test_the_last_one_alive_has_not_won_while_falling():
    duel = Duel(hero("right:60", at=(-4, 0)), hero("left:60", at=(5, 0)), **CANYON)
    assert (len(set(duel.when(Death))), winners(duel)) == (2, [NOBODY])


def test_a_free_for_all_goes_on_until_one_is_left():
    duel = Duel(hero(timed(1, "B:1", 50, "left:1 B:1")), foe(1.5, hp=1), foe(-1.5, hp=1))
    assert (duel.when(Death), duel.when(RoundEnded)) == ([6, 56], [56])


def test_a_team_wins_together_under_its_lowest_player_without_friendly_fire():
    mate, enemy = foe(1.5, aside=0.5, team=7), foe(1.5, aside=-0.5, team=2, hp=1)
    duel = Duel(enemy, mate, hero("B:1", team=7), best_of=1, ticks=130)
    assert (duel.hp(1), duel.all(MatchEnded)) == (100, [MatchEnded(1)])
    assert [standing.rounds_won for standing in duel.match.standings] == [0, 1, 1]


def test_a_lone_fighter_plays_on():
    assert Duel(hero(), ticks=200).match.phase == "combat"


def test_a_spare_life_returns_after_3_seconds_at_the_farthest_spawn():
    duel = Duel(hero("B:1"), foe(1.5, hp=1), lives=3, ticks=200)
    assert (duel.when(Spawned), duel.at(1), duel.hp(1)) == ([6 + 180], (10, 10), 100)
    assert (duel.match.standings[1].lives, winners(duel)) == (2, [])


@pytest.mark.parametrize(("after", "hits"), [(90, 1), (91, 2)])
def test_a_returning_fighter_is_safe_for_a_second_and_a_half(after, hits):
    # The team covers all spawns but (10, 10), at which the last of them aims.
    team = [
        hero("B:1", at=(10, -10), team=1),
        hero(at=(-10, 0), team=1),
        hero(timed(186 + after - 51, cast("sun_lance")), at=(-1, 10), team=1),
    ]
    duel = Duel({"at": (11.5, -10), "hp": 1}, *team, lives=2, ticks=300)
    assert len(duel.all(Hit)) == hits


def test_the_last_life_ends_the_round():
    two_falls = timed(1, "right:40", 270, "down:8 right:150")
    duel = Duel(hero(two_falls, at=(-4, 0)), {"at": (10, 0)}, lives=2, ticks=500, **CANYON)
    assert (len(duel.all(Death)), winners(duel)) == (2, [1])


KEEP_BUSY = timed(1700, "B:1", 3400, "B:1")


def on_time(first, second, **settings):
    """Two more fighters, on a team each, keep the collapse off with equal blows."""
    busy = [
        hero(KEEP_BUSY, at=(9, 10), team=0),
        hero(KEEP_BUSY, at=(10.5, 10), facing="left", team=1),
    ]
    duel = Duel(first | {"team": 0}, second | {"team": 1}, *busy, timer_minutes=1, **settings)
    assert duel.until(3600).when(RoundEnded, timed_out=True) == [3600]
    return winners(duel)


def test_on_time_lives_count_first_then_share_of_health_then_damage_dealt():
    assert on_time(hero("B:1", hp=5), foe(1.5, hp=1), lives=2) == [0]
    assert on_time(hero("B:1", hp=50), foe(1.5)) == [1]
    assert on_time(hero("B:1", hp=90), foe(1.5)) == [0]
    assert on_time(hero(), foe(1.5)) == [NOBODY]


def test_the_tally_counts_what_each_player_did():
    duel = Duel(hero(f"A:1 none:20 {cast('fireball', 2)}"), foe(8, hp=20))
    mine, theirs = (standing.tally for standing in duel.match.standings)
    assert (mine.dodges, mine.casts, mine.perfects, mine.kills, theirs.deaths) == (1, 1, 1, 1, 1)
    assert mine.damage_by_move == {"fireball": mine.damage}
