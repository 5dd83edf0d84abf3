"""The screen that exports a replay as a video."""

from functools import partial
from pathlib import Path

from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation import palette
from riftrune.replay.files.library import free_name
from riftrune.screens.dialog import BODY, TWO_ROWS, draw_dialog
from riftrune.screens.replays.export import find_ffmpeg
from riftrune.screens.replays.export_job import ExportJob
from riftrune.screens.screen import ProfileServices, Screen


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
        draw_dialog(painter, tr("replays.export.title"), self._subject, ACCENT)
        if job and self._is_running:
            painter.text(WIDTH / 2, 372, f"{job.share:.0%}", 34, ACCENT, align="center", bold=True)
            painter.bar(BODY.left, 432, BODY.width, job.share, ACCENT)
            self.draw_prompts(painter, [("back", "cancel_job")])
            return
        if self._has_ffmpeg and not job:
            self.menu.draw(painter, TWO_ROWS)
            self.draw_prompts(painter, [("confirm", "export"), ("back", "back")])
            return
        if not job:
            text, ink = tr("replays.export.no_ffmpeg"), palette.HP_MEDIUM
        elif job.failure:
            text, ink = tr("replays.export.failed", detail=job.failure), palette.HP_MEDIUM
        else:
            text, ink = tr("replays.export.done", file=job.output), palette.HP_FULL
        painter.paragraph(BODY, text, 16, ink, "center")
        self.draw_prompts(painter, [("back", "back")])

    @property
    def _is_running(self) -> bool:
        return bool(self.job) and not self._has_ended

    def _start(self, kind: str) -> None:
        self.services.home.save()  # the export reads the settings from the disk
        output = self.services.home.folder.resolve() / "videos" / f"{self._replay.stem}.{kind}"
        self.job = ExportJob(self._replay, free_name(output), self._clip)
