"""Offers: the cards that a level, a shrine, an anvil or a chest lays before one player."""

from collections.abc import Sequence
from typing import Final, Literal, get_args

from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds import drafting, slots
from riftrune.modes.survival.rules.setup import SurvivalSetup
from riftrune.modes.survival.rules.state import (
    BoonPicked,
    CardPicked,
    CardsOffered,
    CursorMoved,
    OfferChanged,
    Option,
    PrizeRevealed,
    Reward,
    RewardKind,
    SurvivalState,
    Survivor,
)
from riftrune.sim import buttons
from riftrune.sim.combat import health, stat_sources
from riftrune.sim.commands import Command, Cursor, Index
from riftrune.sim.state import InputState
from riftrune.sim.units import FPS
from riftrune.sim.world import World

DEALING_FRAMES: Final = 20  # for which a new offer ignores all input
ONLINE_CHOICE_FRAMES: Final = 6 * FPS  # then the card under the cursor is taken
LATE_PICK_FRAMES: Final = 30  # for that pick to arrive; without it, the middle card is taken
AFTER_CHOICE_FRAMES: Final = 30  # of shield
MOTION_WAIT_FRAMES: Final = FPS  # an offer lets a motion be finished first
CHEST_OPENING_FRAMES: Final = 45  # until its first prize shows
PRIZE_FRAMES: Final = 24  # between two
SKIP_HEALS_PERCENT: Final = 30
MOST_REWARDS: Final = 100  # that wait for one player

Token = Literal["rerolls", "skips", "banishments"]  # each is also a stat, and a field of Survivor
TOKENS: Final[tuple[Token, ...]] = get_args(Token)
LEVEL: Final = Reward("level")


class CardCursor(Cursor, tag=20, frozen=True):
    card: Index  # one past the last is the button that skips


class Pick(Command, tag=21, frozen=True):
    """Take a card of the offer, or all of a chest's."""

    card: Index


class Reroll(Command, tag=22, frozen=True):
    pass


class Skip(Command, tag=23, frozen=True):
    """Take health in the place of a card."""


class Banish(Command, tag=24, frozen=True):
    """Replace a card, and never be offered it again in this run."""

    card: Index


def grant(world: World, state: SurvivalState, player: int, kind: RewardKind, size: int = 1) -> None:
    """Queue an offer. `size` is the number of a chest's prizes."""
    survivor = state.survivors[player]
    if survivor.has_arrived and len(survivor.rewards) < MOST_REWARDS:
        survivor.rewards.append(Reward(kind, max(1, min(size, drafting.MOST_PRIZES))))


def reward_of(survivor: Survivor) -> Reward:
    """What the open offer is for."""
    return survivor.rewards[0] if survivor.is_rewarded else LEVEL


def tokens_left(world: World, state: SurvivalState, player: int, token: Token) -> int:
    survivor = state.survivors[player]
    earned: int = getattr(survivor, token)
    brought = stat_sources.sheet_of(world, player).value(token)
    return max(0, brought + earned - survivor.tokens_spent.get(token, 0))


def prize_frame(number: int) -> int:
    """The age of a chest's offer at which that prize shows."""
    return CHEST_OPENING_FRAMES + number * PRIZE_FRAMES


def take(world: World, state: SurvivalState, player: int, option: Option) -> None:
    slots.give(state.survivors[player], option)
    party.equip(world, state, player)
    world.emit(
        (CardPicked if option.kind == "skill" else BoonPicked)(player, option.id, option.rank)
    )


def take_random(world: World, state: SurvivalState, player: int, count: int) -> None:
    """Gain so many cards without being asked, and without an event."""
    survivor = state.survivors[player]
    for _ in range(count):
        if cards := drafting.draw(world, survivor, LEVEL):
            slots.give(survivor, world.state.rng.pick(cards))
    party.equip(world, state, player)


