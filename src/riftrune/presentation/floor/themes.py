"""The colours of an arena under each theme. Drops and cracks look alike in all of them."""

from typing import Final, NamedTuple

from riftrune.engine.render.colors import Color, from_hex, mix
from riftrune.presentation import palette
from riftrune.presentation.style import Theme

_GREY: Final = from_hex("#A498B4")


class FloorColors(NamedTuple):
    tile: Color
    metal: Color
    rune: Color
    second_rune: Color
    circuit: Color
    outer_light: Color
    fog: Color
    glyph: Color

    @property
    def stone(self) -> Color:
        """Of what stands on the floor: a dull tone, which no player, element or danger has."""
        return mix(self.metal, mix(_GREY, self.circuit, 0.15), 0.42)


def _scheme(codes: str) -> FloorColors:
    return FloorColors(*map(from_hex, codes.split()))


FLOOR_COLORS: Final[dict[Theme, FloorColors]] = {
    "foundry": FloorColors(
        palette.TILE,
        palette.WALL,
        palette.RUNE_BLUE,
        palette.RUNE_VIOLET,
        palette.WALL_CIRCUIT,
        palette.GLYPH_OVERCHARGE,
        from_hex("#5A14C8"),
        palette.GLYPH_NEUTRAL,
    ),
    "blood_moon": _scheme("#2C1216 #442428 #D01820 #8A1838 #A01018 #E8B8A0 #800A14 #F03828"),
    "frost_rift": _scheme("#0A2A30 #2C4454 #90C8E8 #209898 #3878C0 #C8E0F0 #185890 #80C0F0"),
    "void_black": _scheme("#111111 #242428 #B8B8CC #5C5C78 #70708A #E8E8F0 #34344A #C0C8E8"),
}
