"""Survival with seeded random buttons. Run as a module, it prints the checksums of such runs."""

import json
import sys

from support import survival_mix
from support.masher import masher

from riftrune.content.loader import built_in_catalog
from riftrune.match.session import Session
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.mode import new_run
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.sim.rng import Rng
from riftrune.sim.units import ONE

RECORDED = ["1:600", "63:600", "10:600", "5:600", "63:30"]


def mashed_run(wave, seed=1, session_type=Session, **rules):
    """After wave 1, three characters share out all skills and boons, at the deepest depth.

    In a wave of the crowd, every kind of enemy stands ready, with elites, events and sites.
    """
    catalog, rng = built_in_catalog(), Rng(seed)
    workshop = survival_mix.token_upgrades(catalog)
    entrants = tuple(
        SurvivalEntrant(
            weapon=rng.pick(list(catalog.weapons)),
            skills={name: 1 for name in list(catalog[SKILLS])[player::3] if wave > 1},
            loadout=Loadout(workshop=workshop, cards=(card,), ultimate=catalog.ultimates[player]),
            hp=(5000 if player else 100) * ONE,
        )
        for player, card in enumerate(("frost_aura", "echo", "quake_boots"))
    )
    kinds = [enemy.id for enemy in catalog.enemies.values() if enemy.share]
    scene = {"scene": dict.fromkeys(kinds, 8)} | survival_mix.busy_field(catalog, rng)
    rules = (scene if wave % 5 else {}) | {"online": True} | rules
    if wave > 1:
        entrants = survival_mix.with_builds(catalog, rng, entrants)
        rules = {"depth": survival_mix.deepest(catalog)} | rules
    setup = SurvivalSetup(entrants=entrants, wave=wave, seed=seed, skip_countdown=True, **rules)
    players = [SurvivalMenuInput(seat).reading(masher(rng.draw())) for seat in range(3)]
    return session_type(new_run(catalog, setup), players)


def played(session, ticks):
    for _ in range(ticks):
        session.tick()
    return session


def checksum(name):
    """Of a run named like "63:600": from that wave, after so many ticks."""
    wave, ticks = map(int, name.split(":"))
    return played(mashed_run(wave), ticks).world.checksum()


if __name__ == "__main__":
    print(json.dumps({name: checksum(name) for name in sys.argv[1:] or RECORDED}, indent=2))
