"""A world's trail as plain data, and the world that it starts from."""

import traceback
from collections.abc import Sequence
from typing import Any

import msgspec

from riftrune.content.mods import Mods, catalog_with
from riftrune.match import mode_specs, snapshots
from riftrune.modes.training.rules.mode import Aids, Lab
from riftrune.modes.tutorial.rules.mode import Tutorial
from riftrune.modes.versus.rules import rounds
from riftrune.modes.versus.rules.setup import ArenaSetup
from riftrune.profile.crash_reports import Moments
from riftrune.sim.world import World


def world_at_fault(error: BaseException) -> World | None:
    """The one that the failing code was working on. Online there are up to three."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    held = (value for frame in reversed(frames) for value in frame.f_locals.values())
    return next((value for value in held if isinstance(value, World) and value.history), None)


def moments_of(world: World, people: Sequence[int]) -> Moments:
    assert world.history
    mode: Any = world.mode
    return Moments(
        stage="lab" if type(mode) is Lab else "tutorial" if type(mode) is Tutorial else "match",
        setup=msgspec.to_builtins(mode.setup),
        mods=list(msgspec.to_builtins(world.catalog.mods)),
        aids=[list(players) for players in getattr(mode, "aids", ())],
        people=list(people),
        state=snapshots.packed(world.history.start),
        inputs=world.history.inputs,
        is_mid_step=world.history.is_mid_step,
    )


def first_world(moments: Moments) -> World:
    """As it was before the first of the inputs. Raises ValueError or BadInputError."""
    catalog = catalog_with(msgspec.convert(moments.mods, Mods))
    setup: mode_specs.Setup = msgspec.convert(moments.setup, mode_specs.Setup)
    setup.check(catalog)
    players = range(len(setup.entrants))
    seats = (seat for listed in (moments.people, *moments.aids) for seat in listed)
    if any(len(frame) != len(players) for frame in moments.inputs) or not {*seats} <= {*players}:
        raise ValueError("its inputs or seats do not fit its players")
    if moments.stage == "match":
        world = mode_specs.new_world(catalog, setup)
    elif not isinstance(setup, ArenaSetup) or len(players) != 2:
        raise ValueError(f"the {moments.stage} is an arena for two")
    elif moments.stage == "tutorial":
        world = rounds.new_world(catalog, Tutorial(setup))
    else:
        world = rounds.new_world(catalog, lab := Lab(setup))
        lab.aids = Aids(*map(tuple, moments.aids))
    snapshots.unpack(world, moments.state)
    return world
