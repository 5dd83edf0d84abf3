"""The player's files: settings, controls, progress, mods and saved runs."""
