"""Names the source of a hit for the player."""

from riftrune.engine.text.translator import Translator
from riftrune.sim.definitions.catalog import Catalog


def move_name(tr: Translator, catalog: Catalog, move: str) -> str:
    """Of the spell, weapon, status or reaction. Empty for anything else."""
    source = catalog.node_abilities.get(move, move).partition(".")[0]
    kinds = {
        "spell": source in catalog.spells,
        "weapon": source in catalog.weapons,
        "reaction": source in catalog.reaction_number,
        "status": any(status.id == source for status in catalog.statuses),
    }
    return next((tr.name(kind, source) for kind, is_it in kinds.items() if is_it), "")
