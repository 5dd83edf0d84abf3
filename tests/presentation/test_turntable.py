"""The turntable shows each weapon and spell at work."""

import numpy as np
import pytest
from support.staging import pixels

from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.render.frame import Rect
from riftrune.presentation.style import plain_style
from riftrune.screens.viewer.exhibits import Exhibit, address_for, all_addresses, entry_addresses
from riftrune.screens.viewer.turntable import Turntable
from riftrune.sim import events

CATALOG = built_in_catalog()


def turntable(figure, **options):
    return Turntable(CATALOG, plain_style(1), address_for(CATALOG, figure), **options)


def one_loop(table):
    happened = []
    for tick in range(table.loop_ticks):
        table.tick()
        happened += table.world.events
        if tick % 7 == 0:
            assert np.isfinite(table.frame(0.5).panes[0].world.rows()).all()
    return happened


def of_kind(happened, kind):
    return [event for event in happened if isinstance(event, kind)]


def test_the_figures_are_the_weapons_the_spells_and_the_beasts():
    names = [address.partition(".")[2] for address in entry_addresses(CATALOG)]
    first = [*CATALOG.weapons, *CATALOG.spells, *CATALOG.creature_number]
    assert names[: len(first)] == first


def test_an_id_that_several_sections_have_takes_its_section():
    assert address_for(CATALOG, "Fireball") == "spell.fireball"
    assert address_for(CATALOG, "skill.fireball") == "skill.fireball"
    assert address_for(CATALOG, "fireball", ["skill.fireball"]) == "skill.fireball"


@pytest.mark.slow
def test_everything_can_be_shown():
    for address in all_addresses(CATALOG):
        exhibit = Exhibit(CATALOG, plain_style(2), address)
        is_new_here = address.startswith(("ability.", "attack.", "status."))
        for tick in range(exhibit.demo.loop_ticks if is_new_here else 1):
            exhibit.demo.tick()
            if tick % 50 == 0:
                assert np.isfinite(exhibit.frame().panes[0].world.rows()).all(), address


def test_a_skill_shows_its_ability_at_work():
    happened = one_loop(turntable("skill.boomerang"))
    assert {hit.move for hit in of_kind(happened, events.Hit)} == {"boomerang"}


@pytest.mark.parametrize("spell", CATALOG.spells)
def test_a_spell_is_cast_once_in_each_loop_and_an_attack_hits(spell):
    table = turntable(spell)
    for _ in range(2):
        happened = one_loop(table)
        assert [cast.spell for cast in of_kind(happened, events.Cast)] == [spell]
        if CATALOG.spells[spell].bot_tactic == "attack":
            assert [hit.move for hit in of_kind(happened, events.Hit)] == [spell]


@pytest.mark.parametrize("weapon", CATALOG.weapons)
def test_a_weapon_steps_through_its_nodes_and_lands_each_attack(weapon):
    happened = one_loop(turntable(weapon))
    moves = [hit.move for hit in of_kind(happened, events.Hit) if hit.player == 0]
    landed = {move.split(".")[1] for move in moves if "." in move}
    landed |= {"special" for _ in of_kind(happened, events.Blocked)}
    assert landed == {"light", "heavy", "special"}
    assert [crafted.node for crafted in of_kind(happened, events.Crafted)] == [1, 2, 3]


def test_a_still_figure_neither_turns_nor_attacks():
    table = turntable("fireball", still=True)
    figure = table.world.bodies.at[0]
    facing = figure.face_x, figure.face_y
    assert one_loop(table) == []
    assert (figure.face_x, figure.face_y) == facing


def test_it_keeps_within_its_rectangle():
    picture = pixels(turntable("blade", rect=Rect(640, 0, 640, 720)).frame())
    assert picture[:, :160].max() < 30
    assert picture[60:120, 220:260].max() > 240


def test_an_unknown_figure_is_refused_with_a_suggestion():
    with pytest.raises(BadInputError, match="fireball"):
        turntable("firebal")
