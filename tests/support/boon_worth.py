"""Prints the damage a second of each spell, plain and with each of its boons.

    PYTHONPATH=tests uv run python -m support.boon_worth [SPELL ...] [--level N] [--seeds N ...]

The player runs round a square with auto-lock, never swings, and casts one spell whenever it is
ready. The crowd is kept at its size. An enemy who falls counts with the health that it had left.
"""

import argparse
from itertools import cycle

from support.boon_scenes import BoonScene
from support.duel import cast
from support.survival_harness import CATALOG

from riftrune.match.scenario_parts import parse_script
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, EPIC, RARITIES
from riftrune.sim import buttons
from riftrune.sim.crowd import spawns
from riftrune.sim.fighter import magic
from riftrune.sim.units import FPS, ONE, TILE

SECONDS = 14
CROWD, LEAST_HP, HP_STEP = 400, 20, 30  # five healths, from 20 to 140
CORNERS = (5, -5), (5, 5), (-5, 5), (-5, -5)


def player(game, spells):
    """The buttons, frame by frame. The spells take turns."""
    turns = cycle(spells.split())
    spell = next(turns)
    for goal in cycle(CORNERS):
        for _ in range(2 * FPS):
            x, y = (far - near for far, near in zip(goal, game.at(), strict=True))
            if max(abs(x), abs(y)) < 1:
                break
            bits = buttons.RIGHT * (x > 0.5) | buttons.LEFT * (x < -0.5)
            yield bits | buttons.DOWN * (y > 0.5) | buttons.UP * (y < -0.5)
            is_free = game.tick > FPS and not game.fighter().action
            if is_free and not magic.refusal(game.fighter(), CATALOG.spells[spell]):
                for bits, held in parse_script(cast(spell) + " none:4"):
                    yield from [bits] * held
                spell = next(turns)


def scene(spell, ranks, level, seed):
    game = BoonScene(ranks, seed=seed)
    game.run.level = level
    party.equip(game.world, game.run, 0)
    presses = player(game, spell)
    return game.press(lambda world: next(presses) | buttons.AUTO_LOCK)


def refill(game):
    world, body = game.world, game.body()
    for _ in range((CROWD - world.state.crowd_count) // 10):
        if at := spawns.free_place(world, (body.x, body.y), 10 * TILE, 15 * TILE):
            spawns.spawn(world, "spider", at, 10, TILE)
    rows = world.bodies.array[: world.state.body_count]
    new = ((rows["max_hp"] > 0) & (rows["max_hp"] < LEAST_HP * ONE)).nonzero()[0]
    rows["hp"][new] = rows["max_hp"][new] = (LEAST_HP + HP_STEP * (new % 5)) * ONE


def worth(spell, ranks, level, seed):
    game = scene(spell, ranks, level, seed)
    for _ in range(2 * SECONDS):
        refill(game)
        game.play(FPS // 2)
    return sum(game.run.survivors[0].tally.damage_by_source.values()) // ONE // SECONDS


def mean_worth(spell, ranks, args):
    return sum(worth(spell, ranks, args.level, seed) for seed in args.seeds) // len(args.seeds)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("spells", nargs="*")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--level", type=int, default=15)
    args, top = parser.parse_args(), EPIC
    print(f"{'':20}{RARITIES[0]:>8}{RARITIES[EPIC - 1]:>8}")
    for spell in args.spells or CATALOG.spells:
        names = [boon.id for boon in CATALOG[BOONS].values() if boon.spell == spell]
        rows = {spell: [{}]} | {f"  {name}": [{name: 1}, {name: top}] for name in names}
        for label, builds in (rows | {"  all": [dict.fromkeys(names, top)]}).items():
            figures = "".join(f"{mean_worth(spell, one, args):8}" for one in builds)
            print(f"{label:20}{figures:>{16 if label == '  all' else 8}}", flush=True)


if __name__ == "__main__":
    main()
