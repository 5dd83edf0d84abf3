"""What the lab says of a motion is exact: mend it by that much, and the grammar agrees."""

import random

import pytest
from support.masher import mashed_match
from support.sloppy import sloppy_input

from riftrune.content.loader import built_in_catalog
from riftrune.engine.inputs import bits_of
from riftrune.match.scenario_parts import parse_script
from riftrune.modes.training.rules.coach import Coach
from riftrune.modes.training.rules.meter import Meter
from riftrune.modes.training.rules.mode import new_lab
from riftrune.sim import buttons, events
from riftrune.sim.motions.explanations import Finding
from riftrune.sim.units import TILE
from riftrune.sim.world import step

FIREBALL = "R:12 R+down:3 R+right+B:3"


def watch(held, options=0, world=None):
    """The coach's findings, and the casts."""
    world = world or new_lab(built_in_catalog(), "crucible", ["blade"] * 2, 8 * TILE)
    if isinstance(held, str):
        held = [bits for bits, frames in parse_script(f"{held} none:16") for _ in range(frames)]
    coach, casts = Coach(0), []
    for bits in held:
        coach.before(world)
        casts += [e for e in step(world, [bits | options, 0]) if isinstance(e, events.Cast)]
        coach.after(world, bits | options)
    return coach.findings, casts


def spells_cast(script, options=0):
    return [cast.spell for cast in watch(script, options)[1]]


@pytest.mark.parametrize(
    ("kind", "spell", "script", "frames", "options"),
    [
        ("slow", "fireball", "R:12 R+down:4 R:{} R+right+B:5", 23, 0),
        ("slow", "fireball", "R:12 R+down:4 R:{} R+right+B:5", 21, buttons.MIRROR_MOTIONS),
        ("slow", "plasma_bolt", "L:12 L+right:4 L:{} L+up:4 L+B:5", 27, 0),
        ("slow", "meteor", "L+R:12 L+R+left:4 L+R+down:4 L+R:{} L+R+right+B:5", 33, 0),
        ("slow", "lightning_strike", "R:12 R+right:4 R:{} R+down:6 R+right+B:5", 18, 0),
        ("late", "fireball", "R:12 R+down:4 R+right:4 R:{} R+B:5", 10, 0),
        ("late", "fireball", "R:12 R+right:4 R:{} R+B:5", 15, buttons.COMBO_ASSIST),
        ("early", "fireball", "R:12 R+down:4 R+down+B:{} R+right:5", 6, 0),
        ("cooldown", "fireball", FIREBALL + " R:{} " + FIREBALL, 10, 0),
    ],
)
def test_a_failed_motion_is_named_with_its_frames(kind, spell, script, frames, options):
    found = watch(script.format(frames), options)[0][-1]
    assert (found.kind, found.spell) == (kind, spell)
    sign = 1 if kind == "cooldown" else -1
    mended, almost = (script.format(frames + sign * (found.frames - less)) for less in (0, 1))
    assert spells_cast(mended, options).count(spell) == 1 + (kind == "cooldown")
    assert spells_cast(almost, options).count(spell) == 0 + (kind == "cooldown")


@pytest.mark.parametrize("kind", ["let_go", "shoulder_late"])
def test_a_shoulder_that_misses_the_motion_is_named_with_its_frames(kind):
    motion = [0] * 12 + [buttons.DOWN] * 4 + [0] * 2 + [buttons.RIGHT] * 4 + [buttons.B] + [0] * 20

    def attempt(longer):
        held = range(20 + longer) if kind == "let_go" else range(18 - longer, 40)
        return watch([bits | buttons.R * (frame in held) for frame, bits in enumerate(motion)])

    assert attempt(0) == ([Finding(kind, "fireball", 3)], [])
    assert [len(attempt(longer)[1]) for longer in (2, 3)] == [0, 1]


def test_the_distance_from_perfect_is_exact_both_ways():
    script = "R:12 R+down:4 R+right:{} R+B:5"
    assert watch(script.format(7))[0] == [Finding("imperfect", "fireball", 3)]
    assert watch(script.format(4))[0] == [Finding("perfect", "fireball", 0)]
    assert watch(script.format(2))[0] == [Finding("perfect", "fireball", 2)]
    assert [watch(script.format(frames))[1][0].perfect for frames in (4, 5)] == [True, False]


@pytest.mark.parametrize(
    ("script", "kinds"),
    [
        (
            "R+right:30 R+down:4 R+right+B:5",
            [("perfect", "fireball"), ("walk", "lightning_strike")],
        ),
        ("down:9 R+down:4 R+right+B:12", [("held", "fireball")]),
        ("R:12 R+right:4 R+down:4 R+left:4 R+up:4 R+left+B:5", [("unknown", "")]),
        ("R:12 R+down:4 R+left:4 R+down:4 R+up+B:5", [("mode", "steam_cloud")]),
        ("RT:1 " + FIREBALL.replace("R:12", "R:6"), [("busy", "fireball")]),
        ("right:20 B:3", []),
    ],
)
def test_other_faults_are_named(script, kinds):
    assert [(found.kind, found.spell) for found in watch(script)[0]] == kinds


def test_an_empty_pool_says_when_it_is_full_again():
    world = new_lab(built_in_catalog(), "crucible", ["blade"] * 2)
    fighter = world.state.fighters[0]
    fighter.magic, fighter.magic_locked = 0, True
    (found,), _ = watch(
        [buttons.R | bits for bits in (0,) * 12 + (buttons.DOWN, buttons.RIGHT | buttons.B)]
        + [0] * 6,
        world=world,
    )
    assert found.kind == "magic"
    for _ in range(found.frames):
        assert fighter.magic_locked
        step(world, [0, 0])
    assert not fighter.magic_locked


def test_sloppy_hands_hear_what_the_game_really_cast():
    catalog, rng = built_in_catalog(), random.Random(5)
    world = new_lab(catalog, "crucible", ["blade"] * 2)
    start = world.snapshot()
    for spell in [*catalog.spells.values()] * 8:
        world.restore(start)
        findings, casts = watch(sloppy_input(rng, spell, rng.random() < 0.5), world=world)
        if casts and findings[0].kind != "interrupted":
            told = findings[0].spell, findings[0].kind == "perfect"
            assert told == (casts[0].spell, casts[0].perfect)


@pytest.mark.parametrize("seed", [1, 2])
def test_under_mashing_every_verdict_is_explained_and_no_checksum_changes(seed):
    watched, alone = mashed_match("crucible", seed), mashed_match("crucible", seed)
    world, coaches, meter, verdicts = watched.world, [Coach(p) for p in range(4)], Meter(0), 0
    for _ in range(1500):
        inputs = watched.poll()
        for coach in coaches:
            coach.findings = []
            coach.before(world)
        happened = step(world, inputs)
        for coach in coaches:
            coach.after(world, bits_of(inputs[coach.player]))
        meter.after(world)
        for event in happened:
            if isinstance(event, events.Cast | events.Fizzle):
                found, verdicts = coaches[event.player].findings, verdicts + 1
                assert found, event
                if isinstance(event, events.Cast) and found[0].spell == event.spell:
                    assert (found[0].kind == "perfect") == event.perfect
        alone.tick()
    assert verdicts > 30
    assert world.checksum() == alone.world.checksum()
