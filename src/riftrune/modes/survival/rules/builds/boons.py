"""Carries out a player's boons: their spells' growth, and the follow-ups that those set off.

`gather` reads a frame's reports into a queue, and `release` uses what is due on the next. Each
follow-up has a budget for one cast, and the queue and each frame have limits of their own, so no
chain grows with the crowd.
"""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec.structs import astuple, replace

from riftrune.modes.survival.rules.builds import boon_placement
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC, Boon, FollowUp
from riftrune.modes.survival.rules.builds.boon_state import (
    BoonActed,
    BoonState,
    Budget,
    LastCast,
    Pending,
)
from riftrune.sim import events
from riftrune.sim.combat import projectiles, zones
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE
from riftrune.sim.state import MoveGrowth, MoveInstance
from riftrune.sim.validation.ranges import check_counts, check_ids, check_range
from riftrune.sim.validation.world_checks import MOST_GROWTH
from riftrune.sim.world import MoveReport, World

Ranks = Mapping[str, int]  # by boon

MOST_PENDING: Final = 96  # of one player
MOST_USES: Final = 6  # of one player on one frame; the others wait
MOST_PULSES: Final = 4  # of one follow-up on one frame
MOST_HASTE: Final = 75
MOST_ZONES: Final = 400  # in the world; with more, follow-ups are left out
_LARGEST: Final = 100_000
_UNREPORTED: Final = "pulse", "block", "other_cast"  # causes that are no moment of a report


def growth_of(catalog: Catalog, ranks: Ranks) -> dict[str, MoveGrowth]:
    """What these boons add to their spells and abilities."""
    owned = [(catalog[BOONS][name], rank) for name, rank in ranks.items()]
    grown: dict[str, MoveGrowth] = {}
    for boon, rank in owned:
        if boon.spell in catalog.spells:  # a mod may have taken its motion
            spell = grown.setdefault(boon.spell, MoveGrowth())
            spell.damage += boon.growth.damage * rank
            rarity = min(rank, MYTHIC)
            spell.size += boon.growth.size * rarity
            spell.haste = min(MOST_HASTE, spell.haste + boon.growth.haste * rarity)
            spell.count += boon.growth.count * rarity
    for boon, rank in owned:
        for one in boon.follow_ups if boon.spell in grown else ():
            if one.ability:
                growth, steps = catalog.abilities[one.ability].growth, min(rank, MYTHIC) - 1
                damage = growth.damage * (rank - 1) + grown[boon.spell].damage
                grown[one.ability] = MoveGrowth(
                    damage, growth.size * steps, 0, growth.count * steps
                )
    return {
        name: MoveGrowth(*(min(MOST_GROWTH, n) for n in astuple(one)))
        for name, one in grown.items()
    }


def release(world: World, player: int, ranks: Ranks, state: BoonState) -> list[MoveInstance]:
    """The uses that are due on this frame."""
    if not world.bodies.at[player].traits & ALIVE:
        state.pending = []
    uses: list[MoveInstance] = []
    told, waiting = set(), []
    has_room = len(world.state.zones) + len(world.state.telegraphs) < MOST_ZONES
    for one in state.pending:
        one.frames_left = max(0, one.frames_left - 1)
        if one.frames_left or len(uses) == MOST_USES:
            waiting.append(one)
            continue
        follow_up, rank = world.catalog[BOONS][one.boon].follow_ups[one.follow_up], ranks[one.boon]
        if has_room and (use := boon_placement.use_of(world, player, follow_up, rank, one)):
            uses.append(use)
            if not follow_up.ability:
                zones.telegraph_move(world, use)
            if one.move not in told:
                told.add(one.move)
                world.emit(BoonActed(player, one.boon, one.move, (use.x, use.y)))
        one.used, one.frames_left = one.used + 1, follow_up.every_frames
        if one.used < follow_up.amount("times", rank):
            waiting.append(one)
    state.pending = waiting
    return uses


def gather(world: World, player: int, ranks: Ranks, state: BoonState) -> None:
    """Queue the follow-ups that this frame set off."""
    catalog, boons = world.catalog, world.catalog[BOONS]
    reports = [report for report in world.reports if report.use.body == player]
    for moment, use, _ in reports:
        if moment == "cast":
            state.casts[catalog.moves[use.move].id] = LastCast(use.perfect, use.charge)
    moments = {*_UNREPORTED, *(moment for moment, _, _ in reports)}
    for name, rank in ranks.items():
        boon = boons[name]
        if not (cast := state.casts.get(boon.spell)):
            continue
        for index, one in enumerate(boon.follow_ups):
            key = f"{name}/{index}"
            budget = cast.budgets.get(key) or cast.budgets.setdefault(key, Budget())
            if budget.gap_frames:
                budget.gap_frames -= 1
            if budget.gap_frames or one.on not in moments:
                continue
            most = one.amount("most", rank) if rank >= one.from_rank else 0
            if budget.fired >= most:
                continue
            for use, shape in _causes(world, player, boon, one, cast, reports):
                if use.perfect or not one.needs_perfect:
                    move = one.ability or catalog.moves[use.move].spell_id
                    charge = use.charge if one.takes_charge else ""
                    first = Pending(name, index, move, shape, 0, 0, use.perfect, charge)
                    _queue(state, one, rank, first)
                    budget.fired, budget.gap_frames = budget.fired + 1, one.gap_frames
                    if budget.gap_frames or budget.fired == most:
                        break


