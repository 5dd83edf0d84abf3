"""Riftrune: a neon top-down spell-fighting game."""

import os

# pygame would greet on stdout, where `--json` promises one object and nothing else.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
