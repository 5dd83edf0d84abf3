"""A bot favours the spells that its relics change."""

from typing import Final

from riftrune.bots.levels import BotProfile
from riftrune.bots.move_analysis import is_allowed
from riftrune.modes.coop.bots import tactics
from riftrune.modes.coop.bots.perception import Sight
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.fighter import magic
from riftrune.sim.rows import Body
from riftrune.sim.state import MAGIC_POINT
from riftrune.sim.units import TILE

CLOSE_GAP: Final = 2 * TILE  # from an enemy, for a guard or an escape


def choose(sight: Sight, profile: BotProfile, target: Body, calm_frames: int) -> Spell | None:
    """One of Mode R that is ready and would do some good."""
    catalog, fighter = sight.world.catalog, sight.fighter
    worn = filter(None, party_of(sight.world).heroes[fighter.index].worn)
    names = [name for item in worn for power in catalog[ITEMS][item.id].powers for name in power.of]
    if not names or profile.combos == "none":
        return None
    changed = (catalog.spells[name] for name in names if name in catalog.spells)
    spells = [spell for spell in changed if spell.mode == "R" and is_allowed(spell, profile)]
    for spell in spells if sight.gap_to(target) <= CLOSE_GAP else ():
        is_affordable = fighter.magic >= spell.cost * MAGIC_POINT + tactics.RESERVE
        if spell.bot_tactic != "attack" and is_affordable and not magic.refusal(fighter, spell):
            return spell
    attacks = [spell for spell in spells if spell.bot_tactic == "attack"]
    return tactics.best_spell(sight, attacks, target, calm_frames)
