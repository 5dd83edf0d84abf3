"""Scripts that charge an element and spend it, and the means to look at the floor."""

from support.duel import cast, keys

from riftrune.content.entries import SourceFile
from riftrune.content.loader import Layer, built_in_catalog, catalog_on_top
from riftrune.engine.files.toml_reading import read_toml
from riftrune.sim import events
from riftrune.sim.definitions.moves import ELEMENT_BY_DIRECTION
from riftrune.sim.elements import surfaces
from riftrune.sim.units import TILE

CATALOG = built_in_catalog()
DIRECTION_OF = {element: direction for direction, element in ELEMENT_BY_DIRECTION.items()}


def charge(element):
    return f"L:4 L+{keys(DIRECTION_OF[element])}:5 L+Y:2 none:2"


def charged(element, spell):
    return f"{charge(element)} {cast(spell)}"


def heavy(element=None):
    return f"{charge(element)} RT:1" if element else "RT:1"


def surface(game, x, y):
    """The id of the surface at a point in tiles, or ""."""
    left, top = game.world.state.floors[0].centre
    found = surfaces.surface_at(game.world, left + round(x * TILE), top + round(y * TILE))
    return found.id if found else ""


def surfaces_in(game):
    tiles = game.world.tiles.array
    numbers = tiles["surface"][tiles["surface_due"] > 0]
    return {game.world.catalog.surfaces[number].id for number in numbers}


def reactions(game, **fields):
    return [event.reaction for event in game.all(events.Reacted, **fields)]


def modded(folder, text):
    path = folder / "mod.toml"
    path.write_text(text, "utf-8")
    return catalog_on_top([Layer("mod", [SourceFile(str(path), read_toml(path))])])
