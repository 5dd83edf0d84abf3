"""The sounds of dungeons and heroes, which have a place or an owner."""

from typing import Final

from riftrune.modes.coop.view.sounds import boss_sound
from riftrune.modes.tavern.rules import events as run
from riftrune.modes.tavern.rules.heroes import state as heroes
from riftrune.presentation.sound.catalog import SOUNDS
from riftrune.presentation.sound.event_sounds import Emission
from riftrune.sim import events as ev

_HANDLED: Final = {
    "equip": "loot_worn",
    "remove": "menu_back",
    "choose": "menu_confirm",
    "drop": "loot_drop",
    "salvage": "tile_destroy",
    "rune": "evolved",
}


def public_sound(event: ev.Event) -> Emission | None:
    match event:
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
        case run.TrapSprang(at, kind) if (name := f"trap_{kind.removesuffix('_trap')}") in SOUNDS:
            return Emission(name, at)
        case run.DefendersCame(at=at):
            return Emission("boss_summon", at)
        case run.PortalClosed(at=at):
            return Emission("boss_teleport", at)
    return boss_sound(event)


def personal_sound(event: ev.Event) -> Emission | None:
    match event:
        case run.Travelled(player):
            return Emission("travel", player)
        case heroes.Found(player):
            return Emission("loot_drop", player)
        case heroes.PickedUp(player):
            return Emission("loot_taken", player)
        case heroes.Handled(player, verb):
            return Emission(_HANDLED.get(verb, "craft"), player)
        case heroes.MenuToggled(player, is_open):
            return Emission("panel_open" if is_open else "menu_back", player)
        case heroes.MenuMoved(player):
            return Emission("menu_move", player)
        case heroes.Refused(player) | heroes.BagFull(player):
            return Emission("menu_denied", player)
        case heroes.RoleChanged(player):
            return Emission("card_picked", player)
    return None
