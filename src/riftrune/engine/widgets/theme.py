"""The colours that widgets are drawn in."""

from typing import Final

from riftrune.engine.render.colors import WHITE, from_hex

TEXT: Final = WHITE
TEXT_SECONDARY: Final = from_hex("#AAAAAA")
ACCENT: Final = from_hex("#00D4FF")
MUTED: Final = from_hex("#8A8AA6")
FAINT: Final = from_hex("#34344E")
PANEL: Final = from_hex("#07070EF4")
GLASS: Final = from_hex("#04040A58")  # a panel in play, through which the field shows
