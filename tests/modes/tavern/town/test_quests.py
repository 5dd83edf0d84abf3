"""The board, and what counts for each kind of quest."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import guest
from support.town_harness import TownHarness

from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.town import people, update
from riftrune.modes.tavern.rules.town.definitions import QUESTS
from riftrune.modes.tavern.rules.town.state import Quest, QuestDone, config_of
from riftrune.sim import spatial, terrain
from riftrune.sim.rows import HUNTING, NOBODY
from riftrune.sim.units import FPS, TILE

FIREBALL = "R:1 R+down:3 R+right:3 R+right+B:2"


def nearly_done(game, name, subject=""):
    game.town.notices = []
    game.town.quests = [Quest(name, subject, CATALOG[QUESTS][name].count - 1)]
    return game


def is_paid(game):
    return bool(game.all(QuestDone)) and not game.town.quests and game.gold.banked > 0


def test_the_board_gives_a_few_quests_at_once_and_takes_one_back():
    game = TownHarness()
    board, most = game.station("board"), config_of(game.world).most_quests
    names = [quest.id for quest in game.town.notices]
    for name in names[: most + 1]:
        game.choose(board, name)
    assert [quest.id for quest in game.town.quests] == names[:most]

    game.choose(board, names[0])
    assert names[0] in [quest.id for quest in game.town.notices]


def _be_late(game):
    game.run.frames += CATALOG[QUESTS]["last_orders"].limit * FPS


def _drink(game):
    game.body().hp //= 2
    game.press("Y:2").play(4)


@pytest.mark.parametrize(
    ("name", "spoil", "prepare"),
    [
        (
            "bounty",
            lambda game: setattr(game.town.quests[0], "subject", game.portal(2).theme),
            None,
        ),
        ("rock_bottom", None, lambda game: setattr(game.portal(), "depth", 3)),
        ("weeding", None, lambda game: setattr(game.portal(), "growth", 2)),
        ("last_orders", _be_late, None),
        ("sober", _drink, None),
    ],
)
def test_a_beaten_boss_counts_only_on_the_quests_terms(name, spoil, prepare):
    for change, counts in ((spoil, False), (prepare, True)):
        game = TownHarness(guest(dungeon=1))
        nearly_done(game, name, game.portal().theme)
        if change:
            change(game)
        assert is_paid(game.slay(game.dungeon().boss.body).play(2)) == counts


def test_only_the_named_enemy_counts():
    game = nearly_done(TownHarness(), "vermin", "skeleton")
    assert not is_paid(game.slay(game.foe("bat", 9)).play(1))
    assert is_paid(game.slay(game.foe("skeleton", 9)).play(1))


@pytest.mark.parametrize(
    ("name", "subject", "script"),
    [("field_study", "", FIREBALL), ("one_element", "fire", FIREBALL), ("quiet_work", "", "B:2")],
)
def test_a_way_of_fighting_counts(name, subject, script):
    game = nearly_done(TownHarness(guest(script, at=(6, 0))), name, subject)
    game.foe("skeleton", 7.3, hp=1000)
    tile = spatial.tile_at(game.world, *game.point(7.3, 0))
    terrain.set_surface(game.world, tile, "water", NOBODY, 200)
    game.play_until(lambda: is_paid(game), 60)


def test_an_enemy_that_falls_counts():
    game = nearly_done(TownHarness(), "long_drop")
    row = game.foe("skeleton", 19.6, behaviour=HUNTING)
    game.pave("void", game.point(20.5, 0), game.point(20.5, -0.5))
    game.body(row).push_x = 3 * TILE
    game.play_until(lambda: is_paid(game), 30)


def test_carried_gold_counts_only_all_at_once():
    game = TownHarness(guest(at=(8, 0)))
    game.town.notices, game.town.quests = [], [Quest("heavy_purse")]
    count = CATALOG[QUESTS]["heavy_purse"].count
    for amount, counts in ((count - 1, False), (1, False), (count, True)):
        gold.earn(game.world, 0, amount)
        update.advance(game.world, game.run)
        assert bool(game.town.quests) != counts
        gold.bank(game.world, 0)
        game.play(1)


def test_a_rescue_counts():
    game = nearly_done(TownHarness(), "missing")
    people.rescue(game.world, "mason")
    update.advance(game.world, game.run)
    assert game.gold.banked == CATALOG[QUESTS]["missing"].gold


def test_the_hits_of_defences_count():
    game = nearly_done(TownHarness(), "proving")
    game.build("storm_tower"), game.raider(13)
    game.play_until(lambda: is_paid(game), 20)


def test_a_new_room_counts():
    game = nearly_done(TownHarness(guest(dungeon=1)).play(12), "survey")
    assert not is_paid(game.play(12))
    game.place(0, game.dungeon().rooms[-1].centre).play_until(lambda: is_paid(game), 30)
