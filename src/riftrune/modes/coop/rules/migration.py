"""Fits a saved loadout or boss to content that has changed since it was saved."""

from riftrune.modes.coop.rules.bosses.conditions import take_stance
from riftrune.modes.coop.rules.bosses.definitions import BOSSES, Boss
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.rules.definitions import CARDS
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.rows import OWN_TRAITS
from riftrune.sim.serialization import GONE
from riftrune.sim.world import World


def missing_from(catalog: Catalog, loadout: Loadout) -> list[str]:
    """Its Cards and Ultimate that are gone. The Workshop tells of its own refunds."""
    cards = [f"card.{card}" for card in loadout.cards if card not in catalog[CARDS]]
    return cards + [f"ultimate.{loadout.ultimate}"] * (loadout.ultimate not in catalog.ultimates)


def migrate_foe(world: World, foe: BossState, stand_in: Boss) -> None:
    """A boss that is gone becomes `stand_in`, with the health that it had left."""
    catalog, body = world.catalog, world.bodies.at[foe.body]
    if foe.boss_id not in catalog[BOSSES]:
        foe.boss_id, foe.action = stand_in.id, None
        body.kind, body.radius = catalog.creature_number[stand_in.id], stand_in.radius
        foe.armour = foe.regrow_frames = body.statuses = 0
        body.traits &= OWN_TRAITS
    boss = catalog[BOSSES][foe.boss_id]
    attacks = [move.attack for move in boss.moves]
    foe.cooldowns = {name: left for name, left in foe.cooldowns.items() if name in attacks}
    move = foe.action.use.move if foe.action else GONE
    if move == GONE or catalog.moves[move].id not in attacks:
        foe.action = None
    if foe.stance == "air" and not any(move.travel == "dive" for move in boss.moves):
        take_stance(foe, "ground")
