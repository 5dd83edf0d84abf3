"""Films the README's animation: `uv run scripts/readme_animation.py`. It needs ffmpeg.

Each clip is from the scenario of one of the README's pictures, around the picture's moment.
"""

import subprocess
import sys
from pathlib import Path

from riftrune.devtools.pictures import scenario_pictures
from riftrune.devtools.scenario_files import open_scenario
from riftrune.sim.units import FPS

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
ANIMATION = PICTURES / "riftrune.webp"
WIDTH, HEIGHT = 800, 450
TICKS_PER_PICTURE = 3
CLIPS = {"survival": (-90, 40), "arena": (-135, 60), "tavern": (-90, 30)}  # in ticks


def main() -> int:
    source = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {FPS // TICKS_PER_PICTURE} -i -"
    command = f"ffmpeg -v error -y {source} -c:v libwebp_anim -quality 40 -loop 0".split()
    with subprocess.Popen([*command, ANIMATION], stdin=subprocess.PIPE) as ffmpeg:
        for name, (before, after) in CLIPS.items():
            session, moment, _ = open_scenario(PICTURES / f"{name}.toml")
            ticks = range(moment + before, moment + after, TICKS_PER_PICTURE)
            for pixels in scenario_pictures(session, ticks, (WIDTH, HEIGHT)):
                ffmpeg.stdin.write(pixels.data)
    return ffmpeg.returncode


if __name__ == "__main__":
    sys.exit(main())
