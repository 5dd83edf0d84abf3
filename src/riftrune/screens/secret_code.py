"""Notices when the last few inputs spell a code."""

from collections import deque
from collections.abc import Hashable, Sequence


class SecretCode:
    def __init__(self, code: Sequence[Hashable]) -> None:
        self._code = list(code)
        self._recent: deque[Hashable] = deque(maxlen=len(code))

    def is_completed_by(self, step: Hashable) -> bool:
        self._recent.append(step)
        return list(self._recent) == self._code
