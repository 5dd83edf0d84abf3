"""Turns a replay into a video: it is drawn and mixed without a window, and `ffmpeg` encodes it."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Final, NamedTuple

import numpy as np

from riftrune.engine.audio.bank import load_clips, render_missing
from riftrune.engine.audio.mixer import Mixer
from riftrune.engine.audio.pcm import FULL_SCALE, RATE
from riftrune.engine.audio.pieces import load_piece
from riftrune.engine.errors import BadInputError, MissingSystemError, UserError
from riftrune.engine.files.guards import GIF, MP4, FileKind, check_replaceable
from riftrune.engine.render.frame import Size
from riftrune.engine.render.offscreen import Offscreen
from riftrune.engine.system.paths import cache_dir
from riftrune.engine.system.processes import NO_CONSOLE
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files.reader import Replay
from riftrune.screens.language import wanted_languages
from riftrune.screens.replays.presenter import ReplayPresenter
from riftrune.sim.units import FPS

_CLOSING_TICKS: Final = FPS // 2
_MIXER_STEP: Final = 64
# Left alone, ffmpeg converts by BT.601 and says nothing, and players take HD video for BT.709.
# Both the frames and the stream are tagged, so that no version of ffmpeg has to guess.
_BT709: Final = (
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
    " -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv"
)
# An app started from the Finder gets a PATH without the folders of Homebrew and MacPorts.
_MACOS_FOLDERS: Final = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")


class VideoFormat(NamedTuple):
    kind: FileKind
    size: Size
    ticks_per_picture: int
    has_sound: bool
    encoding: str  # of the pictures
    finishing: tuple[str, ...]  # the further runs of ffmpeg, which end in video.SUFFIX


FORMATS: Final = {
    ".mp4": VideoFormat(
        MP4,
        (1280, 720),
        1,
        has_sound=True,
        # With no encoder named, ffmpeg takes H.264 if it has it, and MPEG-4 otherwise.
        encoding=f"{_BT709} -preset veryfast -crf 20 -q:v 3 film.mp4",
        finishing=(
            f"-i film.mp4 -f s16le -ar {RATE} -ac 2 -i sound.pcm -c:v copy -b:a 192k"
            " -movflags +faststart+write_colr video.mp4",
        ),
    ),
    ".gif": VideoFormat(
        GIF,
        (480, 270),
        3,
        has_sound=False,
        encoding="-c:v ffv1 film.mkv",
        # Two runs: in a single one, ffmpeg would hold every picture in memory.
        finishing=(
            "-i film.mkv -vf palettegen=max_colors=128 colours.png",
            "-i film.mkv -i colours.png -lavfi paletteuse=dither=none video.gif",
        ),
    ),
}


def export_video(
    replay: Replay,
    clip: range,
    output: Path,
    settings: Settings,
    report: Callable[[int, int], None],
) -> None:
    """`clip` is in frames. `output` appears only once whole. To cancel, raise in `report`."""
    suffix = output.suffix.lower()
    if suffix not in FORMATS:
        raise BadInputError(f"--export: {output} must end in {' or '.join(FORMATS)}")
    check_replaceable(output, FORMATS[suffix].kind)
    _program()  # fails before any time is spent on drawing
    try:
        with TemporaryDirectory(prefix=".export-", dir=output.parent) as name:
            folder = Path(name)
            _render_frames(replay, clip, FORMATS[suffix], settings, folder, report)
            for arguments in FORMATS[suffix].finishing:
                with _ffmpeg(arguments, folder):
                    report(len(clip), len(clip))
            check_replaceable(output, FORMATS[suffix].kind)  # again: minutes may have passed
            (folder / f"video{suffix}").replace(output)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInputError(f"{output}: cannot be written: {error.strerror}") from None


def _render_frames(
    replay: Replay,
    clip: range,
    form: VideoFormat,
    settings: Settings,
    folder: Path,
    report: Callable[[int, int], None],
) -> None:
    clips = dict(load_clips(SOUND_BANK, cache_dir())) if form.has_sound else {}
    mixer = Mixer(SOUND_BANK, clips, lru_cache(2)(partial(load_piece, SOUND_BANK, cache_dir())))
    tr = translator_for(wanted_languages(settings.language))
    presenter = ReplayPresenter(replay, settings, tr, mixer)
    if form.has_sound:
        sounds = sounds_of(presenter.catalog).sound_set
        for key, rendered in render_missing(SOUND_BANK, sounds, clips):
            clips[key] = rendered
            report(0, len(clip))  # which may cancel
    presenter.seek(clip.start)
    width, height = form.size
    source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {FPS // form.ticks_per_picture}"
    quality = "high" if settings.quality == "auto" else settings.quality
    with (
        closing(Offscreen(form.size, quality)) as picture,
        (folder / "sound.pcm").open("wb") as sound,
        _ffmpeg(f"{source} -i - {form.encoding}", folder) as film,
    ):
        for tick in _ticks(presenter, clip.stop):
            if tick % form.ticks_per_picture == 0:
                with replay.errors_as_damage():
                    pixels = picture.capture(presenter.frame(1.0))
                try:
                    film.write(pixels.data)
                except OSError:
                    break  # ffmpeg has ended, and is about to say why
            if form.has_sound:
                sound.write(_mixed_until(mixer, tick + 1))
            report(presenter.playback.position - clip.start, len(clip))


def _ticks(presenter: ReplayPresenter, end: int) -> Iterator[int]:
    """A clip stops at once. The end of the replay lingers, so that its last sound is heard."""
    tick = after_end = 0
    while after_end < _CLOSING_TICKS and (presenter.playback.position < end or presenter.is_at_end):
        presenter.pass_time()
        after_end += presenter.is_at_end
        yield tick
        tick += 1


def _mixed_until(mixer: Mixer, tick: int) -> bytes:
    count = (tick * RATE // FPS - mixer.frame) // _MIXER_STEP * _MIXER_STEP
    samples = np.rint(mixer.render(count).T.clip(-1, 1) * FULL_SCALE)
    return bytes(samples.astype("<i2").tobytes())


def _program() -> str:
    if program := find_ffmpeg():
        return str(program)
    raise MissingSystemError(
        "exporting a video needs ffmpeg, which is not on the PATH. Install it from "
        "https://ffmpeg.org or, on Debian or Ubuntu: sudo apt install ffmpeg"
    )


@contextmanager
def _ffmpeg(arguments: str, folder: Path) -> Iterator[IO[bytes]]:
    """Runs in `folder` on files of fixed names, so that no name can be taken for an option."""
    command = [_program(), "-v", "error", "-nostdin", "-y", *arguments.split()]
    log = folder / "ffmpeg.log"
    with log.open("wb") as errors:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=errors,
            stderr=errors,
            cwd=folder,
            creationflags=NO_CONSOLE,
        )
    assert process.stdin
    try:
        yield process.stdin
    except BaseException:
        process.kill()
        raise
    finally:
        with suppress(OSError):
            process.stdin.close()
        process.wait()
    if process.returncode:
        cause = " ".join(log.read_text(errors="replace").split())[-300:]
        raise UserError(f"ffmpeg failed: {cause or f'status {process.returncode}'}")


def find_ffmpeg() -> Path | None:
    folders = _MACOS_FOLDERS if sys.platform == "darwin" else ()
    found = (shutil.which("ffmpeg", path=folder) for folder in (None, *folders))
    return next((Path(program).absolute() for program in found if program), None)
