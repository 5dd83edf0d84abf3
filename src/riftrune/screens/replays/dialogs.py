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
from riftrune.screens.screen import Screen
from riftrune.screens.services import ProfileServices
from riftrune.sim.units import FPS

_PANEL: Final = Rect(240, 180, 800, 330)
_BODY: Final = Rect(290, 316, 700, 160)
_PROGRESS: Final = re.compile(r"exporting: (\d+)/(\d+)")


class _Dialog(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, subject: str) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self.rows)
        self._subject = subject

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw_frame(self, painter: Painter, title: str, color: Color) -> None:
        painter.panel(_PANEL, color, lit=True)
        painter.text(WIDTH / 2, 228, self.tr(title), 26, room=720, align="center", bold=True)
        painter.text(WIDTH / 2, 276, self._subject, 16, palette.TEXT_SECONDARY, 720, "center")


class DeleteReplayScreen(_Dialog):
    def __init__(
        self, services: ProfileServices, subject: str, delete: Callable[[], object]
    ) -> None:
        super().__init__(services, subject)
        self._delete = delete

    def rows(self) -> list[Row]:
        tr = self.tr
        return [
            Row(tr("prompt.cancel_job"), self.router.pop),
            Row(tr("prompt.delete"), self._go),
        ]

    def draw(self, painter: Painter) -> None:
        self.draw_frame(painter, "replays.delete", palette.HP_CRITICAL)
        color = palette.HP_CRITICAL if self.menu.index else ACCENT
        self.menu.draw(painter, _BODY._replace(top=340, height=130), 22, color)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _go(self) -> None:
        self.router.pop()
        self._delete()


class FromHereScreen(_Dialog):
    """The actions at a replay's current frame. Choosing one closes the dialog first."""

    def __init__(
        self,
        services: ProfileServices,
        subject: str,
        choices: Sequence[tuple[str, Callable[[], object]]],
    ) -> None:
        super().__init__(services, subject)
        self._choices = choices

    def rows(self) -> list[Row]:
        return [Row(label, partial(self._go, choice)) for label, choice in self._choices]

    def draw(self, painter: Painter) -> None:
        self.draw_frame(painter, "replays.from_here.title", ACCENT)
        self.menu.draw(painter, _BODY._replace(top=304, height=190), 20)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _go(self, choice: Callable[[], object]) -> None:
        self.router.pop()
        choice()


class ExportScreen(_Dialog):
    def __init__(
        self, services: ProfileServices, subject: str, replay: Path, clip: range | None = None
    ) -> None:
        super().__init__(services, subject)
        self.job: ExportJob | None = None
        self._replay = replay
        self._clip = clip
        self._has_ffmpeg = find_ffmpeg() is not None
        self._has_ended = False

    def rows(self) -> list[Row]:
        return [
            Row(self.tr(f"replays.export.{kind}"), partial(self._start, kind))
            for kind in ("mp4", "gif")
        ]

    def press(self, press: Press) -> None:
        if self._has_ffmpeg and not self.job:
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
        self.draw_frame(painter, "replays.export.title", ACCENT)
        if job and self._is_running:
            painter.text(WIDTH / 2, 372, f"{job.share:.0%}", 34, ACCENT, align="center", bold=True)
            painter.bar(_BODY.left, 432, _BODY.width, job.share, ACCENT)
            self.draw_prompts(painter, [("back", "cancel_job")])
            return
        if self._has_ffmpeg and not job:
            self.menu.draw(painter, _BODY._replace(top=340, height=130), 20)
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
        said = ""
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
                        said = line.strip().removeprefix("riftrune: ")
        except OSError as error:
            self.failure = f"{self.output.parent}: {error.strerror}"
        else:
            self.failure = (said or f"status {process.returncode}") if process.returncode else ""
