"""Draws the player and the rivals on the ladder's screens."""

from math import tau
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point
from riftrune.modes.arena.ladder.fights import RIVAL, rival_entrant
from riftrune.modes.arena.rules.rivals.definition import RivalDef
from riftrune.modes.arena.screens.ladder.session import SEAT, LadderSession
from riftrune.modes.arena.view.rivals.looks import rival_look
from riftrune.modes.arena.view.rivals.part import states_of
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.figures.outfits import portrait
from riftrune.presentation.style import Look, identities
from riftrune.presentation.text.numbers import format_clock
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices
from riftrune.sim.combat import builds
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.state import Fighter
from riftrune.sim.units import FPS

_TO_THE_LEFT: Final = tau * 0.39
_TO_THE_RIGHT: Final = tau * 0.1


def clock(frames: int) -> str:
    return format_clock(frames // FPS)


def fighter_of(catalog: Catalog, entrant: Entrant) -> Fighter:
    weapon, choices = entrant.weapon, entrant.choices
    nodes = max(entrant.nodes, builds.nodes_up_to(catalog, weapon, choices))
    return Fighter(0, weapon, {weapon: nodes}, node_choices={weapon: choices})


def rival_fighter(catalog: Catalog, rival: RivalDef) -> Fighter:
    return fighter_of(catalog, rival_entrant(catalog, rival, team=1))


def color_of(services: ProfileServices, rival: RivalDef) -> Color:
    return _look_of(services, rival).identity.primary


def draw_rival(
    canvas: Canvas,
    services: ProfileServices,
    rival: RivalDef,
    at: Point,
    size: float,
    opacity: float = 1.0,
    phase: int = 0,
) -> None:
    catalog, own, look = services.catalog, Canvas(), _look_of(services, rival)
    fighter, ticks = rival_fighter(catalog, rival), services.ticks + 17 * rival.rung
    address, states = f"rival.{rival.id}", states_of(rival, phase)
    portrait(own, catalog, at, size, address, look, fighter, ticks, states, _TO_THE_LEFT)
    canvas.extend(own, opacity=opacity)


def player_look(services: ProfileServices) -> Look:
    return style_of(services, [Participant(SEAT)]).looks[0]


def draw_player(canvas: Canvas, session: LadderSession, rung: int, at: Point, size: float) -> None:
    services = session.services
    fighter = fighter_of(services.catalog, session.entrant(rung))
    look, ticks = player_look(services), services.ticks
    portrait(canvas, services.catalog, at, size, "", look, fighter, ticks, facing=_TO_THE_RIGHT)


def _look_of(services: ProfileServices, rival: RivalDef) -> Look:
    return rival_look(services.catalog, services.tr, rival.id, identities(services.settings)[RIVAL])
