"""Counts each player's feats, and how much of the run they took part in."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop.rules import participation
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.bosses.state import BossAppeared, BossBeaten
from riftrune.modes.coop.rules.participation import HELPING_FRAMES, STEERING_FRAMES
from riftrune.modes.survival.rules.enemies.director_state import EliteExposed, ThiefCaught
from riftrune.modes.survival.rules.feat_state import FeatTally
from riftrune.modes.survival.rules.state import PickedUp, Revived, SurvivalState
from riftrune.sim import events
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS
from riftrune.sim.validation.ranges import check_counts, check_range
from riftrune.sim.world import World

_MOST_COUNTS: Final = 1000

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
            participation.count_absence(tally)
            tally.is_flawless = False
        elif world.bodies.at[player].traits & ALIVE and not survivor.offer:
            # One who is down or choosing a card counts as they did before.
            participation.follow_input(tally, inputs[player], state.phase in ("wave", "boss"))
            tally.unhurt_frames += 1
            _reach(tally, "unhurt", tally.unhurt_frames // FPS)
    participation.count_idling([one.feats for one in state.survivors if one.is_present])


def part_of(state: SurvivalState, tally: FeatTally, since_arrival: bool = False) -> int:
    """The share of the run's shards or feats that a player gets, in fixed point."""
    return participation.share_of(tally, state.frames, since_arrival)


def check_feats(tally: FeatTally, largest: int) -> None:
    check_counts(tally, largest)
    check_range("feats", len(tally.counts), 0, _MOST_COUNTS)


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
