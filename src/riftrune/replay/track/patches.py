"""The difference between two plain values: most of a frame's state is as it was before.

A patch is an integer to add, a dictionary of patches for some items, or `[value]` to replace.
"""

from typing import Any, Final

_LARGEST_STEP: Final = 1 << 62


def patch_between(before: Any, after: Any) -> Any:
    kind = type(after)
    if kind is type(before):
        if kind is int and abs(after - before) < _LARGEST_STEP:
            return after - before
        if kind is list and len(before) == len(after):
            return {
                index: patch_between(before[index], item)
                for index, item in enumerate(after)
                if item != before[index]
            }
        if kind is dict and list(before) == list(after):
            return {k: patch_between(before[k], v) for k, v in after.items() if v != before[k]}
    return [after]


def patched(value: Any, patch: Any) -> Any:
    """Changes lists and dictionaries in place. Raises ValueError for a patch of something else."""
    if type(patch) is int and type(value) is int:
        return value + patch
    if type(patch) is list and len(patch) == 1:
        return patch[0]
    try:
        for key, inner in patch.items():
            value[key] = patched(value[key], inner)
    except (LookupError, TypeError, AttributeError):
        raise ValueError("a change does not fit the state before it") from None
    return value
