"""The entry point of the process that owns the sound card. `AudioSystem` starts it."""

import sys
from pathlib import Path

from riftrune.engine.audio import playback
from riftrune.presentation.sound.catalog import SOUND_BANK

if __name__ == "__main__":
    playback.main(SOUND_BANK, Path(sys.argv[1]))
