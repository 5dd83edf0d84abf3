"""The figures of a catalog's enemies, bosses, structures and roles."""

from functools import lru_cache
from typing import Any, Final

from riftrune.engine.files.schema import Place
from riftrune.presentation.asset_reader import AssetReader
from riftrune.presentation.creatures.notation import figure_def
from riftrune.presentation.creatures.rig import Figure
from riftrune.sim.definitions.catalog import Catalog

PLAIN: Final = "plain_creature"


def _read(values: dict[str, Any], place: Place) -> Figure:
    values.pop("biome", None)  # see `floor/biomes.py`
    return Figure(figure_def(values, place), place)


@lru_cache(maxsize=4)
def figures_of(catalog: Catalog) -> AssetReader[Figure]:
    return AssetReader(catalog, "look", _read, PLAIN)


def section_of(catalog: Catalog, creature: str) -> str:
    """Whether it is an enemy, a boss or a structure."""
    sections = (section.name for section in catalog.sections if section.id_space == "creatures")
    return next((name for name in sections if creature in catalog.entries[name]), "enemy")


@lru_cache(maxsize=128)
def figure_of(catalog: Catalog, creature: str) -> Figure:
    """A creature without a figure gets a plain one."""
    return figures_of(catalog)[f"{section_of(catalog, creature)}.{creature}"]
