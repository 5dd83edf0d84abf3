"""Writes clips to standard output. `riftrune.engine.audio.bank` runs this and reads them.

It renders every built-in clip, or with `--recipes`, those in the first line of its input.
With `--piece NAME` it writes that piece of music, for `riftrune.engine.audio.pieces`.
"""

import json
import os
import sys
import threading


def _end_with_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    recipes = json.loads(sys.stdin.buffer.readline()) if "--recipes" in sys.argv else None
    # On Windows a thread that waits for input stalls imports. There the next write ends an orphan.
    if sys.platform != "win32":
        threading.Thread(target=_end_with_input, daemon=True).start()
    piece = sys.argv[-1] if "--piece" in sys.argv else None
    if piece and sys.platform != "win32":
        os.nice(10)  # a match is running
    # Imported late, because SciPy takes seconds to load and the game may have quit by then.
    from riftrune.engine.audio.pcm import write_clip
    from riftrune.presentation.sound.synth.render import render_clips, render_effects, render_piece

    if piece:
        sys.stdout.buffer.write(render_piece(piece))
        return
    for name, clip in render_clips() if recipes is None else render_effects(recipes):
        write_clip(sys.stdout.buffer, name, clip)


if __name__ == "__main__":
    main()
