"""States from outside that random changes seldom make. tests/online/test_fuzzing.py makes those."""

import pytest
from support.duel import cast
from support.survival_harness import SurvivalHarness, tough

from riftrune.match import snapshots
from riftrune.sim import rows
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.units import ONE, TILE
from riftrune.sim.validation.world_checks import check_world


def scene():
    game = SurvivalHarness(tough(cast("mirror_clone"))).play(60)
    gone, _ = game.put("spider", 9), game.put("spider", -9)
    game.body(gone).hp = 0
    return game.play(1)


def many_doubles(game):
    game.world.state.zones *= 40


def endless_speed(game):
    game.fighter().modifiers += (Modifier(("dodge_speed",), mult=1000 * ONE),) * 3


def endless_health(game):
    game.world.state.horde_modifiers = (Modifier(("max_hp",), mult=1000 * ONE),) * 9


def on_the_rim(game):
    game.body().y = game.world.capacity.height * TILE - 1


def half_empty_row(game):
    game.body(rows.FIRST_OF_CROWD).traits = rows.UNSETTLED


def turncoat(game):
    game.body(rows.FIRST_OF_CROWD + 1).team = 1


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (many_doubles, "Zone.body"),
        (endless_speed, "the stat dodge_speed"),
        (endless_health, "the stat max_hp"),
        (on_the_rim, "bodies.y"),
        (half_empty_row, "an empty row"),
        (turncoat, "bodies.team"),
    ],
)
def test_an_impossible_state_is_refused(spoil, reason):
    sent, world = scene(), scene().world
    snapshots.unpack(world, snapshots.pack(sent.world))
    spoil(sent)
    with pytest.raises(snapshots.BadSnapshotError, match=reason):
        snapshots.unpack(world, snapshots.pack(sent.world))


@pytest.mark.parametrize("way", ["up", "down", "left", "right"])
def test_a_field_without_walls_still_holds_everyone(way):
    x, y = {"up": (0, -60), "down": (0, 60), "left": (-60, 0), "right": (60, 0)}[way]
    game = SurvivalHarness(
        tough(f"Y+{way}:1 {way}:30 A+{way}:30", at=(x, y), skills={"teleport": 1})
    )
    game.world.tiles.array["flags"] = rows.FOOTING
    game.world.restore(game.world.snapshot())
    game.swarm("spider", 20, x, y, spread=2)
    check_world(game.play(60).world)
    assert 63.9 < max(map(abs, game.at())) <= 64
