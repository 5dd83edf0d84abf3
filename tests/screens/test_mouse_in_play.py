import pygame
import pytest
from support import input_scripts
from support.couch import quick_start

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.frame import WIDTH
from riftrune.modes.versus.view.hud import NAME_FRAMES
from riftrune.sim.buttons import X
from riftrune.sim.fighter.crafting import TakeWeapon

NOWHERE = WIDTH / 2, 4
CANNON = TakeWeapon(list(built_in_catalog().weapons).index("cannon"))


def shown(couch):
    return couch.game.top.menus[0].weapon


def start_arena(couch):
    quick_start(couch.game, "arena", ["beginner"], seed=1, arena="rift_canyon")
    couch.wait_for("MatchScreen")
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))


def start_survival(couch):
    quick_start(couch.game, "survival", [], 1)
    world = couch.game.top.world
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "wave"))


@pytest.fixture(params=[start_arena, start_survival])
def fighter(request, couch):
    """With the blade in hand and the crafting panel open."""
    request.param(couch)
    fighter = couch.game.top.world.state.fighters[0]
    fighter.weapon = "blade"
    couch.play(input_scripts.hold(X, 35))
    assert fighter.is_crafting
    return fighter


def test_a_click_takes_a_weapon_and_a_second_costs_nothing(couch, fighter):
    fighter.materials = 3
    cannon = couch.menu_spot(0, CANNON)
    for _ in range(2):
        couch.click(cannon)
        couch.tick(6)
        assert (fighter.weapon, shown(couch), fighter.materials) == ("cannon", "cannon", 3)


def test_a_click_buys_a_choice_of_the_next_node_and_a_double_click_no_more(couch, fighter):
    fighter.materials = 20
    couch.click(NOWHERE)
    assert fighter.materials == 20
    couch.click_text("Long Blade")
    couch.click_text("Firebrand")
    assert (fighter.node_choices, fighter.materials) == ({"blade": ("long_blade",)}, 17)
    couch.tick(20)
    couch.click_text("Rift Cut")
    couch.click_text("Firebrand")
    assert fighter.node_choices == {"blade": ("long_blade", "firebrand")}


def test_the_prompts_of_the_panel_can_be_clicked(couch, fighter):
    tr = couch.game.services.tr
    couch.click_text(tr("hud.craft.close"))
    assert not fighter.is_crafting


def test_the_click_that_closes_the_panel_neither_dodges_nor_attacks(couch, fighter):
    couch.send(pygame.MOUSEBUTTONDOWN, pos=NOWHERE, button=pygame.BUTTON_RIGHT)
    couch.tick(2)
    couch.send(pygame.MOUSEMOTION, pos=NOWHERE)
    assert (fighter.is_crafting, fighter.action, fighter.dodge_cooldown) == (False, None, 0)
    assert not couch.game.hub.mouse.aiming
    couch.click(NOWHERE)
    assert fighter.last_attack == "light"


def test_a_hit_that_closes_the_panel_drops_a_click(couch, fighter):
    couch.game.handle(
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=couch.menu_spot(0, CANNON), button=1)
    )
    fighter.is_crafting = False
    couch.tick(8)
    assert (fighter.weapon, fighter.last_attack) == ("blade", "")


def test_a_fighter_under_the_pointer_shows_their_name(couch):
    start_arena(couch)
    couch.tick(NAME_FRAMES)
    couch.click(NOWHERE)
    before = couch.texts().count("Player 1")
    screen = couch.game.top
    body = screen.world.bodies.at[0]
    couch.send(pygame.MOUSEMOTION, pos=screen.view.to_screen(0, (body.x, body.y)))
    assert couch.texts().count("Player 1") == before + 1


def test_a_click_confines_no_mouse_while_only_pads_play(couch):
    couch.start_match(couch.plug())
    couch.click(NOWHERE)
    assert not couch.game.top.is_mouse_aiming
