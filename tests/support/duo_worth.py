"""Prints what each duo boon deals a second, and how often it is set off in a minute.

    PYTHONPATH=tests uv run python -m support.duo_worth [--seed N] [--level N]

The scene is that of `boon_worth`, with the first spell of each of the two elements cast in turn.
"""

import argparse

from support.boon_worth import SECONDS, refill, scene
from support.survival_harness import CATALOG

from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, EPIC, RARITIES
from riftrune.sim.units import FPS


def worth(boon, rank, level, seed):
    spells = [
        next(spell.id for spell in CATALOG.spells.values() if spell.element == element)
        for element in boon.elements
    ]
    game = scene(" ".join(spells), {boon.id: rank}, level, seed)
    for _ in range(2 * SECONDS):
        refill(game)
        game.play(FPS // 2)
    return int(sum(map(game.dealt, boon.abilities))) // SECONDS, len(game.acted()) * 60 // SECONDS


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--level", type=int, default=15)
    args = parser.parse_args()
    print(f"{'':20}{RARITIES[0]:>14}{RARITIES[EPIC - 1]:>14}")
    for boon in CATALOG[BOONS].values():
        if boon.elements:
            ranks = (worth(boon, rank, args.level, args.seed) for rank in (1, EPIC))
            print(f"{boon.id:20}" + "".join(f"{damage:10}{uses:4}" for damage, uses in ranks))


if __name__ == "__main__":
    main()
