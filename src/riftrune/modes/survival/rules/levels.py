"""Experience, which the party shares, and the cards that each player picks for a level."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.definitions import SKILLS, Skill
from riftrune.modes.coop.rules.mode import LevelGained
from riftrune.modes.survival.rules import evolutions, party
from riftrune.modes.survival.rules.setup import MAX_LEVEL, SurvivalSetup
from riftrune.modes.survival.rules.state import (
    CardPicked,
    CardsOffered,
    CursorMoved,
    SurvivalState,
    Survivor,
)
from riftrune.sim import buttons
from riftrune.sim.commands import Command, Cursor, Index
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import World

OFFERED: Final = 3
DEALING_FRAMES: Final = 20  # for which a new offer ignores all input
ONLINE_CHOICE_FRAMES: Final = 6 * FPS  # then the card under the cursor is taken
LATE_PICK_FRAMES: Final = 30  # for that pick to arrive; without it, the middle card is taken
AFTER_CHOICE_FRAMES: Final = 30  # of shield
MOTION_WAIT_FRAMES: Final = FPS  # an offer lets a motion be finished first
_WEIGHTS: Final = {"attack": 3, "active": 3, "passive": 3, "stat": 2}
_OWNED_WEIGHT: Final = 2  # more for a skill that is under way, so that builds come together


class CardCursor(Cursor, tag=20, frozen=True):
    card: Index


class Pick(Command, tag=21, frozen=True):
    """Take a card of the offer."""

    card: Index


def cost_of(level: int) -> int:
    """The XP from this level to the next."""
    return (30 + 15 * level) * ONE


def gain(world: World, state: SurvivalState, xp: int) -> None:
    state.xp += xp
    while state.xp >= cost_of(state.level) and state.level < MAX_LEVEL:
        state.xp -= cost_of(state.level)
        state.level += 1
        world.emit(LevelGained(state.level))
        for player, survivor in enumerate(state.survivors):
            survivor.picks += survivor.has_arrived
            party.equip(world, state, player)


def can_take(catalog: Catalog, survivor: Survivor, skill: Skill) -> bool:
    if survivor.skills.get(skill.id, 0) >= skill.levels:
        return False
    return not skill.evolves or evolutions.is_ready(catalog, survivor, skill)


def draw(world: World, survivor: Survivor) -> list[str]:
    """Three different cards. An evolution that is ready is always among them."""
    open_to = [s for s in world.catalog[SKILLS].values() if can_take(world.catalog, survivor, s)]
    offer = [skill.id for skill in open_to if skill.evolves][:1]
    deck = [
        skill.id
        for skill in open_to
        if not skill.evolves
        for _ in range(_WEIGHTS[skill.kind] + _OWNED_WEIGHT * _is_under_way(survivor, skill))
    ]
    while deck and len(offer) < OFFERED:
        offer.append(world.state.rng.pick(deck))
        deck = [name for name in deck if name != offer[-1]]
    return offer


def take(world: World, state: SurvivalState, player: int, skill: str) -> None:
    skills = state.survivors[player].skills
    skills[skill] = skills.get(skill, 0) + 1
    party.equip(world, state, player)
    world.emit(CardPicked(player, skill, skills[skill]))


def take_random(world: World, state: SurvivalState, player: int, count: int) -> None:
    """Gain so many levels of skills without being asked, and without an event."""
    survivor = state.survivors[player]
    for _ in range(count):
        for skill in draw(world, survivor)[:1]:
            survivor.skills[skill] = survivor.skills.get(skill, 0) + 1
    party.equip(world, state, player)


def choose(
    world: World, state: SurvivalState, setup: SurvivalSetup, inputs: Sequence[int]
) -> list[int]:
    """Open and work the offers. Returns the inputs that are left for play."""
    left = list(inputs)
    # Offline an offer stops the world for all, so it waits for everybody's motion.
    is_anyone_casting = not setup.online and any(bits & buttons.SHOULDERS for bits in inputs)
    for player, survivor in enumerate(state.survivors):
        if not (survivor.picks and survivor.is_present):
            continue
        bits = inputs[player]
        survivor.choice_frames += 1
        if setup.entrants[player].picks_itself:
            _close(world, state, player, draw(world, survivor)[:1])
            continue
        if not survivor.offer:
            is_casting = is_anyone_casting or bits & buttons.SHOULDERS
            if is_casting and survivor.choice_frames < MOTION_WAIT_FRAMES:
                continue
            _open(world, state, player)
        elif survivor.choice_frames > DEALING_FRAMES:
            _work(world, state, setup, player)
        world.commands.pop(player, None)  # a crafting panel beneath the cards waits
        # The button that took a card is no press for the fighter.
        left[player] = 0 if survivor.offer else bits & ~buttons.SHORTCUT
        world.state.fighters[player].input_state = InputState(left[player])
        body, safe = world.bodies.at[player], world.state.tick + AFTER_CHOICE_FRAMES
        body.invulnerable_until = max(body.invulnerable_until, safe)
    return left


def _is_under_way(survivor: Survivor, skill: Skill) -> bool:
    return skill.kind != "stat" and skill.id in survivor.skills


def _open(world: World, state: SurvivalState, player: int) -> None:
    survivor = state.survivors[player]
    survivor.offer, survivor.choice_frames = draw(world, survivor), 0
    if survivor.offer:
        world.emit(CardsOffered(player))
    else:
        survivor.picks = 0


def _work(world: World, state: SurvivalState, setup: SurvivalSetup, player: int) -> None:
    survivor = state.survivors[player]
    if world.command_of(player, CardCursor):
        world.emit(CursorMoved(player))
    if (pick := world.command_of(player, Pick)) and pick.card < len(survivor.offer):
        _close(world, state, player, [survivor.offer[pick.card]])
    elif setup.online and survivor.choice_frames >= ONLINE_CHOICE_FRAMES + LATE_PICK_FRAMES:
        _close(world, state, player, [survivor.offer[len(survivor.offer) // 2]])


def _close(world: World, state: SurvivalState, player: int, taken: list[str]) -> None:
    survivor = state.survivors[player]
    survivor.picks, survivor.offer, survivor.choice_frames = survivor.picks - 1, [], 0
    for skill in taken:
        take(world, state, player, skill)
