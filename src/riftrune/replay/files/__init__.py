"""Replay files: writing them, reading them, and the folder that they are kept in."""

from riftrune.replay.files.library import new_replay_path
from riftrune.replay.files.recorder import Recorder

__all__ = ["Recorder", "new_replay_path"]
