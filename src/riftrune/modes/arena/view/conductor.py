"""The Arena's announcements and its choice of music."""

from collections.abc import Sequence

from riftrune.engine.audio.commands import MENU, SILENCE, Mood, Speaker
from riftrune.modes.arena.rules.mode import COUNTDOWN_FRAMES, arena_of
from riftrune.modes.arena.rules.state import CollapseBegan, CountdownTicked, MatchEnded
from riftrune.sim.events import Event
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS
from riftrune.sim.world import World

LOW_HEALTH_PERCENT = 30
_FANFARE_FRAMES = 3 * FPS
CHORUS_SECONDS = 16 * 4 * 60 / 170


def conduct(speaker: Speaker, world: World, events: Sequence[Event]) -> Mood:
    for event in events:
        match event:
            case CountdownTicked(0):
                speaker.play("fight")
            case CountdownTicked(seconds_left):
                speaker.play("countdown")
                if seconds_left * FPS == COUNTDOWN_FRAMES:
                    speaker.cue_music(seconds_left + _seconds_before_riff(world))
            case CollapseBegan():
                speaker.play("collapse_alarm")
            case MatchEnded():
                speaker.play("match_won")
    return mood(world)


def mood(world: World) -> Mood:
    state = arena_of(world).state
    match state.phase:
        case "countdown" | "crafting":
            return Mood(base=1.0)
        case "combat":
            return Mood(
                base=0.5,
                combat=1.0,
                intensity=float(_someone_is_low(world)),
                finale=float(_is_finale(world)),
            )
        case "round_end":
            return Mood(stinger=True)
        case "score":
            return MENU if state.phase_frames >= _FANFARE_FRAMES else SILENCE


def _seconds_before_riff(world: World) -> float:
    """Many rounds end before the chorus, so every second round opens with it."""
    return 0 if arena_of(world).state.round % 2 else CHORUS_SECONDS


def _someone_is_low(world: World) -> bool:
    bodies = (world.bodies.at[fighter.index] for fighter in world.state.fighters)
    return any(
        body.traits & ALIVE and 100 * body.hp < LOW_HEALTH_PERCENT * body.max_hp for body in bodies
    )


def _is_finale(world: World) -> bool:
    """Two are left. A duel starts with two, so there it must be match point as well."""
    arena = arena_of(world)
    standings = arena.state.standings
    left = sum(standing.lives > 0 for standing in standings)
    return left == 2 and (len(standings) > 2 or arena.is_match_point())
