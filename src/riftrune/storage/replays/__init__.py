"""Replay files: writing them, reading them, and the folder that they are kept in."""

from riftrune.storage.replays.library import new_replay_path
from riftrune.storage.replays.recorder import Recorder

__all__ = ["Recorder", "new_replay_path"]
