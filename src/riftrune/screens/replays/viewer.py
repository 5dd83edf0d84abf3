"""The replay viewer's screen: it plays, pauses, steps, changes speed and seeks."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.inputs import bits_of
from riftrune.engine.render.frame import SCREEN, Frame
from riftrune.engine.widgets.painter import Hotspot, Painter
from riftrune.presentation.input.hub import InputChange
from riftrune.presentation.sound.moods import MENU
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.screens.dialog import ChoiceDialog
from riftrune.screens.replays.export_screen import ExportScreen
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.screens.replays.timeline import clock, draw_controls
from riftrune.screens.screen import PlayServices, Screen
from riftrune.screens.screens_spec import screens_specs
from riftrune.sim.buttons import VACANT
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS

SPEEDS: Final = (0.125, 0.25, 0.5, 1, 2, 4, 8)
SKIP_FRAMES: Final = 5 * FPS
CLIP_FRAMES: Final = 10 * FPS
LEAD_IN_FRAMES: Final = 3 * FPS  # a mark is reached this early, to see how it came about

_FASTEST_HEARD: Final = 2
_SKIPS_IN_A_REPLAY: Final = 100
_SETTLE_TICKS: Final = 8
_CONTROLS_SHOWN_TICKS: Final = 4 * FPS
_FADE_TICKS: Final = 15


class ReplayViewer(Screen[PlayServices]):
    """Raises BadReplayError if the replay cannot even begin."""

    def __init__(self, services: PlayServices, replay: Replay) -> None:
        super().__init__(services)
        self.presenter = ReplayPresenter(replay, services.settings, services.tr, services.speaker)
        self.playback = self.presenter.playback
        self.marks = replay.marks()
        self.speed: float = 1
        self.is_paused = False
        self.shows_inputs = False
        self.shows_hud = True
        self._owed_ticks = 0.0
        self._target: int | None = None  # the cursor moves at once; the picture when it rests
        self._touched = services.ticks  # the timeline shows for a while after this tick
        self._asked = services.ticks  # and the prompts after this one

    @property
    def content(self) -> Catalog:
        return self.presenter.catalog

    @property
    def cursor(self) -> int:
        return self.playback.position if self._target is None else self._target

    def press(self, press: Press) -> None:
        self._touch(shows_prompts=press.action not in ("left", "right"))
        sign = 1 if press.action in ("right", "up", "tab_right") else -1
        with self._leaving_on_damage():
            match press.action:
                case "confirm" | "start":
                    self._toggle_pause()
                case "left" | "right" if self.is_paused:
                    self._step(sign)
                case "left" | "right":
                    skip = max(SKIP_FRAMES, self.playback.frames // _SKIPS_IN_A_REPLAY)
                    self._move_cursor(self.cursor + sign * skip, at_once=not press.repeated)
                case "up" | "down":
                    index = SPEEDS.index(self.speed) + sign
                    self.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]
                case "tab_left" | "tab_right":
                    self._move_cursor(self._next_stop(sign), at_once=True)
                case "x":
                    self.shows_inputs = not self.shows_inputs
                case "y":
                    self.shows_hud = not self.shows_hud
                case "select":
                    self._open_frame_menu()
                case "back":
                    self.leave()

    def handle_change(self, change: InputChange) -> None:
        if change.kind == "focus_lost":
            self._pause()

    def scrub(self, share: float) -> None:
        self._touch()
        self._move_cursor(round(share * self.playback.frames), at_once=False)

    def tick(self) -> None:
        with self._leaving_on_damage():
            if self._target is not None:
                if self.services.ticks - self._touched >= _SETTLE_TICKS:
                    self._move_cursor(self._target, at_once=True)
            elif not self.is_paused:
                self._owed_ticks += self.speed
                while self._owed_ticks >= 1:
                    self._owed_ticks -= 1
                    self.presenter.pass_time(is_heard=self.speed <= _FASTEST_HEARD)
                if self.presenter.is_at_end:
                    self._pause()

    def scene(self, between: float) -> Frame | None:
        if self.router.top is not self:
            return None
        self.presenter.view.cheap = self.services.is_cheap
        is_still = self.is_paused or self._target is not None
        share = None if is_still else self._owed_ticks + between * self.speed
        with self._leaving_on_damage():
            frame = self.presenter.frame(share, self.shows_hud)
            assert frame.overlay is not None
            frame.overlay.record_text = self.services.record_text
            return frame
        return None

    def draw(self, painter: Painter) -> None:
        painter.hotspots.append(Hotspot(SCREEN, hover=self._touch))
        timeline = 1 if self.is_paused and self.shows_hud else self._opacity_since(self._touched)
        draw_controls(painter, self, timeline, self._opacity_since(self._asked))

    def leave(self) -> None:
        self.speaker.set_mood(MENU)
        super().leave()

    @contextmanager
    def _leaving_on_damage(self) -> Iterator[None]:
        try:
            yield
        except BadReplayError as error:
            self.services.warn(f"replays.fault.{error.reason}")
            self.leave()

    def _touch(self, shows_prompts: bool = True) -> None:
        self._touched = self.services.ticks
        if shows_prompts:
            self._asked = self.services.ticks

    def _opacity_since(self, tick: int) -> float:
        return min(max((tick + _CONTROLS_SHOWN_TICKS - self.services.ticks) / _FADE_TICKS, 0), 1)

    def _pause(self) -> None:
        self.is_paused = True
        self.presenter.director.pause()

    def _toggle_pause(self) -> None:
        if not self.is_paused:
            self._pause()
            return
        self.is_paused = False
        if self.cursor == self.playback.frames:
            self._move_cursor(0, at_once=True)

    def _step(self, sign: int) -> None:
        if sign > 0 and self._target is None:
            self.presenter.step()
            self._pause()
        else:
            self._move_cursor(self.cursor + sign, at_once=True)

    def _open_frame_menu(self) -> None:
        tr, names = self.tr, self.presenter.replay.names
        choices = [
            (tr("replays.from_here.take_over", name=name), partial(self._take_over, seat))
            for seat, (name, sent) in enumerate(zip(names, self.playback.inputs, strict=True))
            if not bits_of(sent) & VACANT
        ]
        clip = tr("replays.from_here.clip"), self._export_clip
        self._pause()
        self.speaker.play("menu_confirm")
        title = "replays.from_here.title"
        moment = f"{clock(self.cursor)}.{self.cursor % FPS:02}"
        self.router.push(ChoiceDialog(self.services, title, moment, [*choices, clip]))

    def _take_over(self, seat: int) -> None:
        replay, catalog = self.presenter.replay, self.presenter.catalog
        take_over = next(filter(None, (spec.take_over_replay for _, spec in screens_specs())))
        take_over(self.services, replay, catalog, self.cursor, seat)

    def _export_clip(self) -> None:
        """Export the seconds before the cursor."""
        start = max(0, self.cursor - CLIP_FRAMES)
        clip = range(start, min(start + CLIP_FRAMES, self.playback.frames))
        subject = f"{clock(clip.start)} – {clock(clip.stop)}"
        self.router.push(ExportScreen(self.services, subject, self.presenter.replay.path, clip))

    def _next_stop(self, sign: int) -> int:
        stops = [mark.frame - LEAD_IN_FRAMES for mark in self.marks]
        if sign > 0:
            return min((stop for stop in stops if stop > self.cursor), default=self.playback.frames)
        # Or a second press would find the same stop again, since the replay has played on.
        return max((stop for stop in stops if stop < self.cursor - FPS), default=0)

    def _move_cursor(self, position: int, at_once: bool) -> None:
        self._target = position = min(max(position, 0), self.playback.frames)
        if at_once:
            self._target = None
            self.presenter.seek(position)


def watch(services: PlayServices, replay: Replay) -> None:
    try:
        services.router.push(ReplayViewer(services, replay))
    except BadReplayError as error:
        services.warn(f"replays.fault.{error.reason}")
