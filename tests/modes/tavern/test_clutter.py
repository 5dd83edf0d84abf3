"""What keeps a full picture readable."""

import numpy as np
import pytest
from support.tavern_view_harness import TavernViewHarness

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE
from riftrune.engine.render.frame import HEIGHT, WIDTH
from riftrune.modes.tavern.rules.assaults.state import RaidEnded
from riftrune.modes.tavern.rules.heroes import loot
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.offers.choosing import Choose, OfferCursor
from riftrune.modes.tavern.view import creature_markers
from riftrune.modes.tavern.view.assaults.messages import banner_text
from riftrune.modes.tavern.view.clutter import FloorClutter
from riftrune.modes.tavern.view.cues import floating_text
from riftrune.modes.tavern.view.offers import panel
from riftrune.presentation.effects.cues import emitter_at
from riftrune.sim.crowd import ai_states
from riftrune.sim.units import ONE


def test_one_of_four_people_sees_their_hero_beside_an_offer_and_can_click_each_card():
    game = TavernViewHarness({"input": "none:2 X:2"}, *({"dungeon": n} for n in (1, 2, 3)))
    loot.reward(game.world, [0])
    game.run(12)
    game.frame()
    scene = game.view.mode.hud.players.scene(game.world)
    rect, offer = panel.place_of(scene, 0), game.state.party.heroes[0].menu.offer
    assert rect.width * rect.height < 0.4 * WIDTH * HEIGHT / 4
    assert scene.layout.seats[0].card.height < HEIGHT / 4
    row = ((x, rect.bottom - 15) for x in range(int(rect.left), int(rect.right), 6))
    found = {panel.command_at(scene, 0, offer, at) for at in row}
    assert found >= {OfferCursor(number) for number in range(len(offer.items))}
    assert isinstance(panel.command_at(scene, 0, offer, rect.centre), Choose)


def test_damage_numbers_are_summed_and_shown_only_for_the_people_at_the_screen():
    game = TavernViewHarness({}, {}, people=1)
    game.run(1)
    game.frame()
    hero, portal = game.world.bodies.at[0], game.state.portals[0].body

    def strike(player):
        hit = Struck(player, portal, 7 * ONE, "physical", False, False, (hero.x, hero.y))
        game.view.observe(game.world, [hit] * 3)
        drawings = (one.drawing for one in game.view.mode.stage.vfx.highlights.playing)
        return [one.args[0] for one in drawings if getattr(one, "func", None) is floating_text]

    assert (strike(1), strike(0)) == ([], ["21"])


@pytest.mark.parametrize("is_beaten", [True, False])
def test_the_end_of_a_raid_tells_a_hero_below_what_it_has_cost(is_beaten):
    game = TavernViewHarness({"dungeon": 1})
    tavern = game.world.bodies.at[game.state.tavern]
    tavern.hp = tavern.max_hp // 2
    scene = game.view.mode.hud.players.scene(game.world)
    assert "Tavern −31%, now 50%" in banner_text(scene, RaidEnded(is_beaten, 31))


def test_a_health_bar_shows_the_same_share_at_any_level():
    game = TavernViewHarness({"dungeon": 1})
    row = int(ai_states.creatures_on(game.world, 1)[-1])

    def bar(full):
        body, canvas = game.world.bodies.at[row], Canvas()
        body.hp, body.max_hp = full // 2, full
        creature_markers.paint(canvas, game.world, np.array([row]), 0, 1)
        return bytes(canvas.data)

    assert bar(100 * ONE) == bar(10**12 * ONE) != b""


def test_only_the_floor_with_many_effects_is_dimmed_and_has_its_heroes_marked():
    game = TavernViewHarness({}, {"dungeon": 1})
    clutter, vfx, hero = FloorClutter(), game.view.mode.stage.vfx, game.world.bodies.at[0]
    for _ in range(30):
        vfx.play("shockwave", emitter_at(vfx, (hero.x, hero.y), WHITE, 0), 100)
    for _ in range(30):
        clutter.observe(game.world, vfx)
    land, dungeon = clutter.of[:2]
    assert land.opacity < 0.6 and (land.marking, dungeon.marking, dungeon.opacity) == (1, 0, 1)
