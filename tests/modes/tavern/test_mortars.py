"""A raid comes from several portals, with mortars that only a hero can stop."""

import pytest
from support.arena_view_harness import check_text
from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest
from support.tavern_view_harness import TavernViewHarness

from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules.assaults import marching, raids, roads
from riftrune.modes.tavern.rules.assaults.definitions import config_of
from riftrune.modes.tavern.rules.assaults.state import RaidEnded
from riftrune.modes.tavern.rules.definitions import THEMES
from riftrune.modes.tavern.rules.foes import shells
from riftrune.modes.tavern.rules.foes.definitions import BEHAVIOURS
from riftrune.modes.tavern.rules.foes.state import EnemyActed
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.sim.geometry import distance_between
from riftrune.sim.units import FPS, ONE, TILE
from riftrune.sim.validation.world_checks import check_world

CONFIG = config_of(CATALOG)
MORTAR = CATALOG[BEHAVIOURS]["mortar"]


def with_one_mortar(*players, frames=1):
    game = TavernHarness(*players, campaign=True)
    raids.announce(game.world, game.run, game.portal(2))
    raid = game.run.assaults.raid
    raid.columns[0].enemies, raid.frames_left = ["mortar"], frames
    return game


@pytest.mark.parametrize(("heroes", "senders"), [(1, [2, 3]), (2, [2, 3, 4]), (4, [2, 3, 4])])
def test_grown_portals_raid_together_but_only_one_more_than_there_are_heroes(heroes, senders):
    game = TavernHarness(*[guest()] * heroes, campaign=True, wave=3)
    game.portal(2).growth, game.portal(3).growth, game.portal(4).growth = 3, 2, 1
    game.run.assaults.quiet_frames = CONFIG.longest_quiet_frames
    raid = game.play(raids.CHECK_FRAMES).run.assaults.raid
    assert [column.at for column in raid.columns] == [game.portal(one).at for one in senders]
    assert all("mortar" in column.enemies for column in raid.columns)


def test_a_giant_takes_the_places_of_several_raiders():
    world, places = TavernHarness().world, 60
    for theme in CATALOG[THEMES]:
        hps = [CATALOG.enemies[name].hp for name in marching.draw_enemies(world, theme, places)]
        assert len(hps) <= places and sum(hps[:-1]) < places * CONFIG.place_hp


def test_a_mortar_stands_where_it_was_announced_and_beyond_every_tower():
    game = with_one_mortar(guest())
    (site,) = marching.mortar_places(game.world, game.run)
    (place,) = marching.mortar_places(game.play(FPS).world, game.run)
    reach = max(rank.reach for one in CATALOG[BUILDINGS].values() for rank in one.ranks)
    assert distance_between(site, place) < 2 * TILE
    assert all(
        distance_between(plot.at(game.world), place) > reach + CATALOG.enemies["mortar"].radius
        for plot in PLOTS
        if plot.kind == "tower"
    )


def test_a_shell_costs_its_part_of_the_forecast_and_lands_after_its_mortar_is_gone():
    game = with_one_mortar(guest())
    by_road, by_air = raids.forecast_parts(game.world, game.run)
    game.play_until(lambda: game.run.foes.shells, MORTAR.frames + FPS)
    check_world(game.world)
    game.slay(*marching.attackers(game.world).tolist())
    assert game.tavern.hp == game.tavern.max_hp
    game.play(shells.FLIGHT_FRAMES + raids.CHECK_FRAMES)
    assert len(game.all(EnemyActed, act="shell_hit")) == 1 and game.all(RaidEnded, is_beaten=True)
    lost = 1 - game.tavern.hp / game.tavern.max_hp
    assert not by_road
    assert lost == pytest.approx(by_air / ONE * MORTAR.frames / CONFIG.stay_frames, rel=0.05)


def test_a_shell_from_a_save_or_a_peer_is_checked():
    game = with_one_mortar(guest()).play(2)
    (row,) = marching.attackers(game.world).tolist()
    shells.fire(game.world, game.run, game.body(row), MORTAR)
    game.run.foes.shells[0].frames_left = 0
    with pytest.raises(ValueError, match="shell"):
        check_world(game.world)


@pytest.mark.slow
def test_a_bot_on_the_land_goes_out_and_destroys_a_mortar():
    game = with_one_mortar(guest(TavernBot(0, "expert", 1)), frames=2 * FPS)
    (road,) = game.run.assaults.raid.roads
    game.play_until(lambda: game.all(RaidEnded), 25 * FPS)
    assert game.all(RaidEnded, is_beaten=True)
    assert roads.nearest(game.world, game.point(*game.at(0))) == road


@pytest.mark.slow
def test_the_panel_tells_the_mortars_part_of_the_cost():
    show = TavernViewHarness({}, rules={"campaign": True})
    show.run(2)
    show.state.portals[1].growth = 1
    raids.announce(show.world, show.state, show.state.portals[1])
    air = -(-100 * raids.forecast_parts(show.world, show.state)[1] // ONE)
    assert air and any(f"{air}%, others up to" in text for text in show.texts())
    show.state.assaults.raid.frames_left = 1
    show.run(2)
    shells.fire(show.world, show.state, show.world.bodies.at[0], MORTAR)
    check_text(show, sides=("both",))
