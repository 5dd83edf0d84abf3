"""The table of all sources of offers. A station's `kind` and an offer's `source` name one."""

from typing import Final

from riftrune.modes.tavern.rules.offers.options import Source

SOURCES: Final[dict[str, Source]] = {}
