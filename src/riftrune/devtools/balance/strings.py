"""Searches the strings of up to four moves for the most damage that a dodge cannot escape.

The attacker is better than any player: fully upgraded, with perfect casts and charges that take no
time to enter, and with each move begun on the first frame that the rules allow. The victim asks for
a dodge on every frame after the first hit. Only the events are judged, not the rules' own count.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from rich.table import Table

from riftrune.devtools.balance.duels import catalog_of
from riftrune.devtools.balance.figures import table_of
from riftrune.devtools.balance.runs import OnProgress, play_runs
from riftrune.match.mode_specs import Json
from riftrune.match.report import hit_points
from riftrune.modes.training.rules import combo_trials
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, new_lab
from riftrune.sim import buttons, events, spatial, terrain
from riftrune.sim.combat import stat_sources, statuses
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import MOST_CHOICES, Move, Spell
from riftrune.sim.fighter import charging, magic
from riftrune.sim.geometry import Shape, gap_between
from riftrune.sim.kernels.bodies import PULSE_FRAMES
from riftrune.sim.state import Gesture, Request
from riftrune.sim.units import FPS, ONE, TILE, scale
from riftrune.sim.world import Snapshot, World, step

MOST_DAMAGE: Final = 55 * ONE
MOST_MOVES: Final = 4
# All strings of two moves are tried. Of each length, so many are then made longer.
BEAM_WIDTH: Final = 12
LISTED: Final = 3
_PATIENCE_FRAMES: Final = 3 * FPS // 2  # for a move to begin, and then for a hit


class Start(NamedTuple):
    weapon: str
    distance: int
    at_wall: bool = False
    choice: int = 0  # of each node


DISTANCES: Final = TILE, 5 * TILE // 2, 6 * TILE


class Choice(NamedTuple):
    move: Move
    charge: str = ""

    @property
    def name(self) -> str:
        return f"{self.move.id}+{self.charge}" if self.charge else self.move.id


class Tally(NamedTuple):
    """What the victim has taken since the first hit."""

    hit_by: tuple[str, ...] = ()
    damage: int = 0
    has_dodged: bool = False


class String(NamedTuple):
    choices: tuple[Choice, ...]
    snapshot: Snapshot  # as its last move begins
    tally: Tally  # likewise
    damage: int  # in the end, with what is still to come of a burn
    frames: int  # from the beginning of its last move to the victim's dodge


class Found(NamedTuple):
    damage: int
    moves: tuple[str, ...]


def search(
    catalog: Catalog, start: Start, beam_width: int = BEAM_WIDTH, charges: bool = True
) -> list[Found]:
    """The strings of two moves or more that were found, the most harmful first."""
    world, choices = _new_world(catalog, start), _choices(catalog, start.weapon, charges)
    parents, found = [String((), world.snapshot(), Tally(), 0, 0)], []
    for length in range(1, MOST_MOVES + 1):
        tried = (_extend(world, parent, choice) for parent in parents for choice in choices)
        parents = [string for string in tried if string]
        if length > 1:
            found += [Found(s.damage, tuple(c.name for c in s.choices)) for s in parents]
            parents = _most_promising(parents, beam_width)
    return sorted(found, key=lambda one: (-one.damage, len(one.moves)))


def _most_promising(strings: list[String], count: int) -> list[String]:
    """By turns the most harmful, those that hold longest, and those with most room to grow."""
    harmful = sorted(strings, key=lambda one: -one.damage)
    lasting = sorted(strings, key=lambda one: one.damage // ONE - one.frames)
    mildest = harmful[::-1]
    # Those that end alike go on alike, so one stands for all.
    kept: dict[tuple[str, int], String] = {}
    for string in (one for turn in zip(harmful, lasting, mildest, strict=True) for one in turn):
        kept.setdefault((string.choices[-1].name, string.damage // (4 * ONE)), string)
    return list(kept.values())[:count]


def _choices(catalog: Catalog, weapon_id: str, charges: bool) -> list[Choice]:
    weapon = catalog.weapons[weapon_id]
    moves = weapon.light, weapon.heavy, weapon.special, *catalog.spells.values()
    return [
        Choice(move, charge)
        for move in moves
        if any(effect.hit_def for effect in move.effects)
        for charge in ("", *(catalog.elements if charges and charging.can_spend(move) else ()))
    ]


def _build_of(catalog: Catalog, start: Start) -> tuple[str, ...]:
    nodes = catalog.weapons[start.weapon].nodes
    return tuple(node.choices[start.choice % len(node.choices)] for node in nodes if node.choices)


def _new_world(catalog: Catalog, start: Start) -> World:
    arena = next(iter(catalog.arenas.values()))
    world = new_lab(catalog, arena.id, [start.weapon] * 2, start.distance)
    attacker, nodes = world.state.fighters[PUPIL], catalog.weapons[start.weapon].nodes
    attacker.nodes = {start.weapon: len(nodes)}
    attacker.node_choices = {start.weapon: _build_of(catalog, start)}
    stat_sources.refresh(world, PUPIL)
    if start.at_wall:
        victim = world.bodies.at[DUMMY]
        behind = Shape(victim.x + TILE, victim.y - 2 * TILE, TILE // 2, 0, ONE, 4 * TILE)
        terrain.raise_blocks(world, spatial.tiles_in(world, behind), arena.edge)
    return world


def _extend(world: World, parent: String, choice: Choice) -> String | None:
    """The string with one more move, if all of its moves then hit before the victim dodges."""
    world.restore(parent.snapshot)
    attacker, tally, move = world.state.fighters[PUPIL], parent.tally, choice.move
    if isinstance(move, Spell) and magic.refusal(attacker, move) == "magic":
        return None
    for _ in range(_PATIENCE_FRAMES):
        gesture = Gesture(move.id, True, (ONE, 0)) if isinstance(move, Spell) else None
        attacker.request, attacker.charge = Request(move.kind, 1, gesture), choice.charge
        tally = _play_frame(world, tally)
        if tally.has_dodged:
            return None
        if attacker.action and attacker.action.began == world.state.tick:
            break
    else:
        return None
    snapshot, begun, frames = world.snapshot(), tally, 0
    while not tally.has_dodged and frames < _PATIENCE_FRAMES * (1 + bool(tally.hit_by)):
        tally, frames = _play_frame(world, tally), frames + 1
    choices = *parent.choices, choice
    used = [one.move.id for one in choices]
    if any(tally.hit_by.count(name) < used.count(name) for name in used):
        return None
    return String(choices, snapshot, begun, tally.damage + _lingering_damage(world), frames)


def _play_frame(world: World, tally: Tally) -> Tally:
    if tally.hit_by:
        world.state.fighters[DUMMY].request = Request("dodge", 1)
    is_far = gap_between(world.bodies.at[PUPIL], world.bodies.at[DUMMY]) > TILE
    hit_by, damage, has_dodged = tally
    for event in step(world, [buttons.RIGHT if hit_by and is_far else 0, 0]):
        if isinstance(event, events.Hit | events.Hurt) and event.target == DUMMY:
            damage += event.damage
            hit_by += (event.move,) if isinstance(event, events.Hit) else ()
        elif isinstance(event, events.Dodge | events.Death):
            has_dodged = True
    return Tally(hit_by, damage, has_dodged)


def _lingering_damage(world: World) -> int:
    victim, total = world.bodies.at[DUMMY], 0
    for status in world.catalog.statuses_of(victim):
        instance = statuses.instance_of(world, DUMMY, status.id)
        pulses = -(-instance.frames_left // PULSE_FRAMES)
        damage = scale(status.damage_per_second, pulses * PULSE_FRAMES, FPS)
        total += scale(scale(damage, instance.potency), victim.damage_taken)
    return total


def starts_of(weapon: str) -> Iterator[Start]:
    for choice in range(MOST_CHOICES):
        yield from (Start(weapon, distance, choice=choice) for distance in DISTANCES)
        yield Start(weapon, DISTANCES[0], True, choice)


def run_search(report: OnProgress, content: Sequence[Path] = ()) -> Json:
    catalog = catalog_of(tuple(content))
    starts = [start for weapon in catalog.weapons for start in starts_of(weapon)]
    results = play_runs(partial(_search_with, tuple(content)), starts, report, None)
    return summary(catalog, dict(zip(starts, results, strict=True)))


def _search_with(content: tuple[Path, ...], start: Start) -> list[Found]:
    return search(catalog_of(content), start)


def summary(catalog: Catalog, results: dict[Start, list[Found]]) -> Json:
    weapons, most = {}, 0
    for weapon in dict.fromkeys(start.weapon for start in results):
        own = [(one, at) for at, found in results.items() if at.weapon == weapon for one in found]
        own.sort(key=lambda entry: -entry[0].damage)
        most = max(most, own[0][0].damage if own else 0)
        worst = [
            {"moves": one.moves, "damage": hit_points(one.damage)}
            | {"distance": at.distance / TILE, "at_wall": at.at_wall}
            | {"choices": _build_of(catalog, at)}
            for one, at in own[:LISTED]
        ]
        weapons[weapon] = {"strings": len(own), "worst": worst, "combos": _combos(catalog, weapon)}
    figures = {"most_damage": hit_points(most), "target": hit_points(MOST_DAMAGE)}
    return {**figures, "holds": most <= MOST_DAMAGE, "weapons": weapons}


def _combos(catalog: Catalog, weapon: str) -> list[Json]:
    """Those that the weapon lists, entered with buttons at a human pace."""
    listed: list[Json] = []
    for trial in combo_trials.trials_of(catalog, catalog.weapons[weapon]):
        done = combo_trials.perform(catalog, trial)
        listed.append(
            {"moves": trial.combo.moves, "charge": trial.combo.charge, "is_true": bool(done)}
            | ({"damage": hit_points(done.damage), "leeway_frames": done.leeway} if done else {})
        )
    return listed


def tables(result: Json) -> list[Table]:
    weapons = result["weapons"].items()
    worst = [
        (name, str(own["strings"]), ", ".join(one["moves"]), f"{one['damage']:.1f}")
        for name, own in weapons
        for one in own["worst"][:1]
    ]
    combos = [
        (name, ", ".join(one["moves"]), one["charge"] or "")
        + ((f"{one['damage']:.1f}", f"{one['leeway_frames']} f") if one["is_true"] else ("–", "–"))
        for name, own in weapons
        for one in own["combos"]
    ]
    verdict = "holds" if result["holds"] else "is missed"
    title = f"Strings that no dodge escapes: the target of {result['target']} HP {verdict}"
    return [
        table_of(title, ("Weapon", "Strings", "The worst", "HP"), worst),
        table_of("True combos", ("Weapon", "Moves", "Charge", "HP", "Leeway"), combos),
    ]
