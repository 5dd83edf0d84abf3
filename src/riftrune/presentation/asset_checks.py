"""Finds what is wrong with a catalog's looks, icons and sounds. None of it stops the game."""

from itertools import islice
from typing import Final

from riftrune.engine.files.schema import PlacedError
from riftrune.presentation.asset_reader import addresses_in
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.devices.looks import device_looks_of
from riftrune.presentation.effects.encounter_looks import encounter_look_faults
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.presentation.effects.reaction_looks import reaction_look_faults
from riftrune.presentation.effects.site_looks import site_look_faults
from riftrune.presentation.effects.special_room_looks import special_look_faults
from riftrune.presentation.figures.status_looks import status_look_faults
from riftrune.presentation.figures.weapons import models_of
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.floor.scenery import sceneries_of
from riftrune.presentation.hud.icons import icons_of
from riftrune.presentation.sound.library import sounds_of
from riftrune.presentation.surfaces.looks import surface_look_faults
from riftrune.presentation.text.text_checks import text_faults
from riftrune.sim.definitions.catalog import Catalog

MOST_OF_A_KIND: Final = 100


def asset_faults(catalog: Catalog, built_in: bool = False) -> list[PlacedError]:
    """Those of the mods, each once. With `built_in`, also the game's own, and what it lacks."""
    creatures = addresses_in(catalog, "enemy", "boss", "structure", "role", "rival", "character")
    creatures += addresses_in(catalog, "town", "person", "building", "extension")
    kinds = (
        looks_of(catalog).faults(built_in),
        text_faults(catalog, built_in),
        sounds_of(catalog).faults(built_in),
        icons_of(catalog).faults(built_in),
        biomes_of(catalog).faults(built_in),
        figures_of(catalog).faults(creatures, built_in),
        figures_of(catalog).faults(addresses_in(catalog, "talent"), built_in, False),
        models_of(catalog).faults(addresses_in(catalog, "weapon"), built_in),
        sceneries_of(catalog).faults(addresses_in(catalog, "arena"), built_in),
        device_looks_of(catalog).faults(addresses_in(catalog, "device"), built_in),
        status_look_faults(catalog, built_in),
        surface_look_faults(catalog, built_in),
        reaction_look_faults(catalog, built_in),
        encounter_look_faults(catalog, built_in),
        site_look_faults(catalog, built_in),
        special_look_faults(catalog, built_in),
    )
    faults = (fault for kind in kinds for fault in islice(kind, MOST_OF_A_KIND))
    return list({str(fault): fault for fault in faults}.values())
