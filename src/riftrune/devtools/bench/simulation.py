"""The `arena`, `rollback` and `tavern` cases: the simulation's time while four bots fight."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import count as count_up
from itertools import islice
from statistics import mean, median
from time import perf_counter
from types import SimpleNamespace
from typing import Any, Final, NamedTuple

from msgspec import Struct, structs

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.bench.timing import milliseconds, summary
from riftrune.engine.inputs import Input
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import ROLLBACK_FRAMES, Session
from riftrune.match.setup import MAX_PLAYERS
from riftrune.modes.arena.rules.mode import arena_of, new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.mode import new_run, tavern_of
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.versus.bots.bot import Bot
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim.events import Hit
from riftrune.sim.kernels.warm_up import warm_up
from riftrune.sim.rows import ALIVE, Table
from riftrune.sim.units import FPS
from riftrune.sim.world import Snapshot, World, step

ARENA_SAMPLES: Final = 10_000
ROLLBACK_SAMPLES: Final = 300
LONGEST_FIGHT_FRAMES: Final = 15 * FPS
TAVERN_SAMPLES: Final = 6000
LONGEST_RUN_FRAMES: Final = 25 * FPS


class _Step(NamedTuple):
    before: Snapshot
    inputs: list[Input]


def bench_arena(count: int | None) -> dict[str, float]:
    """One tick with the bots' thinking, beside the length of a frame."""
    samples = list(islice(_time_ticks(), count or ARENA_SAMPLES))
    return summary(samples, 1000 / FPS) | {"mean_ms": milliseconds(mean(samples))}


def bench_rollback(count: int | None) -> dict[str, float]:
    """A restore and 8 ticks with their snapshots, beside the same with `deepcopy` snapshots."""
    samples, baselines = [], []
    for world, frames in islice(_recent_frames(), count or ROLLBACK_SAMPLES):
        samples.append(_time_rollback(world, frames))
        baselines.append(_time_copying_rollback(world, frames))
    return summary(samples, milliseconds(median(baselines)))


def fights() -> Iterator[Session]:
    """Matches at their first hit: the walk from the spawns is not timed."""
    warm_up()
    catalog = built_in_catalog()
    arenas, weapons = list(catalog.plain_arenas), list(catalog.weapons)
    for seed in count_up():
        entrants = tuple(
            Entrant(weapon=weapons[(seed + seat) % len(weapons)]) for seat in range(MAX_PLAYERS)
        )
        arena = arenas[seed % len(arenas)]
        setup = ArenaSetup(entrants=entrants, arena=arena, seed=seed, skip_countdown=True)
        bots = [Bot(seat, "master", seed) for seat in range(MAX_PLAYERS)]
        session = Session(new_match(catalog, setup), bots)
        while is_full_fight(session.world):
            if any(isinstance(e, Hit) and e.target < MAX_PLAYERS for e in session.tick()):
                yield session
                break


def is_full_fight(world: World) -> bool:
    """A fight counts until its first death: fewer fighters would flatter the figures."""
    match = arena_of(world).state
    all_alive = all(world.bodies.at[seat].traits & ALIVE for seat in range(MAX_PLAYERS))
    return all_alive and match.phase == "combat" and match.phase_frames < LONGEST_FIGHT_FRAMES


def _time_ticks() -> Iterator[float]:
    for session in fights():
        while is_full_fight(session.world):
            start = perf_counter()
            session.tick()
            yield perf_counter() - start


def _recent_frames() -> Iterator[tuple[World, list[_Step]]]:
    for session in fights():
        world = session.world
        while is_full_fight(world):
            frames = []
            for _ in range(ROLLBACK_FRAMES):
                frames.append(_Step(world.snapshot(), session.poll()))
                step(world, frames[-1].inputs)
            yield world, frames


def _time_rollback(world: World, frames: list[_Step]) -> float:
    kept = []
    start = perf_counter()
    world.restore(frames[0].before)
    for frame in frames:
        step(world, frame.inputs)
        kept.append(world.snapshot())
    return perf_counter() - start


