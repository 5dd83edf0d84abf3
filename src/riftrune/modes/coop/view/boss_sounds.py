"""The sounds that come from a boss's place in the world."""

from typing import Final

from riftrune.modes.coop.rules.bosses import state as bosses
from riftrune.presentation.sound.catalog import SOUNDS
from riftrune.presentation.sound.event_sounds import Emission
from riftrune.sim import events as ev

_OF_BOSSES: Final[dict[type[ev.Event], str]] = {
    bosses.BossDazed: "pillar_break",
    bosses.ArmourBroke: "armour_broken",
    bosses.ArmourGrew: "freeze",
}


def boss_sound(event: ev.Event) -> Emission | None:
    match event:
        case bosses.BossAppeared(boss, body) | bosses.BossEnraged(boss, body) if (
            f"voice_{boss}" in SOUNDS
        ):
            return Emission(f"voice_{boss}", body)
        case bosses.BossEvent(body=body) if name := _OF_BOSSES.get(type(event), ""):
            return Emission(name, body)
    return None
