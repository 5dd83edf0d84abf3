"""Prints what each attacking skill and each evolution adds to a scripted player's damage.

    PYTHONPATH=tests uv run python -m support.skill_worth [--seed N] [SKILL ...]

The player runs round a square with B held, hops, casts two elements in turn, every other pair
perfectly, and uses the hotbar whenever it is ready. The crowd is kept at its size, and the boss
stands still. Figures are damage a second, of a skill's first and last level and of its evolution.
"""

import argparse
from itertools import cycle

from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, tough

from riftrune.match.scenario_parts import parse_script
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival.rules.builds.evolutions import evolutions_of
from riftrune.sim import buttons
from riftrune.sim.combat import health
from riftrune.sim.crowd import spawns
from riftrune.sim.units import FPS, ONE, TILE

SECONDS = 20
CROWD, CROWD_HP = 200, 300
CORNERS = (2, -2), (2, 2), (-2, 2), (-2, -2)
SPELLS = "plasma_bolt", "fireball"


def player(game):
    """The buttons, frame by frame."""
    corners = cycle(CORNERS)
    goal = next(corners)
    for frames, spell in cycle([(frames, spell) for frames in (2, 5) for spell in SPELLS]):
        for frame in range(70):
            x, y = (far - near for far, near in zip(goal, game.at(), strict=True))
            if max(abs(x), abs(y)) < 1:
                goal = next(corners)
            bits = buttons.RIGHT * (x > 0.5) | buttons.LEFT * (x < -0.5)
            bits |= buttons.DOWN * (y > 0.5) | buttons.UP * (y < -0.5)
            bits |= buttons.B * (frame > 15 and frame % 15 > 0) | buttons.A * (frame == 10)
            yield buttons.with_shortcut(bits, 0) if frame % 10 == 5 else bits
        for bits, held in parse_script(cast(spell, frames) + " none:12"):
            yield from [bits] * held


def scene(skills, is_boss, seed):
    game = SurvivalHarness(tough(at=(-2, -2), skills=skills), seed=seed)
    presses = player(game)
    game.press(lambda world: next(presses) | buttons.AUTO_LOCK)
    if is_boss:
        health.spawn_creature(game.world, "golem", game.point(0, 0), 1_000_000 * ONE)
    return game


def refill(game):
    world = game.world
    for _ in range((CROWD - world.state.crowd_count) // 10):
        if at := spawns.free_place(world, game.point(0, 0), 9 * TILE, 12 * TILE):
            spawns.spawn(world, "spider", at, 10, TILE)
    rows = world.bodies.array[: world.state.body_count]
    is_new = (rows["max_hp"] > 0) & (rows["max_hp"] < CROWD_HP * ONE)
    rows["hp"][is_new] = rows["max_hp"][is_new] = CROWD_HP * ONE


def dealt(skills, is_boss, seed):
    game = scene(skills, is_boss, seed)
    for _ in range(2 * SECONDS):
        if not is_boss:
            refill(game)
        game.play(FPS // 2)
    return game.run.survivors[0].tally.damage_by_source


def worth(skills, is_boss, seed):
    """The damage of their abilities, their poison, and their bonus to the weapon."""
    sources, owned = dealt(skills, is_boss, seed), [CATALOG[SKILLS][name] for name in skills]
    total = sum(sources.get(name, 0) for skill in owned for name in skill.abilities)
    total += sources.get("poison", 0)
    bonus = sum(
        modifier.points / ONE * skills[skill.id]
        for skill in owned
        for modifier in skill.modifiers
        if "weapon_damage" in modifier.stats
    )
    weapon = sum(damage for name, damage in sources.items() if name.startswith("blade."))
    return round((total + weapon * bonus / (100 + bonus)) / ONE / SECONDS)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("skills", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"{'':16}{'crowd':>18}{'boss':>18}")
    for skill in CATALOG[SKILLS].values():
        evolved = [{skill.id: skill.levels, one.id: 1} for one in evolutions_of(CATALOG, skill.id)]
        if evolved and skill.slot == "attack" and skill.id in (args.skills or [skill.id]):
            builds = {skill.id: 1}, {skill.id: skill.levels}, *evolved
            row = (worth(build, is_boss, args.seed) for is_boss in (0, 1) for build in builds)
            print(f"{skill.id:16}" + "".join(f"{figure:6}" for figure in row), flush=True)


if __name__ == "__main__":
    main()
