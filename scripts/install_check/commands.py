"""Runs the commands that need more than a match does: workers, ffmpeg, the network."""

import json
import subprocess
from pathlib import Path

from install_check.program import PATIENCE_SECONDS, CheckError, Program

_HEADLESS = ("--headless", "--bot=normal", "--json")


def check_commands(program: Program, shots: Path) -> str:
    version = program.run("--version").strip()
    program.run("--help")
    program.run("content", "check")
    program.run("balance", "--matches=4")
    _export(program, shots / "survival.mp4")
    _meet(program)
    return f"{version} checks its content, runs a tournament, exports with music and plays online"


def _export(program: Program, video: Path) -> None:
    """Survival's music is compressed, so this needs the library for sound files."""
    program.run("replay", program.replays("survival")[0], "--export", video, "--clip=2-2.2")
    decode = ("ffmpeg", "-loglevel", "error", "-i", video, "-f", "s16le", "-")
    if not any(subprocess.check_output(decode)):
        raise CheckError(f"{video} is silent")
    if not program.music_pieces():
        raise CheckError("no piece of music could be encoded and decoded")


def _meet(program: Program) -> None:
    hosting = ("host", "--bind=127.0.0.1", "--port=0", "--players=2", "--ticks=120")
    with program.started(*hosting, *_HEADLESS) as host:
        said = next((line for line in host.stderr if "listening on" in line), "")
        if not said:
            raise CheckError("the host did not start")
        joined = json.loads(program.run("join", said.split()[-1], *_HEADLESS))
        hosted = json.loads(host.communicate(timeout=PATIENCE_SECONDS)[0])
    if hosted["checksum"] != joined["checksum"]:
        raise CheckError(f"host and guest differ: {hosted}, {joined}")
