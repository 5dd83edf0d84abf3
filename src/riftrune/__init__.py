"""Riftrune: a neon top-down spell-fighting game."""

import os

from riftrune.engine.system import product

product.declare("Riftrune", home="RIFTRUNE_HOME", cache="RIFTRUNE_CACHE")

# pygame would greet on stdout, where `--json` promises one object and nothing else.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
