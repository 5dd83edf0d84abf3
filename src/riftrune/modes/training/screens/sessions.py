"""The lab's drivers and their options: practice on the dummy, and a replay that is taken over."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Final

from riftrune.bots.levels import BOT_PROFILES, BotLevel
from riftrune.engine.inputs import Input, bits_of
from riftrune.engine.widgets.menu import cycle
from riftrune.match.menu_input import MenuInput
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.session import Player, Witness
from riftrune.modes.training.rules import combo_trials, trials
from riftrune.modes.training.rules import mode as training_mode
from riftrune.modes.training.rules.coach import Coach
from riftrune.modes.training.rules.combo_trials import Attempt, ComboTrial
from riftrune.modes.training.rules.meter import Meter
from riftrune.modes.training.rules.mode import DUMMY, PUPIL, Aids, dodging_dummy_input
from riftrune.modes.training.rules.trials import Trial
from riftrune.profile.progress import Progress
from riftrune.replay.takeover import Takeover
from riftrune.screens.drivers import OfflineDriver
from riftrune.screens.roster import Participant
from riftrune.sim import buttons, events
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.fighter.crafting import give_weapon
from riftrune.sim.motions import assist
from riftrune.sim.units import FPS
from riftrune.sim.world import World, step

LONGEST_DELAY_FRAMES: Final = 8

# The first value of each is its default.
_FIXED: Final = {
    "dummy": ("stands", "dodges", *BOT_PROFILES, "plays_back"),
    "delay": tuple(str(frames) for frames in range(LONGEST_DELAY_FRAMES + 1)),
    **dict.fromkeys(("magic", "health", "materials", "history", "meter"), ("on", "off")),
    **dict.fromkeys(("no_cooldowns", "boxes"), ("off", "on")),
}
RIVALS: Final = ("recorded", *BOT_PROFILES)
RECORDING_FRAMES: Final = 10 * FPS

_BOTH: Final = (PUPIL, DUMMY)
_WEAPONS: Final = ("weapon", "dummy_weapon")


class LabOptions:
    """The lab's options, stored in the progress. A value that is gone reads as the default."""

    def __init__(self, progress: Progress, catalog: Catalog) -> None:
        self._progress = progress
        weapons = tuple(catalog.weapons)
        self._values: dict[str, Sequence[str]] = {
            **_FIXED,
            "weapon": weapons,
            "dummy_weapon": weapons,
            "arena": tuple(catalog.arenas),
        }

    def __getitem__(self, name: str) -> str:
        chosen, values = self._progress.choice(f"lab.{name}"), self._values[name]
        return chosen if chosen in values else values[0]

    def __setitem__(self, name: str, value: str) -> None:
        self._progress.choose(f"lab.{name}", value)

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def adjust(self, name: str, step: int) -> None:
        self[name] = cycle(self._values[name], self[name], step)


