"""Finds what is wrong with a catalog's looks, icons and sounds. None of it stops the game."""

from riftrune.engine.files.schema import PlacedError
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.text.text_checks import text_faults
from riftrune.sim.definitions.catalog import Catalog


def asset_faults(catalog: Catalog, built_in: bool = False) -> list[PlacedError]:
    """Those of the mods, each once. With `built_in`, also the game's own, and what it lacks."""
    faults = [*looks_of(catalog).faults(built_in)]
    faults += text_faults(catalog, built_in)
    faults += sounds_of(catalog).faults(built_in)
    return list({str(fault): fault for fault in faults}.values())
