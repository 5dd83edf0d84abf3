"""Shows the host's address in a corner of the lobby."""

from typing import Final

from riftrune.engine.render.frame import WIDTH
from riftrune.engine.text.translator import Translator
from riftrune.engine.transport.addresses import Address, own_address_toward
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.online.connection import Online
from riftrune.presentation import palette
from riftrune.screens.screen import MARGIN

# Set aside for documentation, so it is reached by the default route and is nobody's.
_FAR_AWAY: Final = "192.0.2.1"


class AddressPanel:
    def __init__(self, online: Online) -> None:
        self._mapping = online.hosting and online.hosting.mapping
        self._address = online.label[:48]
        if online.hosting and (bound := online.hosting.address) and bound.host == "0.0.0.0":
            own = own_address_toward(_FAR_AWAY) or "localhost"
            self._address = str(Address(own, bound.port))

    def draw(self, painter: Painter, tr: Translator) -> None:
        right, mapping = WIDTH - MARGIN, self._mapping
        painter.text(right, 28, self._address, 14, palette.TEXT, 520, "right", bold=True)
        if mapping:
            text = tr(f"online.mapping.{mapping.status}", host=mapping.public_host[:40])
            painter.text(right, 68, text, 12, MUTED, 560, "right")
