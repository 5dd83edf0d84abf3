"""The Tavern's sound effects and announcements."""

from collections.abc import Sequence
from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.modes.coop.view.sounds import announcement, boss_sound
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.death import PartyFell
from riftrune.modes.tavern.rules.definitions import ITEMS
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.offers.options import Chose, OfferQueued
from riftrune.modes.tavern.rules.special_rooms.state import SpecialEvent
from riftrune.modes.tavern.view import discoveries, fallen, talents
from riftrune.modes.tavern.view.assaults import messages as assault_messages
from riftrune.modes.tavern.view.music import mood
from riftrune.modes.tavern.view.special_rooms import cues as special_cues
from riftrune.modes.tavern.view.town import sounds as town_sounds
from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.sound.emissions import Emission, sound_of
from riftrune.presentation.sound.moods import Mood
from riftrune.sim import events as ev
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_HANDLED: Final = {
    "equip": "loot_worn",
    "remove": "menu_back",
    "choose": "menu_confirm",
    "salvage": "tile_destroy",
    "rune": "evolved",
}

WARNING_SECONDS: Final = 60, 10  # before an invasion
_TICKING_FRAMES: Final = {FPS * seconds for seconds in (60, 30, 20, *range(1, 11))}

_SIGNALS: Final[dict[type[Event], str]] = {
    **town_sounds.SIGNALS,
    run.TavernWaveBegan: "wave_began",
    run.PortalAppeared: "portal_spawn",
    run.PortalBroke: "portal_break",
    run.DungeonCleared: "boss_beaten",
    run.InvasionBegan: "invasion_alarm",
    run.InvasionBeaten: "match_won",
    run.TavernHurt: "tavern_damage",
    PartyFell: "party_fell",
    run.TavernFell: "tavern_fall",
    run.PortalGrew: "portal_grew",
    run.RiftRose: "rift_rose",
    run.Descended: "descended",
    run.FloorLost: "floor_lost",
    run.TavernRepaired: "tavern_repaired",
    run.Victory: "campaign_won",
}


def public_sound(world: World, event: ev.Event) -> Emission | None:
    match event:
        case SpecialEvent():
            return special_cues.sound_for(world, event)
        case heroes.Struck(sneak=True, at=at):
            return Emission("backstab", at)
        case heroes.Struck(critical=True, at=at):
            return Emission("critical", at)
        case heroes.Missed(word=word, at=at):
            return Emission("miss" if word == "dodged" else "crowd_block", at)
        case heroes.SecondLife(player):
            return Emission("revived", player)
        case run.DoorMoved(at, is_open):
            return Emission("door_open" if is_open else "door_shut", at)
        case run.TrapTripped(at):
            return Emission("trap_tripped", at)
        case run.TrapSprang(at, kind):
            return Emission(sound_of(world, "tile", kind, "trigger"), at)
        case run.RecallBegan(player):
            return Emission("recall", player)
        case run.ExitChosen(player, is_down):
            return Emission("stairs_chosen" if is_down else "home_chosen", player)
        case run.DefendersCame(at=at):
            return Emission("boss_summon", at)
        case run.PortalClosed(at=at):
            return Emission("boss_teleport", at)
    return (
        town_sounds.public_sound(world, event)
        or fallen.sound_of(event)
        or talents.sound_of(world, event)
        or discoveries.sound_of(event)
        or assault_messages.sound_of(world, event)
        or boss_sound(world, event)
    )


def personal_sound(world: World, event: ev.Event) -> Emission | None:
    match event:
        case OfferQueued(player):
            return Emission("offer_waiting", player)
        case Chose(player, price=price):
            return Emission("offer_paid" if price else "offer_taken", player)
        case run.Travelled(player):
            return Emission("travel", player)
        case heroes.Found(player, item) | heroes.Handled(player, "drop", item):
            return Emission(sound_of(world, "item", item, "drop"), player)
        case heroes.ItemPickedUp(player, item):
            return Emission(sound_of(world, "item", item, "take"), player)
        case heroes.Handled(player, "equip", item) if world.catalog[ITEMS][item].curse:
            return Emission("curse_bound", player)
        case heroes.Handled(player, verb):
            return Emission(_HANDLED.get(verb, "craft"), player)
        case heroes.MenuToggled(player, True) if _has_offer_open(world, player):
            return Emission("offer_dealt", player)
        case heroes.MenuToggled(player, is_open):
            return Emission("panel_open" if is_open else "menu_back", player)
        case heroes.MenuMoved(player):
            return Emission("menu_move", player)
        case heroes.Refused(player) | heroes.BagFull(player):
            return Emission("menu_denied", player)
        case heroes.RoleChanged(player):
            return Emission("card_picked", player)
    return None


def _has_offer_open(world: World, player: int) -> bool:
    menu = heroes.party_of(world).heroes[player].menu
    return bool(menu and menu.offer)


def announce(speaker: Speaker, world: World, events: Sequence[Event]) -> Mood:
    """What concerns the whole party is heard on every floor."""
    state = tavern_of(world).state
    for event in events:
        if (
            name := _SIGNALS.get(type(event))
            or announcement(event)
            or assault_messages.signal(event)
        ):
            speaker.play(name)
        if isinstance(event, run.InvasionBegan | bosses.BossBeaten):
            speaker.cue_music(0)
    if state.phase == "wave" and state.frames_left in (FPS * s for s in WARNING_SECONDS):
        speaker.play("encounter_coming")
    if any(portal.limit_frames in _TICKING_FRAMES for portal in state.portals):
        speaker.play("floor_clock")
    return mood(world)


SOUNDTRACK: Final = Soundtrack(announce, public_sound, personal_sound, floors.at)
