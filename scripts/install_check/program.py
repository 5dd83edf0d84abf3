"""The installed game, started with an empty home and none of the developer's environment."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 600  # the synthesiser yields to all else on a busy machine


class CheckError(Exception):
    pass


def output_of(*command: str | Path, **options: Any) -> str:
    finished = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if finished.returncode:
        line = " ".join(map(str, command))
        raise CheckError(f"{line}: status {finished.returncode}\n{finished.stderr}")
    return finished.stdout


class Program:
    def __init__(self, command: Path, folder: Path) -> None:
        self.folder = folder / "home"
        self.folder.mkdir()
        self._command = command
        self._files = self.folder / ".local" / "share" / "riftrune"
        self._env = {"HOME": str(self.folder), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        self._cache = self.folder / ".cache" / "riftrune"
        if shared := os.environ.get("RIFTRUNE_CACHE"):
            self._borrow_from(Path(shared).absolute())

    def _borrow_from(self, cache: Path) -> None:
        """The slowest parts. Further music is still rendered, which tries the synthesiser."""
        self._cache.mkdir(parents=True)
        for part in ("kernels", "sounds"):
            (cache / part).mkdir(parents=True, exist_ok=True)
            (self._cache / part).symlink_to(cache / part)

    def music_pieces(self) -> list[Path]:
        """A piece is stored only once it has been encoded to Ogg Vorbis and decoded again."""
        return list(self._cache.glob("music/*.piece"))

    def replays(self, mode: str) -> list[Path]:
        return sorted(self._files.glob(f"replays/*_{mode}_*.replay"))

    def refuse_crashes(self) -> None:
        """After a crash the window stays open, to say so."""
        for report in self._files.glob("reports/crash_*.json"):
            raise CheckError(f"the game crashed: {report.read_text('utf-8')[:4000]}")

    def run(self, *arguments: str | Path) -> str:
        options = {"cwd": self.folder, "env": self._env, "timeout": PATIENCE_SECONDS}
        try:
            return output_of(self._command, *arguments, **options)
        except subprocess.TimeoutExpired:
            raise CheckError(f"{arguments[0]} took over {PATIENCE_SECONDS} s") from None

    @contextmanager
    def started(self, *arguments: str, **env: str) -> Iterator[subprocess.Popen[str]]:
        """A failed check is told what the program said."""
        with subprocess.Popen(
            [self._command, *arguments],
            cwd=self.folder,
            env=self._env | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            except CheckError as error:
                process.kill()
                raise CheckError(f"{error}\n{process.communicate()[1]}") from None
            finally:
                process.kill()
