"""The synthesiser. It runs in a process of its own, so the game never imports it, or SciPy."""
