"""The signs and sounds of the special rooms."""

import pytest
from support.arena_view_harness import check_text
from support.survival_harness import CATALOG
from support.tavern_view_harness import TavernViewHarness

from riftrune.modes.tavern.rules.special_rooms.places import room_named
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.modes.tavern.view.special_rooms.furniture import HINT_FRAMES
from riftrune.presentation.sound.library import sounds_of
from riftrune.sim.combat import health


def shown(name, heroes=1, **options):
    show = TavernViewHarness(*[{"dungeon": 1}] * heroes, rules={"rooms": [name]}, **options)
    room = room_named(show.world, 1, name)
    health.place(show.world, show.world.bodies.at[0], room.threshold)
    show.view.cut()
    show.run(2)
    return show, room


@pytest.mark.slow
def test_the_sign_gives_a_riddle_at_first_and_after_a_while_the_spell():
    show, room = shown("sluice_gate")
    assert any("lightning" in text for text in show.texts())
    assert "Lightning Strike" not in show.texts()

    room.state.waited_frames = HINT_FRAMES
    assert "Lightning Strike" in show.texts()


@pytest.mark.slow
def test_the_longest_sign_fits_at_every_text_size():
    show, room = shown("sunken_tomb", language="fr")
    room.state.waited_frames = HINT_FRAMES
    check_text(show, sizes=(80, 150), sides=("both",))
    assert "TOMBE ENFOUIE" in show.texts()


def test_no_two_rooms_greet_a_hero_with_the_same_sound():
    sounds = sounds_of(CATALOG)
    names = [sounds.own(f"special.{name}", "enter") for name in CATALOG[SPECIALS]]
    assert len({sounds.sound_set.sounds[name].clip for name in names}) == len(names)
