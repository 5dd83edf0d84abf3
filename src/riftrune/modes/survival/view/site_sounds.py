"""Plays the sounds of sites."""

from typing import Final

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.survival.rules.sites import state as happened
from riftrune.presentation.sound.emissions import semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.world import World

_MOMENTS: Final[dict[type[Event], str]] = {
    happened.SiteAppeared: "appear",
    happened.SiteWoke: "wake",
    happened.SiteProgressed: "step",
    happened.SiteCompleted: "complete",
    happened.SiteFailed: "fail",
    happened.SiteVanished: "vanish",
}
_SIGNALS: Final[dict[type[Event], str]] = {
    happened.ChestCarried: "chest_taken",
    happened.HaulLost: "site_failed",
    happened.PricePaid: "price_paid",
}


def play(speaker: Speaker, world: World, event: Event) -> None:
    if name := _SIGNALS.get(type(event)):
        speaker.play(name)
    elif isinstance(event, happened.SiteEvent):
        step = event.step if isinstance(event, happened.SiteProgressed) else 1
        if name := sound_of(world, "site", event.site, _MOMENTS[type(event)]):
            speaker.play(name, semitones=semitones_of_step(step))
