"""The replay dialogs: delete a replay, take over or clip from a frame, and export a video."""

import re
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Final

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.system.processes import python_module
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.replay.files.library import free_name
from riftrune.screens.replays.export import find_ffmpeg
from riftrune.screens.screen import ProfileServices, Screen, Ui
from riftrune.sim.units import FPS

_PANEL: Final = Rect(240, 180, 800, 330)
_BODY: Final = Rect(290, 316, 700, 160)
_TWO_ROWS: Final = _BODY._replace(top=340, height=130)
Choice = tuple[str, Callable[[], object]]  # a label and its action
_PROGRESS: Final = re.compile(r"exporting: (\d+)/(\d+)")


class ChoiceDialog(Screen[Ui]):
    """Offers labelled actions. Choosing one closes the dialog first."""

    def __init__(
        self, ui: Ui, title: str, subject: str, choices: Sequence[Choice], deletes: bool = False
    ) -> None:
        """`title` is the key of a text. With `deletes`, all choices but the first show in red."""
        super().__init__(ui)
        rows = [Row(label, partial(self._choose, action)) for label, action in choices]
        self.menu = Menu(ui.feedback, lambda: rows)
        self._heading = self.tr(title), subject
        self._deletes = deletes

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        _draw_frame(painter, *self._heading, palette.HP_CRITICAL if self._deletes else ACCENT)
        if self._deletes:
            color = palette.HP_CRITICAL if self.menu.index else ACCENT
            self.menu.draw(painter, _TWO_ROWS, 22, color)
        else:
            self.menu.draw(painter, _BODY._replace(top=304, height=190))
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _choose(self, action: Callable[[], object]) -> None:
        self.router.pop()
        action()


class ExportScreen(Screen[ProfileServices]):
    """Asks for the format of a video, and shows how far its export is."""

    def __init__(
        self, services: ProfileServices, subject: str, replay: Path, clip: range | None = None
    ) -> None:
        super().__init__(services)
        kinds = "mp4", "gif"
        rows = [Row(self.tr(f"replays.export.{k}"), partial(self._start, k)) for k in kinds]
        self.menu = Menu(services.feedback, lambda: rows)
        self.job: ExportJob | None = None
        self._subject = subject
        self._replay = replay
        self._clip = clip
        self._has_ffmpeg = find_ffmpeg() is not None
        self._has_ended = False

    def press(self, press: Press) -> None:
        if self._has_ffmpeg and not self.job:
            self.menu.press(press.action)
            super().press(press)
        elif press.action == "back" or (press.action == "confirm" and not self._is_running):
            self.leave()

    def leave(self) -> None:
        if self.job:
            self.job.cancel()
        super().leave()

    def tick(self) -> None:
        if self.job and not self.job.is_running and not self._has_ended:
            self._has_ended = True
            self.speaker.play("menu_denied" if self.job.failure else "menu_join")

    def draw(self, painter: Painter) -> None:
        tr, job = self.tr, self.job
        _draw_frame(painter, tr("replays.export.title"), self._subject, ACCENT)
        if job and self._is_running:
            painter.text(WIDTH / 2, 372, f"{job.share:.0%}", 34, ACCENT, align="center", bold=True)
            painter.bar(_BODY.left, 432, _BODY.width, job.share, ACCENT)
            self.draw_prompts(painter, [("back", "cancel_job")])
            return
        if self._has_ffmpeg and not job:
            self.menu.draw(painter, _TWO_ROWS)
            self.draw_prompts(painter, [("confirm", "export"), ("back", "back")])
            return
        if not job:
            text, ink = tr("replays.export.no_ffmpeg"), palette.HP_MEDIUM
        elif job.failure:
            text, ink = tr("replays.export.failed", detail=job.failure), palette.HP_MEDIUM
        else:
            text, ink = tr("replays.export.done", file=job.output), palette.HP_FULL
        painter.paragraph(_BODY, text, 16, ink, "center")
        self.draw_prompts(painter, [("back", "back")])

    @property
    def _is_running(self) -> bool:
        return bool(self.job) and not self._has_ended

    def _start(self, kind: str) -> None:
        self.services.home.save()  # the export reads the settings from the disk
        output = self.services.home.folder.resolve() / "videos" / f"{self._replay.stem}.{kind}"
        self.job = ExportJob(self._replay, free_name(output), self._clip)


class ExportJob:
    """An export in a process of its own, which has its own OpenGL and leaves the menu smooth."""

    def __init__(self, replay: Path, output: Path, clip: range | None = None) -> None:
        self.output = output
        self.share = 0.0
        self.failure = ""
        self._is_cancelled = False
        flags = [f"--clip={clip.start / FPS:.3f}-{clip.stop / FPS:.3f}"] if clip else []
        arguments = ["replay", f"--export={output}", *flags, "--", str(replay)]
        self._thread = Thread(target=self._follow, args=(arguments,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        """The process tidies up and ends once its pipe is closed, as it does if the game quits."""
        self._is_cancelled = True

    def _follow(self, arguments: list[str]) -> None:
        last_line = ""
        try:
            self.output.parent.mkdir(parents=True, exist_ok=True)
            with subprocess.Popen(
                [*python_module("riftrune"), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
            ) as process:
                for line in process.stderr or ():
                    if self._is_cancelled:
                        return
                    if found := _PROGRESS.match(line):
                        self.share = int(found[1]) / max(1, int(found[2]))
                    else:
                        last_line = line.strip().removeprefix("riftrune: ")
        except OSError as error:
            self.failure = f"{self.output.parent}: {error.strerror}"
        else:
            if process.returncode:
                self.failure = last_line or f"status {process.returncode}"


def _draw_frame(painter: Painter, title: str, subject: str, color: Color) -> None:
    painter.panel(_PANEL, color, lit=True)
    painter.text(WIDTH / 2, 228, title, 26, room=720, align="center", bold=True)
    painter.text(WIDTH / 2, 276, subject, 16, palette.TEXT_SECONDARY, 720, "center")
