"""The fixed rate at which the simulation, the menus and the network are stepped."""

from typing import Final

TICK_RATE: Final = 60  # ticks a second
