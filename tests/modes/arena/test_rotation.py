"""The rotation of arenas, and what bots and the balance tool make of the arenas."""

import pytest
from msgspec.structs import replace
from support.duel import Duel

from riftrune.content.layout_rules import load_violations
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import arena_survey
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import view_spec
from riftrune.sim import events
from riftrune.sim.definitions.tiles import Cell
from riftrune.sim.validation.world_checks import check_world

CATALOG = built_in_catalog()


def order_of(seed):
    setup = ArenaSetup(entrants=(), rotation=tuple(CATALOG.arenas), seed=seed)
    return [setup.arena_in(number + 1) for number in range(len(CATALOG.arenas))]


def test_no_arena_comes_twice_before_all_have_come_and_the_seed_sets_their_order():
    assert sorted(order_of(1)) == sorted(CATALOG.arenas) and order_of(1)[0] == "crucible"
    assert order_of(1) == order_of(1) != order_of(2)


def test_an_arena_suits_only_the_numbers_of_players_that_it_names():
    assert "rift_canyon" in CATALOG.arenas_for(2) and "rift_canyon" not in CATALOG.arenas_for(4)


def test_a_rotation_with_an_unknown_arena_is_refused():
    with pytest.raises(ValueError, match="unknown arena 'moon'"):
        ArenaSetup(entrants=(Entrant(),), rotation=("moon",)).check(CATALOG)


def test_the_next_round_has_another_floor_its_spawns_and_its_name():
    loser = {"at": (2, 0), "input": "left:40"}
    duel = Duel(loser, {"input": ""}, arena="void_ring", rotation=["aqueduct"], ticks=1)
    world, before = duel.world, duel.world.snapshot()
    view = view_spec("arena").new_view(world, plain_style(2), True)
    while duel.match.round == 1:
        duel.until(world.state.tick + 1)
    check_world(world)
    floor, layout = world.state.floors[0], CATALOG.arenas["aqueduct"]
    assert (duel.body().x, duel.body().y) == floor.from_centre(layout.spawns[0])
    arena_of(world).state.phase, duel.match.phase_frames = "countdown", 30
    assert any("Aqueduct" in box.text for box in view.frame(world).overlay.text_boxes)
    assert view.cameras.arrangement.room == floor
    world.restore(before)
    check_world(world)
    assert world.state.floors[0].layout == "void_ring" and not world.state.device_frames


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (Cell(char="a", device="teleporter", link=7), "needs a second teleporter with link 7"),
        (Cell(char="a", device="platform", ground="stone"), "needs the ground platform"),
        (Cell(char="a", surface="water", ground="void"), "needs ground to stand on"),
    ],
)
def test_a_device_that_cannot_work_is_refused(cell, cause):
    usual = CATALOG.arenas["crucible"]
    layout = replace(usual, grid=usual.grid.replace(".", "a", 1), legend=(cell,))
    (violation,) = load_violations(CATALOG, layout)
    assert cause in violation.cause and violation.tiles == ((0, 0),)


def test_a_bot_takes_teleporters_to_a_foe_that_it_cannot_walk_to():
    bot = {"bot": "expert", "never": ["cast"]}
    duel = Duel(bot, {"input": ""}, arena="waygates", ticks=600)
    assert duel.all(events.DeviceActed, body=0) and duel.hits()


def test_a_bot_leaves_a_tile_before_it_fades():
    bot = {"bot": "normal", "never": ["cast", "swing"], "at": (12.5, 0.5)}
    duel = Duel(bot, {"input": "", "at": (13.5, 2.5)}, arena="mirage", ticks=300)
    assert duel.all(events.DeviceActed, moment="start") and not duel.all(events.WentOverEdge)


def test_only_spawns_that_a_symmetry_swaps_are_compared():
    def equal(arena):
        return arena_survey.equal_spawns(CATALOG, CATALOG.arenas[arena])

    assert equal("caldera") == [[0, 1, 2, 3]] and equal("rift_canyon") == [[0, 1], [2, 3]]
    assert equal("collapsed_foundry") == []


def test_the_test_of_spawns_gives_the_tabled_chi_squared_values():
    assert arena_survey.spawn_p_value([10, 10, 10, 10], [[0, 1, 2, 3]]) == 1
    assert arena_survey.spawn_p_value([19, 7, 7, 7], [[0, 1, 2, 3]]) == 0.0129  # 10.8, 3 degrees
    assert arena_survey.spawn_p_value([15, 5, 2, 2], [[0, 1], [2, 3]]) == 0.0821  # 5, 2 degrees


@pytest.mark.slow
def test_the_survey_gives_each_target_with_a_verdict():
    result = arena_survey.run_survey(2, 1, lambda *_: None, 1, None, (), ["glacier", "mirage"])
    rows = {row["id"]: row for row in result["targets"]}
    assert rows["stalls"]["met"] and {"spawns", "distinct", "falls"} <= rows.keys()
    pooled = result["with_legend"]
    assert rows["reaction_kinds"]["value"] == sum(map(bool, pooled["reaction_kinds"].values())) > 0
    assert set(CATALOG.weapons) <= rows.keys()
    shares = [one["rate"] for one in pooled["spell_damage"].values()]
    assert sum(shares) == pytest.approx(1, abs=0.01)
    assert [row["value"] for row in rows.values() if row["group"] == "spell_damage"] == [
        max(shares)
    ]
    assert result["nearest_pair"]["arenas"] == ["glacier", "mirage"]
    assert arena_survey.tables(result)[-1].row_count == len(rows)
