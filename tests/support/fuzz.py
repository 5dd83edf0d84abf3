"""Seeded mutations. `RIFTRUNE_FUZZ=100000` raises the number of cases."""

import os

import numpy as np
from msgspec import msgpack

ODD_NUMBERS = (0, 1, -1, 2, 3, 4, 7, 31, 32, 63, 255, 361, 10**4, 10**6, 2**31, 2**59, 2**63 - 1)
ODD_VALUES = (None, True, "", "x", "fireball", "score", "R", "é" * 300, b"\0", [], {}, [[]], 0.5)
PHASES = (
    *("countdown", "combat", "wave", "clearing", "boss", "maze", "rest", "game_over"),
    *("invasion", "fallen", "sealed", "open", "closing", "gone"),
)


def cases(quick):
    return range(int(os.environ.get("RIFTRUNE_FUZZ", quick)))


def odd_number(lots, old):
    sign = lots.choice((1, 1, -1))
    near = old + lots.choice((-1, 1)) * lots.choice((1, 2, 100, 7680, 10**5))
    return max(-(2**63), min(2**63 - 1, lots.choice((near, sign * lots.choice(ODD_NUMBERS)))))


def spoiled_bytes(lots, data):
    data = bytearray(data)
    for _ in range(lots.choice((1, 1, 2, 8))):
        at, length = lots.randrange(len(data) + 1), lots.choice((1, 1, 2, 5, 40))
        noise = lots.choice(
            (b"", lots.randbytes(length), b"\xff" * length, b"\xdd\x7f\xff\xff\xff")
        )
        data[at : at + lots.choice((0, len(noise), length, len(data)))] = noise
    return bytes(data)


def spoiled_msgpack(lots, data):
    """Still MessagePack, with one value changed, dropped or repeated."""
    root = [msgpack.decode(data)]
    holder, key = lots.choice(list(_places(root)))
    old, roll = holder[key], lots.random()
    if isinstance(old, int) and not isinstance(old, bool) and roll < 0.9:
        holder[key] = odd_number(lots, old)
    elif isinstance(old, str) and roll < 0.6:
        others = [held[at] for held, at in _places(root) if isinstance(held[at], str)]
        holder[key] = lots.choice(lots.choice((others, PHASES)))
    elif isinstance(old, list) and old and roll < 0.7:
        holder[key] = lots.choice((old[:-1], [*old, old[-1]], old[::-1], old * 40))
    else:
        holder[key] = lots.choice(ODD_VALUES)
    return msgpack.encode(root[0])


def spoiled_rows(lots, rows):
    """The tiles fill most of the words, so the first rows are chosen more often."""
    words = np.frombuffer(rows, np.int64).copy()
    at = lots.randrange(min(len(words), lots.choice((160, 2000, len(words)))))
    words[at] = odd_number(lots, int(words[at]))
    return words.tobytes()


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _places(holder[key])
