"""Failures that the user can fix. They are shown as one message, never as a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest
from typing import Final

_MOST_COMPARED: Final = 100  # `difflib` is slow, and a mod may have thousands of ids


class UserError(Exception):
    """Base of the errors whose text is meant for the user."""

    exit_status = 1


class BadInputError(UserError):
    """A file or flag is wrong. The text names the file, the place and the cause."""

    exit_status = 2


class MissingSystemError(UserError):
    """The machine lacks a display, OpenGL or the like. The text says what to install."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and suggest the nearest."""
    choices = list(known)
    shown = name if len(name) <= 40 else name[:40] + "..."
    likeliest = choices
    if len(choices) > _MOST_COMPARED:
        pairs = {shown[at : at + 2] for at in range(len(shown) - 1)}
        likeliest = nlargest(_MOST_COMPARED, choices, lambda one: sum(map(one.__contains__, pairs)))
    if nearest := get_close_matches(shown, likeliest, n=1, cutoff=0.5):
        return f"unknown {what} {shown!r}; did you mean {nearest[0]!r}?"
    return f"unknown {what} {shown!r}; choose from: {', '.join(choices)}"
