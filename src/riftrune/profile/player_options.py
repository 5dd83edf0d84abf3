"""The options that belong to one player, and the input bits as which they reach the rules."""

from typing import Final, Literal

from msgspec import Struct

from riftrune.sim import buttons

SteeringScheme = Literal["steady", "strokes_move", "split"]


class PlayerOptions(Struct, frozen=True, kw_only=True):
    combo_assist: bool = False
    assist_spells: dict[str, str] = {}  # spell ids by mode and arrow, as in "r_up_left"
    steering: SteeringScheme = "steady"
    mirror_motions: bool = False
    auto_lock: bool = True
    switch_in_mode: bool = True
    momentum: bool = True

    def input_bits(self, has_earned_momentum: bool) -> int:
        """Without that of split steering, which depends on the device."""
        return (
            buttons.COMBO_ASSIST * self.combo_assist
            | buttons.STROKES_MOVE * (self.steering == "strokes_move")
            | buttons.MIRROR_MOTIONS * self.mirror_motions
            | buttons.AUTO_LOCK * self.auto_lock
            | buttons.NO_SWITCH_IN_MODE * (not self.switch_in_mode)
            | buttons.MOMENTUM * (self.momentum and has_earned_momentum)
        )


OPTION_NAMES: Final = PlayerOptions.__struct_fields__
