"""The Tavern's choice of music, which follows a wave from the hearth to its invasion."""

from typing import Final

from riftrune.modes.tavern.rules import campaign, floors
from riftrune.modes.tavern.rules.heroes.upkeep import CALM_FRAMES
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals.definitions import MOST_DEPTH
from riftrune.modes.tavern.rules.state import Portal, TavernState
from riftrune.presentation.sound.moods import SILENCE, Mood
from riftrune.sim.crowd import ai_states
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CALM: Final = Mood(hearth=1.0)
PROWLING: Final = Mood(delve=0.5)
DEEP: Final = Mood(base=0.5, maze=1.0)
COMBAT: Final = Mood(delve=1.0)
BOSS: Final = Mood(base=0.4, combat=1.0)
GREAT_BOSS: Final = Mood(base=0.4, combat=1.0, finale=1.0)
MUSTER: Final = Mood(base=0.5, march=1.0)
RAID: Final = Mood(siege=0.7)
INVASION: Final = Mood(siege=1.0)
LORD: Final = Mood(throne=1.0)

MUSTER_FRAMES: Final = 60 * FPS  # before an invasion
HURRY_FRAMES: Final = 30 * FPS  # of a timed floor
FANFARE_FRAMES: Final = 3 * FPS


def mood(world: World) -> Mood:
    state = tavern_of(world).state
    match state.phase:
        case "wave":
            return _in_wave(world, state)
        case "invasion":
            return LORD if campaign.is_last_wave(world.catalog, state) else INVASION
        case "won":
            return CALM if state.phase_frames >= FANFARE_FRAMES else SILENCE
    return CALM if state.phase == "countdown" else SILENCE


def _in_wave(world: World, state: TavernState) -> Mood:
    visited = {floors.of(world, player) for player in state.present}
    portals = [portal for portal in state.portals if portal.floor in visited]
    if lairs := [portal for portal in portals if _is_boss_fought(world, portal)]:
        return GREAT_BOSS if any(one.is_red or one.depth == MOST_DEPTH for one in lairs) else BOSS
    if state.frames_left <= MUSTER_FRAMES or any(
        0 < one.limit_frames <= HURRY_FRAMES for one in portals
    ):
        return MUSTER
    ais = {floor: world.ai_rows.array[ai_states.creatures_on(world, floor)] for floor in visited}
    if floors.LAND in ais and ais[floors.LAND]["attacks_structures"].any():
        return RAID
    heroes = [state.party.heroes[player] for player in state.present]
    is_fighting = any(hero.threat and hero.calm_frames < CALM_FRAMES for hero in heroes)
    if is_fighting or any((rows["behaviour"] == HUNTING).any() for rows in ais.values()):
        return COMBAT
    if any(portal.depth > 1 for portal in portals):
        return DEEP
    return PROWLING if portals else CALM


def _is_boss_fought(world: World, portal: Portal) -> bool:
    lair, heroes = floors.lair_of(world, portal.floor), floors.heroes_on(world, portal.floor)
    bodies = (world.bodies.at[hero] for hero in heroes)
    return portal.stage == "open" and any(lair.holds(body.x, body.y) for body in bodies)
