"""Training against the dummy: free, or in the trial of one spell."""

from collections import deque
from typing import Final

from riftrune.modes.training.rules import dodger, trials
from riftrune.modes.training.rules import mode as training_mode
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, Aids
from riftrune.modes.training.rules.trials import Trial
from riftrune.modes.training.screens.options import Options
from riftrune.modes.training.screens.sessions import LabSession, level_named
from riftrune.screens.roster import Contender
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

TAPE_FRAMES: Final = 10 * FPS

_BOTH: Final = (PUPIL, DUMMY)
_WEAPONS: Final = ("weapon", "dummy_weapon")


class Practice(LabSession):
    def __init__(self, catalog: Catalog, options: Options) -> None:
        self.catalog = catalog
        self.options = options
        self.trial: Trial | None = None
        self.rank = 0  # that the last frame earned in the trial
        self.tape: list[int] = []
        self.is_recording = False
        self._was_perfect = False
        contenders = Contender(PUPIL), Contender(DUMMY, bot="beginner")
        super().__init__("arena", self._new_world(), contenders, options)

    @property
    def steered(self) -> int:
        return DUMMY if self.is_recording else PUPIL

    @property
    def is_demonstrating(self) -> bool:
        return bool(self._script)

    def reset(self) -> None:
        super().reset()
        self._tape_frame = 0
        self._script: deque[int] = deque()
        if self.is_recording:
            self.tape = []

    def set_scene(self, spell: str = "") -> None:
        """Begin anew with the present options: in the trial of `spell`, or free without one."""
        found = self.catalog.spells.get(spell)
        self.trial = trials.trial_of(self.catalog, found) if found else None
        self.is_recording = False
        self.enter(self._new_world())

    def use_catalog(self, catalog: Catalog, options: Options) -> None:
        old, self.catalog, self.options = self.world, catalog, options
        self.set_scene(self.trial.spell.id if self.trial else "")
        if not self.trial:
            training_mode.keep_places(old, self.world)

    def hand_out_weapons(self) -> None:
        """Give both fighters the chosen weapons, and save that position."""
        self.reset()
        for player, name in enumerate(_WEAPONS):
            training_mode.hand_weapon(self.world, player, self.options[name])
        self.save()

    def toggle_recording(self) -> None:
        """Both start from the saved position, so that the playback goes as the recording went."""
        self.is_recording = not self.is_recording
        if self.tape and not self.is_recording:
            self.options["dummy"] = "plays_back"
        self.meter.foe = PUPIL if self.is_recording else DUMMY
        self.reset()

    def demonstrate(self, is_assisted: bool) -> None:
        if self.trial:
            self.reset()
            self._script.extend(trials.demonstration(self.trial.spell, is_assisted))

    def advance(self) -> list[Event]:
        training_mode.lab_of(self.world).aids = self._aids()
        is_shown = self.is_demonstrating
        happened, self.rank = super().advance(), 0
        if self.trial and not is_shown:
            self._judge(self.trial, happened)
        return happened

    def inputs(self, own: int) -> list[int]:
        if self.trial:
            return [self._script.popleft() if self._script else own, 0]
        if self.is_recording:
            self.tape.append(own)
            return [0, own]
        return [own, self._dummy_input()]

    def _judge(self, trial: Trial, happened: list[Event]) -> None:
        for event in happened:
            if isinstance(event, events.Cast) and event.spell == trial.spell.id:
                self._was_perfect = event.perfect
            elif trial.is_met_by(event):
                self.rank = trials.PERFECT if self._was_perfect else trials.CLEARED

    def _dummy_input(self) -> int:
        behaviour = self.options["dummy"]
        if level := level_named(behaviour):
            return self.bot_input(DUMMY, level)
        if behaviour == "plays_back" and self.tape:
            self._tape_frame += 1
            return self.tape[(self._tape_frame - 1) % len(self.tape)]
        return dodger.dodge(self.world) if behaviour == "dodges" else 0

    def _aids(self) -> Aids:
        if self.trial:
            return Aids(_BOTH, _BOTH, _BOTH)
        is_on = self.options.is_on
        # A bot fights within the limits of a real match.
        is_bot = level_named(self.options["dummy"]) and not self.is_recording
        casters = (PUPIL,) if is_bot else _BOTH
        return Aids(
            casters * is_on("magic"),
            casters * is_on("no_cooldowns"),
            _BOTH * is_on("health"),
            casters * is_on("materials"),
        )

    def _new_world(self) -> World:
        weapons = [self.options[name] for name in _WEAPONS]
        if self.trial:
            return self.trial.new_world(self.catalog, weapons)
        return training_mode.new_lab(self.catalog, self.options["arena"], weapons)
