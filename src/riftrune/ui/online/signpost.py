"""The lobby's corner that says where friends find this game."""

from typing import Final

from riftrune.net.addresses import Address, own_address_toward
from riftrune.net.online import Online
from riftrune.text.words import Words
from riftrune.ui.screen import MARGIN
from riftrune.ui.widgets.pen import MUTED, Pen
from riftrune.view import palette
from riftrune.view.gl.frame import WIDTH

# Set aside for documentation, so it is reached by the default route and is nobody's.
_FAR_AWAY: Final = "192.0.2.1"


class Signpost:
    def __init__(self, online: Online) -> None:
        self._mapping = online.hosting and online.hosting.mapping
        self._address = online.label[:48]
        if online.hosting and (bound := online.hosting.address) and bound.host == "0.0.0.0":
            own = own_address_toward(_FAR_AWAY) or "localhost"
            self._address = str(Address(own, bound.port))

    def draw(self, pen: Pen, words: Words) -> None:
        right, mapping = WIDTH - MARGIN, self._mapping
        pen.text(right, 28, self._address, 14, palette.TEXT, 520, "right", bold=True)
        if mapping:
            text = words(f"online.mapping.{mapping.status}", host=mapping.public_host[:40])
            pen.text(right, 68, text, 12, MUTED, 560, "right")
