"""Counts each player's feats, and how much of the run they took part in.

A player takes part while they steer and help the party. The time in which only others do is idle,
and lowers their shards and feats. How much damage they deal does not matter.
"""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.survival.rules.enemies.director_state import EliteExposed, ThiefCaught
from riftrune.modes.survival.rules.feat_state import FeatTally
from riftrune.modes.survival.rules.state import PickedUp, Revived, SurvivalState
from riftrune.sim import buttons, events
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, ONE
from riftrune.sim.validation.ranges import check_counts, check_range
from riftrune.sim.world import World

STEERING_FRAMES: Final = 5 * FPS  # for which a new direction counts
HELPING_FRAMES: Final = 15 * FPS  # for which a hit, a spell, a pickup or a revival counts
FULL_PART_PERCENT: Final = 60  # of the time; whoever takes part for so long gets everything
_MOST_COUNTS: Final = 1000
_STEERING: Final = (
    buttons.DIRECTIONS
    | buttons.DIRECTIONS << buttons.WALK_SHIFT
    | (buttons.AIM_STEPS - 1) << buttons.AIM_SHIFT
)

# The most frequent events, for which trying every case would cost a crowd's tick a few percent.
_UNCOUNTED: Final = frozenset((events.Burst, events.CrowdDied, events.CrowdFell))


def advance(world: World, state: SurvivalState, inputs: Sequence[int]) -> None:
    """Call at the end of each frame of play."""
    for event in world.events:
        if type(event) not in _UNCOUNTED:
            _count_event(world, state, event)
    for player, survivor in enumerate(state.survivors):
        tally = survivor.feats
        if not survivor.is_present:
            tally.absent_frames, tally.is_flawless = tally.absent_frames + 1, False
            # A newcomer has time to find the fight.
            tally.steering_frames, tally.helping_frames = STEERING_FRAMES, HELPING_FRAMES
        elif world.bodies.at[player].traits & ALIVE and not survivor.offer:
            _follow_input(state, tally, inputs[player])
            tally.unhurt_frames += 1
            _reach(tally, "unhurt", tally.unhurt_frames // FPS)
    present = [survivor.feats for survivor in state.survivors if survivor.is_present]
    idle = [tally for tally in present if not (tally.steering_frames and tally.helping_frames)]
    for tally in idle if len(idle) < len(present) else ():
        tally.idle_frames += 1


def part_of(state: SurvivalState, tally: FeatTally, since_arrival: bool = False) -> int:
    """The share of the run's shards or feats that a player gets, in fixed point."""
    active = max(0, state.frames - tally.absent_frames - tally.idle_frames)
    frames = active + tally.idle_frames + (0 if since_arrival else tally.absent_frames)
    return min(ONE, active * ONE * 100 // (frames * FULL_PART_PERCENT)) if frames else ONE


def check_feats(tally: FeatTally, largest: int) -> None:
    check_counts(tally, largest)
    check_range("feats", len(tally.counts), 0, _MOST_COUNTS)


def _follow_input(state: SurvivalState, tally: FeatTally, bits: int) -> None:
    """Not called for one who is down or choosing a card, so they count as they did before."""
    has_turned, tally.steering = bits & _STEERING != tally.steering, bits & _STEERING
    tally.steering_frames = STEERING_FRAMES if has_turned else max(0, tally.steering_frames - 1)
    has_foes = state.phase in ("wave", "boss")
    tally.helping_frames = max(0, tally.helping_frames - 1) if has_foes else HELPING_FRAMES


def _count_event(world: World, state: SurvivalState, event: events.Event) -> None:
    survivors = state.survivors
    players = range(len(survivors))
    match event:
        case events.Hit(_, target, damage) | events.Hurt(_, target, damage) if target in players:
            if damage:
                survivors[target].feats.unhurt_frames = 0
                survivors[target].feats.is_flawless = False
        case events.CrowdHit(player) | events.Hit(player) | Revived(_, player) if player in players:
            survivors[player].feats.helping_frames = HELPING_FRAMES
        case events.Cast(player, _, perfect, charge):
            tally = survivors[player].feats
            tally.steering_frames, tally.helping_frames = STEERING_FRAMES, HELPING_FRAMES
            tally.perfects_in_row = tally.perfects_in_row + 1 if perfect else 0
            _reach(tally, "perfect_streak", tally.perfects_in_row)
            _add(tally, "charged", bool(charge))
        case events.Swing(player, _, _, charge):
            _add(survivors[player].feats, "swings")
            _add(survivors[player].feats, "charged", bool(charge))
        case events.Reacted(player, reaction) if player in players:
            _add(survivors[player].feats, f"reactions.reaction.{reaction}")
        case events.AbilityUsed(player, ability) if player in players:
            _add(survivors[player].feats, "ultimates", ability in world.catalog.ultimates)
        case EliteExposed(player=player) if player in players:
            _add(survivors[player].feats, "guards")
        case ThiefCaught():
            for survivor in survivors:
                _add(survivor.feats, "thieves")
        case events.Crafted(player, _, node):
            _add(survivors[player].feats, "nodes", node > 0)
        case PickedUp(player):
            survivors[player].feats.helping_frames = HELPING_FRAMES
            _add(survivors[player].feats, "pickups")
        case BossAppeared():
            for survivor in survivors:
                survivor.feats.is_flawless = True
        case BossBeaten(boss) if world.catalog[BOSSES][boss].wave:
            for survivor in survivors:
                _add(survivor.feats, "flawless_bosses", survivor.feats.is_flawless)


def _add(tally: FeatTally, feat: str, amount: int = 1) -> None:
    if amount:
        tally.counts[feat] = tally.counts.get(feat, 0) + amount


def _reach(tally: FeatTally, feat: str, height: int) -> None:
    if height > tally.counts.get(feat, 0):
        tally.counts[feat] = height
