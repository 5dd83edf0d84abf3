"""One frame of a Tavern run: the order in which its rules act, before and after the fight."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.tavern.rules import (
    corpses,
    death,
    floors,
    garrison,
    participation,
)
from riftrune.modes.tavern.rules.assaults import update as assault_update
from riftrune.modes.tavern.rules.dungeons import doors
from riftrune.modes.tavern.rules.dungeons import update as dungeon_update
from riftrune.modes.tavern.rules.foes import guard
from riftrune.modes.tavern.rules.heroes import party, upkeep
from riftrune.modes.tavern.rules.offers import choosing
from riftrune.modes.tavern.rules.portals import recall
from riftrune.modes.tavern.rules.special_rooms import update as special_update
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import defences
from riftrune.sim.frame import advance_play
from riftrune.sim.validation.ranges import LAST_TICK
from riftrune.sim.world import World

THREAT_FRAMES: Final = 4


def play(world: World, state: TavernState, inputs: Sequence[int]) -> None:
    deaths = world.state.death_count
    state.frames, state.phase_frames = state.frames + 1, state.phase_frames + 1
    at_home = [player for player in state.present if floors.is_home(world, player)]
    inputs = recall.read_buttons(world, state, inputs)
    participation.advance(world, state, inputs)
    choosing.read_buttons(world, inputs)
    doors.read_buttons(world, state, inputs)
    inputs, uses = party.before_play(world, inputs, at_home)
    uses += death.read_buttons(world, state, inputs)
    if state.frames % THREAT_FRAMES == 0:
        for player in state.present:
            world.ai_rows.at[player].threat = min(upkeep.threat_of(world, player), LAST_TICK)
    dungeon_update.advance(world, state)
    uses += defences.act(world, state)
    if state.frames % guard.STEP_FRAMES == 1:
        guard.advance(world, state)
    uses += garrison.decide_bosses(world, state)

    advance_play(world, inputs, uses, state.foes.focus)

    assault_update.after_play(world, state, deaths)
    party.after_play(world)
    special_update.advance(world, state)
    if deaths != world.state.death_count:
        state.kills += len(corpses.killed_since(world, deaths))
    death.advance(world, state)
    recall.use_gates(world, state)
