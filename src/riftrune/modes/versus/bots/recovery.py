"""Gets a duelling bot over gaps, off bad ground and back from over an edge."""

from typing import Final

from riftrune.bots import edges, navigation
from riftrune.bots.button_output import ButtonOutput
from riftrune.bots.elements import bridging_element
from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import move_analysis_of
from riftrune.bots.navigation import STILL
from riftrune.bots.perception import Situation
from riftrune.bots.repertoire import Repertoire
from riftrune.modes.versus.bots.execution import Execution
from riftrune.modes.versus.bots.footwork import Footwork
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.definitions.moves import Move
from riftrune.sim.geometry import BY_BUTTONS, Vector, along
from riftrune.sim.motions.gestures import MODE_FRAMES
from riftrune.sim.rng import Rng
from riftrune.sim.units import FPS, TILE

STRIDES: Final = (TILE * 3 // 2, TILE * 9 // 4)


class Recovery:
    def __init__(
        self,
        catalog: Catalog,
        profile: BotProfile,
        rng: Rng,
        pad: ButtonOutput,
        repertoire: Repertoire,
        footwork: Footwork,
        execution: Execution,
    ) -> None:
        self.crossing_until = 0
        self._profile = profile
        self._rng = rng
        self._pad = pad
        self._repertoire = repertoire
        self._footwork = footwork
        self._execution = execution
        self._analyses = move_analysis_of(catalog)
        self._keeps_head = True  # over an edge
        may_charge = profile.is_advanced and "charge" not in profile.never
        self._bridging = bridging_element(catalog) if may_charge else ""

    def get_back(self, now: Situation) -> None:
        """From over an edge: dodge if that reaches the floor, else jump, else lay a bridge."""
        pad, fighter, profile = self._pad, now.fighter, self._profile
        self._footwork.hurry(now, 0)
        if not edges.has_noticed_fall(fighter, profile.reaction_frames):
            pad.cancel_presses()
            self._keeps_head = self._rng.chance(profile.recovery_percent)
        elif not self._keeps_head or pad.is_busy or fighter.action or fighter.dodge_frames:
            return
        elif edges.can_dodge_back(now) and "dodge" not in profile.never:
            pad.press(buttons.A)
        elif now.body.hitstun_frames >= MODE_FRAMES:
            return
        elif self._is_bridge_charged(now) and (spell := self._repertoire.spender(now)):
            self._execution.perform(now, spell, (now.body.face_x, now.body.face_y))
        elif (jump := self._repertoire.ready_for(now, "escape", FPS)) and self._can_jump_back(
            now, jump
        ):
            self._execution.perform(now, jump, (now.body.face_x, now.body.face_y))
        elif self._bridging and self._repertoire.spender(now):
            pad.charge(self._bridging)

    def leave_bad_ground(self, now: Situation) -> None:
        way = navigation.way_to(now, now.at)
        self._pad.cancel_presses()
        self._footwork.hurry(now, navigation.nearest_open_way(now, way))
        if way == STILL and self._execution.is_free(now):
            self.cross_gap(now, now.at)

    def cross_gap(self, now: Situation, goal: Vector) -> None:
        """Stride over a narrow gap, or jump a wide one."""
        for distance in STRIDES:
            for bits in navigation.ways_across(now, goal, distance):
                if navigation.can_stride_over(now, BY_BUTTONS[bits], distance):
                    self._footwork.hurry(now, bits)
                    self.crossing_until = now.tick + distance // max(1, now.body.speed) - 1
                    return
        jump = self._repertoire.ready_for(now, "escape", FPS)
        if jump and (ways := navigation.ways_across(now, goal, self._analyses[jump.id].jump)):
            self._execution.perform(now, jump, BY_BUTTONS[ways[0]])
            self._pad.walking, self.crossing_until = 0, self._execution.aimed_until

    def _is_bridge_charged(self, now: Situation) -> bool:
        return bool(self._bridging) and now.fighter.charge == self._bridging

    def _can_jump_back(self, now: Situation, jump: Move) -> bool:
        facing = now.body.face_x, now.body.face_y
        return navigation.is_safe(now, along(now.at, facing, self._analyses[jump.id].jump))
