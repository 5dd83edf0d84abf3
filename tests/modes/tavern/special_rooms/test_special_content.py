"""A mod's special rooms, and saved runs whose special rooms have changed."""

import copy

import pytest
from msgspec.structs import replace
from support.elements import modded
from support.special_rooms import RoomHarness
from support.survival_harness import CATALOG

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.schema import Place
from riftrune.modes.tavern.rules.dungeons.sections import ROOMS
from riftrune.modes.tavern.rules.saving import SCHEMA
from riftrune.modes.tavern.rules.special_rooms import solvability
from riftrune.modes.tavern.rules.special_rooms.sections import SPECIALS
from riftrune.sim import spatial
from riftrune.sim.world import step


def refusal(name, redraw=("", ""), number=0, **changes):
    """For a mod's copy of a built-in room, with one step and a part of the grid changed."""
    catalog, room, special = copy.copy(CATALOG), CATALOG[ROOMS][name], CATALOG[SPECIALS][name]
    steps = [replace(one, **changes) if n == number else one for n, one in enumerate(special.steps)]
    drawn = replace(room, id="copy", grid=room.grid.replace(*redraw))
    catalog.entries = CATALOG.entries | {"room": {"copy": drawn}}
    with pytest.raises(BadInputError) as refused:
        solvability.check(catalog, replace(special, id="copy", steps=tuple(steps)), Place("a.toml"))
    return str(refused.value)


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("vault", {"marker": "chets"}, "unknown marker 'chets'; did you mean 'chest'?"),
        ("sluice_gate", {"opens": ()}, "steps[1]: cannot be solved: row 2, column 6 cannot be"),
        ("sluice_gate", {"surfaces": {}}, "conduct needs water at row 7, column 6"),
        ("sluice_gate", {"redraw": ("#w.......w#", "#........w#")}, "does not spread from"),
        ("sluice_gate", {"reaction": "shatter"}, "shatter changes no surface"),
        ("frozen_crossing", {"opens": ()}, "has no way back"),
        ("frozen_crossing", {"bridge": "thin_bridge"}, "no element lays thin_bridge"),
        ("frozen_crossing", {"aim": "span"}, "cannot be reached over the bridge"),
        ("frozen_crossing", {"surfaces": {"span": "water"}}, "water cannot lie on row 4"),
        ("spiders_larder", {"redraw": ("#w.....w#\n+", "#w.###.w#\n+")}, "stops a spell"),
        ("prism_gallery", {"surfaces": {}}, "a cast at each tile takes 5000 ms"),
        ("prism_gallery", {"redraw": (".y.y.y.", "y..y..y")}, "light does not get to row 5"),
        ("trial_of_haste", {"limit_frames": 60}, "ms at least, more than `seconds`"),
        ("prison", {"marker": "captive"}, "the enemies at row 2, column 5 cannot be reached"),
        ("prison", {"pays_at": "captive", "opens": ()}, "its reward would lie out of reach"),
    ],
)
def test_a_room_that_cannot_be_solved_is_refused_with_the_reason(name, changes, reason):
    assert reason in refusal(name, **changes)


def test_the_refusal_names_the_mods_file_and_step(tmp_path):
    text = 'special.sluice_gate.steps = [{ type = "reach", marker = "chest" }]'
    with pytest.raises(BadInputError, match=r"mod.toml: special.sluice_gate.steps\[0\]: cannot be"):
        modded(tmp_path, text)


def test_a_run_that_is_saved_behind_bars_goes_on_alike():
    game = RoomHarness("ambush").walk_to("chest")
    resumed, gone = SCHEMA.load(CATALOG, SCHEMA.serialize(game.world))
    for _ in range(80):
        step(game.world, [0])
        step(resumed, [0])
    assert game.room.state.has_spawned
    assert (gone, resumed.checksum()) == ([], game.world.checksum())


def test_a_saved_room_whose_rules_are_gone_is_left_open():
    game = RoomHarness("sluice_gate")
    gate = game.spot("gate")
    game.room.state.id = "cellar"
    world, gone = SCHEMA.load(CATALOG, SCHEMA.serialize(game.world) | {"content": "other"})
    assert gone == ["special.cellar"]
    assert spatial.is_walkable(world, *gate)


def test_a_room_whose_state_cannot_be_is_refused():
    game = RoomHarness("trial_of_haste")
    state = game.room.state
    for field, value in (("room", 99), ("marks", [0]), ("done_ticks", [1] * 9), ("id", "cellar")):
        before = getattr(state, field)
        setattr(state, field, value)
        with pytest.raises(ValueError, match="special room"):
            game.world.mode.check(game.world)
        setattr(state, field, before)
