"""Puts a match's last seconds into a crash report, and rebuilds the world from them."""

import traceback
from collections.abc import Sequence
from typing import Final

import msgspec

from riftrune.content.mods import Mods, catalog_with
from riftrune.engine.inputs import bits_of, commands_in
from riftrune.match import snapshots
from riftrune.match.mode_specs import PRACTICE_SPECS, new_world, setup_union
from riftrune.match.setup import Setup, setup_of
from riftrune.profile.crash_reports import MatchHistory
from riftrune.sim.world import World

MATCH_STAGE: Final = "match"  # any other stage is that of a `PracticeSpec`


def world_at_fault(error: BaseException) -> World | None:
    """The world that the failing code was working on. Online there are up to three."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    held = (value for frame in reversed(frames) for value in frame.f_locals.values())
    return next((value for value in held if isinstance(value, World) and value.history), None)


def history_of(world: World, people: Sequence[int]) -> MatchHistory:
    assert world.history
    frames = world.history.inputs
    rules_type = type(world.mode)
    practice = next((one for one in PRACTICE_SPECS.values() if one.rules_type is rules_type), None)
    return MatchHistory(
        stage=practice.stage if practice else MATCH_STAGE,
        setup=msgspec.to_builtins(setup_of(world)),
        mods=list(msgspec.to_builtins(world.catalog.mods)),
        aids=[list(players) for players in practice.aids_of(world)] if practice else [],
        people=list(people),
        state=snapshots.packed(world.history.start),
        inputs=[tuple(map(bits_of, frame)) for frame in frames],
        commands={at: own for at, frame in enumerate(frames) if (own := commands_in(frame))},
        is_mid_step=world.history.is_mid_step,
    )


def first_world(history: MatchHistory) -> World:
    """As it was before the first of the inputs. Raises ValueError or BadInputError."""
    catalog = catalog_with(msgspec.convert(history.mods, Mods))
    setup: Setup = msgspec.convert(history.setup, setup_union())
    setup.check(catalog)
    players = range(len(setup.entrants))
    seats = (seat for listed in (history.people, *history.aids) for seat in listed)
    if any(len(frame) != len(players) for frame in history.frames()) or not {*seats} <= {*players}:
        raise ValueError("its inputs or seats do not fit its players")
    practice = next((one for one in PRACTICE_SPECS.values() if one.stage == history.stage), None)
    if history.stage == MATCH_STAGE:
        world = new_world(catalog, setup)
    elif practice is None:
        raise ValueError(f"unknown stage {history.stage!r}")
    elif not isinstance(setup, practice.setup_type) or len(players) != 2:
        raise ValueError(f"the {history.stage} is an arena for two")
    else:
        world = practice.empty_world(catalog, setup, history.aids)
    snapshots.unpack(world, history.state)
    return world
