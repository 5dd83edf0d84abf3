"""What each special room asks of a hero, and what it pays."""

import pytest
from support.special_rooms import RoomHarness, outside_of

from riftrune.modes.tavern.rules.special_rooms import fights, state, surfaces
from riftrune.modes.tavern.rules.special_rooms.update import SURVEY_FRAMES
from riftrune.modes.tavern.rules.town import people
from riftrune.sim import events, spatial
from riftrune.sim.units import FPS, TILE


def guards(game):
    return [row for row in game.creatures(1) if game.room.holds(row)]


def win_the_fight(game):
    done = game.steps_done
    game.play_until(lambda: guards(game), 2 * FPS)
    return game.slay(*guards(game)).play_until(lambda: game.steps_done > done, 20)


@pytest.mark.parametrize("name", ["vault", "smugglers_den"])
def test_a_chest_pays_its_gold_once_and_its_items_to_each_hero(name):
    game = RoomHarness(name, heroes=2)
    reward, found = game.room.step.reward, game.gold_found
    game.walk_to("chest").walk_to(game.room.threshold).walk_to("chest")

    assert game.gold_found - found == reward.gold
    assert len(game.all(state.SpecialSolved)) == 1
    waiting = [one for one in game.run.party.ground_items if one.owner == 1]
    assert len(waiting) == len(reward.items) + len(reward.finds)


def test_a_deeper_floor_pays_more_gold():
    game = RoomHarness("vault", depth=2)
    reward, found = game.room.step.reward, game.gold_found
    assert game.walk_to("chest").gold_found - found > reward.gold


def test_ice_bridges_the_chasm_for_good_and_a_path_leads_back():
    game = RoomHarness("frozen_crossing").walk_to("stand").cast("glacier", "bank")
    assert game.surfaces_on("span") >= {"ice_bridge"}
    bridge = game.world.catalog.surfaces[game.world.catalog.surface_number["ice_bridge"]]
    assert game.play(bridge.frames + 80).walk_to("chest").is_solved

    game.play(bridge.frames + 80).walk_to("stand")
    assert game.surfaces_on("span") == {""}
    assert game.is_alive() and game.room.holds(0) and not game.all(events.WentOverEdge)


def test_only_fire_clears_the_webs_and_it_runs_through_them_all():
    game = RoomHarness("spiders_larder").walk_to("stand").cast("light_beam", "web", wait=0)
    assert game.is_blocked("web")

    game.cast("fireball", "web", wait=90)
    assert game.walk_to("chest").is_solved
    assert game.body().hp == game.body().max_hp


def test_lightning_runs_through_the_water_to_the_gate_even_after_it_was_frozen():
    game = RoomHarness("sluice_gate").walk_to("stand").cast("glacier", "pool", wait=10)
    assert game.surfaces_on("pool") == {"ice"} and game.is_blocked("gate")

    game.play(surfaces.FOREIGN_FRAMES + SURVEY_FRAMES).cast("lightning_strike", "pool")
    assert not game.is_blocked("gate")
    assert game.walk_to("chest").is_solved


def test_the_dark_halls_chest_is_found_only_by_light():
    game = RoomHarness("dark_hall").walk_to("chest")
    assert (game.steps_done, game.surfaces_on("dark")) == (0, {"darkness"})

    game.walk_to("stand").cast("light_beam", "dark", wait=10)
    assert game.surfaces_on("dark") == {""}
    assert game.walk_to("chest").is_solved


def test_shadow_turns_the_stills_steam_to_smog_and_fire_then_blasts_the_wall():
    game = RoomHarness("alchemists_still").walk_to("stand").cast("fireball", "vent", wait=170)
    assert (game.steps_done, game.surfaces_on("vent")) == (0, {"steam"})

    game.cast("shadow_storm", "vent", wait=150)
    assert game.surfaces_on("vent") == {"smog"} and game.is_blocked("wall")
    assert game.cast("fireball", "vent", wait=60).walk_to("chest").is_solved


