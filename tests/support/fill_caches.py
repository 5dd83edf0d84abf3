"""Does once what every worker, and every game that a test starts, would do on an empty cache.

PYTHONPATH=tests python -m support.fill_caches
"""

import subprocess
import sys

from riftrune.engine.audio.bank import cache_file, load_clips
from riftrune.engine.render.atlas import load_atlas
from riftrune.engine.system.paths import cache_dir
from riftrune.presentation.sound.catalog import SOUND_BANK

if __name__ == "__main__":
    # Survival needs the kernels of every mode.
    command = [sys.executable, "-m", "riftrune.app.compiler", "survival"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as compiler:
        load_atlas()
        dict(load_clips(SOUND_BANK, cache_dir()))
    if compiler.returncode or not cache_file(SOUND_BANK, cache_dir()).exists():
        sys.exit(f"could not fill {cache_dir()}")