def _queue(state: BoonState, one: FollowUp, rank: int, first: Pending) -> None:
    for copy in range(min(one.amount("count", rank), MOST_PENDING - len(state.pending))):
        frames = one.delay_frames + copy * one.stagger_frames
        state.pending.append(replace(first, copy=copy, frames_left=frames))


def _causes(
    world: World, player: int, boon: Boon, one: FollowUp, cast: LastCast, reports: list[MoveReport]
) -> Iterator[tuple[MoveInstance, Shape]]:
    """What sets a follow-up off on this frame, and where."""
    moves = world.catalog.moves
    if one.on == "pulse":
        yield from _pulses(world, player, boon, one)
    elif one.on == "block":
        yield from _blocks(world, player, boon, one, cast)
    elif one.on == "other_cast":
        yield from _echoes(world, player, boon, one, reports)
    else:
        for moment, use, shape in reports:
            if moment == one.on and _is_source(boon, one, moves[use.move]):
                yield use, shape


def _is_source(boon: Boon, one: FollowUp, move: Move) -> bool:
    if one.of:
        return move.id in one.of
    return (move.spell_id if one.of_all else move.id) == boon.spell


def _fields(
    world: World, player: int, boon: Boon, one: FollowUp
) -> Iterator[tuple[int, MoveInstance, Shape]]:
    """The age, the use and the place of each field that can set a follow-up off."""
    for zone in world.state.zones:
        use = zone.source
        if use.body == player and _is_source(boon, one, world.catalog.moves[use.move]):
            yield world.state.tick - zone.born, use, zones.place_of(world, zone)


def _pulses(
    world: World, player: int, boon: Boon, one: FollowUp
) -> Iterator[tuple[MoveInstance, Shape]]:
    """Each field and shot pulses by its own age."""
    for age, use, shape in _fields(world, player, boon, one):
        if age and age % one.every_frames == 0:
            yield use, shape
    if world.state.shot_count:
        shots, catalog = world.shots.array[: world.state.shot_count], world.catalog
        due = ((shots["owner"] == player) & (shots["age"] % one.every_frames == 0)).nonzero()[0]
        for number in sorted(set(shots["move"][due].tolist())):
            if _is_source(boon, one, catalog.moves[number]):
                for index in due[shots["move"][due] == number][:MOST_PULSES].tolist():
                    shot = world.shots.at[index]
                    shape = Shape(shot.x, shot.y, shot.radius, shot.dx, shot.dy)
                    yield projectiles.use_of(shot), shape


def _blocks(
    world: World, player: int, boon: Boon, one: FollowUp, cast: LastCast
) -> Iterator[tuple[MoveInstance, Shape]]:
    """A block by a guard that one of its sources gives, with or without a charge."""
    catalog, body = world.catalog, world.bodies.at[player]
    for event in world.events:
        if isinstance(event, events.Blocked) and event.target == player:
            sources = (move for move in catalog.moves if _is_source(boon, one, move))
            given = [getattr(effect, "status", "") for move in sources for effect in move.effects]
            replaced = catalog.elements[cast.charge].replaces if cast.charge else {}
            if event.guard in (*given, *map(replaced.get, given)):
                place = body.x, body.y, body.face_x, body.face_y, body.level, 0
                number = catalog.move_number[boon.spell]
                use = MoveInstance(player, number, *place, cast.perfect, cast.charge)
                yield use, Shape(body.x, body.y, body.radius, body.face_x, body.face_y)
                return


def _echoes(
    world: World, player: int, boon: Boon, one: FollowUp, reports: list[MoveReport]
) -> Iterator[tuple[MoveInstance, Shape]]:
    """A cast of another spell that can hit, at each of this spell's fields."""
    for moment, use, _ in reports:
        move = world.catalog.moves[use.move]
        if moment == "cast" and move.id != boon.spell and any(e.hit_def for e in move.effects):
            for _, _, shape in _fields(world, player, boon, one):
                yield use, replace(shape, dx=use.dx, dy=use.dy)


def check(catalog: Catalog, ranks: Ranks, state: BoonState) -> None:
    """Raises ValueError if a state from a file or from the network is not valid."""
    check_range("follow-ups", len(state.pending), 0, MOST_PENDING)
    for one in state.pending:
        check_counts(one, _LARGEST)
        check_range("the follow-up's copy", one.copy, 0, MOST_PENDING)
        if not _fits(catalog, ranks, one):
            raise ValueError(f"the boon {one.boon[:40]!r} has no such follow-up")
    check_ids("spell", state.casts, catalog.spells)
    for cast in state.casts.values():
        check_ids("element", filter(None, [cast.charge]), catalog.elements)
        for budget in cast.budgets.values():
            check_counts(budget, _LARGEST)


def forget_missing(catalog: Catalog, ranks: Ranks, state: BoonState) -> None:
    """Drop what a saved run remembers of content that has changed."""
    state.pending = [one for one in state.pending if _fits(catalog, ranks, one)]
    state.casts = {name: cast for name, cast in state.casts.items() if name in catalog.spells}


def _fits(catalog: Catalog, ranks: Ranks, one: Pending) -> bool:
    follow_ups = catalog[BOONS][one.boon].follow_ups if one.boon in ranks else ()
    if not 0 <= one.follow_up < len(follow_ups) or one.charge not in ("", *catalog.elements):
        return False
    ability = follow_ups[one.follow_up].ability
    return one.move == ability if ability else one.move in catalog.spells
