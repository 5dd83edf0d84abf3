"""What an offer lists, and what a source of offers has to provide."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from riftrune.modes.tavern.rules.heroes.state import Item, Offer
from riftrune.sim.events import Event
from riftrune.sim.world import World

# "gold" is what the hero carries, "bank" the treasury, and "health" a percentage of the most.
Currency = Literal["gold", "bank", "health", "scrap"]


class Option(NamedTuple):
    """One card. It shows its `item`, or else the texts and the icon of its `kind` and `id`."""

    id: str
    kind: str = ""  # as in `tr.name(kind, id)`, `tr.name("about_" + kind, id)` and "kind.id" icons
    item: Item | None = None
    price: int = 0  # which `take` has to collect
    currency: Currency = "gold"
    refusal: str = ""  # why it cannot be taken now, as in `tr.name("refusal", refusal)`
    ref: int = 0  # for the source's own use
    values: tuple[tuple[str, int], ...] = ()  # for the placeholders of its texts


class Source(NamedTuple):
    # Changes nothing and draws no random number, since the view and the bots call it too.
    options: Callable[[World, int, Offer], Sequence[Option]]
    # Is given only an option without a refusal. May return an offer to show next.
    take: Callable[[World, int, Offer, Option], Offer | None]
    stays_open: bool = False  # after a choice, as a shop does
    # Whether an offer or a station from a save or a peer is one that the two can work with.
    is_valid: Callable[[World, Offer], bool] = lambda world, offer: True


class OfferQueued(Event, frozen=True):
    player: int
    source: str


class Chose(Event, frozen=True):
    """`option` is the option's id."""

    player: int
    source: str
    option: str
    price: int
