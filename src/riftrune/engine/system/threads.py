"""Raises a background thread's error on the main thread, which alone can save and exit."""

import threading
from collections import deque

_errors: deque[BaseException] = deque(maxlen=1)


def watch() -> None:
    """From now on, an error that ends a thread is kept for `check`."""
    threading.excepthook = lambda ended: _keep(ended.exc_value or ended.exc_type())


def _keep(error: BaseException) -> None:
    """The first one counts, since the later ones tend to follow from it."""
    if not _errors:
        _errors.append(error)


def check() -> None:
    """Raise the kept error, if any. Call it on the main thread, between two frames."""
    if _errors:
        raise _errors.pop()
