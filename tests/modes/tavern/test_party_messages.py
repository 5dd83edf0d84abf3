"""What the screen tells a person whose companions are bots, or are elsewhere."""

import pytest
from support.tavern_view_harness import TavernViewHarness

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import raids
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.view import rift_messages
from riftrune.modes.tavern.view.assaults import panel
from riftrune.modes.tavern.view.offers import looks
from riftrune.sim.combat import health
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import TILE


def raided(**person):
    game = TavernViewHarness(person, {"bot": "normal"}, people=1)
    game.run(2)
    raids.announce(game.world, game.state, game.state.portals[1])
    return game


def test_a_person_below_is_told_how_to_send_a_bot_to_a_raid():
    below, home = raided(dungeon=1), raided()
    assert next(rift_messages.urgent_topics(below.world, 0)) == "send_bot"
    assert next(rift_messages.urgent_topics(home.world, 0)) == "raid"


def test_the_question_about_a_raid_speaks_of_no_floor_at_the_tavern():
    game = raided()
    scene, offer = (
        game.view.mode.hud.players.scene(game.world),
        game.state.party.heroes[0].offers[0],
    )
    assert looks.subtitle_of(scene, 0, offer) == "They stay here, even if you go below."


def test_a_lone_fall_below_tells_of_lost_gold_and_not_of_everybodys_death():
    game = TavernViewHarness({"dungeon": 1}, {}, people=1)
    game.run(200)  # until the first banners have gone
    gold.earn(game.world, 0, 40)
    body = game.world.bodies.at[0]
    body.hp, body.traits = 0, body.traits & ~ALIVE
    game.run(20)
    assert any("has lost gold" in text for text in game.texts())
    assert "NOBODY IS LEFT THERE" in game.texts()


def test_a_hero_who_is_down_at_the_victory_calls_for_no_help():
    game = TavernViewHarness({}, {}, rules={"campaign": True})
    body = game.world.bodies.at[0]
    body.hp, body.traits = 0, body.traits & ~ALIVE
    game.run(2)
    assert any("HELP" in text for text in game.texts())
    game.state.phase = "won"
    assert not any("HELP" in text for text in game.texts())


@pytest.mark.parametrize("tiles", [9, 18])
def test_the_upper_of_two_people_stands_clear_of_the_raid_panel(tiles):
    game = TavernViewHarness({}, {})
    x, y = game.world.state.floors[floors.LAND].centre
    for player, way in enumerate((-1, 1)):
        health.place(game.world, game.world.bodies.at[player], (x, y + way * tiles * TILE))
    game.view.cut()
    layout, head_px = game.view.mode.hud.players.layout, 60
    assert game.on_screen(0)[1] - head_px > layout.clear.top + panel.room_of(layout.scale)
