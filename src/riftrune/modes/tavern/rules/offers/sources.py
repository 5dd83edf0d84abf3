"""The table of all sources of offers. A station's `kind` and an offer's `source` name one."""

from typing import Final

from riftrune.modes.tavern.rules.assaults import orders
from riftrune.modes.tavern.rules.heroes import talents
from riftrune.modes.tavern.rules.offers import rewards
from riftrune.modes.tavern.rules.offers.options import Source
from riftrune.modes.tavern.rules.special_rooms import deals
from riftrune.modes.tavern.rules.town import quests, shops, works

SOURCES: Final[dict[str, Source]] = {
    **orders.SOURCES,
    "stall": shops.SOURCE,
    "plot": works.SOURCE,
    "board": quests.SOURCE,
    deals.KIND: deals.SOURCE,
    "find": rewards.FIND,
    "reward": rewards.REWARD,
    talents.SOURCE_NAME: talents.SOURCE,
}
