"""How often the people at this machine have caused each reaction, or got back from an edge."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Final

from riftrune.profile.progress import Progress
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event

RECOVERIES: Final = "recoveries"


def reaction_counter(reaction: str) -> str:
    return f"reactions.{reaction}"


def counter_of(event: Event, people: Collection[int]) -> str:
    """The name of the counter that an event adds to, or "" for none."""
    match event:
        case events.Reacted(player, reaction) if player in people:
            return reaction_counter(reaction)
        case events.Recovered(player) if player in people:
            return RECOVERIES
    return ""


def record(progress: Progress, happened: Sequence[Event], people: Collection[int]) -> None:
    for event in happened:
        if counter := counter_of(event, people):
            progress.add(counter)


def counts(progress: Progress, catalog: Catalog) -> Counter[str]:
    names = RECOVERIES, *(reaction_counter(reaction.id) for reaction in catalog.reactions)
    return Counter({name: progress.count(name) for name in names})
