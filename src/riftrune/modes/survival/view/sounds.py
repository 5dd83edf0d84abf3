"""Survival's announcements and its own sound effects."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.rules.mode import COUNTDOWN_FRAMES
from riftrune.modes.coop.view.sounds import announcement, boss_sound
from riftrune.modes.survival.rules import state as run
from riftrune.modes.survival.rules.builds.boon_state import BoonActed
from riftrune.modes.survival.rules.builds.characters import PaidWithHealth
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import standing
from riftrune.modes.survival.rules.setup import survival_config_of
from riftrune.modes.survival.view import depths, field_events, floor, music, site_sounds
from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.presentation.sound.event_sounds import voice_of
from riftrune.presentation.sound.moods import Mood, is_anyone_low
from riftrune.sim import events as ev
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_SIGNALS: Final[dict[type[ev.Event], str]] = {
    run.ThemeChanged: "realm_changed",
    run.PrizeRevealed: "offer_prize",
    run.CursorMoved: "menu_move",
    run.Revived: "revived",
    run.FloorChanged: "respawn",
    bosses.BossDazed: "pillar_break",
    bosses.ArmourBroke: "armour_broken",
    bosses.ArmourGrew: "freeze",
    bosses.BossBeaten: "boss_beaten",
    run.OvertimeRose: "encounter_coming",
    run.MazeTicked: "countdown",
    run.MazeTimedOut: "maze_failed",
    run.MazeSolved: "boss_beaten",
}

_HEARTBEAT_FRAMES: Final = 42


def announce(speaker: Speaker, world: World, events: Sequence[ev.Event]) -> Mood:
    for event in events:
        if name := field_events.announcement(world, event) or _announcement(world, event):
            speaker.play(name)
        site_sounds.play(speaker, world, event)
        depths.announce(speaker, world, event)
        match event:
            case coop.RunCountdownTicked(seconds_left) if seconds_left * FPS == COUNTDOWN_FRAMES:
                speaker.cue_music(seconds_left)
    floor.announce(speaker, world, events)
    survival = survival_of(world)
    is_beat = survival.state.frames % _HEARTBEAT_FRAMES == 0 and not survival.is_paused
    if is_beat and is_anyone_low(world, standing(world)):
        speaker.play("heartbeat")
    return replace(music.mood(world), muffled=survival.is_paused)


def _announcement(world: World, event: ev.Event) -> str:
    match event:
        case run.WaveBegan(_, kind):
            return "wave_began" if kind == "wave" else "encounter_coming"
        case run.CardPicked(_, skill):
            return sound_of(world, "skill", skill, "pick")
        case run.BoonPicked(_, boon):
            return sound_of(world, "boon", boon, "pick")
        case run.CardsOffered(_, kind):
            return "panel_open" if kind == "level" else f"offer_{kind}"
        case run.OfferChanged(_, token):
            return f"offer_{token}"
        case PaidWithHealth(player):
            name = survival_of(world).state.survivors[player].character
            return sound_of(world, "character", name, "pay") if name else ""
        case run.PickedUp(_, pickup):
            return sound_of(world, "pickup", pickup, "take")
        case coop.GameOver() if survival_of(world).state.is_won:
            return "match_won"
        case run.RunWon() if not survival_of(world).setup.boss_mode:
            return "achievement"
        case bosses.BossAppeared(boss) | bosses.BossEnraged(boss):
            return voice_of(world, boss)
        case run.MazeBegan(attempt=1) | run.GnomeCaught():
            return voice_of(world, survival_config_of(world.catalog).maze_boss)
        case ev.Hit(target=body) if world.fighter_of(body) and world.bodies.at[body].shield > 0:
            return "shielded"
        case ev.CrowdHit(player) if world.fighter_of(player) and _is_draining(world, player):
            return "drained"
    return _SIGNALS.get(type(event)) or announcement(event)


def _is_draining(world: World, player: int) -> bool:
    body = world.bodies.at[player]
    return body.hp < body.max_hp and sheet_of(world, player).value("lifesteal") > 0


def _public_sound(world: World, event: ev.Event) -> Emission | None:
    if isinstance(event, BoonActed):
        is_ability = event.move in world.catalog.abilities
        section, moment = ("ability", "use") if is_ability else ("spell", "cast")
        return Emission(sound_of(world, section, event.move, moment), event.at)
    return floor.sound_at_place(world, event) or boss_sound(world, event)


SOUNDTRACK: Final = Soundtrack(announce, _public_sound)
