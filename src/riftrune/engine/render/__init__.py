"""Drawing on OpenGL 3.3. Nothing here knows the game.

Fill `canvas.Canvas` objects with shapes and text, arrange them in a `frame.Frame`, and give
that to `window.Window.draw` or `offscreen.Offscreen.draw`.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
