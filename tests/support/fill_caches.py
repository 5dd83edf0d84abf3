"""Does once what every worker, and every game that a test starts, would do on an empty cache.

PYTHONPATH=tests python -m support.fill_caches
"""

import sys

from riftrune.app.compiler import Compilation, is_compiled
from riftrune.engine.audio.bank import cache_file, load_clips
from riftrune.engine.render.atlas import load_atlas
from riftrune.engine.system.paths import cache_dir
from riftrune.presentation.sound.catalog import SOUND_BANK

if __name__ == "__main__":
    compilation = Compilation(crowds=True)
    load_atlas()
    dict(load_clips(SOUND_BANK, cache_dir()))
    compilation.wait()
    if not (is_compiled(crowds=True) and cache_file(SOUND_BANK, cache_dir()).exists()):
        sys.exit(f"could not fill {cache_dir()}")
