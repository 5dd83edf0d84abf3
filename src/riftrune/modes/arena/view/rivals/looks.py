"""Gives each rival their name and colours."""

from dataclasses import replace
from math import dist
from typing import Final

from riftrune.engine.text.translator import Translator
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.palette import PlayerColors
from riftrune.presentation.style import Look, Style, identities
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World

_LEAST_DISTANCE: Final = 0.39  # from a person's colour, in the RGB cube


def rival_look(catalog: Catalog, tr: Translator, rival: str, seat: PlayerColors) -> Look:
    """One without a figure keeps the seat's colours."""
    figure = figures_of(catalog).get(f"rival.{rival}")
    colors = PlayerColors(figure.color, figure.accent, seat.shape) if figure else seat
    return Look(tr.name("rival", rival), colors, is_person=False)


def with_rivals(style: Style, world: World) -> Style:
    """Telling fighters apart comes first: a colour-blind palette stays, as do people's colours."""
    rivals = dict(enumerate(arena_of(world).setup.rivals))
    if not rivals:
        return style
    looks = list(style.looks)
    taken = [look.identity.primary for seat, look in enumerate(looks) if not rivals.get(seat)]
    for player, seat in zip(rivals, identities(style.settings), strict=False):
        if not rivals[player]:
            continue
        look = rival_look(world.catalog, style.tr, rivals[player], seat)
        is_distinct = all(dist(look.identity.primary, one) >= _LEAST_DISTANCE for one in taken)
        if style.settings.palette != "standard" or not is_distinct:
            look = replace(look, identity=looks[player].identity)
        looks[player] = look
    return replace(style, looks=tuple(looks))
