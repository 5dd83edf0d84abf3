"""Measures heroes against a dungeon's boss. It is a command, not a test.

PYTHONPATH=tests python tests/modes/tavern/measure_heroes.py loadout|subclasses|idle [SEED]
"""

import sys
from statistics import geometric_mean, mean

from support.survival_harness import CATALOG
from support.tavern_harness import TavernHarness, guest

from riftrune.modes.coop.rules.definitions import UPGRADES
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.tavern.bots.bot import TavernBot
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ROLES, THEMES
from riftrune.modes.tavern.rules.heroes import build
from riftrune.modes.tavern.rules.heroes.loadout_cap import capped
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.sim import buttons
from riftrune.sim.combat import health
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS, ONE

SECONDS = 30
BITE = 2 * ONE  # each fifth of a second
WORKSHOP = {upgrade.id: upgrade.levels for upgrade in CATALOG[UPGRADES].values()}
LOADOUTS = {
    "a level of each": Loadout(workshop=dict.fromkeys(WORKSHOP, 1), cards=("whetstone",)),
    "all, attacking": Loadout(workshop=WORKSHOP, cards=("whetstone", "crown", "apprentice")),
    "all, defending": Loadout(workshop=WORKSHOP, cards=("stone_skin", "bulwark", "troll_blood")),
}


def lair(seed, theme="quarry", **hero):
    game = TavernHarness(guest(dungeon=1, in_lair=True, **hero), seed=seed, theme=theme)
    return game, game.dungeon().boss.body


def damage_rate(seed, **hero):
    """Of an Expert bot that cannot be hurt, against a boss that does not die."""
    game, boss = lair(seed, **hero)
    game.body(boss).hp = game.body(boss).max_hp = 1_000_000 * ONE
    game.body(0).invulnerable_until = (SECONDS + 1) * FPS
    game.session.players[0] = TavernBot(0, "expert", seed)
    return game.play(SECONDS * FPS).lost(boss) / SECONDS


def seconds_survived(seed, **hero):
    """Under a steady stream of damage."""
    game = TavernHarness(guest(at=(3, 22), **hero), seed=seed)
    while not game.run.seats[0].deaths and game.tick < 4 * SECONDS * FPS:
        if health.is_exposed(game.world, game.body(0)):
            health.apply_damage(game.world, 0, BITE, NOBODY)
        game.run.party.heroes[0].calm_frames = 0  # as after a hit within a frame
        game.play(12)
    return game.tick / FPS


def loadout(seed):
    def measured(brought):
        heroes = [{"role": role, "loadout": brought} for role in CATALOG[ROLES]]
        return (
            geometric_mean(damage_rate(seed, **hero) for hero in heroes),
            geometric_mean(seconds_survived(seed, **hero) for hero in heroes),
        )

    fresh = measured(Loadout())
    for name, brought in LOADOUTS.items():
        rate, time = (new / old for new, old in zip(measured(brought), fresh, strict=True))
        told = capped(CATALOG, brought).gain_percent
        print(f"{name}: damage x{rate:.2f}, survival x{time:.2f}, in all x{rate * time:.2f}")
        print(f"  the player is told +{told}%")


def subclasses(seed):
    known = CATALOG[TALENTS].values()
    for role in CATALOG[ROLES]:
        own = [one for one in known if one.role == role and not (one.subclass or one.needs)]
        best = [one.id for one in sorted(own, key=lambda one: -one.bot_rating)[:6]]
        builds = {"none": ()}
        for name in (one.id for one in known if one.subclass and one.role == role):
            builds[name] = (name,)
            builds[f"{name} +8"] = (name, *(one.id for one in known if one.needs == name), *best)
        rates = {
            name: mean(damage_rate(seed + n, role=role, talents=taken) for n in range(2))
            for name, taken in builds.items()
        }
        print(role, ", ".join(f"{name} {rate:.0f}" for name, rate in rates.items()))


def idle(seed):
    """A tank who cannot die, with all that hurts unasked, hops about beside each boss."""
    passive = "counterblow", "shield_burst", "battering_ram", "last_stand", "spiked_plates"
    brought = Loadout(workshop=WORKSHOP, cards=("quake_boots", "frost_aura", "echo"))
    for theme in CATALOG[THEMES]:
        for name, script in (("no button", lambda world: buttons.AUTO_LOCK), ("hops", _hops)):
            game, boss = lair(seed, theme, role="tank", talents=passive, loadout=brought)
            game.run.party.heroes[0].worn[2].rune = "barbs"
            build.equip(game.press(script).world, 0)
            lowest = 1.0
            for _ in range(SECONDS * 4):
                body, floor = game.body(boss), floors.lair_of(game.world, 1)
                game.body(0).hp = game.body(0).max_hp
                game.place(0, floor.clamp((body.x, body.y + body.radius), body.radius)).play(15)
                lowest = min(lowest, body.hp / body.max_hp)
            print(f"{theme}, {name}: the boss kept {lowest:.0%}")


def _hops(world):
    return buttons.A * (world.state.tick % 20 == 0)


if __name__ == "__main__":
    {"loadout": loadout, "subclasses": subclasses, "idle": idle}[sys.argv[1]](
        int(sys.argv[2]) if sys.argv[2:] else 1
    )
