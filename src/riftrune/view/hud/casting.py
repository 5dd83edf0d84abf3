"""The part of the HUD that teaches and shows motions, in any mode: rune chains and guides."""

from collections.abc import Sequence

from riftrune.sim import events
from riftrune.sim.events import Event
from riftrune.sim.world import World
from riftrune.view.hud import chain, guide


class Casting:
    """`chains` and `topics` have one entry for each fighter."""

    def __init__(self, fighters: int, hints: Sequence[str] = guide.HINTS) -> None:
        self.chains = [chain.Chain() for _ in range(fighters)]
        self.topics = [guide.Topic(hints) for _ in range(fighters)]

    def observe(self, world: World, happened: Sequence[Event]) -> None:
        chains, fighters = self.chains, world.state.fighters
        for player, fighter in enumerate(fighters):
            chains[player] = chain.after_strokes(chains[player], world, fighter)
        for event in happened:
            if isinstance(event, events.Cast | events.Fizzle | events.MagicEmptied):
                player = event.player
                chains[player] = chain.after_event(chains[player], world, fighters[player], event)

    def forget(self) -> None:
        self.chains = [chain.Chain() for _ in self.chains]

    def pass_time(self, world: World, people: Sequence[int], gives_hints: bool) -> None:
        for player in people:
            self.topics[player].follow(world, world.state.fighters[player], gives_hints)
