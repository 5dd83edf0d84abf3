"""What each building does to raiders and they to it, while the hero is below."""

import pytest
from support.survival_harness import CATALOG
from support.tavern_harness import guest
from support.town_harness import TownHarness, plot_of

from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.town import defences, people, works
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS
from riftrune.modes.tavern.rules.town.state import DefenceFell, TownFired
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.elements import surfaces

GATE_TILES_OUT = 11


def alone(**rules):
    return TownHarness(guest(dungeon=1), **rules)


def struck(game):
    return {hit.target for hit in game.all(Struck) if hit.attacker == game.run.tavern}


def test_a_palisade_holds_walkers_until_they_break_it_but_not_flyers():
    game = alone()
    palisade = game.build("palisade")
    walker, flyer = game.raider(12), game.raider(12, enemy="bat")
    game.play(60)
    assert game.tiles_out(flyer) < GATE_TILES_OUT - 1 < GATE_TILES_OUT < game.tiles_out(walker)
    assert palisade.hp < defences.rank_of(game.world, palisade).hp

    palisade.hp = 1
    game.play(60)
    assert game.all(DefenceFell)
    assert game.tiles_out(walker) < GATE_TILES_OUT


@pytest.mark.parametrize(
    ("building", "rank", "status", "surface", "victims"),
    [
        ("spiked_wall", 1, None, None, 1),
        ("spiked_wall", 3, "armour_break", None, 1),
        ("ballista", 1, None, None, 1),
        ("fire_tower", 1, "burn", None, 2),
        ("storm_tower", 1, None, None, 3),
        ("storm_tower", 3, "stun", None, 3),
        ("catapult", 1, None, None, 2),
        ("tide_rune", 1, "slow", "water", 3),
        ("flame_rune", 1, "burn", "flames", 3),
        ("frost_rune", 1, "chill", "ice", 3),
    ],
)
def test_what_a_building_does_to_a_pack(building, rank, status, surface, victims):
    game = alone()
    defence = game.build(building, rank=rank)
    pack = [game.raider(12.4, aside, hp=1000) for aside in (-0.8, 0, 0.8)]
    game.play_until(lambda: struck(game), 60).play(2)

    assert len(struck(game)) >= victims
    assert not status or any(statuses.has(game.world, row, status) for row in pack)
    assert not surface or surfaces.surface_at(game.world, *defence.at).id == surface


def first_use(building, rank, *places):
    """The game just after the building has first hit, and the raiders, who stand still."""
    game = alone()
    game.build(building, rank=rank)
    pack = [game.raider(*place, hp=1000) for place in places]
    for row in pack:
        game.body(row).speed, game.body(row).rest_frames = 0, 600  # or one may lunge
    return game.play_until(lambda: struck(game), 60).play(4), pack


def test_the_last_fire_tower_throws_three_fireballs_at_once():
    def thrown(rank):
        game = alone()
        game.build("fire_tower", rank=rank), game.raider(16)
        return game.play(defences.TURN_FRAMES + 1).world.state.shot_count

    assert (thrown(2), thrown(3)) == (1, 3)


@pytest.mark.parametrize(("building", "status"), [("catapult", "stun"), ("frost_rune", "freeze")])
def test_only_the_last_rank_holds_a_whole_pack(building, status):
    def held(rank):
        game, pack = first_use(building, rank, (13, 0), (13, 0.9), (13, -0.9))
        return [statuses.has(game.world, row, status) for row in pack]

    assert (held(2), held(3)) == ([False] * 3, [True] * 3)


@pytest.mark.parametrize(("building", "far"), [("flame_rune", (13, 3)), ("catapult", (15.4, 0))])
def test_the_last_rank_strikes_wider_and_harder(building, far):
    def damage(rank):
        game, pack = first_use(building, rank, (13, 0), far)
        return [game.body(row).max_hp - game.body(row).hp for row in pack]

    (near_before, far_before), (near_after, far_after) = damage(2), damage(3)
    assert near_after > near_before > 0 and far_after > far_before == 0


def test_the_last_tide_rune_drags_a_raider_back_to_its_middle():
    def tiles_out(rank):
        game, (raider,) = first_use("tide_rune", rank, (10.5, 0))
        return game.play(20).tiles_out(raider)

    assert tiles_out(3) > tiles_out(2) + 1


def test_a_tower_aims_at_a_sapper_before_a_nearer_enemy():
    game = alone()
    game.build("storm_tower")
    game.raider(9, -4), game.raider(15, enemy="sapper")
    (fired,) = game.play(defences.TURN_FRAMES).all(TownFired)
    assert fired.target[0] > game.point(13, 0)[0]


def test_lightning_from_a_tower_runs_through_the_water_of_a_rune():
    game = alone()
    game.build("tide_rune"), game.build("palisade")
    game.raider(13, hp=1000)
    game.play(30).build("storm_tower")
    assert {"conduct", "electrocute"} <= {one.reaction for one in game.play(12).all(events.Reacted)}


def test_a_heros_fireball_boils_the_water_of_a_rune():
    game = TownHarness(guest("none:30 R:1 R+down:3 R+right:3 R+right+B:2", at=(7, 0)))
    game.build("tide_rune"), game.build("palisade")
    game.raider(13, hp=1000)
    game.play_until(lambda: game.all(events.Reacted, player=0, reaction="boil"), 120)


def test_a_tower_keeps_pace_with_the_level_and_so_does_its_health():
    def shares(level):
        game = alone(level=level)
        tower, raider = game.build("storm_tower"), game.raider(9.5, -1)
        game.play(31)
        return game.body(raider).hp / game.body(raider).max_hp, tower.hp

    first = shares(1)
    assert first == pytest.approx(shares(9))
    assert first[0] < 1
    assert first[1] < CATALOG[BUILDINGS]["storm_tower"].ranks[0].hp


def test_a_plot_is_built_on_upgraded_rebuilt_and_cleared_for_gold():
    game = TownHarness().fund(500)
    plot = game.station("plot", ref=plot_of("tower"))
    first, second, _ = CATALOG[BUILDINGS]["ballista"].ranks
    (tower,) = game.choose(plot, "ballista").choose(plot, works.UPGRADE).town.defences
    assert (tower.hp, game.gold.banked) == (second.hp, 500 - first.price - second.price)

    defences.damage(game.world, tower, 100)
    game.raider(18)
    assert not game.play(defences.TURN_FRAMES).all(TownFired)
    game.empty(0)
    before = game.gold.banked
    game.choose(plot, works.MEND)
    assert (tower.hp, tower.rank) == (second.hp, 2)
    assert 0 < before - game.gold.banked < tower.paid

    game.choose(plot, works.REMOVE)
    assert not game.town.defences
    assert game.gold.banked < 500 == game.gold.banked + game.gold.spent
    game.world.mode.check(game.world)


def test_nothing_is_built_without_the_gold_or_the_builder():
    game = TownHarness()
    plot = game.station("plot", ref=plot_of("gate"))
    assert not game.choose(plot, "palisade").fund(500).choose(plot, "spiked_wall").town.defences

    people.rescue(game.world, "mason")
    assert game.choose(plot, "spiked_wall").town.defences