def _time_copying_rollback(world: World, frames: list[_Step]) -> float:
    """The same ticks, and a `deepcopy` for the restore and each snapshot.

    What is copied is what a careful author would keep: objects for the live bodies, shots and
    statuses only, and the floor as a flat list of kinds with a dict of the tiles that are timed
    or damaged, which needs no more than a shallow copy.
    """
    world.restore(frames[0].before)
    objects, kinds, busy_tiles = _as_plain_objects(world)
    kept = []
    start = perf_counter()
    kept.append((deepcopy(objects), kinds.copy(), busy_tiles.copy()))
    for frame in frames:
        step(world, frame.inputs)
        kept.append((deepcopy(objects), kinds.copy(), busy_tiles.copy()))
    return perf_counter() - start


def _as_plain_objects(world: World) -> tuple[list[Any], list[int], dict[int, tuple[int, ...]]]:
    state, tiles = world.state, world.tiles.array
    status_rows = (world.status_rows.array["frames_left"] > 0).nonzero()[0].tolist()
    objects = [
        _plain(state),
        _plain(world.mode.state),
        _plain_rows(world.bodies, range(state.body_count)),
        _plain_rows(world.shots, range(state.shot_count)),
        _plain_rows(world.status_rows, status_rows),
    ]
    busy = (tiles["ground_due"] | tiles["block_hp"]).nonzero()[0].tolist()
    return objects, tiles["ground"].tolist(), {index: tiles[index].item() for index in busy}


def _plain_rows(table: Table[Any], indices: Iterable[int]) -> list[SimpleNamespace]:
    names = table.array.dtype.names
    return [
        SimpleNamespace(**dict(zip(names, table.words[i].tolist(), strict=True))) for i in indices
    ]


def _plain(value: object) -> object:
    if isinstance(value, Struct):
        return SimpleNamespace(**{key: _plain(v) for key, v in structs.asdict(value).items()})
    return [_plain(entry) for entry in value] if isinstance(value, list) else value


def bench_tavern(count: int | None) -> dict[str, float]:
    """One tick with four heroes on four floors, and apart from it the bots' thinking.

    The heroes are healed between ticks. A run is replaced once one has left their dungeon or won.
    """
    warm_up(crowds=True)
    ticks, thoughts = zip(*islice(_time_tavern_ticks(), count or TAVERN_SAMPLES), strict=True)
    return summary(ticks, 1000 / FPS) | {"bots_ms": milliseconds(median(thoughts))}


def scattered_party(seed: int) -> Session:
    """Each hero in a dungeon of their own, and every other one in its lair."""
    catalog = built_in_catalog()
    roles, weapons = list(catalog[ROLES]), list(catalog.weapons)
    entrants = tuple(
        TavernEntrant(
            weapon=weapons[(seed + floor) % len(weapons)],
            role=roles[floor % len(roles)],
            dungeon=floor,
            in_lair=(seed + floor) % 2 == 0,
        )
        for floor in floors.DUNGEONS
    )
    world = new_run(catalog, TavernSetup(entrants=entrants, seed=seed, skip_countdown=True))
    bots = [MODE_SPECS["tavern"].new_bot(seat, "master", seed) for seat in range(len(entrants))]
    return Session(world, bots)


def heal_all(world: World) -> None:
    for body in (world.bodies.at[fighter.index] for fighter in world.state.fighters):
        body.hp = body.max_hp


def _time_tavern_ticks() -> Iterator[tuple[float, float]]:
    for session in map(scattered_party, count_up()):
        world = session.world
        while _is_scattered(world) and world.state.tick < LONGEST_RUN_FRAMES:
            heal_all(world)
            start = perf_counter()
            inputs, polled = session.poll(), perf_counter()
            step(world, inputs)
            yield perf_counter() - polled, polled - start


def _is_scattered(world: World) -> bool:
    portals = tavern_of(world).state.portals
    return all(one.stage == "open" and floors.heroes_on(world, one.floor) for one in portals)