class LabSession(OfflineDriver):
    """A `Driver` that never ends, records no replay, and earns no progress."""

    is_over = False
    wait_ticks = 0  # after a reset, for the player to get ready

    def __init__(
        self, mode: str, world: World, participants: Sequence[Participant], options: LabOptions
    ) -> None:
        self.mode = mode
        self.participants = participants
        self.options = options
        self.seat = next(player for player, each in enumerate(participants) if each.is_here)
        self.held = 0  # the player's buttons for the next frame
        self.resets = 0
        self.menus: dict[int, MenuInput] = {}
        self.enter(world)

    @property
    def controlled(self) -> int:
        """The fighter whom the player's buttons move."""
        return self.seat

    @property
    def has_ended(self) -> bool:
        return MODE_SPECS[self.mode].is_over(self.world)

    def enter(self, world: World) -> None:
        self.world = world
        world.keep_history()
        self.coach, self.meter = Coach(self.seat), Meter(self.seat)
        self.save()
        self.reset()

    def save(self) -> None:
        self._saved = self.world.snapshot()

    def reset(self) -> None:
        self.world.restore(self._saved)
        self.resets += 1
        self._delayed_inputs: deque[int] = deque()
        self._bots: dict[tuple[int, str], Player] = {}
        for player in range(len(self.participants)):
            self.menus[player] = MODE_SPECS[self.mode].new_menu_input(player)
        self.coach.forget_motion()
        self.meter.forget_exchange()

    def advance(self) -> list[Event]:
        line, delay = self._delayed_inputs, int(self.options["delay"])
        line.append(self.held)
        while len(line) > delay + 1:
            line.popleft()
        given = self.inputs(line[0] if len(line) > delay else 0)
        inputs = [self.menus[player].read(self.world, one) for player, one in enumerate(given)]
        self.coach.player = self.meter.player = self.controlled
        self.coach.before(self.world)
        events = step(self.world, inputs)
        self.coach.after(self.world, bits_of(inputs[self.controlled]))
        self.meter.after(self.world)
        return events

    def inputs(self, own: int) -> list[Input]:
        """Every player's input for the next frame, given the local player's."""
        raise NotImplementedError

    def bot_input(self, player: int, level: BotLevel) -> Input:
        """Each reset brings new bots with another seed, so that they cannot be learned by heart."""
        if (player, level) not in self._bots:
            self._bots[player, level] = MODE_SPECS[self.mode].new_bot(player, level, self.resets)
        return self._bots[player, level](self.world)

    def begin(self, people: Mapping[int, Player], names: Sequence[str], witness: Witness) -> None:
        """The screen sets `held` itself, since it reads shortcuts while time is frozen."""

    def close(self) -> None:
        """Nothing is open."""


class TakeoverSession(LabSession):
    """A replay that was taken over. It plays on by the rules of its mode, without aids."""

    wait_ticks = FPS

    def __init__(
        self, mode: str, taken: Takeover, names: Sequence[str], seat: int, options: LabOptions
    ) -> None:
        participants = [
            Participant(player, local_seat=0, is_remote=player != seat, name=name)
            for player, name in enumerate(names)
        ]
        super().__init__(mode, taken.world, participants, options)
        # A party waits for everybody's choices, which old buttons would not make.
        self.rivals = "expert" if taken.world.has_crowd else "recorded"
        self._future = taken.future
        self._first_tick = taken.world.state.tick

    def inputs(self, own: int) -> list[Input]:
        seats = range(len(self.participants))
        return [own if player == self.seat else self._rival_input(player) for player in seats]

    def _rival_input(self, player: int) -> Input:
        future, frame = self._future, self.world.state.tick - self._first_tick
        if future and bits_of(future[0][player]) & buttons.VACANT:
            return buttons.VACANT
        if self.rivals == "recorded" and frame < len(future):
            return future[frame][player]
        return self.bot_input(player, level_named(self.rivals) or "normal")


def level_named(name: str) -> BotLevel | None:
    return next((level for level in BOT_PROFILES if level == name), None)


