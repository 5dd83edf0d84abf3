"""Watches one fighter's input, and reports the result of each motion. It changes nothing."""

from collections import deque
from typing import Final, NamedTuple

from msgspec.structs import replace

from riftrune.sim import buttons, events
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.fighter import magic
from riftrune.sim.motions import gestures
from riftrune.sim.motions.explanations import CAST_KINDS, Finding, explain, spell_in
from riftrune.sim.motions.matching import EARLY_FRAMES, LATE_FRAMES
from riftrune.sim.rows import ALIVE, OWN_TRAITS
from riftrune.sim.state import FULL_MAGIC, Fighter, Finish, InputState, Slot, Stroke
from riftrune.sim.world import World

HISTORY_LENGTH: Final = 24
SHOWN_BITS: Final = sum(buttons.BY_NAME.values()) & ~(buttons.START | buttons.SELECT)


class Held(NamedTuple):
    bits: int
    frames: int


class Coach:
    """Call `before` and `after` around each step."""

    def __init__(self, player: int) -> None:
        self.player = player
        self.history: deque[Held] = deque(maxlen=HISTORY_LENGTH)  # the newest first
        self.findings: list[Finding] = []
        self.forget_motion()

    def forget_motion(self) -> None:
        """Call after a jump in time."""
        self._before = InputState()
        self._recognised: list[Finding] = []  # told once the spell is really cast
        self._strokes: list[Stroke] = []  # unlike the grammar's, also without a shoulder
        self._failed: Finish | None = None
        self._mode, self._mode_began, self._mode_ended = "", 0, 0

    def before(self, world: World) -> None:
        # A verdict replaces the list of strokes, so this copy keeps the one that was judged.
        self._before = replace(world.state.fighters[self.player].input_state)
        if finish := self._before.finish:
            self._before.finish = replace(finish)

    def after(self, world: World, bits: int) -> None:
        self._note(bits & SHOWN_BITS)
        fighter = world.state.fighters[self.player]
        if world.bodies.at[self.player].traits & OWN_TRAITS == ALIVE and not fighter.is_crafting:
            self._follow(fighter.input_state, world.state.tick)
            self._judge(world, fighter.input_state, bits)
        for event in world.events:
            match event:
                case events.Cast(self.player):
                    self.findings = self._recognised
                case events.Fizzle(self.player, "motion") if bits & ~self._before.bits & buttons.Y:
                    self.findings = [Finding("element")]
                case events.Fizzle(self.player, reason) if reason != "motion" and self._recognised:
                    spell = world.catalog.spells[self._recognised[0].spell]
                    self.findings = [_refusal(fighter, spell, reason)]

    def _note(self, bits: int) -> None:
        frames = self.history.popleft().frames if self.history and self.history[0][0] == bits else 0
        self.history.appendleft(Held(bits, frames + 1))

    def _follow(self, input_state: InputState, tick: int) -> None:
        strokes = self._strokes
        if strokes and input_state.direction and input_state.direction == self._before.direction:
            strokes[-1].frames += 1
        elif input_state.direction:
            strokes.append(Stroke(input_state.direction, tick, 1, True, (0, 0)))
            del strokes[: -gestures.MOST_STROKES]
        if held := max(input_state.left_frames, input_state.right_frames):
            self._mode = gestures.candidate_modes(_press_of(input_state, tick))[0][0]
            self._mode_began, self._mode_ended = tick - held + 1, tick

    def _judge(self, world: World, input_state: InputState, bits: int) -> None:
        tick, finish = world.state.tick, self._before.finish
        if not finish and input_state.bits & ~self._before.bits & buttons.B:
            self._failed = None
            if not (input_state.left_frames or input_state.right_frames):
                self._look_for_lost_shoulder(world, bits)
                return
            finish = _press_of(input_state, tick)
        is_waiting = input_state.finish and not input_state.finish.gesture
        if finish and not finish.gesture and not is_waiting:
            judged = replace(input_state, strokes=self._before.strokes)
            self._report(world, explain(world, judged, finish, bits), finish, bits)
        elif self._failed and tick - self._failed.tick <= LATE_FRAMES + EARLY_FRAMES:
            self._look_for_late_direction(world, self._failed, bits)

    def _report(self, world: World, found: list[Finding], finish: Finish, bits: int) -> None:
        kind = found[0].kind if found else "swing"
        if kind in CAST_KINDS:
            self._recognised, self._strokes = found, []
            return
        self.findings = found or self.findings
        if kind not in ("unknown", "mode", "swing"):
            return
        self._failed = finish
        if match := spell_in(world, self._all_drawn(world), self._mode, finish.tick, bits):
            spell, steps = match
            if (late := self._mode_began - steps[0].start - steps[0].frames + 1) > 0:
                self.findings, self._failed = [Finding("shoulder_late", spell.id, late)], None

    def _look_for_late_direction(self, world: World, failed: Finish, bits: int) -> None:
        """The direction that completes a motion may come when its B has already failed."""
        if match := spell_in(world, self._all_drawn(world), self._mode, world.state.tick, bits):
            spell, steps = match
            if (early := steps[-1].start - failed.tick - EARLY_FRAMES) > 0:
                self.findings, self._failed = [Finding("early", spell.id, early)], None

    def _look_for_lost_shoulder(self, world: World, bits: int) -> None:
        tick = world.state.tick
        if not self._mode or tick - self._mode_ended > LATE_FRAMES:
            return
        match = spell_in(world, self._all_drawn(world), self._mode, tick, bits)
        if match and self._mode_began <= match[1][0].start <= self._mode_ended:
            self.findings = [Finding("let_go", match[0].id, tick - self._mode_ended)]

    def _all_drawn(self, world: World) -> InputState:
        return replace(world.state.fighters[self.player].input_state, strokes=self._strokes)


def _press_of(input_state: InputState, tick: int) -> Finish:
    return Finish(tick, input_state.left_frames, input_state.right_frames)


def _refusal(fighter: Fighter, spell: Spell, reason: str) -> Finding:
    if reason == "magic":
        return Finding("magic", spell.id, -((fighter.magic - FULL_MAGIC) // magic.LOCKED_REFILL))
    if reason != "cooldown":
        return Finding("busy" if reason == "busy" else "interrupted", spell.id)

    def is_ready(after: int) -> bool:
        slots = [Slot(slot.spell, max(0, slot.frames_left - after)) for slot in fighter.slots]
        return magic.refusal(replace(fighter, slots=slots), spell) != "cooldown"

    waits = (slot.frames_left for slot in fighter.slots)
    return Finding("cooldown", spell.id, min(filter(is_ready, waits)))