def withdraw(survivor: Survivor) -> None:
    """Put the open offer away. What it was for is still owed."""
    survivor.offer, survivor.is_rewarded, survivor.choice_frames = [], False, 0


def choose(
    world: World, state: SurvivalState, setup: SurvivalSetup, inputs: Sequence[int]
) -> list[int]:
    """Open and work the offers. Returns the inputs that are left for play."""
    left = list(inputs)
    for player, survivor in enumerate(state.survivors):
        if not ((survivor.picks or survivor.rewards) and survivor.is_present):
            continue
        bits = inputs[player]
        survivor.choice_frames += 1
        if setup.entrants[player].picks_itself:
            _deal(world, survivor)
            _accept(world, state, player, len(survivor.offer) // 2)
            continue
        if not survivor.offer:
            # Offline an offer stops the world for all, so it waits for everybody's motion.
            is_casting = any(b & buttons.SHOULDERS for b in ([bits] if setup.online else inputs))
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


def _deal(world: World, survivor: Survivor) -> None:
    survivor.is_rewarded, survivor.choice_frames = bool(survivor.rewards), 0
    survivor.offer = drafting.draw(world, survivor, reward_of(survivor))


def _open(world: World, state: SurvivalState, player: int) -> None:
    survivor = state.survivors[player]
    _deal(world, survivor)
    if survivor.offer:
        world.emit(CardsOffered(player, reward_of(survivor).kind))
    else:
        survivor.picks, survivor.rewards, survivor.is_rewarded = 0, [], False


def _work(world: World, state: SurvivalState, setup: SurvivalSetup, player: int) -> None:
    survivor = state.survivors[player]
    count, age = len(survivor.offer), survivor.choice_frames
    if world.command_of(player, CardCursor):
        world.emit(CursorMoved(player))
    if (pick := world.command_of(player, Pick)) and pick.card < count:
        _accept(world, state, player, pick.card)
    elif setup.online and age >= ONLINE_CHOICE_FRAMES + LATE_PICK_FRAMES:
        _accept(world, state, player, count // 2)
    elif reward_of(survivor).kind != "chest":
        _use_token(world, state, player)
    elif age in (frames := [prize_frame(number) for number in range(count)]):
        world.emit(PrizeRevealed(player, frames.index(age)))


def _use_token(world: World, state: SurvivalState, player: int) -> None:
    survivor = state.survivors[player]
    reward, offer = reward_of(survivor), survivor.offer
    banish = world.command_of(player, Banish)
    if world.command_of(player, Reroll) and _spend(world, state, player, "rerolls"):
        survivor.offer, survivor.choice_frames = drafting.draw(world, survivor, reward, offer), 0
    elif world.command_of(player, Skip) and _spend(world, state, player, "skips"):
        health.heal(world, player, world.bodies.at[player].max_hp * SKIP_HEALS_PERCENT // 100)
        _close(survivor)
    elif banish and banish.card < len(offer) and _spend(world, state, player, "banishments"):
        survivor.banished.append(offer[banish.card].key)
        survivor.offer = drafting.redraw(world, survivor, reward, banish.card)
        survivor.choice_frames = DEALING_FRAMES
        if not survivor.offer:
            _close(survivor)


def _spend(world: World, state: SurvivalState, player: int, token: Token) -> bool:
    if not tokens_left(world, state, player, token):
        return False
    spent = state.survivors[player].tokens_spent
    spent[token] = spent.get(token, 0) + 1
    world.emit(OfferChanged(player, token))
    return True


def _accept(world: World, state: SurvivalState, player: int, card: int) -> None:
    survivor = state.survivors[player]
    is_chest = reward_of(survivor).kind == "chest"
    taken = survivor.offer if is_chest else survivor.offer[card : card + 1]
    _close(survivor)
    for option in taken:
        take(world, state, player, option)


def _close(survivor: Survivor) -> None:
    if survivor.is_rewarded:
        del survivor.rewards[0]
    else:
        survivor.picks -= 1
    withdraw(survivor)