class Practice(LabSession):
    """Training against the dummy: free, or in the trial of one spell or combo."""

    def __init__(self, catalog: Catalog, options: LabOptions) -> None:
        self.catalog = catalog
        self.options = options
        self.trial: Trial | ComboTrial | None = None
        self.rank = 0  # that the last frame earned in the trial
        self.recording: list[int] = []
        self.is_recording = False
        self._was_perfect = False
        participants = Participant(PUPIL), Participant(DUMMY, bot="beginner")
        super().__init__("arena", self._new_world(), participants, options)

    @property
    def controlled(self) -> int:
        return DUMMY if self.is_recording else PUPIL

    @property
    def is_demonstrating(self) -> bool:
        return bool(self._script)

    @property
    def combos(self) -> list[ComboTrial]:
        """Those of the chosen weapon."""
        return combo_trials.offered(self.catalog, self.options["weapon"])

    @property
    def trial_ids(self) -> list[str]:
        """Of the trials that are listed with the present one."""
        if isinstance(self.trial, ComboTrial):
            return [trial.id for trial in self.combos]
        return list(self.catalog.spells)

    def reset(self) -> None:
        super().reset()
        self.attempt = Attempt()
        self._recording_frame = 0
        self._script: deque[int] = deque()
        if self.is_recording:
            self.recording = []

    def restart(self, trial_id: str = "") -> None:
        """Begin anew with the present options: in that trial, or free without one."""
        if spell := self.catalog.spells.get(trial_id):
            self.trial = trials.trial_of(self.catalog, spell)
        else:
            combos = self.combos if trial_id else []
            self.trial = next((trial for trial in combos if trial.id == trial_id), None)
        self.is_recording = False
        self.enter(self._new_world())

    def use_catalog(self, catalog: Catalog, options: LabOptions) -> None:
        old, self.catalog, self.options = self.world, catalog, options
        self.restart(self.trial.id if self.trial else "")
        if not self.trial:
            training_mode.keep_places(old, self.world)

    def equip_weapons(self) -> None:
        """Give both fighters the chosen weapons, and save that position."""
        if isinstance(self.trial, ComboTrial):
            self.restart(self.trial.id)  # which ends the trial of another weapon
        self.reset()
        for player, name in enumerate(_WEAPONS):
            give_weapon(self.world, player, self.options[name])
        self.save()

    def toggle_recording(self) -> None:
        """Both start from the saved position, so that the playback goes as the recording went."""
        self.is_recording = not self.is_recording
        if self.recording and not self.is_recording:
            self.options["dummy"] = "plays_back"
        self.meter.opponent = PUPIL if self.is_recording else DUMMY
        self.reset()

    def demonstrate(self, assist_spells: assist.Choices | None) -> None:
        """By its motion without `assist_spells`, or if it is on no arrow."""
        if not (trial := self.trial):
            return
        self.reset()
        chosen = assist.usable(self.catalog, assist_spells or {})
        self.world.state.fighters[PUPIL].input_state.assist_spells = chosen
        if isinstance(trial, Trial):
            arrow = 0 if assist_spells is None else assist.direction_of(trial.spell, chosen)
            self._script.extend(trials.demonstration(trial.spell, arrow))
        elif done := combo_trials.perform(
            self.catalog, trial, None if assist_spells is None else chosen
        ):
            self._script.extend((*[0] * (FPS // 2), *done.buttons))

    def advance(self) -> list[Event]:
        training_mode.lab_of(self.world).aids = self._aids()
        is_shown = self.is_demonstrating
        happened, self.rank = super().advance(), 0
        if isinstance(self.trial, ComboTrial):
            self.attempt = self.attempt.after(self.trial, self.world, happened)
            self.rank = trials.CLEARED * (self.attempt.clears(self.trial) and not is_shown)
        elif self.trial and not is_shown:
            self._judge(self.trial, happened)
        return happened

    def inputs(self, own: int) -> list[Input]:
        if self.trial:
            return [self._script.popleft() if self._script else own, 0]
        if self.is_recording:
            self.recording.append(own)
            return [0, own]
        return [own, self._dummy_input()]

    def _judge(self, trial: Trial, happened: list[Event]) -> None:
        for event in happened:
            if isinstance(event, events.Cast) and event.spell == trial.spell.id:
                self._was_perfect = event.perfect
            elif trial.is_met_by(event):
                self.rank = trials.PERFECT if self._was_perfect else trials.CLEARED

    def _dummy_input(self) -> Input:
        behaviour = self.options["dummy"]
        if level := level_named(behaviour):
            return self.bot_input(DUMMY, level)
        if behaviour == "plays_back" and self.recording:
            self._recording_frame += 1
            return self.recording[(self._recording_frame - 1) % len(self.recording)]
        return dodging_dummy_input(self.world) if behaviour == "dodges" else 0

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
