"""Motions as real hands make them, and what the game makes of them.

Each intended direction is held for 4 to 7 frames. Around that come the faults, each of 1 to 3
frames: gaps, overlapping keys, stray diagonals, and diagonals whose keys land or lift apart.
Left out is a Heal Field whose keys spell ↓↙← or ←↙↓ with no gap: that is a rolled Frost Wall.
"""

import random
from collections import Counter
from itertools import groupby

from riftrune.content.loader import built_in_catalog
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.versus.rules.state import Entrant
from riftrune.sim import buttons, events
from riftrune.sim.world import step

SHOULDER_BITS = {"R": buttons.R, "L": buttons.L, "B": buttons.SHOULDERS}
WINDOWS = {"R": 24, "L": 24, "B": 36}
STRAY_CHANCE = 0.25
STAGGER_CHANCE = 0.5


def _slip(rng, bits):
    return [bits] * rng.randint(1, 3)


def _press(rng, direction, lengths):
    """One direction's frames, and the first on which it is held as meant."""
    frames = [direction] * rng.randint(*lengths)
    halves = [key for key in buttons.CARDINALS if key & direction]
    if len(halves) == 2:
        before, after = (
            _slip(rng, rng.choice(halves)) if rng.random() < STAGGER_CHANCE else [] for _ in "ba"
        )
        return before + frames + after, len(before)
    if rng.random() < STRAY_CHANCE:
        axis = buttons.VERTICAL if direction & buttons.VERTICAL else buttons.HORIZONTAL
        beside = rng.choice([key for key in buttons.CARDINALS if not key & axis])
        stray = _slip(rng, direction | beside)
        return (stray + frames, len(stray)) if rng.random() < 0.5 else (frames + stray, 0)
    return frames, 0


def _change(rng, old, press, lead_in):
    """`press` as it follows the keys `old`: cleanly, after a gap, or before they are up."""
    kind = rng.choice(["clean", "gap", "overlap"])
    if kind == "overlap" and lead_in:
        late = rng.randint(1, 3)
        return [bits | old for bits in press[:late]] + press[late:], lead_in
    extra = [] if kind == "clean" else _slip(rng, 0 if kind == "gap" else old | press[0])
    return extra + press, len(extra) + lead_in


def _directions(rng, spell, walk, lengths=(4, 7)):
    """The frames of a motion that fits its window, and the one where its last direction starts."""
    order = spell.directions[:: rng.choice([1, -1]) if spell.mode == "L" else 1]
    while True:
        frames, last = [], 0
        for direction in order:
            press, lead_in = _press(rng, direction, lengths)
            if not frames and _needs_release(spell, walk, direction):
                frames = _slip(rng, 0)
            elif frames or walk:
                press, lead_in = _change(rng, frames[-1] if frames else walk, press, lead_in)
            last = len(frames) + lead_in
            frames += press
        if last <= WINDOWS[spell.mode] and not (spell.id == "heal_field" and _is_roll(frames)):
            return frames, last


def _is_roll(frames):
    arrows = "".join(buttons.ARROWS.get(bits, "" if bits else " ") for bits, _ in groupby(frames))
    return " " not in arrows.strip() and ("↓↙←" in arrows or "←↙↓" in arrows)


def _needs_release(spell, walk, first):
    """A walk cannot go on as the first direction, and →↓→ has to begin with a fresh press."""
    return walk == first or (spell.id == "lightning_strike" and walk & first)


def sloppy_input(rng, spell, walking):
    """The button bits, frame by frame."""
    walk = rng.choice(list(buttons.ARROWS)) if walking else 0
    frames, last = _directions(rng, spell, walk)
    finish = last + rng.randint(-2, 9)
    frames += [0] * (finish + 8 - len(frames))
    for frame in range(finish, finish + 3):
        frames[frame] |= buttons.B
    lead = [walk] * (rng.randint(20, 40) if walking else rng.randint(0, 20))
    shoulder_from = rng.randrange(len(lead)) if walking else 0
    return [
        bits | (SHOULDER_BITS[spell.mode] if frame >= shoulder_from else 0)
        for frame, bits in enumerate(lead + frames + [0] * 8)
    ]


def leisurely_input(rng, spell, walk=0):
    """A cast at 5 to 10 frames a stroke, after 20 frames of `walk`. Also gives the frame of B.

    The shoulder lands long before the first stroke, with it, or just after it. The last direction
    and the shoulder come up before, with or after B.
    """
    frames, last = _directions(rng, spell, walk, (5, 10))
    finish = last + rng.randint(2, 8)
    if rng.random() < 0.5:
        frames[last:] = [frames[last]] * (finish - last + rng.randint(1, 12))
    frames += [0] * (finish + 12 - len(frames))
    for frame in range(finish, finish + rng.randint(1, 6)):
        frames[frame] |= buttons.B
    first = 20 + next(frame for frame, bits in enumerate(frames) if bits)
    lands = rng.choice([rng.randint(5, 19), first, first + rng.randint(1, 2)])
    lifts = 20 + finish + rng.randint(1, 12)
    held = [
        bits | SHOULDER_BITS[spell.mode] * (lands <= frame < lifts)
        for frame, bits in enumerate([walk] * 20 + frames)
    ]
    return held, 20 + finish


def outcomes(spell_id, trials, walking, seed=1):
    """Count how often the game cast the "intended" spell, a "wrong" one or "none"."""
    catalog = built_in_catalog()
    setup = ArenaSetup(entrants=(Entrant(),), skip_countdown=True)
    world = new_match(catalog, setup)
    start, rng, counts = world.snapshot(), random.Random(f"{spell_id} {seed}"), Counter()
    for _ in range(trials):
        world.restore(start)
        held = sloppy_input(rng, catalog.spells[spell_id], walking)
        casts = (e.spell for bits in held for e in step(world, [bits]) if type(e) is events.Cast)
        first = next(casts, None)
        counts["none" if first is None else "intended" if first == spell_id else "wrong"] += 1
    return counts
