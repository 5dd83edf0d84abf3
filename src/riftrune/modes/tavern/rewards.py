"""What a Tavern run adds to the profile: shards for dungeons and waves, and bests."""

from collections.abc import Collection
from typing import Final

from riftrune.modes.coop.rewards import RunRewards
from riftrune.modes.coop.rules.participation import share_of
from riftrune.modes.tavern import records
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.sim.combat import stat_sources
from riftrune.sim.units import FPS, ONE, scale
from riftrune.sim.world import World

SHARDS_PER_DUNGEON: Final = 25
SHARDS_PER_WAVE: Final = 150
SHARDS_PER_WIN: Final = 500
PERCENT_PER_TIER: Final = 20


def figures_of(world: World) -> dict[str, int]:
    state = tavern_of(world).state
    return {
        "wave": state.wave,
        "seconds": state.frames // FPS,
        "level": state.level,
        "dungeons": state.dungeons_cleared,
        "deepest": state.deepest,
        "kills": state.kills,
    }


def part_of(world: World, people: Collection[int]) -> int:
    """The share of the shards that one couch gets: that of whoever took the most part."""
    state = tavern_of(world).state
    parts = (state.seats[player].part for player in people)
    return max((share_of(part, state.frames, since_arrival=True) for part in parts), default=ONE)


class TavernRewards(RunRewards):
    mode = "tavern"

    def credit(self, world: World) -> list[str]:
        state = tavern_of(world).state
        people = [player for player in self._people if state.seats[player].is_present]
        if people and state.frames:
            plain = SHARDS_PER_DUNGEON * state.dungeons_cleared
            plain += SHARDS_PER_WAVE * state.waves_cleared
            plain += SHARDS_PER_WIN * (state.phase == "won")
            plain += plain * PERCENT_PER_TIER * state.tier // 100
            gain = max(
                stat_sources.sheet_of(world, player).value("shard_gain") for player in people
            )
            self._credit_shards(scale(plain, max(0, gain), ONE), part_of(world, people))
            self._update_bests(figures_of(world))
            if state.campaign:
                records.credit(self._progress, state)
        return []
