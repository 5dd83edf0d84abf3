"""A menu that is open in a saved run is open when the run goes on."""

import pytest
from support.menus import BROWSING, session_in

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.sim import buttons
from riftrune.sim.world import step


def saved(mode, script):
    session, _ = session_in(mode, script)
    for _ in range(80):
        session.tick()
    return session.world, MODE_SPECS[mode].saves.serialize(session.world)


def loaded(mode, data):
    return MODE_SPECS[mode].saves.load(built_in_catalog(), data)[0]


@pytest.mark.parametrize("mode", ["survival", "tavern"])
def test_it_can_be_worked_on(mode):
    before, data = saved(mode, BROWSING[mode])
    world, menus = loaded(mode, data), MODE_SPECS[mode].new_menu_input(0)
    assert menus.is_open(world) and world.checksum() == before.checksum()
    step(world, [menus.read(world, buttons.A), 0])
    assert not menus.is_open(world)


@pytest.mark.parametrize(("mode", "script"), [("survival", "none:30 B:1 X:99"), ("tavern", "X:99")])
def test_the_button_that_opened_it_and_is_still_held_does_not_close_it(mode, script):
    world, menus = loaded(mode, saved(mode, script)[1]), MODE_SPECS[mode].new_menu_input(0)
    assert menus.is_open(world) and menus.read(world, buttons.X) == buttons.X


def test_the_first_release_stored_the_crafting_panel_as_the_weapon_under_its_cursor():
    before, data = saved("survival", "none:30 B:1 X:35")
    for fighter in data["state"]["fighters"]:
        fighter["panel"] = "cannon" * fighter.pop("is_crafting")
    data["run"]["survivors"][0] |= {"cursor": 2, "bits": 0, "taps": {"bits": 0, "tapped": []}}
    world = loaded("survival", data)
    assert world.state.fighters[0].is_crafting and world.checksum() == before.checksum()
