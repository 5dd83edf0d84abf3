"""The Arena's announcements and its choice of music."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.arena.rules.mode import COUNTDOWN_FRAMES, arena_of, is_match_point
from riftrune.modes.arena.rules.state import CollapseBegan, CountdownTicked, MatchEnded, state_of
from riftrune.modes.arena.view.chest_and_ghost_sounds import personal_sound, public_sound
from riftrune.modes.arena.view.goals.sounds import goal_sound, is_near_win
from riftrune.modes.arena.view.rivals.sounds import boss_mood, rival_sound
from riftrune.modes.arena.view.variants.sounds import announce_variants, variant_sound
from riftrune.modes.versus.view.sounds import combat_mood
from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.presentation.sound.moods import (
    ARENA_THEMES,
    CHORUS_SECONDS,
    MENU,
    SILENCE,
    Mood,
)
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

LOOPS_OF_A_THEME: Final = 3
REPLAY_MOOD: Final = Mood(stinger=True)

_FANFARE_FRAMES: Final = 3 * FPS


def announce(speaker: Speaker, world: World, events: Sequence[Event]) -> Mood:
    for event in events:
        match event:
            case CountdownTicked(0):
                if name := sound_of(world, "arena", world.state.floors[0].layout, "start"):
                    speaker.play(name)
            case CountdownTicked(seconds_left):
                speaker.play("countdown")
                if seconds_left * FPS == COUNTDOWN_FRAMES:
                    speaker.cue_music(seconds_left + _seconds_before_riff(world))
            case CollapseBegan():
                speaker.play("collapse_alarm")
            case MatchEnded():
                speaker.play("match_won")
    announce_variants(speaker, world)
    return boss_mood(world) or mood(world)


def mood(world: World) -> Mood:
    state = state_of(world)
    match state.phase:
        case "countdown":
            return _in_round(Mood(base=1.0), world, state.round)
        case "crafting":
            return _in_round(Mood(base=1.0), world, state.round + 1)
        case "combat":
            return _in_round(combat_mood(world, _is_finale(world)), world, state.round)
        case "round_end":
            return Mood(stinger=True)
        case "replay":
            return REPLAY_MOOD
        case "score":
            return MENU if state.phase_frames >= _FANFARE_FRAMES else SILENCE


def _in_round(layers: Mood, world: World, round_number: int) -> Mood:
    """The themes take turns. The seed picks the first, so that short matches differ.

    A long round changes to the theme that the next round will not have.
    """
    first = arena_of(world).setup.seed + round_number - 2
    own, other, following = (ARENA_THEMES[(first + n) % len(ARENA_THEMES)] for n in (0, -1, 1))
    return replace(layers, playlist=(own, other), passes=LOOPS_OF_A_THEME, upcoming=following)


def _seconds_before_riff(world: World) -> float:
    """Many rounds end before the chorus, so every second round opens with it."""
    return 0 if state_of(world).round % 2 else CHORUS_SECONDS


def _is_finale(world: World) -> bool:
    """Two are left. A duel starts with two, so there it must be match point as well."""
    if state_of(world).contest:
        return is_near_win(world)
    standings = state_of(world).standings
    left = sum(standing.lives > 0 for standing in standings)
    return left == 2 and (len(standings) > 2 or is_match_point(world))


def _public_sound(world: World, event: Event) -> Emission | None:
    sound = goal_sound(world, event) or public_sound(world, event) or variant_sound(world, event)
    return sound or rival_sound(world, event)


SOUNDTRACK: Final = Soundtrack(announce, _public_sound, personal_sound)
