"""Survival's announcements and its choice of music."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.audio.arena_conductor import CHORUS_SECONDS, LOW_HEALTH_PERCENT
from riftrune.audio.catalog import SOUNDS
from riftrune.audio.commands import MENU, SILENCE, Mood, Speaker
from riftrune.modes.survival import boss_state as fight
from riftrune.modes.survival import state as run
from riftrune.modes.survival.party import standing
from riftrune.modes.survival.rules import COUNTDOWN_FRAMES, survival_of
from riftrune.sim import events as ev
from riftrune.sim.sources import sheet_of
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_MARCH: Final = Mood(base=0.7, march=1.0)
_BALLAD: Final = Mood(base=0.5, march=0.7, menu=1.0)
_BAND: Final = Mood(base=0.5, combat=1.0)
_ARMY: Final = Mood(combat=0.9, march=0.75)
_BOSS: Final = Mood(base=0.4, combat=1.0, finale=1.0)
# By a wave's last digit. Each pair of waves is about one loop, and the music grows to the boss.
_BY_WAVE: Final = (_ARMY, _MARCH, _MARCH, _BAND, _BAND, _BAND, _BALLAD, _BALLAD, _ARMY, _ARMY)

GREAT_CROWD: Final = 1000  # brings in the choir
_HEARTBEAT_FRAMES: Final = 42  # two beats of the music


def conduct(speaker: Speaker, world: World, events: Sequence[ev.Event]) -> Mood:
    for event in events:
        if (name := _sound_of(world, event)) in SOUNDS:
            speaker.play(name)
        match event:
            case run.CountdownTicked(seconds_left) if seconds_left * FPS == COUNTDOWN_FRAMES:
                speaker.cue_music(seconds_left)
            case fight.BossAppeared():
                speaker.cue_music(CHORUS_SECONDS)
    survival = survival_of(world)
    is_beat = survival.state.frames % _HEARTBEAT_FRAMES == 0 and not survival.is_paused
    if is_beat and _is_in_danger(world):
        speaker.play("heartbeat")
    return replace(mood(world), muffled=survival.is_paused)


def mood(world: World) -> Mood:
    state, danger = survival_of(world).state, float(_is_in_danger(world))
    match state.phase:
        case "countdown":
            return Mood(base=1.0)
        case "wave" | "clearing":
            choir = 0.7 * (world.state.crowd_count >= GREAT_CROWD)
            return replace(_BY_WAVE[state.wave % 10], intensity=danger, finale=choir)
        case "boss":
            return replace(_BOSS, intensity=danger)
        case "maze":
            return Mood(base=0.5, maze=1.0, intensity=danger)
        case "rest":
            return MENU
        case "game_over":
            return SILENCE


def _sound_of(world: World, event: ev.Event) -> str:
    match event:
        case run.CountdownTicked(seconds_left):
            return "countdown" if seconds_left else "fight"
        case run.WaveBegan(_, kind):
            return "wave_began" if kind == "wave" else "encounter_coming"
        case run.ThemeChanged():
            return "realm_changed"
        case run.LevelGained():
            return "level_up"
        case run.CardsOffered():
            return "panel_open"
        case run.CursorMoved():
            return "menu_move"
        case run.CardPicked(_, skill):
            return "evolved" if world.catalog.skills[skill].evolves else "card_picked"
        case run.PickedUp(_, pickup):
            return f"pickup_{pickup}"
        case run.Revived():
            return "revived"
        case run.Joined():
            return "menu_join"
        case run.GameOver():
            return "match_won" if survival_of(world).state.is_won else "game_over"
        case run.RunWon() if not survival_of(world).setup.boss_mode:
            return "achievement"
        case fight.BossAppeared(boss):
            return f"voice_{boss}"
        case fight.BossBeaten():
            return "boss_beaten"
        case ev.Hit(target=body) if world.fighter_of(body) and world.bodies.at[body].shield > 0:
            return "skill_shield"
        case ev.CrowdHit(player) if world.fighter_of(player) and _is_draining(world, player):
            return "skill_lifesteal"
    return ""


def _is_draining(world: World, player: int) -> bool:
    body = world.bodies.at[player]
    return body.hp < body.max_hp and sheet_of(world, player).value("lifesteal") > 0


def _is_in_danger(world: World) -> bool:
    bodies = (world.bodies.at[player] for player in standing(world))
    return any(100 * body.hp < LOW_HEALTH_PERCENT * body.max_hp for body in bodies)
