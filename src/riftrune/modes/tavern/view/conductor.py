"""The Tavern's announcements and its choice of music."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.sounds import announcement
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.heroes.upkeep import CALM_FRAMES
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view.event_sounds import personal_sound, public_sound
from riftrune.presentation.sound.director import Conductor
from riftrune.presentation.sound.moods import SILENCE, Mood
from riftrune.sim.crowd import ai_states
from riftrune.sim.events import Event
from riftrune.sim.rows import HUNTING
from riftrune.sim.units import FPS
from riftrune.sim.world import World

CALM: Final = Mood(hearth=1.0)
PROWLING: Final = Mood(delve=0.5)
COMBAT: Final = Mood(delve=1.0)
INVASION: Final = Mood(siege=1.0)
WARNING_SECONDS: Final = 60, 10  # before an invasion

_SIGNALS: Final[dict[type[Event], str]] = {
    run.WaveBegan: "wave_began",
    run.PortalAppeared: "portal_spawn",
    run.PortalBroke: "portal_break",
    run.DungeonCleared: "boss_beaten",
    run.InvasionBegan: "invasion_alarm",
    run.InvasionBeaten: "match_won",
    run.TavernHurt: "tavern_damage",
    run.TavernFell: "tavern_fall",
}


def conduct(speaker: Speaker, world: World, events: Sequence[Event]) -> Mood:
    """What concerns the whole party is heard on every floor."""
    state = tavern_of(world).state
    for event in events:
        if name := _SIGNALS.get(type(event)) or announcement(event):
            speaker.play(name)
        if isinstance(event, run.InvasionBegan | bosses.BossBeaten):
            speaker.cue_music(0)
    if state.phase == "wave" and state.frames_left in (FPS * s for s in WARNING_SECONDS):
        speaker.play("encounter_coming")
    return mood(world)


def mood(world: World) -> Mood:
    state = tavern_of(world).state
    if state.phase != "wave":
        return {"countdown": CALM, "invasion": INVASION}.get(state.phase, SILENCE)
    visited = {floors.of(world, player) for player in state.present}
    is_fighting = any(
        state.party.heroes[player].threat and state.party.heroes[player].calm_frames < CALM_FRAMES
        for player in state.present
    )
    behaviours = world.ai_rows.array["behaviour"]
    if is_fighting or any(
        (behaviours[ai_states.creatures_on(world, f)] == HUNTING).any() for f in visited
    ):
        return COMBAT
    return PROWLING if visited - {floors.LAND} else CALM


CONDUCTOR: Final = Conductor(conduct, public_sound, personal_sound, floors.at)