def test_earth_breaks_the_tombs_seal_and_wakes_its_dead():
    game = RoomHarness("sunken_tomb").walk_to("stand").cast("earth_stomp", "edge", wait=10)
    assert game.room.state.is_barred
    game.play_until(lambda: guards(game), 2 * FPS)
    assert set(guards(game)) <= set(game.enemies("skeleton"))
    assert win_the_fight(game).is_solved


def test_the_three_crystals_are_lit_only_by_a_beam_that_the_ice_splits():
    game = RoomHarness("prism_gallery")
    beyond = [
        (a + b) // 2 for a, b in zip(game.spot("prism"), game.spot("crystal", 1), strict=True)
    ]
    game.walk_to(tuple(beyond)).cast("light_beam", "crystal", wait=110)
    assert game.all(state.MarkMade) and game.all(state.StepFailed) and game.is_blocked("gate")

    game.walk_to("stand").cast("light_beam", "prism", wait=0)
    assert game.all(events.Reacted, reaction="prism")
    assert game.walk_to("chest").is_solved


def test_the_trial_starts_over_for_the_slow_and_opens_for_the_quick():
    game = RoomHarness("trial_of_haste").walk_to("plate").walk_to("gate", limit=30)
    game.play_until(lambda: game.all(state.StepFailed), game.room.step.limit_frames)
    assert not any(game.room.state.marks) and game.is_blocked("gate")

    game.play(FPS)
    while not game.steps_done and len(game.all(state.StepFailed)) == 1:
        left = [spatial.centre_of(game.world, tile) for _, tile in game.room.open_tiles]
        game.walk_to(game.nearest(left), within=TILE)
    assert game.walk_to("chest").is_solved


def test_the_unguarded_chest_bars_the_door_for_two_waves_and_lets_a_friend_in():
    game = RoomHarness("ambush", heroes=2).walk_to("chest")
    found = game.gold_found
    assert game.walk_to(outside_of(game.room), limit=45).room.holds(0)

    tile, inward = game.room.entrances[0]
    game.place(1, spatial.centre_of(game.world, tile - inward)).play(4)
    assert game.room.holds(1)
    assert not win_the_fight(game).is_solved and game.room.state.is_barred
    assert win_the_fight(game).is_solved and game.gold_found > found
    assert spatial.is_walkable(game.world, *spatial.centre_of(game.world, tile))


def test_the_bars_lift_when_the_last_hero_inside_falls_or_the_fight_drags_on():
    game = RoomHarness("ambush").walk_to("chest").play(FPS)
    game.room.state.clock_frames = fights.LONGEST_FRAMES - 8
    assert game.room.state.is_barred and not game.play(12).room.state.is_barred

    game = RoomHarness("ambush").walk_to("chest").play(FPS)
    assert not game.slay(0).play(SURVEY_FRAMES).room.state.is_barred
    assert game.steps_done == 1


def test_drawing_the_sword_calls_a_miniboss():
    game = RoomHarness("champions_ring").play(FPS)
    assert not guards(game)
    game.walk_to("sword").play(FPS)
    (champion,) = game.run.foes.minibosses
    assert champion.ai.body in guards(game)
    assert win_the_fight(game).is_solved and "upgrade_scroll" in game.loot


def test_the_prisoner_moves_into_town_once_the_jailers_are_beaten():
    game = RoomHarness("prison").walk_to("gate", limit=40)
    captive = game.room.state.captive
    assert captive in people.captives(game.world) and game.is_blocked("gate")

    assert win_the_fight(game).walk_to("captive").is_solved
    assert game.run.town.rescued == [captive]


def test_the_cell_holds_treasure_when_nobody_is_left_to_rescue():
    game = RoomHarness("prison")
    game.run.town.rescued = people.captives(game.world)
    win_the_fight(game.walk_to("gate", limit=40))
    found = game.gold_found
    assert game.walk_to("captive").gold_found - found == game.room.rules.steps[-1].reward.gold
