"""Write every clip to standard output. `riftrune.audio.bank` runs this and reads them."""

import os
import sys

from riftrune.audio.pcm import write_clip
from riftrune.audio.synth.render import render_clips

if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)
    for name, clip in render_clips():
        write_clip(sys.stdout.buffer, name, clip)
