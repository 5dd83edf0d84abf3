"""The sounds that Survival and the Tavern share: announcements, and those of the bosses."""

from typing import Final

from riftrune.modes.coop.rules import mode as coop
from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.presentation.sound.emissions import Emission
from riftrune.presentation.sound.event_sounds import voice_of
from riftrune.sim import events as ev
from riftrune.sim.world import World

_ANNOUNCEMENTS: Final[dict[type[ev.Event], str]] = {
    coop.LevelGained: "level_up",
    coop.Joined: "menu_join",
    coop.GameOver: "game_over",
}
_OF_BOSSES: Final[dict[type[ev.Event], str]] = {
    bosses.BossDazed: "pillar_break",
    bosses.ArmourBroke: "armour_broken",
    bosses.ArmourGrew: "freeze",
}


def announcement(event: ev.Event) -> str:
    """The sound that the whole party hears wherever they are, or an empty string."""
    if isinstance(event, coop.RunCountdownTicked):
        return "countdown" if event.seconds_left else "fight"
    return _ANNOUNCEMENTS.get(type(event), "")


def boss_sound(world: World, event: ev.Event) -> Emission | None:
    match event:
        case bosses.BossAppeared(boss, body) | bosses.BossEnraged(boss, body):
            return Emission(voice_of(world, boss), body)
        case bosses.BossEvent(body=body) if name := _OF_BOSSES.get(type(event), ""):
            return Emission(name, body)
    return None
