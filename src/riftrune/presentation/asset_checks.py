"""Finds what is wrong with a catalog's looks, icons and sounds. None of it stops the game."""

from riftrune.engine.files.schema import PlacedError
from riftrune.presentation.asset_reader import addresses_in
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.figures.status_looks import status_look_faults
from riftrune.presentation.figures.weapons import models_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.floor.scenery import sceneries_of
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.text.text_checks import text_faults
from riftrune.sim.definitions.catalog import Catalog


def asset_faults(catalog: Catalog, built_in: bool = False) -> list[PlacedError]:
    """Those of the mods, each once. With `built_in`, also the game's own, and what it lacks."""
    faults = [*looks_of(catalog).faults(built_in)]
    faults += text_faults(catalog, built_in)
    faults += sounds_of(catalog).faults(built_in)
    faults += icons_of(catalog).faults(built_in)
    faults += biomes_of(catalog).faults(built_in)
    creatures = addresses_in(catalog, "enemy", "boss", "structure", "role")
    faults += figures_of(catalog).faults(creatures, built_in)
    faults += models_of(catalog).faults(addresses_in(catalog, "weapon"), built_in)
    faults += sceneries_of(catalog).faults(addresses_in(catalog, "arena"), built_in)
    faults += status_look_faults(catalog, built_in)
    return list({str(fault): fault for fault in faults}.values())
